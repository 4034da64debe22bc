"""How the seasons of a ladder or league repeat."""

import json
from collections.abc import Mapping
from dataclasses import astuple, dataclass, field
from typing import Any

from storage.engine.database import Reader, Row, Writer
from storage.leagues.openings import IN_FORCE

_COLUMNS = "guild_id, ladder_id, league_id, settings, channel_id, planned_at, noticed_at"


@dataclass(frozen=True, slots=True)
class Repeat:
    guild_id: int
    ladder_id: int | None
    league_id: int | None
    settings: Mapping[str, Any] = field(default_factory=dict)
    channel_id: int | None = None
    planned_at: int | None = None
    noticed_at: int | None = None


def _from_row(row: Row) -> Repeat:
    return Repeat(row[0], row[1], row[2], json.loads(row[3]), *row[4:])


async def get(db: Reader, guild_id: int, ladder_id: int | None, league_id: int | None) -> Repeat:
    row = await db.one(
        f"SELECT {_COLUMNS} FROM season_repeats WHERE guild_id = ? AND (ladder_id = ? OR league_id = ?)",
        guild_id,
        ladder_id,
        league_id,
    )
    return _from_row(row) if row else Repeat(guild_id, ladder_id, league_id)


async def of_guild(db: Reader, guild_id: int) -> list[Repeat]:
    return [*map(_from_row, await db.all(f"SELECT {_COLUMNS} FROM season_repeats WHERE guild_id = ?", guild_id))]


async def save(db: Writer, repeat: Repeat) -> None:
    row = astuple(repeat)
    await db.run(
        f"INSERT OR REPLACE INTO season_repeats ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?)",
        *row[:3],
        json.dumps(repeat.settings),
        *row[4:],
    )


async def league_has_results(db: Reader, season_id: int, before: int) -> bool:
    return bool(
        await db.value(
            f"""SELECT EXISTS (SELECT 1 FROM league_events WHERE season_id = ?1 AND played_at < ?2 AND NOT voided)
                    OR EXISTS (SELECT 1 FROM {IN_FORCE})""",
            season_id,
            before,
        )
    )
