"""Pick-up queues: who is waiting, and the panels that show it."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from storage import players
from storage.engine.database import Reader, Row, Writer
from storage.ladders import Ladder
from storage.players import Player

COLUMNS = "queues.id, size, ladders.id, ladders.guild_id, ladders.name, kind, archived"
WITH_LADDER = "JOIN queues ON queues.id = queue_id JOIN ladders ON ladders.id = queues.ladder_id"
_ENTRIES = f"queue_entries {WITH_LADDER} JOIN players ON players.id = player_id"
_LAPSED = """(expires_at <= ?2 OR banned OR discord_id IS NULL OR archived
              OR player_id IN (SELECT player_id FROM queue_timeouts WHERE ends_at > ?2))"""


@dataclass(frozen=True, slots=True)
class Queue:
    id: int
    size: int
    """Players a side, or in the lobby."""
    ladder: Ladder


class Entry(NamedTuple):
    queue: Queue
    player: Player
    channel_id: int
    expires_at: int
    ready_ends_at: int | None = None
    """Until then, a ready check need not ask them."""
    short_size: int | None = None
    """They have voted to start short-handed, with at least this many."""


class Panel(NamedTuple):
    queue_id: int
    channel_id: int
    message_id: int


def from_row(row: Row) -> Queue:
    queue_id, size, ladder_id, guild_id, name, kind, archived = row
    return Queue(queue_id, size, Ladder(ladder_id, guild_id, name, kind, bool(archived)))


async def _select(db: Reader, guild_id: int, clause: str, *parameters: object) -> list[Queue]:
    rows = await db.all(
        f"SELECT {COLUMNS} FROM queues JOIN ladders ON ladders.id = ladder_id WHERE guild_id = ?1 AND {clause}",
        guild_id,
        *parameters,
    )
    return [from_row(row) for row in rows]


async def get(db: Reader, guild_id: int, queue_id: int) -> Queue | None:
    return next(iter(await _select(db, guild_id, "queues.id = ?2", queue_id)), None)


async def in_use(db: Reader, guild_id: int, channel_id: int | None) -> list[Queue]:
    """Those with someone waiting or a panel in the channel: the fullest first, then the last shown there."""
    waiting = "(SELECT count(*) FROM queue_entries WHERE queue_id = queues.id)"
    shown = "(SELECT message_id FROM queue_panels WHERE queue_id = queues.id AND channel_id = ?2)"
    return await _select(db, guild_id, f"({waiting} OR {shown}) ORDER BY {waiting} DESC, {shown} DESC", channel_id)


async def owning(db: Reader, guild_id: int, channel_id: int | None) -> list[Queue]:
    """Those that have the channel as their own."""
    return await _select(db, guild_id, "NOT archived AND json_extract(queues.settings, '$.channel') = ?2", channel_id)


async def ensure(db: Writer, ladder: Ladder, size: int) -> Queue:
    await db.run("INSERT OR IGNORE INTO queues (ladder_id, size) VALUES (?, ?)", ladder.id, size)
    [queue] = await _select(db, ladder.guild_id, "ladder_id = ?2 AND size = ?3", ladder.id, size)
    return queue


async def settings(db: Reader, queue_id: int) -> dict[str, Any]:
    """Only those that differ from their defaults."""
    return dict(json.loads(await db.value("SELECT settings FROM queues WHERE id = ?", queue_id) or "{}"))


async def save_settings(db: Writer, queue_id: int, values: Mapping[str, Any]) -> None:
    await db.run("UPDATE queues SET settings = ? WHERE id = ?", json.dumps(values), queue_id)


async def is_paused(db: Reader, queue_id: int) -> bool:
    return bool(await db.value("SELECT paused FROM queues WHERE id = ?", queue_id))


async def set_paused(db: Writer, queue_id: int, paused: bool) -> None:
    await db.run("UPDATE queues SET paused = ? WHERE id = ?", paused, queue_id)


async def pinged_at(db: Reader, queue_id: int) -> int | None:
    at: int | None = await db.value("SELECT pinged_at FROM queues WHERE id = ?", queue_id)
    return at


async def set_pinged_at(db: Writer, queue_id: int, at: int) -> None:
    await db.run("UPDATE queues SET pinged_at = ? WHERE id = ?", at, queue_id)


async def recent_match_sizes(db: Reader, ladder_id: int, limit: int) -> list[int]:
    return await db.column(
        """SELECT (SELECT count(*) FROM participants WHERE match_id = id) + coalesce(json_array_length(strangers), 0)
           FROM matches WHERE ladder_id = ? AND status = 'confirmed' ORDER BY played_at DESC, seq DESC LIMIT ?""",
        ladder_id,
        limit,
    )


async def _entries(db: Reader, condition: str, *parameters: object) -> list[Entry]:
    rows = await db.all(
        f"""SELECT {COLUMNS}, {players.COLUMNS}, channel_id, expires_at, ready_ends_at, short_size
            FROM {_ENTRIES} WHERE {condition} ORDER BY turn""",
        *parameters,
    )
    return [Entry(from_row(row[:7]), players.from_row(row[7:-4]), *row[-4:]) for row in rows]


async def waiting(db: Reader, queue_id: int) -> list[Entry]:
    """The first in line comes first."""
    return await _entries(db, "queue_id = ?", queue_id)


async def entries_of(db: Reader, player_ids: Iterable[int]) -> list[Entry]:
    return await _entries(db, "player_id IN (SELECT value FROM json_each(?))", json.dumps(list(player_ids)))


async def lapsed(db: Reader, guild_id: int, now: int) -> list[Entry]:
    """Entries that have timed out, or whose player or ladder can no longer play."""
    return await _entries(db, f"ladders.guild_id = ?1 AND {_LAPSED}", guild_id, now)


async def enter(db: Writer, entry: Entry, *, in_front: bool = False) -> None:
    """Someone who is waiting already keeps their turn, and any answer that the entry does not replace."""
    await db.run(
        f"""INSERT INTO queue_entries
            SELECT ?1, ?2, coalesce({"min(turn) - 1" if in_front else "max(turn) + 1"}, 0), ?3, ?4, ?5, ?6
            FROM queue_entries WHERE queue_id = ?1
            ON CONFLICT DO UPDATE SET channel_id = ?3, expires_at = ?4,
                ready_ends_at = coalesce(?5, ready_ends_at), short_size = coalesce(?6, short_size)""",
        entry.queue.id,
        entry.player.id,
        entry.channel_id,
        entry.expires_at,
        entry.ready_ends_at,
        entry.short_size,
    )


async def remove(db: Writer, entries: Sequence[Entry]) -> None:
    for entry in entries:
        await db.run("DELETE FROM queue_entries WHERE queue_id = ? AND player_id = ?", entry.queue.id, entry.player.id)


async def next_expiry(db: Reader, guild_id: int) -> int | None:
    expiry: int | None = await db.value(
        f"SELECT min(expires_at) FROM queue_entries {WITH_LADDER} WHERE guild_id = ?", guild_id
    )
    return expiry


async def panel_places(db: Reader, guild_id: int, queue_id: int | None = None) -> list[tuple[int, int]]:
    """The queue and the channel of each of a server's panels, or of one queue's."""
    return await db.all(
        f"""SELECT queue_id, channel_id FROM queue_panels {WITH_LADDER}
            WHERE guild_id = ?1 AND (?2 IS NULL OR queue_id = ?2)""",
        guild_id,
        queue_id,
    )


async def panel(db: Reader, queue_id: int, channel_id: int) -> Panel | None:
    row = await db.one("SELECT * FROM queue_panels WHERE queue_id = ? AND channel_id = ?", queue_id, channel_id)
    return Panel(*row) if row else None


async def put_panel(db: Writer, panel: Panel) -> None:
    await db.run("INSERT OR REPLACE INTO queue_panels VALUES (?, ?, ?)", *panel)


async def drop_panel(db: Writer, panel: Panel) -> None:
    await db.run("DELETE FROM queue_panels WHERE queue_id = ? AND message_id = ?", panel.queue_id, panel.message_id)
