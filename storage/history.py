"""The numbers of the matches that count, the latest played first. A page costs the same wherever it starts."""

from storage.engine.database import Reader
from storage.ledger import Position


async def of_guild(db: Reader, guild_id: int, limit: int) -> list[int]:
    return await db.column(
        """SELECT number FROM matches INDEXED BY matches_by_time WHERE guild_id = ? AND +status = 'confirmed'
           ORDER BY played_at DESC, id DESC LIMIT ?""",
        guild_id,
        limit,
    )


async def of_ladder(db: Reader, ladder_id: int, before: Position, limit: int) -> list[int]:
    return await db.column(
        """SELECT number FROM matches INDEXED BY matches_in_ledger WHERE ladder_id = ? AND status = 'confirmed'
           AND (played_at, seq) < (?, ?) ORDER BY played_at DESC, seq DESC LIMIT ?""",
        ladder_id,
        *before,
        limit,
    )


async def of_player(db: Reader, ladder_id: int, player_id: int, before: Position, limit: int) -> list[int]:
    return await db.column(
        """SELECT number FROM steps INDEXED BY steps_by_player CROSS JOIN matches
               ON (matches.ladder_id, status, played_at, matches.seq) = (?1, 'confirmed', +at, +steps.seq)
           WHERE steps.ladder_id = ?1 AND player_id = ?2 AND (at, steps.seq) < (?3, ?4)
           ORDER BY at DESC, steps.seq DESC LIMIT ?5""",
        ladder_id,
        player_id,
        *before,
        limit,
    )
