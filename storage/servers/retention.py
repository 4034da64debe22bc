"""Which servers the bot is in or has left, and making deleted data leave the file itself."""

import json
from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import NamedTuple

from storage.engine import bot_state
from storage.engine.database import Reader, Row, Writer

# Facts about a bot, not about a server: an exported server must not carry its countdown to a new home.
_APPLICATION = "application"
# What follows the second colon of a membership's key.
_SERVER = "CAST(substr(key, 12 + instr(substr(key, 12), ':')) AS INTEGER)"


class Presence(StrEnum):
    PRESENT = "present"
    REMOVED = "removed"
    """Seen in the server, and then out of it. Only this counts down."""
    COMMANDS_ONLY = "commands only"
    """The server uses the commands, but has not added the bot."""
    NEVER_SEEN = "never seen"


class Membership(NamedTuple):
    """What one bot application knows of its place in one server."""

    presence: Presence
    days_gone: int = 0
    counted_at: int | None = None
    """When the last counted day ended. None until the bot starts to count."""
    invited_at: int | None = None
    """When an admin was last told to add the bot."""


def _key(application_id: int | str, guild_id: int | str) -> str:
    return f"membership:{application_id}:{guild_id}"


async def last_application(db: Reader) -> int | None:
    """The bot that last ran on this database."""
    stored = await bot_state.get(db, _APPLICATION)
    return None if stored is None else int(stored)


async def note_application(db: Writer, application_id: int) -> None:
    await bot_state.put(db, _APPLICATION, str(application_id))
    # Schema 9's countdowns do not say which bot was missing, or whether it had ever been there.
    await db.run("DELETE FROM bot_state WHERE key GLOB 'removed_from:*'")


async def memberships(db: Reader, application_id: int, guild_id: int | None = None) -> dict[int, Membership]:
    """By server: all, or only the one given."""
    pattern = _key(application_id, "*" if guild_id is None else guild_id)
    return _read(await db.all(f"SELECT {_SERVER}, value FROM bot_state WHERE key GLOB ?", pattern))


async def roll(db: Reader, application_id: int | None) -> tuple[set[int], dict[int, Membership]]:
    """The servers that it is simply in, which may be very many, and its memberships of the others."""
    chosen = _key(application_id or 0, "*"), json.dumps(Membership(Presence.PRESENT))
    present = await db.value(
        f"SELECT json_group_array({_SERVER}) FROM bot_state WHERE key GLOB ? AND value = ?", *chosen
    )
    others = await db.all(f"SELECT {_SERVER}, value FROM bot_state WHERE key GLOB ? AND value != ?", *chosen)
    return set(json.loads(present)), _read(others)


def _read(rows: Iterable[Row]) -> dict[int, Membership]:
    stored = {server: json.loads(value) for server, value in rows}
    return {server: Membership(Presence(presence), *rest) for server, (presence, *rest) in stored.items()}


async def last_known(db: Reader, guild_id: int | None = None) -> dict[int, Membership]:
    """As `memberships`, for the bot that last ran."""
    application_id = await last_application(db)
    return {} if application_id is None else await memberships(db, application_id, guild_id)


async def save_memberships(db: Writer, application_id: int, changed: Mapping[int, Membership]) -> None:
    rows = [(_key(application_id, guild_id), json.dumps(membership)) for guild_id, membership in changed.items()]
    await db.run_many("INSERT OR REPLACE INTO bot_state VALUES (?, ?)", rows)


async def forget_memberships(db: Writer, *guild_ids: int) -> None:
    """Those of every bot application. One statement, since it has to look at every key."""
    await db.run(
        f"DELETE FROM bot_state WHERE key GLOB ? AND {_SERVER} IN (SELECT value FROM json_each(?))",
        _key("*", "*"),
        json.dumps(guild_ids),
    )


async def restart_countdowns(db: Writer, guild_id: int | None = None) -> None:
    """Those of every server, or of the one given."""
    await db.run(
        "UPDATE bot_state SET value = ? WHERE key GLOB ? AND instr(value, ?)",
        json.dumps(Membership(Presence.REMOVED)),
        _key("*", "*" if guild_id is None else guild_id),
        json.dumps(Presence.REMOVED),
    )


async def delete_server(db: Writer, guild_id: int) -> None:
    await db.run("DELETE FROM guilds WHERE id = ?", guild_id)
    # They are not linked to their server, so that they stay out of its export.
    await db.run("DELETE FROM marks WHERE guild_id = ?", guild_id)


async def drop_updates(db: Writer, topic: str, guild_ids: Iterable[int]) -> bool:
    """Returns whether the outbox had any."""
    return bool(
        await db.all(
            "DELETE FROM outbox WHERE guild_id IN (SELECT value FROM json_each(?)) AND topic = ? RETURNING 1",
            json.dumps(list(guild_ids)),
            topic,
        )
    )


async def size(db: Reader) -> int:
    return int(await db.value("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"))


async def compact(db: Writer) -> bool:
    """Rewrite the file and empty its log: `secure_delete` misses the copies left behind when rows moved between pages.

    Returns False if a long read kept the log from being emptied.
    """
    # Neither can run in a transaction. Holding the writer's turn makes other writes queue, not time out.
    await db.run("COMMIT")
    await db.run("VACUUM")
    blocked = await db.value("PRAGMA wal_checkpoint(TRUNCATE)")
    await db.run("BEGIN IMMEDIATE")
    return not blocked
