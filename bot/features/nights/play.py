"""Bust-outs, rebuys and add-ons. Each names the last move that its moderator saw, so that two of them count it once."""

from collections.abc import Collection

from bot.core.context import Actor, Core
from bot.errors import UserError
from bot.features.nights.state import MAX_MOVES, State, changing, in_play
from bot.i18n import _
from storage.leagues import nights
from storage.leagues.nights import Kind, Move


class OvertakenError(UserError):
    """The night has moved on since the menu or the button was drawn."""


def candidates(state: State, kind: Kind) -> list[int]:
    """A rebuy also brings back someone who is out."""
    return list(state.seats) if kind is Kind.REBUY else state.tally.left


async def record(core: Core, actor: Actor, night_id: int, kind: Kind, seats: Collection[int], seen: int) -> State:
    """Several who go out in one move share a place."""
    actor.require_moderator()
    async with changing(core, actor, night_id) as (db, state):
        _check(state, kind, set(seats), seen)
        await nights.add_move(db, night_id, kind, core.now(), set(seats))
        return await in_play(db, actor.guild_id, night_id)


def _check(state: State, kind: Kind, seats: set[int], seen: int) -> None:
    def names(some: Collection[int]) -> list[str]:
        return [player.label for seat, player in state.seats.items() if seat in some]

    if not seats or seats - state.seats.keys():
        raise OvertakenError(_("That player is no longer on the list, so nothing was recorded."))
    if gone := seats.difference(candidates(state, kind)):
        raise OvertakenError(_("Already out: {names}. Nothing was recorded.", names=names(gone)))
    # Whoever has just rebought has had their bust dealt with.
    same = (Kind.OUT, Kind.REBUY) if kind is Kind.OUT else (kind,)
    since = {seat for move in state.moves if move.id > seen and move.kind in same for seat in move.seats}
    if twice := seats & since:
        raise OvertakenError(
            _(
                "That has just been recorded for {names}, so I did not count it twice. "
                "If this is another one, enter it again.",
                names=names(twice),
            )
        )
    if kind is Kind.OUT and len(seats) == len(state.tally.left):
        raise OvertakenError(_("Someone has to be left to win."))
    if len(state.moves) >= MAX_MOVES:
        raise UserError(_("A night holds at most {limit:,} bust-outs, rebuys and add-ons.", limit=MAX_MOVES))


async def credit(core: Core, actor: Actor, night_id: int, move_id: int, hunters: Collection[int]) -> tuple[State, Move]:
    """Say who made a knockout, in place of whoever was named before. Several share it."""
    actor.require_moderator()
    async with changing(core, actor, night_id) as (db, state):
        if not set(hunters) <= set(state.possible_hunters(_move(state, move_id))):
            raise OvertakenError(_("That player is no longer on the list, so nothing was recorded."))
        await nights.set_hunters(db, move_id, set(hunters))
        state = await in_play(db, actor.guild_id, night_id)
    return state, _move(state, move_id)


async def undo(core: Core, actor: Actor, night_id: int, move_id: int) -> State:
    """Take back the last move, if it is the one that was meant. Returns the night as it was before."""
    actor.require_moderator()
    async with changing(core, actor, night_id) as (db, state):
        move = _move(state, move_id)
        if move_id != state.last_move_id:
            raise OvertakenError(_("Something else has been recorded since, so nothing was undone."))
        if move.kind is Kind.ENTRY:
            await nights.remove_seats(db, move.seats)
        await nights.remove_move(db, move_id)
    return state


def _move(state: State, move_id: int) -> Move:
    if move := next((move for move in state.moves if move.id == move_id), None):
        return move
    raise OvertakenError(_("That has already been undone."))
