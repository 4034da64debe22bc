"""The audit log: who did what, when and why."""

import json
from dataclasses import dataclass
from typing import Any

from storage import guilds
from storage.database import Writer


@dataclass(frozen=True, slots=True)
class AuditEntry:
    at: int
    action: str
    actor_id: int | None
    """None for the bot itself and for the command line."""
    player_id: int | None
    match_id: int | None
    reason: str | None
    details: dict[str, Any]


async def add(db: Writer, guild_id: int, entry: AuditEntry) -> None:
    if entry.actor_id is None:
        await guilds.ensure(db, guild_id)
    await db.run(
        """INSERT INTO audit_log (guild_id, at, action, actor_id, player_id, match_id, reason, details)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?)""",
        guild_id,
        entry.at,
        entry.action,
        entry.actor_id,
        entry.player_id,
        entry.match_id,
        entry.reason,
        json.dumps(entry.details, ensure_ascii=False),
    )
