"""A copy of a person's data, and hiding from the boards."""

import asyncio
import json
from datetime import UTC, datetime, timedelta
from typing import Any

from bot.errors import UserError
from bot.files.uploads import zipped
from bot.i18n import _
from bot.services import audit, people
from bot.services.core import Actor, Core, Person
from storage import privacy
from storage.players import Player
from storage.privacy import Record

FILE_NAME = "my-ladderkeep-data.json"
MAX_UPLOAD_BYTES = 10 << 20

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)

HIDDEN = audit.action("privacy.hidden", lambda _details: _("A player hid from the boards"))
SHOWN = audit.action("privacy.shown", lambda _details: _("A player came back to the boards"))


async def accounts(core: Core, actor: Actor) -> dict[int, Player]:
    """The actor's player on each server."""
    return await privacy.accounts(core.db.quick, actor.discord_id or 0)


async def set_hidden(core: Core, guild_id: int, person: Person, hidden: bool) -> None:
    """Someone can hide before their first match."""
    async with core.db.write() as db:
        player = await (people.enrol if hidden else people.find)(db, guild_id, person)
        if player and player.hidden != hidden:
            await privacy.set_hidden(db, player.id, hidden)
            await (HIDDEN if hidden else SHOWN).record(db, Actor(guild_id, person), core.now(), player_id=player.id)


async def export(core: Core, actor: Actor) -> tuple[str, bytes]:
    """A file's name and content: all that is stored of the actor, on every server."""
    async with core.db.read() as db:
        found = await privacy.accounts(db, actor.discord_id or 0)
        servers = {guild_id: await privacy.records_of(db, player.id) for guild_id, player in found.items()}
    if not servers:
        raise UserError(_("Nothing is stored about you."))
    return await asyncio.to_thread(_file, core.now(), servers)


def _file(now: int, servers: dict[int, dict[str, list[Record]]]) -> tuple[str, bytes]:
    document = {
        "exported_at": _readable("at", now),
        "servers": {
            guild_id: {table: list(map(_readable_record, records)) for table, records in tables.items()}
            for guild_id, tables in servers.items()
        },
    }
    content = json.dumps(document, ensure_ascii=False, indent=1).encode()
    if len(content) <= MAX_UPLOAD_BYTES:
        return FILE_NAME, content
    if len(packed := zipped(FILE_NAME, content)) > MAX_UPLOAD_BYTES:
        raise UserError(_("Your data is too large for Discord to carry. Ask whoever hosts the bot for it."))
    return f"{FILE_NAME}.zip", packed


def _readable_record(record: Record) -> Record:
    return {column: _readable(column, value) for column, value in record.items()}


def _readable(column: str, value: Any) -> Any:
    if not isinstance(value, int):
        return value
    if column in ("at", "last_played") or column.endswith("_at"):
        # A ladder's first season starts before any date that can be written.
        return (_EPOCH + timedelta(seconds=value)).isoformat() if abs(value) < 2**35 else None
    # Most JSON readers would round a Discord id.
    return str(value) if abs(value) > 2**53 else value
