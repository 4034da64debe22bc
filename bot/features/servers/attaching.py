"""Attaches a history that nobody sees, such as one imported before the bot's first start, to a Discord server."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import TypeVar

from bot.core import changes, ledger
from bot.core.context import Core
from bot.core.guilds import LOCAL_GUILD_ID
from bot.errors import UserError
from bot.features.privacy import compaction, reapply_to_attached
from bot.i18n import raw
from bot.progress import Progress
from bot.text.names import MAX_NAME_LENGTH, name_key
from storage import guilds, ladders, players, referee
from storage.engine.database import Reader, Writer
from storage.guilds import Guild
from storage.ladders import Ladder
from storage.leagues import leagues
from storage.leagues.leagues import League
from storage.ledger import BEGINNING
from storage.players import Player
from storage.privacy import privacy
from storage.servers import moving, retention
from storage.servers.retention import Presence
from storage.web import sites
from storage.wheels import wheels

IDS_LISTED = 10

Named = TypeVar("Named", Ladder, League)


@dataclass(frozen=True, slots=True)
class Attached:
    guild_id: int
    tables: Sequence[tuple[str, str]]
    """Each ladder's and league's name, before and after."""
    joined_players: int
    match_offset: int
    import_offset: int
    address: str | None
    """Where the history was published. That ends, since it would now show the server's own results too."""


async def plan(db: Reader, from_id: int, to_id: int | None) -> Attached:
    """What attaching would do. Without `to_id`, the receiving server is the only one that the bot is in."""
    to_id = await _receiver(db, from_id, to_id)
    await _check_wheels(db, from_id, to_id)
    match_offset, import_offset, _spins = await moving.last_numbers(db, to_id)
    tables = [(each.name, name) for each, name in await _new_names(db, from_id, to_id)]
    joined, site = len(await _same_players(db, from_id, to_id)), await sites.of_guild(db, from_id)
    return Attached(to_id, tables, joined, match_offset, import_offset, site.address if site else None)


async def attach(core: Core, from_id: int, to_id: int | None, progress: Progress | None = None) -> Attached:
    """Whatever the receiving server has stays as it is."""
    async with core.db.write() as db:
        attached = await plan(db, from_id, to_id)
        to_id = attached.guild_id
        await moving.leave_discord_objects(db, from_id)
        await _fill_settings(db, from_id, to_id)
        await _free_names(db, from_id, to_id)
        await reapply_to_attached(db, from_id, to_id, core.now())
        await _renumber_deleted(db, from_id, to_id)
        if same := await _same_players(db, from_id, to_id):
            await _join_players(db, same)
            for ladder in await ladders.of_guild(db, from_id):
                await ledger.replay(db, ladder, BEGINNING, progress)
        if site := await sites.of_guild(db, from_id):
            await sites.remove(db, site.token)
        await changes.departed(db, from_id)
        await moving.merge_server(db, from_id, to_id)
        await changes.arrived(db, to_id)
    await compaction.run_if_due(core)
    return replace(attached, joined_players=len(same))


async def _receiver(db: Reader, from_id: int, to_id: int | None) -> int:
    known = await retention.last_known(db)
    served = [each for each in sorted(known) if known[each].presence in (Presence.PRESENT, Presence.COMMANDS_ONLY)]
    listed = ", ".join(map(str, served[:IDS_LISTED]))
    stored = await guilds.ids(db)
    if from_id == LOCAL_GUILD_ID and from_id not in stored:
        raise UserError(raw("No history here is waiting for a server. To move one that has a wrong id, give --from."))
    if from_id not in stored:
        raise UserError(raw("This database has no server {id}.", id=str(from_id)))
    if from_id in served:
        raise UserError(raw("Server {id} is using its history, so that stays where it is.", id=str(from_id)))
    if to_id is None and len(served) > 1:
        raise UserError(raw("The bot is in several servers ({ids}). Choose one with --guild.", ids=listed))
    if to_id is None and not served:
        raise UserError(raw("The bot has not been seen in a server yet. Start it and invite it, or give --guild."))
    if to_id in (from_id, LOCAL_GUILD_ID):
        raise UserError(raw("Give --guild the id of the Discord server that is to get this history."))
    if to_id is not None and served and to_id not in served:
        advice = "Check the id, or start the bot and invite it there first."
        raise UserError(raw("The bot is in {ids}, but not in {id}. {advice}", ids=listed, id=str(to_id), advice=advice))
    return served[0] if to_id is None else to_id


