"""The messages that announce promotions, by their match."""

from storage.engine.database import Reader, Row, Writer


async def get(db: Reader, match_id: int) -> Row | None:
    """The message's id, which is None until it is posted."""
    return await db.one("SELECT message_id FROM promotion_posts WHERE match_id = ?", match_id)


async def add(db: Writer, match_id: int) -> None:
    await db.run("INSERT OR IGNORE INTO promotion_posts (match_id) VALUES (?)", match_id)


async def set_message(db: Writer, match_id: int, message_id: int) -> None:
    await db.run("UPDATE promotion_posts SET message_id = ? WHERE match_id = ?", message_id, match_id)


async def delete(db: Writer, match_id: int) -> None:
    await db.run("DELETE FROM promotion_posts WHERE match_id = ?", match_id)
