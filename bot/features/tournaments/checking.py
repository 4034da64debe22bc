"""Compares what is stored of a tournament with its draw, built afresh."""

from dataclasses import replace

from bot.features.tournaments import mending
from bot.features.tournaments import state as states
from bot.features.tournaments.memo import Memo
from bot.features.tournaments.state import has_lapsed, is_awaited
from storage import tournament_games, tournaments
from storage.engine.database import Reader
from storage.games import Phase
from storage.tournaments import Tournament


async def problems(db: Reader, tournament: Tournament) -> list[str]:
    if tournament.started_at is not None and (fault := await unfit_seeds(db, tournament)):
        return [f"the tournament {tournament.name} has {fault}"]
    state = await replace(await states.of(db, tournament), memo=Memo()).derived()
    wanted = [state.booked.get(game.key) for game in state.ready]
    # A report's week for late answers ends with no word to its game, so a game that has one may lag.
    closed = sum(not each or not (each.phase is Phase.PLAYING or _is_reported(each)) for each in wanted)
    found = {
        "a status": int(mending.status_of(state) is not tournament.status),
        "final places": len(mending.misplaced(state)),
        "games": closed + sum(each.phase is Phase.PLAYING for each in mending.needless(state)),
    }
    return [f"{what} of {tournament.name} that the draw does not have: {n}" for what, n in found.items() if n]


def _is_reported(booking: tournament_games.Booking) -> bool:
    return is_awaited(booking.report) or has_lapsed(booking)


async def unfit_seeds(db: Reader, tournament: Tournament) -> str | None:
    """What would keep its draw from being built at all."""
    seeds = sorted(each.seed or 0 for each in await tournaments.entrants(db, tournament.id))
    if len(seeds) < 2 or seeds != [*range(1, len(seeds) + 1)]:
        return "seeds that do not run from 1 to its number of entrants"
    for pairing in await tournament_games.pairings(db, tournament.id):
        paired = [seed for sides in pairing for seed in sides]
        if len({*paired}) < len(paired) or not {*paired} <= {*seeds}:
            return "a round with a seed that it lacks, or with one twice"
    return None
