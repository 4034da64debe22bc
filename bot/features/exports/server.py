"""A whole server as one JSON document, and back into an empty database."""

import asyncio
import io
import json
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from functools import partial
from typing import Any, NoReturn

from bot.core import changes, ledger
from bot.core.context import Core, off_loop
from bot.errors import UserError
from bot.features.exports.checking import check_server
from bot.features.privacy import keep_list, reapply_to_server
from bot.i18n import raw
from bot.progress import Progress
from bot.text.names import name_key
from storage import ladders
from storage.engine import dump
from storage.engine.database import Reader, Row, Writer
from storage.engine.migrate import newest_schema
from storage.engine.schema import TableSchema
from storage.engine.scratch import scratch
from storage.ledger import BEGINNING
from storage.servers import moving

FORMAT = "ladderkeep-server"
VERSION = 1
# Most JSON readers round larger integers, such as Discord's ids. SQLite takes them back from text.
_EXACT = 2**53
_SNIFFED_BYTES = 200
_FORMAT_FIELD = re.compile(rb'"format"\s*:\s*"%b"' % FORMAT.encode())
_MAX_CAUSE_LENGTH = 500


def is_server_file(data: bytes) -> bool:
    return data[:_SNIFFED_BYTES].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{") and bool(_FORMAT_FIELD.search(data))


async def dump_server(core: Core, guild_id: int) -> bytes:
    """One row to a line, so that it can be searched and compared as text."""
    out = io.BytesIO()
    async with core.db.read() as db:
        about = {"format": FORMAT, "version": VERSION, "schema": await dump.schema_version(db)}
        about |= {"exported_at": core.clock().isoformat(timespec="seconds"), "server": str(guild_id)}
        about["last_ids"] = await dump.last_ids(db)
        out.write(f'{json.dumps(about)[:-1]}, "tables": {{'.encode())
        for index, (table, scope) in enumerate((await dump.server_tables(db)).values()):
            out.write(
                f'{"," * bool(index)}\n"{table.name}": {{"columns": {json.dumps([*table.types])}, "rows": ['.encode()
            )
            comma = b""
            async for rows in dump.pages(db, guild_id, table, scope):
                if rows:
                    out.write(comma + await off_loop(len(rows), partial(_lines, rows)))
                    comma = b","
            out.write(b"]}")
    out.write(b"\n}}\n")
    return out.getvalue()


def _lines(rows: Sequence[Row]) -> bytes:
    encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=bytes.hex).encode
    exact = ([str(value) if type(value) is int and abs(value) > _EXACT else value for value in row] for row in rows)
    return ",".join(f"\n{encode(row)}" for row in exact).encode()


