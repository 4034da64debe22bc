"""The audit log: who did what, when and why."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from storage import guilds
from storage.engine.database import Reader, Writer
from storage.players import label_in

_ABOUT_PLAYER = """entry.id IN (
    SELECT id FROM audit_log WHERE player_id = ?2
    UNION SELECT entry_id FROM audit_people WHERE player_id = ?2
    UNION SELECT id FROM participants CROSS JOIN audit_log USING (match_id) WHERE participants.player_id = ?2)"""


@dataclass(frozen=True, slots=True)
class AuditEntry:
    at: int
    action: str
    actor_id: int | None
    """None for the bot itself and for the command line."""
    player_id: int | None
    match_id: int | None
    reason: str | None
    details: dict[str, Any]
    people: Sequence[int] = ()


class Filter(NamedTuple):
    """Player ids and a match's number. 0 is any."""

    player: int = 0
    match: int = 0
    actor: int = 0


class NamedEntry(NamedTuple):
    id: int
    at: int
    action: str
    actor: str | None
    player: str | None
    match: int | None
    reason: str | None
    details: dict[str, Any]
    people: list[str]


async def add(db: Writer, guild_id: int, entry: AuditEntry) -> None:
    if entry.actor_id is None:
        await guilds.ensure(db, guild_id)
    entry_id = await db.value(
        """INSERT INTO audit_log (guild_id, at, action, actor_id, player_id, match_id, reason, details)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?) RETURNING id""",
        guild_id,
        entry.at,
        entry.action,
        entry.actor_id,
        entry.player_id,
        entry.match_id,
        entry.reason,
        json.dumps(entry.details, ensure_ascii=False),
    )
    if entry.people:
        rows = ((entry_id, *slot) for slot in enumerate(entry.people))
        await db.run_many("INSERT INTO audit_people VALUES (?, ?, ?)", rows)


async def beyond(db: Reader, guild_id: int, only: Filter, entry_id: int, newer: bool, limit: int) -> list[NamedEntry]:
    """The entries that are older, or newer, than one, nearest first."""
    conditions = [_ABOUT_PLAYER, "entry.match_id = (SELECT id FROM matches WHERE guild_id = ?1 AND number = ?3)"]
    chosen = [sql for sql, wanted in zip([*conditions, "entry.actor_id = ?4"], only, strict=True) if wanted]
    # The plus steers SQLite to the filter's own index, away from the whole server's.
    where = " AND ".join([f"{'+' if chosen else ''}entry.guild_id = ?1", *chosen])
    rows = await db.all(
        f"""SELECT entry.id, entry.at, action, {label_in("actor")}, {label_in("player")}, number, entry.reason,
            details, (
                SELECT json_group_array(coalesce(name, '?')) FROM (
                    SELECT {label_in("players")} AS name
                    FROM audit_people LEFT JOIN players ON players.id = audit_people.player_id
                    WHERE entry_id = entry.id ORDER BY slot))
            FROM audit_log AS entry
            LEFT JOIN players AS actor ON actor.id = entry.actor_id
            LEFT JOIN players AS player ON player.id = entry.player_id
            LEFT JOIN matches ON matches.id = entry.match_id
            WHERE {where} AND entry.id {">" if newer else "<"} ?5
            ORDER BY entry.id {"ASC" if newer else "DESC"} LIMIT ?6""",
        guild_id,
        *only,
        entry_id,
        limit,
    )
    return [NamedEntry._make([*row[:-2], *map(json.loads, row[-2:])]) for row in rows]


async def is_logged(db: Reader, match_id: int, action: str) -> bool:
    return bool(await db.value("SELECT 1 FROM audit_log WHERE match_id = ? AND action = ?", match_id, action))


async def last_actor_of_event(db: Reader, guild_id: int, action: str, league_id: int, number: int) -> int | None:
    """Who last did this to a league's event. None if it was the bot, or nobody."""
    actor_id: int | None = await db.value(
        """SELECT actor_id FROM audit_log WHERE guild_id = ? AND action = ? AND json_extract(details, '$.league_id') = ?
           AND json_extract(details, '$.number') = ? ORDER BY id DESC LIMIT 1""",
        guild_id,
        action,
        league_id,
        number,
    )
    return actor_id


async def matches_of_list(db: Reader, guild_id: int, action: str, at: int, first: int, count: int) -> list[int]:
    """The numbers of the matches in the entries that one list made. Knowing how many lets the search stop there."""
    rows = await db.all(
        """SELECT number FROM audit_log AS entry CROSS JOIN matches ON matches.id = entry.match_id
           WHERE entry.guild_id = ? AND action = ? AND at = ? AND json_extract(details, '$.first') = ?
           ORDER BY entry.id DESC LIMIT ?""",
        guild_id,
        action,
        at,
        first,
        count,
    )
    return [number for (number,) in rows]
