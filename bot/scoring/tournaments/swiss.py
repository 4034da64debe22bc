"""Swiss pairing as a maximum-weight matching. It is not FIDE's Dutch system, though it has the same aims."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from bot.scoring.tournaments.draw import Draw
from bot.scoring.tournaments.history import History, Pairing

FIRST, SECOND = 1, -1
_SCORE_STEPS = 1000
# Each aim outweighs the sum of those below it over 256 boards, and the heaviest edge stays below 2 ** 100.
_EVEN_SIDES = 1 << 29
_NO_THIRD = _EVEN_SIDES << 9
_SCORES = _NO_THIRD << 10
_NO_REPEAT = _SCORES << 32
_HEAVIEST = _NO_REPEAT << 8


@dataclass(slots=True)
class Player:
    entrant: int
    points: float = 0
    met: Counter[int | None] = field(default_factory=Counter)
    """None is the bye."""
    sides: list[int] = field(default_factory=list)
    """`FIRST` or `SECOND`, in each game that they played."""

    @property
    def wish(self) -> int:
        """Positive for the first side: 1 to alternate, 2 to even up, 3 against a third running or a lead of three."""
        lead, last = sum(self.sides), self.sides[-2:]
        if abs(lead) > 1:
            return -3 if lead > 0 else 3
        if abs(sum(last)) == 2:
            return -3 * last[0]
        return -2 * lead if lead else -sum(last[-1:])


def players_of(history: History, draw: Draw) -> list[Player]:
    """Those still in, by points and then by seed."""
    points = {row.entrant: row.points for row in draw.tables[0].rows}
    players = {entrant: Player(entrant, points[entrant]) for entrant in history.entrants}
    for game in draw.games:
        for own, other, side in zip(game.entrants, game.entrants[::-1], (FIRST, SECOND), strict=True):
            players[own].met[other] += 1
            if not game.forfeited:
                players[own].sides.append(side)
    for alone in draw.byes.values():
        players[alone[0]].met[None] += 1
    left = history.left_before_cut()
    staying = (player for player in players.values() if player.entrant not in left)
    return sorted(staying, key=lambda player: -player.points)


def repeats(players: Sequence[Player], pairing: Pairing) -> int:
    met = {player.entrant: player.met for player in players}
    return sum((sides[1] if len(sides) > 1 else None) in met[sides[0]] for sides in pairing)


def pair_swiss(players: Sequence[Player]) -> Pairing:
    """The top board first, and the bye last."""
    import rustworkx  # Only a worker pays for loading it.

    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.add_nodes_from([None] * (len(players) + len(players) % 2))
    graph.add_edges_from([(one, other, _HEAVIEST - cost) for one, other, cost in _costs(players)])
    pairs = sorted(sorted(pair) for pair in rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int))
    games = [(players[one], players[other]) for one, other in pairs if other < len(players)]
    byes = [(players[one].entrant,) for one, other in pairs if other == len(players)]
    return (*(_sides(board, *game) for board, game in enumerate(games)), *byes)


def _costs(players: Sequence[Player]) -> Iterator[tuple[int, int, int]]:
    """Of each pair of positions. The position after the last is the bye."""
    lowest, count = players[-1].points, len(players)
    step = (players[0].points - lowest) / _SCORE_STEPS or 1
    scores = [round((player.points - lowest) / step) for player in players]
    wishes = [player.wish for player in players]
    halves = {score: size // 2 for score, size in Counter(scores).items()}
    for one, other in combinations(range(count), 2):
        gap = scores[one] - scores[other]
        # Within a score group the top half meets the bottom; between groups, the nearest meet.
        cost = gap * gap * _SCORES + (other - one - (0 if gap else halves[scores[one]])) ** 2
        if wishes[one] * wishes[other] > 0:
            denied = min(abs(wishes[one]), abs(wishes[other]))
            cost += _NO_THIRD if denied == 3 else denied * _EVEN_SIDES
        yield one, other, cost + players[one].met.get(players[other].entrant, 0) * _NO_REPEAT
    if count % 2:
        for one, player in enumerate(players):
            below = scores[one] + _SCORE_STEPS
            yield one, count, player.met[None] * _NO_REPEAT + below * below * _SCORES + (count - one) * count


def _sides(board: int, higher: Player, lower: Player) -> tuple[int, int]:
    """The stronger wish is granted, then the higher player's. With no wishes, sides alternate down the boards."""
    wish = higher.wish - lower.wish or sum(lower.sides) - sum(higher.sides) or higher.wish or (-1) ** board
    return (higher.entrant, lower.entrant) if wish > 0 else (lower.entrant, higher.entrant)
