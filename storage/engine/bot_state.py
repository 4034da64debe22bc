"""Small facts about the bot itself, which belong to no server."""

from storage.engine.database import Reader, Writer

RESTORES = "restores"
SYNCED_COMMANDS = "synced_commands"


async def get(db: Reader, key: str) -> str | None:
    value: str | None = await db.value("SELECT value FROM bot_state WHERE key = ?", key)
    return value


async def put(db: Writer, key: str, value: str) -> None:
    await db.run("INSERT OR REPLACE INTO bot_state VALUES (?, ?)", key, value)


async def forget(db: Writer, key: str) -> None:
    await db.run("DELETE FROM bot_state WHERE key = ?", key)
