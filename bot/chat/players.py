"""Works out who typed mentions and names are. An unknown name becomes a guest only after asking."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress

import discord

from bot.chat import Button, Call, MemberMenu, Reply, Style, mention
from bot.chat.access import person_of
from bot.chat.call import CANCEL
from bot.chat.controls import Control
from bot.chat.wording import short
from bot.core import claims, people
from bot.core.context import Person
from bot.core.records import Player
from bot.errors import UserError
from bot.i18n import _, lines, raw
from bot.questions import Answers, Choice, Question
from bot.text.names import name_key
from bot.text.roster import Typed, read_player

MAX_SUGGESTIONS = 3
MAX_LISTED = 32
SEARCH_SECONDS = 3
ONESELF = ("me", "myself", "я")

Then = Callable[[Call, Mapping[Typed, Person]], Awaitable[object]]


async def recognise(call: Call, typed: Sequence[Typed], answers: Answers, *, private: bool) -> dict[Typed, Person]:
    """Everyone who is mentioned or known by name. It raises a question about a name that several have.

    `private` is how to defer if members have to be fetched.
    """
    found: dict[Typed, Person] = {}
    for entry in typed:
        if isinstance(entry, str) and len(meanings := await _meanings(call, entry)) > 1:
            found[entry] = _which(entry, meanings, answers)
        elif player := await _known(call, entry):
            found[entry] = people.person_of(people.check_not_deleted(player))
        elif isinstance(entry, int):
            await call.defer(private=private)
            found[entry] = await _fetch(call, entry)
    return found


async def _meanings(call: Call, name: str) -> dict[Person, str]:
    """Each with their label. Anyone can take the nickname "me", and it still means whoever types it too."""
    found = {people.person_of(each): each.label for each in await people.namesakes(call.core, call.guild.id, name)}
    if found and name_key(name) in ONESELF and all(each.discord_id != call.actor.discord_id for each in found):
        return {call.person: call.person.name, **found}
    return found


def _which(name: str, meanings: Mapping[Person, str], answers: Answers) -> Person:
    rows = [
        raw("{label}: {who}", label=label, who=mention(person.discord_id) if person.discord_id else _("a guest"))
        for person, label in meanings.items()
    ]
    text = lines(_("**{name}** can mean several players here. Which one do you mean?", name=name), *rows[:25])
    choices = {str(person.player_id or 0): person for person in meanings}
    offered = tuple(Choice(value, raw("{label}", label=meanings[person])) for value, person in choices.items())
    return choices[Question(f"namesake:{name}", text, offered).answer(answers)]


async def known_player(call: Call, text: str) -> Player:
    """The stored player, member or guest, that one mention or name means."""
    entry = read_player(text)
    if player := await _known(call, entry):
        return player
    if isinstance(entry, int):
        raise UserError(_("That member has not played here yet."))
    similar = [player.label for player in await people.nearest(call.core, call.guild.id, entry)]
    hint = _("Similar names: {names}.", names=similar) if similar else None
    raise UserError(lines(_("I don't know a player called **{name}**.", name=entry), hint))


async def named_person(call: Call, member: discord.User | None, name: str | None) -> Person:
    """For a command with both options. Discord's picker does not offer someone who has left the server."""
    if member and not name:
        return person_of(member)
    if name and not member:
        return people.person_of(await known_player(call, name))
    raise UserError(_("Say who with one of the options: `player` for a member, or `name` for anyone who has played."))


async def viewable_player(call: Call, member: discord.User | discord.Member | None, name: str | None = None) -> Player:
    """The player whom a command asks about: a member, a name, or else the asker."""
    if name and not member:
        return people.check_viewable(await known_player(call, name), call.actor)
    person = person_of(member) if member else call.person
    if player := await people.by_discord_id(call.core, call.guild.id, person.discord_id or 0):
        return people.check_viewable(player, call.actor)
    if person == call.person:
        hint = await claims.hint_for(call.core, call.guild.id, person)
        raise UserError(lines(_("You have not played here yet. Start with `/match report`."), hint))
    raise UserError(_("{name} has not played here yet.", name=person.name))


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


async def settle(
    call: Call, typed: Sequence[Typed], found: Mapping[Typed, Person], then: Then, ways_out: Sequence[Control] = ()
) -> None:
    """Ask who each name that was not `found` is, and call `then` with everyone, perhaps in a later call."""
    names = [entry for entry in dict.fromkeys(typed) if isinstance(entry, str)]
    own = {name_key(call.person.name), *ONESELF}
    found = {name: call.person for name in names if name_key(name) in own} | dict(found)
    unknown = [name for name in names if name not in found]
    if not unknown:
        await then(call, found)
        return

    def meaning(choice: Mapping[Typed, Person]) -> Callable[[Call], Awaitable[None]]:
        return lambda call: settle(call, unknown, {**found, **choice}, then, ways_out)

    async def picked(call: Call) -> None:
        await meaning({name: call.chosen_people[0]})(call)

    await call.defer(private=True)
    name = unknown[0]
    similar = await _similar(call, name)
    controls: list[Control] = [
        MemberMenu(_("Pick the member"), picked),
        *(
            Button(_("I meant {name}", name=label), meaning({name: each}), Style.primary)
            for each, label in zip(similar, people.told_apart(similar), strict=True)
        ),
        Button(_("Add as a guest"), meaning({name: Person(name)}), Style.success),
    ]
    others = None
    if len(unknown) > 1:
        controls.append(Button(_("Add them all as guests"), meaning({each: Person(each) for each in unknown})))
        others = _("Also new to me: {names}.", names=[short(each) for each in unknown[1:MAX_LISTED]])
    question = lines(
        _("I don't know a player called **{name}**.", name=name),
        _("If it is a member, pick them below. A guest is ranked by name, and can be linked to a member later."),
        others,
    )
    await call.whisper(Reply(question, controls=[*controls, *ways_out, CANCEL]))
