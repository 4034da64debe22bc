"""Opening a night, and ending it: as an event, or with nothing recorded."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from bot.core import audit, changes, people
from bot.core.context import Actor, Core
from bot.core.previews import Plan, Snapshot
from bot.errors import UserError
from bot.features.leagues import directory, events
from bot.features.leagues.events import Draft, EventPlanner
from bot.features.leagues.outlook import Outlook
from bot.features.leagues.results import ScoredEvent
from bot.features.nights.state import State, in_play, unended
from bot.i18n import _
from bot.scoring.league.event import Finish, Terms, settled
from bot.text.names import checked_name
from storage.engine.database import Writer
from storage.leagues import nights
from storage.leagues.leagues import League
from storage.leagues.nights import Night

OPENED = audit.action("league.night_opened", lambda d: _("{league}: a night was opened", league=d["league"]))
CALLED_OFF = audit.action("league.night_off", lambda d: _("{league}: the night was called off", league=d["league"]))


class NightChangedError(UserError):
    pass


@dataclass(frozen=True, slots=True)
class Result:
    """What a night would be recorded as. A new name for a player leaves it the same."""

    night_id: int
    finishes: Mapping[int, Finish]
    """By player id."""
    details: Draft
    draft: Draft = field(compare=False)


def check_terms(terms: Mapping[str, Any]) -> None:
    settled(Terms(**terms), [Finish(1)])


async def open_night(
    core: Core, actor: Actor, league: League, name: str | None = None, terms: Mapping[str, Any] | None = None
) -> tuple[Night, bool]:
    """A league has one open night. If it is open already, it takes the name and the terms that were given.

    Returns the night, whose card is still to be posted, and whether it is new.
    """
    actor.require_moderator()
    check_terms(terms := terms or {})
    async with core.db.write() as db:
        league = await directory.require_open(db, league)
        earlier = await nights.open_in(db, league.id)
        night = earlier or await nights.add(db, league.id, core.now())
        await nights.save_details(db, night.id, checked_name(name) if name else night.name, {**night.terms, **terms})
        await nights.save_card(db, night.id, actor.channel_id, None)
        await changes.NIGHT.add(db, actor.guild_id, night.id)
        if night.channel_id and night.card_id:
            await changes.TAKE_DOWN.add(db, actor.guild_id, (night.channel_id, night.card_id))
        if not earlier:
            await OPENED.record(db, actor, core.now(), league_id=league.id, league=league.name)
    return night, not earlier


async def note_card(core: Core, guild_id: int, night_id: int, channel_id: int, card_id: int) -> None:
    """If another card was posted meanwhile, that one is taken down."""
    async with core.db.write() as db:
        night = await nights.by_id(db, guild_id, night_id)
        if night and night.channel_id and night.card_id and night.card_id != card_id:
            await changes.TAKE_DOWN.add(db, guild_id, (night.channel_id, night.card_id))
        await nights.save_card(db, night_id, channel_id, card_id)


def result_of(state: State) -> Result:
    if not state.seats:
        raise UserError(_("Nobody has signed up, so there is nothing to record. Add players, or call the night off."))
    placed = [(state.seats[seat], finish) for seat, finish in state.tally.finishes.items()]
    details = Draft([], state.terms, state.night.name, state.started_at)
    draft = replace(details, finishers=[(people.person_of(player), finish) for player, finish in placed])
    return Result(state.night.id, {player.id: finish for player, finish in placed}, details, draft)


def closing(league: League, seen: Result, draft: Draft) -> EventPlanner:
    """Record the draft, which is what was `seen` with any edits, and end the night in the same transaction."""

    async def plan(snapshot: Snapshot) -> Plan[Outlook, ScoredEvent]:
        snapshot.actor.require_moderator()
        if result_of(await in_play(snapshot.db, league.guild_id, seen.night_id)) != seen:
            raise NightChangedError(_("The night has changed since that preview, so nothing was saved yet."))
        recording = await events.recording(league, draft)(snapshot)

        async def write(db: Writer, now: int) -> ScoredEvent:
            report = await recording.write(db, now)
            await nights.end(db, seen.night_id, now, report.held.event.number)
            await changes.NIGHT.add(db, league.guild_id, seen.night_id)
            return report

        return Plan(recording.outcome, write)

    return plan


async def call_off(core: Core, actor: Actor, night_id: int, seen: int) -> None:
    """Also in an archived league. `seen` is the last move when the moderator was asked."""
    actor.require_moderator()
    async with core.db.write() as db:
        state = await unended(db, actor.guild_id, night_id)
        if state.last_move_id > seen:
            raise NightChangedError(_("Something else has been recorded since, so the night is still on."))
        await nights.end(db, night_id, core.now(), None)
        await changes.NIGHT.add(db, actor.guild_id, night_id)
        await CALLED_OFF.record(db, actor, core.now(), league_id=state.league.id, league=state.league.name)