async def _check_wheels(db: Reader, from_id: int, to_id: int) -> None:
    """A wheel's name is part of what its author wrote, so it is not changed for them."""
    taken = set(map(name_key, (await wheels.names(db, to_id)).values()))
    for name in (await wheels.names(db, from_id)).values():
        if name_key(name) in taken:
            raise UserError(raw("Both have a wheel called {name}. Rename the one in Discord first.", name=name))


async def _fill_settings(db: Writer, from_id: int, to_id: int) -> None:
    old, new = await guilds.get(db, from_id), await guilds.get(db, to_id)
    time_zone = old.time_zone if new.time_zone == Guild(to_id).time_zone else new.time_zone
    await guilds.save(db, replace(new, language=new.language or old.language, time_zone=time_zone))


async def _free_names(db: Writer, from_id: int, to_id: int) -> None:
    for each, name in await _new_names(db, from_id, to_id):
        if isinstance(each, Ladder):
            await ladders.rename(db, each.id, name, name_key(name))
        else:
            await leagues.save(db, replace(each, name=name), name_key(name))


async def _new_names(db: Reader, from_id: int, to_id: int) -> list[tuple[Ladder | League, str]]:
    """Two ladders of one name stay two, since joining them would change the ratings of both."""
    return [
        *_beside(await ladders.of_guild(db, from_id), await ladders.of_guild(db, to_id)),
        *_beside(await leagues.of_guild(db, from_id), await leagues.of_guild(db, to_id)),
    ]


def _beside(ours: Sequence[Named], theirs: Sequence[Named]) -> Iterator[tuple[Named, str]]:
    """Each of ours with its name, which gains a number if it is also one of theirs."""
    clashing = {name_key(each.name) for each in theirs}
    taken = clashing | {name_key(each.name) for each in ours}
    for each in ours:
        name = each.name
        if name_key(name) in clashing:
            endings = (f" ({number})" for number in count(2))
            numbered = (each.name[: MAX_NAME_LENGTH - len(ending)].rstrip() + ending for ending in endings)
            name = next(candidate for candidate in numbered if name_key(candidate) not in taken)
            taken.add(name_key(name))
        yield each, name


async def _renumber_deleted(db: Writer, from_id: int, to_id: int) -> None:
    """Two of them called "Deleted player 1" would pass for one person."""
    offset = await privacy.count_deleted(db, to_id)
    for player in await players.everyone(db, from_id):
        if player.is_deleted:
            name = re.sub(r"\d+", lambda number: str(int(number[0]) + offset), player.name)
            await privacy.anonymise(db, player.id, name, name_key(name))


async def _join_players(db: Writer, same: Sequence[tuple[Player, Player]]) -> None:
    for player, heir in same:
        # This keeps the other name among their former ones, for a later deletion to find.
        await players.rename(db, player.id, heir.name, name_key(heir.name))
        await referee.merge_player(db, player.id, heir.id)
        if player.banned:
            await referee.set_banned(db, heir.id, True)
        if player.hidden:
            await privacy.set_hidden(db, heir.id, True)


async def _same_players(db: Reader, from_id: int, to_id: int) -> list[tuple[Player, Player]]:
    """A member is known by their id, and a guest by name. Only a moderator can say that a guest is a member."""
    heirs = {_identity(player): player for player in await players.everyone(db, to_id)}
    ours = await players.everyone(db, from_id)
    return [(player, heir) for player in ours if (heir := heirs.pop(_identity(player), None))]


def _identity(player: Player) -> tuple[str, object]:
    if not player.is_guest:
        return "member", player.discord_id
    return ("deleted", player.id) if player.hidden else ("guest", name_key(player.name))
