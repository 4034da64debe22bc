"""Signing up for a night, and a moderator's list of its players."""

from collections.abc import Sequence

from bot.chat import Access, Button, Call, MemberMenu, Reply, Style, route
from bot.chat.compose import MAX_MENU_OPTIONS
from bot.chat.controls import Control
from bot.chat.forms import Input, show_form
from bot.chat.lists import Listed, TypedList
from bot.core import people
from bot.core.context import Person
from bot.features.nights import entries, state
from bot.i18n import Text, _, lines, raw
from bot.text.roster import Purpose
from cogs.leagues import night_controls
from cogs.leagues.night_card import names
from cogs.leagues.night_controls import menus, row
from cogs.leagues.night_play import show_remote
from cogs.leagues.night_posts import changing


@route(night_controls.JOIN, Access.PLAYER)
async def join(call: Call, night_id: int) -> None:
    async with changing(call, night_id):
        player = await entries.join(call.core, call.actor, night_id)
    if player.hidden:
        await call.aside(_("You are signed up. You keep your results private, so the card does not name you."))


@route(night_controls.LEAVE, Access.PLAYER)
async def leave(call: Call, night_id: int) -> None:
    async with changing(call, night_id):
        await entries.leave(call.core, call.actor, night_id)


@route(night_controls.PLAYERS, Access.MODERATOR)
async def show_players(call: Call, night_id: int, notice: Text | None = None) -> None:
    now = await state.get(call.core, call.actor, night_id)
    regulars = [row(player, player.id) for player in await entries.regulars(call.core, now)]
    controls: list[Control] = [
        *menus(_("Tick the regulars"), add_regulars.name, [night_id], regulars),
        # A new id each time, or a client may keep the last picks in the menu.
        MemberMenu(_("Pick members"), add_members.to(night_id, now.last_move_id), MAX_MENU_OPTIONS),
        Button(_("Type names or guests"), type_names.to(night_id)),
        Button(_("Remove a player"), ask_whom_to_remove.to(night_id), disabled=not now.untouched),
        Button(_("Done"), done.to(night_id), Style.success),
    ]
    how = (
        _("Tick the regulars who are here, pick other members, or type the names of guests.")
        if regulars
        else _("Pick the members who are here, or type the names of guests.")
    )
    await call.whisper(Reply(lines(notice, _("**Signed up: {n}**", n=len(now.seats)), how), controls=controls))


@route("night.regulars", Access.MODERATOR)
async def add_regulars(call: Call, night_id: int, _menu: int) -> None:
    ticked = [await people.get(call.core, call.guild.id, int(player_id)) for player_id in call.chosen]
    await _add(night_id, call, [people.person_of(player) for player in ticked])


@route("night.members", Access.MODERATOR)
async def add_members(call: Call, night_id: int, _drawn: int) -> None:
    await _add(night_id, call, call.chosen_people)


@route("night.type", Access.MODERATOR)
async def type_names(call: Call, night_id: int) -> None:
    async def add(call: Call, listed: Listed) -> None:
        await _add(night_id, call, [person for person, _entry in listed])

    async def read(call: Call, players: str) -> None:
        await TypedList(Purpose.GROUP, add, private=True, check_size=entries.check_size).read(call, players)

    await state.get(call.core, call.actor, night_id)
    box = Input("players", _("Players"), _("One player on each line."), placeholder=raw("Grey Seal"), long=True)
    await show_form(call, _("Add players"), [box], read)


@route("night.removable", Access.MODERATOR)
async def ask_whom_to_remove(call: Call, night_id: int) -> None:
    now = await state.get(call.core, call.actor, night_id)
    rows = [row(now.seats[seat], seat) for seat in now.untouched]
    question = _("Who is not playing after all?")
    text = lines(raw("**{question}**", question=question), _("They get no place and no points."))
    back = Button(_("Back to the players"), show_players.to(night_id))
    await call.whisper(Reply(text, controls=[*menus(question, remove.name, [night_id], rows), back]))


@route("night.remove", Access.MODERATOR)
async def remove(call: Call, night_id: int, _menu: int) -> None:
    async with changing(call, night_id):
        removed = await entries.remove(call.core, call.actor, night_id, [*map(int, call.chosen)])
    await show_players.handler(call, night_id, _("✅ Removed: {names}", names=names(removed)) if removed else None)


@route("night.done", Access.MODERATOR)
async def done(call: Call, night_id: int) -> None:
    now = await state.get(call.core, call.actor, night_id)
    await show_remote(call, now, _("Press **Out** at each bust-out, here or on the card."))


async def _add(night_id: int, call: Call, everyone: Sequence[Person]) -> None:
    async with changing(call, night_id):
        added = await entries.add(call.core, call.actor, night_id, everyone)
    notice = (
        raw("✅ {added}", added=_("Added: {names}", names=names(added)))
        if added
        else _("They are on the list already. **Rebuy** brings back someone who is out.")
    )
    await show_players.handler(call, night_id, notice)
