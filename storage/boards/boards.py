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


async def of_guild(db: Reader, guild_id: int) -> list[Board]:
    return [
        Board(*row) for row in await db.all(f"SELECT {_COLUMNS} FROM boards WHERE guild_id = ? ORDER BY id", guild_id)
    ]


async def add(db: Writer, guild_id: int, ladder_id: int | None, league_id: int | None, channel_id: int) -> Board:
    [row] = await db.all(
        f"INSERT INTO boards (guild_id, ladder_id, league_id, channel_id) VALUES (?, ?, ?, ?) RETURNING {_COLUMNS}",
        guild_id,
        ladder_id,
        league_id,
        channel_id,
    )
    return Board(*row)


async def save(db: Writer, board: Board) -> None:
    await db.run(
        "UPDATE boards SET message_id = ?, digest = ?, told = ? WHERE guild_id = ? AND id = ?",
        board.message_id,
        board.digest,
        board.told,
        board.guild_id,
        board.id,
    )


async def delete(db: Writer, board: Board) -> None:
    await db.run("DELETE FROM boards WHERE guild_id = ? AND id = ?", board.guild_id, board.id)
