"""The rows of the outbox."""

import json
from collections.abc import Iterable
from typing import Any, NamedTuple

from storage.engine.database import Reader, Writer

Subject = int | tuple[int | str, ...]

_KEY = "guild_id = ? AND topic = ? AND subject = ?"


class Key(NamedTuple):
    guild_id: int
    topic: str
    subject: Subject


class Entry(NamedTuple):
    key: Key
    due_at: int
    stamp: int
    attempts: int
    posts: dict[str, Any]


class Outcome(NamedTuple):
    """What becomes of a row that was handled when it had this stamp."""

    stamp: int
    due_at: int | None
    """None deletes it."""
    attempts: int = 0


class Backlog(NamedTuple):
    topic: str
    rows: int
    failing: int


async def add(db: Writer, guild_id: int, topic: str, subjects: Iterable[Subject], due_at: int) -> None:
    """Of equal rows the earlier stays, except that nothing cuts a back-off short."""
    if not (listed := list(subjects)):
        return
    rows = await db.touch(
        len(listed),
        """INSERT INTO outbox (guild_id, topic, subject, due_at) SELECT ?, ?, value, ? FROM json_each(?) WHERE true
           ON CONFLICT DO UPDATE SET stamp = excluded.stamp,
               due_at = CASE WHEN attempts THEN due_at ELSE min(due_at, excluded.due_at) END
           RETURNING subject, due_at, stamp, attempts""",
        guild_id,
        topic,
        due_at,
        json.dumps([stored_subject(subject) for subject in listed]),
    )
    db.queued += [Entry(Key(guild_id, topic, read_subject(row[0])), row[1], row[2], row[3], {}) for row in rows]


async def remove(db: Writer, key: Key) -> None:
    await db.touch(1, f"DELETE FROM outbox WHERE {_KEY}", *_parameters(key))


async def remove_server(db: Writer, guild_id: int) -> None:
    await db.run("DELETE FROM outbox WHERE guild_id = ?", guild_id)


async def get(db: Reader, key: Key) -> Entry | None:
    row = await db.one(f"SELECT due_at, stamp, attempts, posts FROM outbox WHERE {_KEY}", *_parameters(key))
    return Entry(key, row[0], row[1], row[2], json.loads(row[3])) if row else None


async def first(db: Reader, guild_id: int, topic: str, now: int, limit: int, *, newest_first: bool) -> dict[Key, int]:
    """The rows of one server's topic in the order of their turns, with when each is due."""
    rows = await db.all(
        f"""SELECT subject, due_at FROM outbox WHERE guild_id = ?1 AND topic = ?2
            ORDER BY {"max(due_at, ?3), subject DESC" if newest_first else "due_at, subject"} LIMIT ?4""",
        guild_id,
        topic,
        now,
        limit,
    )
    return {Key(guild_id, topic, read_subject(subject)): due_at for subject, due_at in rows}


async def subjects_of(db: Reader, guild_id: int, topic: str) -> list[Subject]:
    stored = await db.column("SELECT subject FROM outbox WHERE guild_id = ? AND topic = ?", guild_id, topic)
    return [*map(read_subject, stored)]


async def next_moments(db: Reader) -> dict[tuple[int, str], int]:
    """By server and topic."""
    rows = await db.all("SELECT guild_id, topic, min(due_at) FROM outbox GROUP BY guild_id, topic")
    return {(guild_id, topic): due_at for guild_id, topic, due_at in rows}


async def settle(db: Writer, key: Key, outcome: Outcome) -> int | None:
    """Returns when the row is due, if it is left. One that was added again meanwhile stays due, unless it failed."""
    (stamp, due_at, attempts), row = outcome, _parameters(key)
    if due_at is None and await db.touch(1, f"DELETE FROM outbox WHERE stamp = ? AND {_KEY} RETURNING 1", stamp, *row):
        return None
    left: int | None = await db.value(
        f"""UPDATE outbox SET attempts = ?1, posts = iif(?1, posts, '{{}}'), due_at = iif(?1 OR stamp = ?2, ?3, due_at)
            WHERE {_KEY} RETURNING due_at""",
        attempts,
        stamp,
        due_at,
        *row,
    )
    return left


async def save_posts(db: Writer, entry: Entry) -> None:
    await db.run(f"UPDATE outbox SET posts = ? WHERE {_KEY}", json.dumps(entry.posts), *_parameters(entry.key))


async def backlog(db: Reader, now: int) -> list[Backlog]:
    """What is due or has failed, by topic. A database from before the outbox has none."""
    if not await db.value("SELECT 1 FROM sqlite_schema WHERE name = 'outbox'"):
        return []
    rows = await db.all(
        "SELECT topic, count(*), sum(attempts > 0) FROM outbox WHERE due_at <= ? OR attempts GROUP BY topic", now
    )
    return [Backlog(*row) for row in rows]


def _parameters(key: Key) -> tuple[int, str, int | str]:
    return key.guild_id, key.topic, stored_subject(key.subject)


def stored_subject(subject: Subject) -> int | str:
    """An array is spelt as SQLite's `json_array` spells it."""
    return subject if isinstance(subject, int) else json.dumps(subject, separators=(",", ":"), ensure_ascii=False)


def read_subject(stored: int | str) -> Subject:
    return stored if isinstance(stored, int) else tuple(json.loads(stored))
