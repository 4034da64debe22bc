"""Who plays: members sign themselves up until the first bust-out, and a moderator adds anyone at any time."""

from collections.abc import Collection, Sequence

from bot.core import people
from bot.core.context import Actor, Core, Person
from bot.errors import UserError
from bot.features.nights.state import MAX_PLAYERS, State, changing
from bot.i18n import _
from storage.engine.database import Writer
from storage.leagues import nights
from storage.leagues.nights import Kind
from storage.players import Player

RECENT_EVENTS = 20
# Three menus, beside one of members and a row of buttons.
MAX_REGULARS = 75


async def join(core: Core, actor: Actor, night_id: int) -> Player:
    assert actor.person
    async with changing(core, actor, night_id) as (db, state):
        player = await people.enrol(db, actor.guild_id, actor.person)
        if player.banned:
            raise UserError(_("You are banned from playing here, so you cannot sign up."))
        if _seat_of(state, actor) is not None:
            raise UserError(_("You are already signed up."))
        if state.started_at is not None:
            raise UserError(_("Play has started. Ask a moderator for a late entry."))
        await _seat(db, state, [player.id])
    return player


async def leave(core: Core, actor: Actor, night_id: int) -> None:
    async with changing(core, actor, night_id) as (db, state):
        if (seat := _seat_of(state, actor)) is None:
            raise UserError(_("You are not signed up."))
        if state.started_at is not None or seat not in state.untouched:
            raise UserError(_("Play has started, so only a moderator can take you off the list."))
        await nights.remove_seats(db, [seat])


async def regulars(core: Core, state: State) -> list[Player]:
    async with core.db.read() as db:
        return await nights.regulars(db, state.night, RECENT_EVENTS, MAX_REGULARS)


async def add(core: Core, actor: Actor, night_id: int, everyone: Sequence[Person]) -> list[Player]:
    """Returns those who had no seat yet."""
    actor.require_moderator()
    async with changing(core, actor, night_id) as (db, state):
        seated = {player.id for player in state.seats.values()}
        enrolled = await people.enrol_all(db, actor.guild_id, everyone)
        new = {player.id: people.check_not_deleted(player) for player in enrolled if player.id not in seated}
        if new:
            await nights.add_move(db, night_id, Kind.ENTRY, core.now(), await _seat(db, state, new))
    return list(new.values())


async def remove(core: Core, actor: Actor, night_id: int, seats: Collection[int]) -> list[Player]:
    """Returns those who were still listed."""
    actor.require_moderator()
    async with changing(core, actor, night_id) as (db, state):
        listed = {seat: player for seat, player in state.seats.items() if seat in seats}
        if played := listed.keys() - state.untouched:
            names = [listed[seat].label for seat in played]
            raise UserError(_("Something is already recorded for {names}. Undo that first.", names=names))
        if state.started_at is not None and not set(state.tally.left) - listed.keys():
            raise UserError(_("Someone has to be left to win."))
        await nights.remove_seats(db, listed)
    return list(listed.values())


def _seat_of(state: State, actor: Actor) -> int | None:
    return next((seat for seat, player in state.seats.items() if player.discord_id == actor.discord_id), None)


def check_size(size: int) -> None:
    if size > MAX_PLAYERS:
        raise UserError(_("A night takes at most {limit} players, and that would make {n}.", limit=MAX_PLAYERS, n=size))


async def _seat(db: Writer, state: State, player_ids: Collection[int]) -> list[int]:
    check_size(len(state.seats) + len(player_ids))
    return [await nights.add_seat(db, state.night.id, player_id) for player_id in player_ids]
