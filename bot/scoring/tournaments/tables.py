"""Points and tie-breaks of groups and Swiss rounds."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from bot.scoring.tournaments.draw import Game, Row
from bot.scoring.tournaments.plan import Plan

# Sums of points such as 0.1 must tie when they are equal on paper.
_DIGITS = 6


@dataclass(frozen=True, slots=True)
class Outcome:
    """One entrant's part in a game that is done, or a bye."""

    opponent: int | None
    share: float
    """1, ½ or 0."""
    points: float
    played: bool = True
    margin: float = 0


Outcomes = Mapping[int, Sequence[Outcome]]


def outcomes_of(plan: Plan, games: Iterable[Game], byes: Iterable[int] = ()) -> Outcomes:
    points = {1: plan.win_points, 0.5: plan.draw_points, 0: 0}
    outcomes: dict[int, list[Outcome]] = defaultdict(list)
    for game in games:
        if game.places:
            for own, entrant in enumerate(game.entrants):
                share = 0.5 if game.places == (1, 1) else 2 - game.places[own]
                margin = game.scores[own] - game.scores[1 - own] if game.scores else 0
                outcomes[entrant].append(Outcome(game.sides[1 - own], share, points[share], not game.forfeited, margin))
    for entrant in byes:
        outcomes[entrant].append(Outcome(None, 1, plan.win_points, played=False))
    return outcomes


def total(values: Iterable[float]) -> float:
    return round(sum(values), _DIGITS)


def group_rows(members: Sequence[int], outcomes: Outcomes, withdrawn: Collection[int]) -> list[Row]:
    """A forfeit counts as any other result."""
    points = _points(members, outcomes)

    def tie_breaks(entrant: int) -> dict[str, float]:
        own = [(each, each.opponent) for each in outcomes[entrant] if each.opponent is not None]
        level = [each for each, other in own if points[other] == points[entrant] and other not in withdrawn]
        return {
            "head_to_head": total(each.points for each in level),
            "sonneborn_berger": total(each.share * points[other] for each, other in own),
            "score_difference": total(each.margin for each, _other in own),
        }

    return _ranked(points, {entrant: tie_breaks(entrant) for entrant in members}, outcomes, withdrawn)


def swiss_rows(
    plan: Plan, entrants: Sequence[int], outcomes: Outcomes, withdrawn: Collection[int], rounds: int
) -> list[Row]:
    """`rounds` is how many are complete. Unplayed ones follow Article 16 of FIDE's tie-break rules of 2023."""
    points = _points(entrants, outcomes)
    missed = {entrant: max(0, rounds - len(outcomes[entrant])) for entrant in entrants}
    # To their opponents, someone who has left draws every round that they miss.
    worth = {each: points[each] + missed[each] * plan.draw_points * (each in withdrawn) for each in entrants}

    def tie_breaks(entrant: int) -> dict[str, float]:
        own = [*outcomes[entrant], *[Outcome(None, 0, 0, played=False)] * missed[entrant]]
        # An unplayed round is against someone with the entrant's own points.
        met = [
            (each, worth[each.opponent] if each.played and each.opponent is not None else points[entrant])
            for each in own
        ]
        buchholz = total(value for _each, value in met)
        given_up = [value for each, value in met if not each.played and not each.share]
        cut = min(given_up or [value for _each, value in met], default=0)
        return {
            "buchholz_cut_1": total([buchholz, -cut]),
            "buchholz": buchholz,
            "sonneborn_berger": total(each.share * value for each, value in met),
        }

    return _ranked(points, {entrant: tie_breaks(entrant) for entrant in entrants}, outcomes, withdrawn)


def in_order(
    points: Mapping[int, float], tie_breaks: Mapping[int, Mapping[str, float]], withdrawn: Collection[int]
) -> list[int]:
    """`points` is in the order of seeds, which break the last tie. Those who withdrew come last."""
    return sorted(
        points, key=lambda each: (each not in withdrawn, points[each], *tie_breaks[each].values()), reverse=True
    )


def _points(entrants: Sequence[int], outcomes: Outcomes) -> dict[int, float]:
    return {entrant: total(each.points for each in outcomes[entrant]) for entrant in entrants}


def _ranked(
    points: Mapping[int, float],
    tie_breaks: Mapping[int, Mapping[str, float]],
    outcomes: Outcomes,
    withdrawn: Collection[int],
) -> list[Row]:
    rows = []
    for rank, entrant in enumerate(in_order(points, tie_breaks, withdrawn), 1):
        shares = [each.share for each in outcomes[entrant]]
        record = shares.count(1), shares.count(0.5), shares.count(0)
        rows.append(Row(entrant, rank, points[entrant], *record, tie_breaks[entrant], entrant in withdrawn))
    return rows
