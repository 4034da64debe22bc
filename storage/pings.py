"""Who has made the bot ping others for nothing."""

import json
from collections.abc import Iterable

from storage.engine.database import Reader, Writer


async def add_debt(db: Writer, player_id: int, now: int, seconds: int, most: int) -> None:
    await db.run(
        """INSERT INTO ping_debts VALUES (?1, ?2 + ?3)
           ON CONFLICT DO UPDATE SET cleared_at = min(max(cleared_at, ?2) + ?3, ?2 + ?4)""",
        player_id,
        now,
        seconds,
        most,
    )


async def cleared_at(db: Reader, player_ids: Iterable[int]) -> int:
    """When the last of their debts is cleared."""
    latest = await db.value(
        "SELECT max(cleared_at) FROM ping_debts WHERE player_id IN (SELECT value FROM json_each(?))",
        json.dumps(list(player_ids)),
    )
    return int(latest or 0)
