"""A server's players: members, and guests who have only a name."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field

from storage import guilds
from storage.engine.database import Reader, Row, Writer

# A nickname such as "Sam #4821" could pass for another player's label, so it counts as Sam's namesake.
# On the web `players` is a view (`storage/web/public.py`): the table has the index, and the view who is named there.
_NAMED = """SELECT 1 FROM main.players AS namesake
    WHERE namesake.guild_id = {{0}}.guild_id AND namesake.name_key = {key} AND namesake.id != {{0}}.id
    AND (SELECT seen.name_key FROM players AS seen WHERE seen.id = namesake.id) = namesake.name_key"""
_HAS_NAMESAKE = f"""{{0}}.discord_id NOT NULL AND (EXISTS ({_NAMED.format(key="{0}.name_key")})
    OR {{0}}.name_key GLOB '* #[0-9][0-9][0-9][0-9]'
    AND EXISTS ({_NAMED.format(key="substr({0}.name_key, 1, length({0}.name_key) - 6)")}))"""
COLUMNS = "players.id, players.discord_id, players.name, players.hidden, players.banned, " + _HAS_NAMESAKE.format(
    "players"
)
_ROOM_BEFORE_TAG = 58


def tagged(name: str, discord_id: int | None) -> str:
    """`Sam #4821`, after the end of a member's Discord id. No two guests share a name, so a guest needs no tag."""
    return f"{name[:_ROOM_BEFORE_TAG]} #{discord_id % 10_000:04}" if discord_id else name


def label_in(table: str) -> str:
    """`Player.label` in SQL."""
    tag = f"substr({table}.name, 1, {_ROOM_BEFORE_TAG}) || printf(' #%04d', {table}.discord_id % 10000)"
    return f"iif({_HAS_NAMESAKE.format(table)}, {tag}, {table}.name)"


@dataclass(frozen=True, slots=True)
class Player:
    id: int
    discord_id: int | None
    name: str
    hidden: bool = False
    banned: bool = False
    has_namesake: bool = field(default=False, compare=False)

    @property
    def label(self) -> str:
        """The name to show: it tells them from any other player of the server."""
        return tagged(self.name, self.discord_id) if self.has_namesake else self.name

    @property
    def is_guest(self) -> bool:
        return self.discord_id is None

    @property
    def is_deleted(self) -> bool:
        """A guest cannot choose to hide, so a hidden guest is what a deletion left."""
        return self.is_guest and self.hidden


def from_row(row: Row) -> Player:
    player_id, discord_id, name, hidden, banned, has_namesake = row
    return Player(player_id, discord_id, name, bool(hidden), bool(banned), bool(has_namesake))


async def _select(db: Reader, guild_id: int, condition: str, *parameters: object) -> list[Player]:
    rows = await db.all(f"SELECT {COLUMNS} FROM players WHERE guild_id = ? AND {condition}", guild_id, *parameters)
    return [from_row(row) for row in rows]


async def by_ids(db: Reader, guild_id: int, ids: Iterable[int]) -> dict[int, Player]:
    if not (listed := list(ids)):
        return {}
    rows = await db.all(
        f"SELECT {COLUMNS} FROM json_each(?) CROSS JOIN players ON players.id = value WHERE guild_id = ?",
        json.dumps(listed),
        guild_id,
    )
    return {row[0]: from_row(row) for row in rows}


async def by_discord_id(db: Reader, guild_id: int, discord_id: int) -> Player | None:
    return next(iter(await _select(db, guild_id, "discord_id = ?", discord_id)), None)


async def named(db: Reader, guild_id: int, name_key: str) -> list[Player]:
    return await _select(db, guild_id, "name_key = ? ORDER BY id", name_key)


async def named_within(db: Reader, guild_id: int, text_key: str) -> list[Player]:
    return await _select(db, guild_id, "instr(?, name_key) ORDER BY id", text_key)


async def search(db: Reader, guild_id: int, part_of_key: str, limit: int) -> list[Player]:
    """Deleted players are left out."""
    matching = "instr(name_key, ?) AND NOT (hidden AND discord_id IS NULL)"
    return await _select(db, guild_id, f"{matching} ORDER BY name_key LIMIT ?", part_of_key, limit)


async def banned(db: Reader, guild_id: int) -> list[int]:
    return await db.column(
        "SELECT id FROM main.players INDEXED BY players_banned WHERE guild_id = ? AND banned", guild_id
    )


async def name_keys(db: Reader, guild_id: int) -> frozenset[str]:
    return frozenset(key for (key,) in await db.all("SELECT name_key FROM players WHERE guild_id = ?", guild_id))


async def everyone(db: Reader, guild_id: int) -> list[Player]:
    return await _select(db, guild_id, "true ORDER BY id")


async def add(
    db: Writer,
    guild_id: int,
    discord_id: int | None,
    name: str,
    name_key: str,
    *,
    hidden: bool = False,
    banned: bool = False,
) -> Player:
    await guilds.ensure(db, guild_id)
    player_id = await db.value(
        """INSERT INTO players (guild_id, discord_id, name, name_key, hidden, banned, named_after)
           SELECT ?1, ?2, ?3, ?4, ?5, ?6, coalesce(max(id), 0) FROM audit_log WHERE guild_id = ?1 RETURNING id""",
        guild_id,
        discord_id,
        name,
        name_key,
        hidden,
        banned,
    )
    return Player(player_id, discord_id, name, hidden, banned)


async def rename(db: Writer, player_id: int, name: str, name_key: str) -> None:
    await db.run("UPDATE players SET name = ?, name_key = ? WHERE id = ?", name, name_key, player_id)
