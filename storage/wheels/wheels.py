"""Leagues' prize wheels."""

from dataclasses import dataclass

from storage.engine.database import Reader, Writer

_LIVE = "FROM wheels JOIN leagues ON leagues.id = league_id WHERE guild_id = ? AND NOT deleted"


@dataclass(frozen=True, slots=True)
class StoredWheel:
    id: int
    league_id: int
    name: str
    source: str
    bet: float
    revision: int


async def names(db: Reader, guild_id: int) -> dict[int, str]:
    return dict(await db.all(f"SELECT wheels.id, wheels.name {_LIVE} ORDER BY wheels.id", guild_id))


async def get(db: Reader, guild_id: int, wheel_id: int) -> StoredWheel | None:
    row = await db.one(
        f"SELECT wheels.id, league_id, wheels.name, source, bet, revision {_LIVE} AND wheels.id = ?", guild_id, wheel_id
    )
    return StoredWheel(*row) if row else None


async def add(db: Writer, league_id: int, name: str, source: str, bet: float) -> StoredWheel:
    wheel_id = await db.value(
        "INSERT INTO wheels (league_id, name, source, bet) VALUES (?, ?, ?, ?) RETURNING id",
        league_id,
        name,
        source,
        bet,
    )
    return StoredWheel(wheel_id, league_id, name, source, bet, 1)


async def save(db: Writer, wheel: StoredWheel) -> None:
    await db.run(
        "UPDATE wheels SET name = ?, source = ?, bet = ?, revision = ? WHERE id = ?",
        wheel.name,
        wheel.source,
        wheel.bet,
        wheel.revision,
        wheel.id,
    )


async def delete(db: Writer, wheel_id: int) -> None:
    await db.run("DELETE FROM wheel_spins WHERE wheel_id = ? AND number IS NULL", wheel_id)
    await db.run("UPDATE wheels SET deleted = 1 WHERE id = ?", wheel_id)
