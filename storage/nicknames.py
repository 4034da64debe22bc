"""Ladders' templates for nicknames, and the members who have asked for one."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from storage.engine.database import Reader, Row, Writer

_COLUMNS = "player_id, wanted, state, own, written, retry_at"
_OF_GUILD = "ladder_id IN (SELECT id FROM ladders WHERE guild_id = ?1)"


class State(StrEnum):
    OFF = "off"
    """Their nickname is their own."""
    UNSURE = "unsure"
    """Discord has been asked for the last written, and may not have agreed."""
    ON = "on"


class Template(NamedTuple):
    ladder_id: int
    text: str
    channel_id: int | None
    blocked: bool


@dataclass(frozen=True, slots=True)
class Wearer:
    player_id: int
    wanted: bool
    state: State
    own: str | None
    written: Sequence[Sequence[str]]
    retry_at: int | None


def _from_row(row: Row) -> Wearer:
    player_id, wanted, state, own, written, retry_at = row
    return Wearer(player_id, bool(wanted), State(state), own, json.loads(written), retry_at)


async def template(db: Reader, guild_id: int) -> Template | None:
    """The one in use, or else one that has been emptied."""
    row = await db.one(
        f"""SELECT ladder_id, template, channel_id, blocked FROM nickname_templates WHERE {_OF_GUILD}
            ORDER BY template = '', ladder_id LIMIT 1""",
        guild_id,
    )
    return Template(row[0], row[1], row[2], bool(row[3])) if row else None


async def is_offered(db: Reader, guild_id: int) -> bool:
    return bool(
        await db.value(
            """SELECT 1 FROM ladders JOIN nickname_templates ON ladder_id = id
               WHERE guild_id = ? AND template != '' AND NOT archived""",
            guild_id,
        )
    )


async def set_template(db: Writer, guild_id: int, ladder_id: int, text: str, channel_id: int | None) -> None:
    await db.run(f"DELETE FROM nickname_templates WHERE {_OF_GUILD}", guild_id)
    await db.run("INSERT INTO nickname_templates VALUES (?, ?, ?, false)", ladder_id, text, channel_id)


async def set_blocked(db: Writer, guild_id: int, blocked: bool) -> None:
    await db.run(f"UPDATE nickname_templates SET blocked = ?2 WHERE {_OF_GUILD}", guild_id, blocked)


async def get(db: Reader, player_id: int) -> Wearer | None:
    row = await db.one(f"SELECT {_COLUMNS} FROM nicknames WHERE player_id = ?", player_id)
    return _from_row(row) if row else None


async def of_guild(db: Reader, guild_id: int) -> list[Wearer]:
    """Those who want one, or may still have one."""
    rows = await db.all(
        f"""SELECT {_COLUMNS} FROM players JOIN nicknames ON player_id = id
            WHERE guild_id = ? AND (wanted OR state != 'off') ORDER BY player_id""",
        guild_id,
    )
    return [*map(_from_row, rows)]


async def set_wanted(db: Writer, player_id: int, wanted: bool) -> None:
    await db.run(
        """INSERT INTO nicknames (player_id, wanted) VALUES (?1, ?2)
           ON CONFLICT DO UPDATE SET wanted = ?2, retry_at = NULL""",
        player_id,
        wanted,
    )


async def withdraw(db: Writer, player_id: int) -> bool:
    """Returns whether they had asked."""
    stop = "UPDATE nicknames SET wanted = false, retry_at = NULL WHERE player_id = ? AND wanted RETURNING 1"
    return bool(await db.all(stop, player_id))


async def save(db: Writer, wearer: Wearer) -> bool:
    """Returns False, and writes nothing, if they have changed their mind or deleted their data since it was read."""
    return bool(
        await db.all(
            """UPDATE nicknames SET state = ?, own = ?, written = ?, retry_at = ?
               WHERE player_id = ? AND wanted = ? RETURNING 1""",
            wearer.state,
            wearer.own,
            json.dumps(wearer.written, ensure_ascii=False),
            wearer.retry_at,
            wearer.player_id,
            wearer.wanted,
        )
    )


async def forget_retries(db: Writer, guild_id: int) -> None:
    await db.run(
        """UPDATE nicknames SET retry_at = NULL
           WHERE retry_at NOT NULL AND player_id IN (SELECT id FROM players WHERE guild_id = ?)""",
        guild_id,
    )
