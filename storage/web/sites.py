"""Published servers, and the members who agreed to be named."""

from dataclasses import astuple, dataclass
from math import inf

from storage import guilds
from storage.engine.database import Reader, Writer

_COLUMNS = "guild_id, address, title, language, is_indexed, token"


@dataclass(frozen=True, slots=True)
class Site:
    guild_id: int
    address: str
    title: str
    """The club's name."""
    language: str
    """That of its locale in Discord."""
    is_indexed: bool
    """Whether search engines are welcome."""
    token: str


async def _one(db: Reader, column: str, value: object) -> Site | None:
    row = await db.one(f"SELECT {_COLUMNS} FROM web_sites WHERE {column} = ?", value)
    return Site(row[0], row[1], row[2], row[3], bool(row[4]), row[5]) if row else None


async def at(db: Reader, address: str) -> Site | None:
    return await _one(db, "address", address)


async def of_guild(db: Reader, guild_id: int) -> Site | None:
    return await _one(db, "guild_id", guild_id)


async def save(db: Writer, site: Site) -> None:
    await guilds.ensure(db, site.guild_id)
    await db.run("DELETE FROM web_sites WHERE guild_id = ?", site.guild_id)
    await db.run(f"INSERT INTO web_sites ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?)", *astuple(site))


async def remove(db: Writer, token: str) -> None:
    await db.run("DELETE FROM web_sites WHERE token = ?", token)


async def agree(db: Writer, player_id: int, now: int) -> None:
    await db.run("INSERT OR IGNORE INTO web_consents VALUES (?, ?)", player_id, now)


async def withdraw(db: Writer, player_id: int, given_by: float = inf) -> bool:
    """Returns whether they had agreed. A consent that is later than `given_by` stays."""
    return bool(
        await db.all("DELETE FROM web_consents WHERE player_id = ? AND agreed_at <= ? RETURNING 1", player_id, given_by)
    )
