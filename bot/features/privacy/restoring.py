"""Applies deletions and hiding again to data that is older than they are: a backup, or a server's export."""

import asyncio
import logging
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from bot.core import marks
from bot.core.context import Actor, Core, off_loop
from bot.core.guilds import LOCAL_GUILD_ID
from bot.core.marks import Hasher
from bot.errors import UserError
from bot.features.privacy import compaction, erasure, record, visibility
from bot.features.privacy.record import Choice, Record
from bot.features.privacy.redaction import phrases
from bot.scoring.ratings.decay import DAY
from storage import guilds, nicknames, players
from storage import marks as stored_marks
from storage.engine.database import Reader, Writer
from storage.marks import Kind, Mark
from storage.players import Player
from storage.privacy import prose
from storage.web import keys, sites

RETRY_SECONDS = 5 * 60

log = logging.getLogger(__name__)


async def keep_list(core: Core) -> int | None:
    """Make the database and its list agree, and return when to try again if that fails.

    The list is ahead when a backup was copied into place by hand. A choice counts even if it cannot be listed.
    """
    if core.backups is None:
        return None
    path = record.list_path(core.backups, core.db.path)
    try:
        listed, known = await asyncio.to_thread(record.read_list, path), await record.of_database(core.db.quick)
        if listed.news_for(known) or not known.keys:
            async with core.db.write() as db:
                await _take_in(db, listed, core.now())
        if known.news_for(listed):
            # Under the writer's lock, so that two processes never write the file at once.
            async with core.db.write() as db:
                await record.write_list(path, await record.of_database(db))
    except (OSError, UserError) as error:
        log.error("Could not update %s. Until it can be, losing the database would undo deletions. %s", path, error)
        return core.now() + RETRY_SECONDS
    return None


async def check_list(core: Core) -> int:
    """For the bot, which also looks each day, in case the list has gone missing. Returns when to look again."""
    return await keep_list(core) or core.now() + DAY


async def reapply(core: Core, *, database: Path, backup: Path, folder: Path) -> int:
    """Amend the copy of a backup that is about to replace `database`. Returns the number of players it changed."""
    lists = await asyncio.to_thread(record.read_lists, folder, backup.parent)
    own, name = await record.of_database(core.db.quick), record.list_path(folder, database).name
    # Another bot may share the folder. A backup that is too old to have a key could be of either.
    ours = [each for path, each in lists.items() if path.name == name or not own.keys or {*each.keys} & {*own.keys}]
    known = record.merged([*ours, await record.salvaged(database)])
    async with core.db.write() as db:
        changed = await _take_in(db, known, core.now())
    await compaction.run_if_due(core)
    return changed


async def reapply_to_server(core: Core, db: Writer, guild_id: int, *, exported_as: int, exported_at: int) -> None:
    """Amend a server that was just loaded from its export.

    An export does not say which choices it has seen. If it may have seen one, the players who came after that stay.
    """
    lists = await asyncio.to_thread(record.read_lists, core.backups) if core.backups else {}
    known = record.merged([await record.of_database(db), *lists.values()])
    choices = [choice for choice in known.choices if choice.guild_id in (exported_as, guild_id, None)]
    if not choices:
        return
    await stored_marks.add_keys(db, known.keys)
    server = await _Server.load(db, guild_id, guests_by_name=guild_id != LOCAL_GUILD_ID)
    for choice in choices:
        await record.store(db, choice)
        found = server.find(choice)
        # Another server's export has seen it only if that history came from here, with its "Deleted player".
        is_seen = exported_at >= choice.at and (
            choice.guild_id in (exported_as, None) or await server.remains(db, choice) is not None
        )
        earlier = [player_id for player_id in found if not is_seen or player_id <= choice.last_player_id]
        if earlier or not found:
            await server.apply(db, choice, earlier, core.now())


async def reapply_to_attached(db: Writer, from_id: int, to_id: int, now: int) -> None:
    """Amend a history that is about to join a server, by what people chose there."""
    server = await _Server.load(db, from_id, guests_by_name=True)
    for choice in (await record.of_database(db)).choices:
        if choice.guild_id == to_id and choice.kind != "shown" and (found := server.find(choice)):
            await server.apply(db, choice, found, now)


