"""A copy of a person's data."""

import io
import json
from collections.abc import Iterator
from typing import Any

from bot.core.context import Actor, Core
from bot.core.downloads import MAX_PLAIN_BYTES, Export, download
from bot.errors import UserError
from bot.i18n import _
from bot.text.moments import moment_at
from storage.players import Player
from storage.privacy import privacy
from storage.privacy.privacy import Record

FILE_NAME = "my-ladderkeep-data.json"
# It says nothing about the person, and is made from other players' figures too.
_BOOKKEEPING = {"card_digest"}

_encode = json.JSONEncoder(ensure_ascii=False).encode


async def accounts(core: Core, actor: Actor) -> dict[int, Player]:
    """The actor's player on each server."""
    return await privacy.accounts(core.db.quick, actor.discord_id or 0)


async def export(core: Core, actor: Actor, limit: int = MAX_PLAIN_BYTES) -> Export:
    """All that is stored of the actor, on every server, in a file of at most `limit` bytes."""
    if not await accounts(core, actor):
        raise UserError(_("Nothing is stored about you."))
    if made := await download(core, actor, _file, limit):
        return made
    raise UserError(_("Your data is too large for Discord to carry. Ask whoever hosts the bot for it."))


async def _file(core: Core, actor: Actor) -> Export:
    async with core.db.read() as db:
        found = await privacy.accounts(db, actor.discord_id or 0)
        servers = {guild_id: await privacy.records_of(db, player.id) for guild_id, player in found.items()}
    document, out = {"exported_at": _readable("at", core.now()), "servers": servers}, io.BytesIO()
    out.writelines(piece.encode() for piece in _pieces(document))
    return Export(FILE_NAME, out.getvalue())


def _pieces(value: Any, indent: str = "\n") -> Iterator[str]:
    """JSON with a record to a line. An indented `json.dumps` takes several times the time and the memory."""
    if isinstance(value, dict):
        yield "{"
        for index, (key, inner) in enumerate(value.items()):
            yield f'{"," * bool(index)}{indent} "{key}": '
            yield from _pieces(inner, f"{indent} ")
        yield f"{indent}}}"
    elif isinstance(value, list):
        yield "["
        for index, record in enumerate(value):
            yield f"{',' * bool(index)}{indent} {_encode(_readable_record(record))}"
        yield f"{indent}]"
    else:
        yield _encode(value)


def _readable_record(record: Record) -> Record:
    return {column: _readable(column, value) for column, value in record.items() if column not in _BOOKKEEPING}


def _readable(column: str, value: Any) -> Any:
    if not isinstance(value, int):
        return value
    if column in ("at", "last_played") or column.endswith("_at"):
        # A ladder's first season starts before any date that can be written.
        return moment_at(value).isoformat() if abs(value) < 2**35 else None
    # Most JSON readers would round a Discord id.
    return str(value) if abs(value) > 2**53 else value
