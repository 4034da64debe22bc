"""Finds the player that a mention or a typed name means, and enrols newcomers."""

import difflib
from collections.abc import Sequence
from dataclasses import replace

from bot.errors import UserError
from bot.i18n import _
from bot.names import checked_name, clean_name, name_key
from bot.services.core import Actor, Core, Person, off_loop
from storage import players
from storage.database import Reader, Writer
from storage.players import Player

MAX_SUGGESTIONS = 3


def person_of(player: Player) -> Person:
    return Person(player.name, player.discord_id, player.id)


async def find(db: Reader, guild_id: int, person: Person) -> Player | None:
    if person.discord_id is not None:
        return await players.by_discord_id(db, guild_id, person.discord_id)
    if person.player_id is not None:
        return (await players.by_ids(db, guild_id, [person.player_id])).get(person.player_id)
    namesakes = await players.named(db, guild_id, name_key(person.name))
    return next((player for player in namesakes if player.is_guest), None)


async def enrol(db: Writer, guild_id: int, person: Person) -> Player:
    """The stored player for a person, added if new. A member's name is brought up to date."""
    player = await find(db, guild_id, person)
    if player is None and person.player_id is not None:
        raise UserError(_("{name} is no longer a player here. Run the command again.", name=person.name))
    name = checked_name(person.name) if person.discord_id is None else _member_name(person)
    if player is None:
        return await players.add(db, guild_id, person.discord_id, name, name_key(name))
    if person.discord_id is not None and person.player_id is None and name != player.name:
        await players.rename(db, player.id, name, name_key(name))
        return replace(player, name=name)
    return player


def check_viewable(player: Player, asker: Actor) -> Player:
    if player.hidden and player.discord_id != asker.discord_id:
        raise UserError(_("{name} has chosen to keep their results private.", name=player.name))
    return player


async def keep_name(core: Core, guild_id: int, member: Person) -> None:
    """With no member cache, interactions are the only news of a changed name."""
    player = await find(core.db.quick, guild_id, member)
    if player and player.name != _member_name(member):
        async with core.db.write() as db:
            await players.rename(db, player.id, _member_name(member), name_key(_member_name(member)))


async def get(core: Core, guild_id: int, player_id: int) -> Player:
    if player := (await players.by_ids(core.db.quick, guild_id, [player_id])).get(player_id):
        return player
    raise UserError(_("That player is no longer here."))


async def by_discord_id(core: Core, guild_id: int, discord_id: int) -> Player | None:
    return await players.by_discord_id(core.db.quick, guild_id, discord_id)


async def by_name(core: Core, guild_id: int, name: str) -> Player | None:
    namesakes = await players.named(core.db.quick, guild_id, name_key(name))
    if len(namesakes) <= 1:
        return next(iter(namesakes), None)
    # A member can always be mentioned instead, but a guest has nothing except the name.
    guests = [player for player in namesakes if player.is_guest]
    if len(guests) != 1:
        raise UserError(_("Several players here are called {name}. Mention the one you mean.", name=name))
    return guests[0]


async def search(core: Core, guild_id: int, typed: str, limit: int) -> list[Player]:
    return await players.search(core.db.quick, guild_id, name_key(typed), limit)


async def nearest(core: Core, guild_id: int, name: str) -> list[Player]:
    """Known players whose names are closest to one that is not known."""
    async with core.db.read() as db:
        everyone = await players.everyone(db, guild_id)
    return await off_loop(len(everyone), lambda: _closest(name_key(name), everyone))


def _closest(typed: str, everyone: Sequence[Player]) -> list[Player]:
    by_key = {name_key(player.name): player for player in everyone}
    containing = [key for key in by_key if typed in key]
    keys = dict.fromkeys([*containing, *difflib.get_close_matches(typed, by_key, MAX_SUGGESTIONS)])
    return [by_key[key] for key in keys][:MAX_SUGGESTIONS]


def _member_name(member: Person) -> str:
    return clean_name(member.name) or "?"
