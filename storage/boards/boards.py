"""Live boards: messages that are kept showing a ladder's or a league's table."""

from dataclasses import dataclass

from storage.engine.database import Reader, Writer

_COLUMNS = "id, guild_id, ladder_id, league_id, channel_id, message_id, digest, told"


@dataclass(frozen=True, slots=True)
class Board:
    id: int
    guild_id: int
    ladder_id: int | None
    league_id: int | None
    channel_id: int
    message_id: int | None
    digest: str | None
    told: int

    @property
    def spot(self) -> tuple[int | None, int | None, int]:
        """Which table it shows, and where. No two boards share one."""
        return self.ladder_id, self.league_id, self.channel_id


async def of_guild(db: Reader, guild_id: int) -> list[Board]:
    return [
        Board(*row) for row in await db.all(f"SELECT {_COLUMNS} FROM boards WHERE guild_id = ? ORDER BY id", guild_id)
    ]


async def add(
    db: Writer, guild_id: int, ladder_id: int | None, league_id: int | None, channel_id: int, told: int
) -> int:
    return int(
        await db.value(
            "INSERT INTO boards (guild_id, ladder_id, league_id, channel_id, told) VALUES (?, ?, ?, ?, ?) RETURNING id",
            guild_id,
            ladder_id,
            league_id,
            channel_id,
            told,
        )
    )


async def save(db: Writer, board: Board) -> bool:
    """Returns whether it still exists."""
    return bool(
        await db.all(
            "UPDATE boards SET message_id = ?, digest = ?, told = ? WHERE guild_id = ? AND id = ? RETURNING 1",
            board.message_id,
            board.digest,
            board.told,
            board.guild_id,
            board.id,
        )
    )


async def delete(db: Writer, board: Board) -> None:
    await db.run("DELETE FROM boards WHERE guild_id = ? AND id = ?", board.guild_id, board.id)


async def first_step_from(db: Reader, ladder_id: int, moment: int) -> int | None:
    """When a rating on the ladder was first touched, from a moment on."""
    at: int | None = await db.value("SELECT min(at) FROM steps WHERE ladder_id = ? AND at >= ?", ladder_id, moment)
    return at
