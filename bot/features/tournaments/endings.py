"""What follows a tournament's end: its places as a league's event, and where its messages are."""

from bot.core import people
from bot.core.context import Actor, Core
from bot.features.leagues import directory, events, results
from bot.features.tournaments import state as states
from bot.scoring.league.event import Finish
from storage import audit, tournaments
from storage.engine.database import Reader
from storage.leagues.leagues import League
from storage.tournaments import Status


async def record_event(core: Core, guild_id: int, tournament_id: int) -> None:
    """Each of a team's players takes its place. The event is void while a correction has the tournament open again.

    It raises if the league cannot score it, which is why it is no part of the last result's transaction.
    """
    async with core.db.write() as db:
        state, now = await states.find(db, guild_id, tournament_id), core.now()
        if state is None or not (tournament := state.tournament).league_id:
            return
        league = await directory.by_id(db, guild_id, tournament.league_id)
        number, played_at = await tournaments.event_of(db, tournament.id) or (None, None)
        is_over = tournament.status is Status.FINISHED
        finishers = [(people.person_of(p), Finish(each.place or 1)) for each in state.entrants for p in each.players]
        draft = events.Draft(finishers, name=tournament.name, played_at=played_at or tournament.ended_at)
        if number is None:
            if not is_over:
                return
            event = await events.add(db, league, draft, now)
            await tournaments.update(db, tournament.id, event_id=event.id)
            action, number = events.RECORDED, event.number
        else:
            if not await _is_ruled_out(db, league, number):
                await events.set_voided(db, league, number, not is_over, now)
            elif not is_over:
                return
            if is_over:
                await events.overwrite(db, league, number, draft, now)
            action = events.EDITED if is_over else events.VOIDED
        await action.record(db, Actor(guild_id), now, league_id=league.id, league=league.name, number=number)


async def _is_ruled_out(db: Reader, league: League, number: int) -> bool:
    """A moderator's void is theirs to undo. The event still takes the new places, in case they do."""
    if not (await results.find(db, league, number)).event.voided:
        return False
    return await audit.last_actor_of_event(db, league.guild_id, events.VOIDED.code, league.id, number) is not None


async def note_messages(core: Core, tournament_id: int, **message_ids: int | None) -> None:
    async with core.db.write() as db:
        await tournaments.update(db, tournament_id, **message_ids)
