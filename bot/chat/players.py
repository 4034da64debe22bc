"""Works out who typed mentions and names are. An unknown name becomes a guest only after asking."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial

import discord

from bot.chat import Button, Call, MemberMenu, Reply, Style
from bot.chat.access import person_of
from bot.chat.call import CANCEL
from bot.chat.controls import Control
from bot.core import people
from bot.core.context import Person
from bot.core.records import Player
from bot.errors import UserError
from bot.i18n import _, lines
from bot.text.names import name_key
from bot.text.roster import Typed, read_player

MAX_WORDS_IN_A_NAME = 4
MAX_SUGGESTIONS = 3
SEARCH_SECONDS = 3

Then = Callable[[Call, Mapping[Typed, Person]], Awaitable[object]]


async def identify(call: Call, typed: Sequence[Typed], then: Then, *, private: bool = False) -> None:
    """Call `then` with the person for each entry, perhaps after questions and so with a later call.

    `private` is how to defer if members have to be fetched.
    """
    found: dict[Typed, Person] = {}
    for entry in typed:
        if player := await _known(call, entry):
            found[entry] = people.person_of(people.check_not_deleted(player))
        elif isinstance(entry, int):
            await call.defer(private=private)
            found[entry] = await _fetch(call, entry)
    await _settle([entry for entry in dict.fromkeys(typed) if isinstance(entry, str)], found, then, call)


async def known_player(call: Call, text: str) -> Player:
    """The stored player, member or guest, that one mention or name means."""
    entry = read_player(text)
    if player := await _known(call, entry):
        return player
    if isinstance(entry, int):
        raise UserError(_("That member has not played here yet."))
    similar = [player.name for player in await people.nearest(call.core, call.guild.id, entry)]
    hint = _("Similar names: {names}.", names=similar) if similar else None
    raise UserError(lines(_("I don't know a player called **{name}**.", name=entry), hint))


async def viewable_player(call: Call, member: discord.User | discord.Member | None, name: str | None = None) -> Player:
    """The player whom a command asks about: a member, a name, or else the asker."""
    if name and not member:
        return people.check_viewable(await known_player(call, name), call.actor)
    person = person_of(member) if member else call.person
    if player := await people.by_discord_id(call.core, call.guild.id, person.discord_id or 0):
        return people.check_viewable(player, call.actor)
    if person == call.person:
        raise UserError(_("You have not played here yet. Start with `/match report`."))
    raise UserError(_("{name} has not played here yet.", name=person.name))


async def split_names(call: Call, groups: Sequence[Sequence[Typed]]) -> list[list[Typed]]:
    """Separate known names that were typed with only spaces between them."""
    result: list[list[Typed]] = []
    for group in groups:
        result.append([])
        for entry in group:
            names = await _as_known_names(call, entry) if isinstance(entry, str) else []
            result[-1].append(names[0] if names else entry)
            result.extend([name] for name in names[1:])
    return result


async def _as_known_names(call: Call, text: str) -> list[str]:
    if await _known(call, text):
        return [text]
    words, names = text.split(), []
    while words:
        for count in range(min(MAX_WORDS_IN_A_NAME, len(words)), 0, -1):
            if await _known(call, " ".join(words[:count])):
                break
        else:
            return []
        names.append(" ".join(words[:count]))
        words = words[count:]
    return names


async def _known(call: Call, entry: Typed) -> Player | None:
    if isinstance(entry, int):
        return await people.by_discord_id(call.core, call.guild.id, entry)
    return await people.by_name(call.core, call.guild.id, entry)


async def _fetch(call: Call, user_id: int) -> Person:
    if user_id == call.actor.discord_id:
        return call.person
    if guild := call.interaction.guild:
        try:
            return person_of(await guild.fetch_member(user_id))
        except discord.NotFound:
            pass
    raise UserError(_("One of those mentions is not a member of this server. Type a name to add a guest."))


async def _similar(call: Call, name: str) -> list[Person]:
    """Members whose names start like this, though they may never have played, then players with a name like it."""
    members: list[discord.Member] = []
    if guild := call.interaction.guild:
        with suppress(TimeoutError):
            async with asyncio.timeout(SEARCH_SECONDS):
                members = await guild.query_members(name, cache=False)
    found = {member.id: person_of(member) for member in members if not member.bot}
    players = await people.nearest(call.core, call.guild.id, name)
    return [*found.values(), *(people.person_of(p) for p in players if p.discord_id not in found)][:MAX_SUGGESTIONS]


async def _settle(names: Sequence[str], found: Mapping[Typed, Person], then: Then, call: Call) -> None:
    found = {name: call.person for name in names if name_key(name) == name_key(call.person.name)} | dict(found)
    unknown = [name for name in names if name not in found]
    if not unknown:
        await then(call, found)
        return

    def meaning(choice: Mapping[Typed, Person]) -> Callable[[Call], Awaitable[None]]:
        return partial(_settle, unknown, {**found, **choice}, then)

    async def picked(call: Call) -> None:
        await meaning({name: call.chosen_people[0]})(call)

    await call.defer(private=True)
    name = unknown[0]
    similar = await _similar(call, name)
    controls: list[Control] = [
        MemberMenu(_("Pick the member"), picked),
        *(Button(_("I meant {name}", name=each.name), meaning({name: each}), Style.primary) for each in similar),
        Button(_("Add as a guest"), meaning({name: Person(name)}), Style.success),
    ]
    others = None
    if len(unknown) > 1:
        controls.append(Button(_("Add them all as guests"), meaning({each: Person(each) for each in unknown})))
        others = _("Also new to me: {names}.", names=unknown[1:])
    question = lines(
        _("I don't know a player called **{name}**.", name=name),
        _("If it is a member, pick them below. A guest is ranked by name, and can be linked to a member later."),
        others,
    )
    await call.whisper(Reply(question, controls=[*controls, CANCEL]))