async def load_server(
    core: Core, data: bytes, guild_id: int | None, *, dry_run: bool = False, progress: Progress | None = None
) -> tuple[int, dict[str, int]]:
    """Returns the server's id, which is the file's unless one is given, and the rows of each table.

    The rows are loaded apart at the file's own schema, migrated and checked, and only then copied in. They keep their
    ids, which the audit log refers to. That is why the database must be empty.
    Under another id, whatever names a channel, a role or a message stays behind.
    """
    with _refusing_damage():
        document = await asyncio.to_thread(json.loads, data, parse_constant=_refuse_constant)
        schema = _schema_of(document)
        await _require_no_history(core.db.quick)
        exported_as, exported_at = _server_id(document["server"]), _moment_of(document)
        guild_id = exported_as if guild_id is None else guild_id
        counts = {name: len(table.get("rows", ())) for name, table in document["tables"].items()}
        async with scratch(schema) as loaded:
            await _load_tables(loaded, document.pop("tables"), guild_id)
            await dump.skip_ids(loaded, _last_ids(document))
            await loaded.migrate()
            await check_server(loaded, guild_id)
            if guild_id != exported_as:
                await moving.leave_discord_objects(loaded, guild_id)
            if dry_run:
                await _rate(loaded, guild_id, progress)
                return guild_id, counts
            async with core.db.write() as db:
                await _require_no_history(db)
                await dump.copy_server(loaded, db, guild_id)
                if guild_id == exported_as:
                    await moving.carry_updates(loaded, db, guild_id)
                await _rate(db, guild_id, progress)
                await reapply_to_server(core, db, guild_id, exported_as=exported_as, exported_at=exported_at)
                await changes.arrived(db, guild_id)
    await keep_list(core)
    return guild_id, counts


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (dump.UnfitRowsError, ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else str(error)
        cause = cause[:_MAX_CAUSE_LENGTH].removesuffix(".")
        raise UserError(raw("This export is damaged, so nothing was imported: {cause}.", cause=cause)) from None


def _schema_of(document: dict[str, Any]) -> int:
    schema = document["schema"]
    if type(schema) is not int or schema < 1:
        raise ValueError(f"schema is {dump.quoted(schema)}, which is no schema's number")
    if document["version"] > VERSION or schema > newest_schema():
        raise UserError(raw("This file was written by a newer Ladderkeep. Upgrade, and import it again."))
    return schema


def _last_ids(document: dict[str, Any]) -> dict[str, int]:
    """Posted buttons and the log hold the ids of rows that are gone. Files of schema 9 do not say."""
    last_ids: dict[str, int] = document.get("last_ids", {})
    for table, last in last_ids.items():
        if type(last) is not int or not 0 <= last <= _EXACT:
            raise ValueError(f"last_ids.{table} is {dump.quoted(last)}, which is no id")
    return last_ids


def _moment_of(document: dict[str, Any]) -> int:
    try:
        return int(datetime.fromisoformat(document["exported_at"]).timestamp())
    except (ValueError, TypeError):
        raise ValueError(f"exported_at is {dump.quoted(document['exported_at'])}, which is no ISO date") from None


async def _require_no_history(db: Reader) -> None:
    if await dump.has_history(db):
        raise UserError(raw("A whole server can only go into an empty database. Name a new file with --db."))


async def _rate(db: Writer, guild_id: int, progress: Progress | None) -> None:
    for ladder in await ladders.of_guild(db, guild_id):
        await ledger.replay(db, ladder, BEGINNING, progress)


def _refuse_constant(name: str) -> NoReturn:
    """SQLite would store NaN as NULL."""
    raise ValueError(f"{name} is not a number")


def _server_id(value: object) -> int:
    if not str(value).isdecimal() or int(str(value)) >= 2**63:
        raise ValueError(f"server is {dump.quoted(value)}, which is no server's id")
    return int(str(value))


async def _load_tables(db: Writer, exported: dict[str, Any], guild_id: int) -> None:
    known = await dump.server_tables(db)
    if unknown := exported.keys() - known.keys():
        raise dump.UnfitRowsError(f"there is no table {min(unknown)}")
    for name, (table, _scope) in known.items():
        if name in exported:
            columns, rows = exported[name]["columns"], exported[name]["rows"]
            # A row of the wrong length is left for `load` to name.
            _prepare(table, columns, [row for row in rows if len(row) == len(columns)], guild_id)
            await dump.load(db, table, columns, rows)
    await dump.check_links(db)


def _prepare(table: TableSchema, columns: list[str], rows: list[list[Any]], guild_id: int) -> None:
    own = {"id"} if table.name == "guilds" else {link.column for link in table.links if link.parent == "guilds"}
    for index, column in enumerate(columns):
        if column in own:
            for row in rows:
                row[index] = guild_id
        elif table.types.get(column) == "BLOB":
            for row in rows:
                row[index] = row[index] and bytes.fromhex(row[index])
        elif column == "name_key":
            # Someone who edits a name would not think of its key, by which it is looked up.
            for row in rows:
                row[index] = name_key(str(row[columns.index("name")]))
        elif (table.name, column) == ("rank_roles", "obstacle"):
            # The bot finds out for itself what keeps it from giving a role.
            for row in rows:
                row[index] = None
