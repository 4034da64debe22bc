"""Bust-outs, rebuys and add-ons, in one private message that has the card's buttons too, so that nobody scrolls."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from bot.chat import Access, Button, Call, Menu, Reply, route
from bot.features.nights import Kind, Move, play, state
from bot.features.nights.board import step_of
from bot.features.nights.play import OvertakenError
from bot.features.nights.state import State
from bot.i18n import Text, _, join, lines, raw
from cogs.leagues import night_controls
from cogs.leagues.night_card import step_text, tallies
from cogs.leagues.night_controls import KINDS, menus, row
from cogs.leagues.night_posts import changing


async def show_remote(
    call: Call, now: State, *said: Text | None, asking: Sequence[Menu] = (), more: Button | None = None
) -> None:
    count = _("-# Still in: {n} of {size}", n=len(now.tally.left), size=len(now.seats))
    await call.whisper(
        Reply(lines(*said, count), controls=[*asking, *night_controls.remote(now), *filter(None, [more])])
    )


@route(night_controls.ASK, Access.MODERATOR)
async def ask(call: Call, night_id: int, kind_index: int, several: int) -> None:
    """One pick is one tap, and cannot make a tie by mistake, so picking `several` is asked for."""
    now, kind = await state.get(call.core, call.actor, night_id), KINDS[kind_index]
    question, hint = {
        Kind.OUT: (_("Who is out?"), _("Players picked together share the place.") if several else None),
        Kind.REBUY: (_("Who rebuys?"), _("Someone who is out comes back in.")),
        Kind.ADDON: (_("Who takes an add-on?"), _("Pick as many as you like.")),
    }[kind]
    rows = [row(now.seats[seat], seat, _standing(now, seat)) for seat in play.candidates(now, kind)]
    is_many = bool(several) or kind is Kind.ADDON
    asking = menus(question, record.name, [night_id, kind_index, now.last_move_id], rows, several=is_many)
    label = _("A tie…") if kind is Kind.OUT else _("Several…")
    more = None if is_many or len(now.tally.left) < 2 else Button(label, ask.to(night_id, kind_index, 1))
    await show_remote(call, now, join(" ", [raw("**{question}**", question=question), hint]), asking=asking, more=more)


@route("night.record", Access.MODERATOR)
async def record(call: Call, night_id: int, kind_index: int, seen: int, _menu: int) -> None:
    async with _catching_up(call, night_id):
        async with changing(call, night_id):
            now = await play.record(call.core, call.actor, night_id, KINDS[kind_index], _seats(call), seen)
        move, question = now.moves[-1], _("Knocked out by whom?")
        rows = [row(now.seats[seat], seat) for seat in now.possible_hunters(move)]
        hint = _("**{question}** Skip this if you don't count knockouts.", question=question) if rows else None
        asking = menus(question, credit.name, [night_id, move.id], rows)
        await show_remote(call, now, _recorded(now, move), hint, asking=asking)


@route("night.credit", Access.MODERATOR)
async def credit(call: Call, night_id: int, move_id: int, _menu: int) -> None:
    async with _catching_up(call, night_id):
        async with changing(call, night_id):
            now, move = await play.credit(call.core, call.actor, night_id, move_id, _seats(call))
        await show_remote(call, now, _recorded(now, move))


@route(night_controls.UNDO, Access.MODERATOR)
async def undo(call: Call, night_id: int, move_id: int) -> None:
    async with _catching_up(call, night_id):
        async with changing(call, night_id):
            was = await play.undo(call.core, call.actor, night_id, move_id)
        now = await state.get(call.core, call.actor, night_id)
        undone = _("↩️ Undone. {step}", step=raw("~~{step}~~", step=step_text(step_of(was, was.moves[-1]))))
        await show_remote(call, now, undone, _last(now))


@asynccontextmanager
async def _catching_up(call: Call, night_id: int) -> AsyncIterator[None]:
    """Someone who was overtaken is shown what is true now, with buttons that fit it."""
    try:
        yield
    except OvertakenError as error:
        now = await state.get(call.core, call.actor, night_id)
        await show_remote(call, now, raw("⚠️ {cause}", cause=error.text), _last(now))


def _seats(call: Call) -> list[int]:
    return [*map(int, call.chosen)]


def _standing(now: State, seat: int) -> Text | None:
    out = None if seat in now.tally.left else _("out of the game")
    extras = None if now.seats[seat].hidden else tallies(now.tally.finishes[seat])
    return join(" · ", [out, extras]) if out or extras else None


def _recorded(now: State, move: Move) -> Text:
    return raw("✅ {step}", step=step_text(step_of(now, move)))


def _last(now: State) -> Text | None:
    step = step_text(step_of(now, now.moves[-1])) if now.moves else None
    return step and raw("{heading} · {step}", heading=_("Last recorded"), step=step)
