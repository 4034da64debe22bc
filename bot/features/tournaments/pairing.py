"""Pairs the next Swiss or lobby round, with the writer free and the event loop running."""

from bot.core.context import Core, off_loop
from bot.errors import UserError
from bot.features.tournaments import mending, views
from bot.features.tournaments import state as states
from bot.features.tournaments.topics import NEWS, News
from bot.scoring.tournaments import Format, pair_round
from storage import tournament_games
from storage.tournaments import Status

RETRY_SECONDS = 30


async def pair(core: Core, guild_id: int, tournament_id: int) -> int | None:
    """Returns when to try again."""
    seen = await views.state_of(core, guild_id, tournament_id)
    if seen is None or seen.tournament.status is not Status.RUNNING or not (number := seen.draw.to_pair):
        return None
    if seen.plan.format is Format.LOBBIES:
        paired = await off_loop(len(seen.entrants), lambda: pair_round(seen.history))
    else:
        try:
            paired = await core.workers.run(pair_round, seen.history)
        except UserError:
            return core.now() + RETRY_SECONDS
    async with core.db.write() as db:
        state = await states.find(db, guild_id, tournament_id)
        # Whatever changed it meanwhile has asked for the pairing again, if one is still due.
        if state and state.tournament.status is Status.RUNNING and state.history == seen.history:
            await tournament_games.add_pairing(db, tournament_id, number, paired.pairing)
            if paired.notice:
                await NEWS.add(db, guild_id, (tournament_id, News.REMATCH.value, number))
            await mending.mend(db, state.tournament, core.now())
    return None
