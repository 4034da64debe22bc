"""Which ladders get a weekly recap, and the figures of a week."""

import json
from collections.abc import Iterable
from dataclasses import astuple, dataclass

from storage.engine.database import Reader, Row, Writer

_COLUMNS = "ladder_id, guild_id, channel_id, weekday, blocked"
# A match's steps on the ladder ?1, from the moment ?2 until ?3.
_PLAYED = "steps.ladder_id = ?1 AND at >= ?2 AND at < ?3 AND outcome IS NOT NULL"


@dataclass(frozen=True, slots=True)
class Subscription:
    ladder_id: int
    guild_id: int
    channel_id: int
    weekday: int
    blocked: bool = False
    """A recap is owed, and the moderators know that it cannot be posted."""


async def of_guild(db: Reader, guild_id: int) -> list[Subscription]:
    rows = await db.all(f"SELECT {_COLUMNS} FROM recaps WHERE guild_id = ? ORDER BY ladder_id", guild_id)
    return [Subscription(*row) for row in rows]


async def save(db: Writer, subscription: Subscription) -> None:
    await db.run(f"INSERT OR REPLACE INTO recaps ({_COLUMNS}) VALUES (?, ?, ?, ?, ?)", *astuple(subscription))


async def delete(db: Writer, guild_id: int, ladder_id: int) -> bool:
    return bool(
        await db.all("DELETE FROM recaps WHERE guild_id = ? AND ladder_id = ? RETURNING 1", guild_id, ladder_id)
    )


async def timers(db: Reader, guild_id: int, topic: str) -> list[tuple[int, int]]:
    subjects = await db.column("SELECT subject FROM outbox WHERE guild_id = ? AND topic = ?", guild_id, topic)
    return [tuple(json.loads(subject)) for subject in subjects]


async def count_matches(db: Reader, ladder_id: int, start: int, end: int) -> int:
    return int(await db.value(f"SELECT count(DISTINCT seq) FROM steps WHERE {_PLAYED}", ladder_id, start, end))


async def gains(db: Reader, ladder_id: int, start: int, end: int) -> dict[int, float]:
    """What matches alone added to each player's earned rating. 0 where that would show what a hidden one is worth."""
    return dict(
        await db.all(
            f"""SELECT player_id, iif(min(EXISTS (
                    SELECT 1 FROM steps AS other CROSS JOIN players ON players.id = other.player_id
                    WHERE (other.ladder_id, other.at, other.seq) = (?1, steps.at, steps.seq) AND hidden
                )), 0, sum(earned - earned_before)) FROM steps WHERE {_PLAYED} GROUP BY +player_id""",
            ladder_id,
            start,
            end,
        )
    )


async def biggest_upset(db: Reader, ladder_id: int, start: int, end: int) -> Row | None:
    """(match number, gap) for the winners rated furthest below the rest, among matches with nobody kept off tables."""
    return await db.one(
        f"""SELECT number, gap FROM (
                SELECT at, seq,
                    avg(earned_before) FILTER (WHERE place > 1) - avg(earned_before) FILTER (WHERE place = 1) AS gap
                FROM steps CROSS JOIN players ON players.id = player_id WHERE {_PLAYED}
                GROUP BY at, seq HAVING gap > 0 AND NOT max(hidden OR banned) ORDER BY gap DESC LIMIT 1
            ) AS upset CROSS JOIN matches
            ON (ladder_id, status, played_at, matches.seq) = (?1, 'confirmed', at, upset.seq)""",
        ladder_id,
        start,
        end,
    )


async def streaks(db: Reader, ladder_id: int, player_ids: Iterable[int], end: int) -> dict[int, int]:
    """How many wins in a row each player had at a moment."""
    own = "FROM steps INDEXED BY steps_by_player WHERE ladder_id = ?1 AND player_id = value AND at < ?2"
    return dict(
        await db.all(
            f"""SELECT value, (
                    SELECT count(*) {own} AND outcome > 0 AND coalesce((at, seq) > (
                        SELECT at, seq {own} AND outcome <= 0 ORDER BY at DESC, seq DESC LIMIT 1), true)
                ) FROM json_each(?3)""",
            ladder_id,
            end,
            json.dumps(list(player_ids)),
        )
    )
