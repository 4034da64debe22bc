"""Plays a history through an elimination bracket."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

from bot.scoring.tournaments import wiring
from bot.scoring.tournaments.draw import Feed, Game, Place, Status
from bot.scoring.tournaments.history import Referee
from bot.scoring.tournaments.plan import Format, Plan


@dataclass(frozen=True, slots=True)
class _Seat:
    entrant: int | None
    """None until the game that feeds it is done."""
    feed: Feed | None = None


def nodes_of(plan: Plan, entrants: int, after: int = 0) -> tuple[wiring.Node, ...]:
    rounds = wiring.depth(entrants)
    return wiring.double(rounds) if plan.format is Format.DOUBLE else wiring.single(rounds, plan.third_place, after)


def play_bracket(plan: Plan, seeds: Sequence[int], referee: Referee, after: int = 0) -> tuple[list[Game], list[Place]]:
    nodes = nodes_of(plan, len(seeds), after)
    leads_on = {source for node in nodes if node.key != wiring.RESET for source in node.sources}
    # A source that is missing from here brings nobody.
    seats: dict[wiring.Source, _Seat] = {seed: _Seat(entrant) for seed, entrant in enumerate(seeds)}
    games: list[Game] = []
    reached: dict[int, int] = {}
    levels_to_fill: list[int] = []
    for node in nodes:
        if node.key == wiring.RESET and not (plan.reset and games and _needs_reset(games[-1])):
            break
        won, lost = Feed(node.key), Feed(node.key, winner=False)
        present = [seats[source] for source in node.sources if source in seats]
        reached |= {seat.entrant: node.level for seat in present if seat.entrant is not None}
        if len(present) == 1:
            seats[won] = present[0]
        elif present:
            sides, feeds = tuple(seat.entrant for seat in present), tuple(seat.feed for seat in present)
            games.append(game := referee.duel(Game(node.key, node.round, node.index, sides, feeds)))
            seats |= _seats_after(game)
        for feed, level in ((won, node.level + 1), (lost, node.level)):
            if feed in seats and feed not in leads_on:
                if (entrant := seats[feed].entrant) is None:
                    levels_to_fill.append(level)
                else:
                    reached[entrant] = level
    games.sort(key=lambda game: game.round.overall)
    playing = {entrant for game in games if game.status is not Status.DONE for entrant in game.entrants}
    return games, _places(seeds, reached, playing, levels_to_fill)


def _needs_reset(game: Game) -> bool:
    return game.key == wiring.GRAND_FINAL and game.places == (2, 1)


def _seats_after(game: Game) -> dict[wiring.Source, _Seat]:
    won, lost = Feed(game.key), Feed(game.key, winner=False)
    if not game.places:
        return {won: _Seat(None, won), lost: _Seat(None, lost)}
    if game.winner is None:
        return {}
    return {won: _Seat(game.winner, won), lost: _Seat(game.sides[game.places.index(2)], lost)}


def _places(seeds: Sequence[int], reached: dict[int, int], playing: set[int], to_fill: list[int]) -> list[Place]:
    out = sorted((entrant for entrant in seeds if entrant not in playing), key=lambda entrant: -reached[entrant])
    levels = sorted([*to_fill, *(reached[entrant] for entrant in out)])
    ranks = [1 + len(levels) - bisect_right(levels, reached[entrant]) for entrant in out]
    # After a double forfeit in the final, the seed decides the title.
    ranks[1:] = [max(2, rank) for rank in ranks[1:]]
    still_in = [Place(entrant, 1) for entrant in seeds if entrant in playing]
    return still_in + [Place(entrant, rank, out=True) for entrant, rank in zip(out, ranks, strict=True)]