async def _take_in(db: Writer, others: Record, now: int) -> int:
    """A database that has taken a choice in never meets it again, so someone who came back afterwards stays."""
    await stored_marks.add_keys(db, others.keys)
    await Hasher.for_writing(db)
    servers: dict[int, _Server] = {}
    for choice in others.news_for(await record.of_database(db)):
        await record.store(db, choice)
        if choice.kind in ("unpublished", "revoked"):
            await (sites if choice.kind == "unpublished" else keys).remove(db, choice.subject)
            continue
        # A server's history may have been imported before it was given the server's id.
        for guild_id in await guilds.ids(db) if choice.guild_id is None else {choice.guild_id, LOCAL_GUILD_ID}:
            if guild_id not in servers:
                servers[guild_id] = await _Server.load(db, guild_id, guests_by_name=guild_id != LOCAL_GUILD_ID)
            server = servers[guild_id]
            if (found := server.find(choice)) or guild_id == choice.guild_id:
                await server.apply(db, choice, found, now)
    return sum(len(server.changed) for server in servers.values())


class _Server:
    """A server's players by their hashes."""

    def __init__(self, guild_id: int, hasher: Hasher, everyone: Sequence[Player], guests_by_name: bool) -> None:
        self._id, self._hasher, self._guests_by_name = guild_id, hasher, guests_by_name
        self._players = {
            each: player.id
            for player in everyone
            for subject in self._subjects(player)
            for each in hasher.every(subject)
        }
        self.changed: set[int] = set()

    @classmethod
    async def load(cls, db: Reader, guild_id: int, *, guests_by_name: bool) -> "_Server":
        """A name finds a guest only in a history that is known to be of the server where the choice was made."""
        hasher, everyone = Hasher(await stored_marks.keys(db)), await players.everyone(db, guild_id)
        return await off_loop(len(everyone), partial(cls, guild_id, hasher, everyone, guests_by_name))

    def find(self, choice: Choice) -> list[int]:
        return sorted({self._players[each] for each in (choice.account, *choice.guests) if each in self._players})

    async def apply(self, db: Writer, choice: Choice, player_ids: Sequence[int], now: int) -> None:
        stored = await players.by_ids(db, self._id, player_ids)
        found = [player for player in stored.values() if not player.is_deleted]
        if choice.kind == "deleted":
            for player in found:
                await erasure.erase(db, Actor(self._id), now, player, await self._spelt(db, player, choice), choice)
                self.changed.add(player.id)
            if found or choice.guild_id is not None:
                await erasure.mark(db, self._id, choice, found[0] if found else await self.remains(db, choice))
            return
        if choice.kind == "unnamed":
            self.changed |= {player.id for player in found if await sites.withdraw(db, player.id, choice.at)}
        if choice.kind == "unworn":
            self.changed |= {player.id for player in found if await nicknames.withdraw(db, player.id)}
        if choice.kind not in ("hidden", "shown"):
            return
        account = [choice.account] if choice.account else []
        await stored_marks.remove(db, self._id, Kind.HIDDEN, account)
        if not found and choice.kind == "hidden":
            await stored_marks.put(db, self._id, Kind.HIDDEN, account, Mark(choice.subject, choice.at))
        for player in found:
            if player.hidden != (choice.kind == "hidden"):
                await visibility.change(db, Actor(self._id), player, choice)
                self.changed.add(player.id)

    def _subjects(self, player: Player) -> list[str]:
        if player.discord_id is not None:
            return [marks.account(player.discord_id)]
        if player.is_deleted:
            return []
        return [record.guest_row(player), *([record.guest_named(player.name)] if self._guests_by_name else [])]

    async def remains(self, db: Reader, choice: Choice) -> Player | None:
        """An export made after a deletion has its "Deleted player" already."""
        stored = await players.by_ids(db, self._id, [choice.player_id or 0])
        return next((player for player in stored.values() if player.is_deleted), None)

    async def _spelt(self, db: Reader, player: Player, choice: Choice) -> set[str]:
        """The names that the choice knows by hash and the data lacks, such as a username, as reasons spell them."""
        reasons = [
            text for text, is_about_them, _entry in await prose.first_logged(db, self._id, player.id) if is_about_them
        ]
        candidates, names = {phrase for text in reasons for phrase in phrases(text)}, set(choice.names)
        return {each for each in candidates if names.intersection(self._hasher.every(erasure.name_subject(each)))}
