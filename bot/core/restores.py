"""When backups were restored. Each restore gives the numbers of the matches that it lost to new ones."""

import json

from storage.engine import bot_state
from storage.engine.database import Reader, Writer


async def moments(db: Reader) -> list[int]:
    return list(json.loads(await bot_state.get(db, bot_state.RESTORES) or "[]"))


async def note(db: Writer, now: int) -> None:
    await bot_state.put(db, bot_state.RESTORES, json.dumps([*await moments(db), now]))
