"""Spins that have stopped at a choice."""

from dataclasses import astuple, dataclass

from storage.engine.database import Reader, Row, Writer

_OF_GUILD = """FROM wheel_choices JOIN wheel_spins ON wheel_spins.id = spin_id JOIN wheels ON wheels.id = wheel_id
               JOIN leagues ON leagues.id = league_id WHERE guild_id = ?"""


@dataclass(frozen=True, slots=True)
class Stop:
    spin_id: int
    source: str
    progress: str
    on_behalf: bool
    deadline: int | None
    """None once the spin is paid."""
    channel_id: int | None = None
    message_id: int | None = None


async def get(db: Reader, guild_id: int, spin_id: int) -> Stop | None:
    columns = "spin_id, wheel_choices.source, progress, on_behalf, deadline, channel_id, message_id"
    return next(
        (Stop(*row) for row in await db.all(f"SELECT {columns} {_OF_GUILD} AND spin_id = ?", guild_id, spin_id)), None
    )


async def deadlines(db: Reader, guild_id: int) -> list[Row]:
    """(spin id, deadline)."""
    return await db.all(f"SELECT spin_id, deadline {_OF_GUILD}", guild_id)


async def add(db: Writer, stop: Stop) -> None:
    await db.run("INSERT INTO wheel_choices VALUES (?, ?, ?, ?, ?, ?, ?)", *astuple(stop))


async def advance(db: Writer, stop: Stop, progress: str, deadline: int | None) -> bool:
    """Whether it was still as `stop` has it."""
    sql = "UPDATE wheel_choices SET progress = ?, deadline = ? WHERE spin_id = ? AND progress = ? RETURNING 1"
    return bool(await db.value(sql, progress, deadline, stop.spin_id, stop.progress))


async def set_message(db: Writer, spin_id: int, channel_id: int | None, message_id: int) -> None:
    sql = "UPDATE wheel_choices SET channel_id = ?, message_id = ? WHERE spin_id = ?"
    await db.run(sql, channel_id, message_id, spin_id)


async def remove_if_paid(db: Writer, spin_id: int) -> None:
    await db.run("DELETE FROM wheel_choices WHERE spin_id = ? AND deadline IS NULL", spin_id)
