"""What the commands that use the database share."""

from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated

import typer

from bot.errors import UserError
from bot.i18n import raw

if TYPE_CHECKING:
    from bot.core.context import Actor, Core
    from storage.ladders import Ladder

DatabasePath = Annotated[
    Path | None, typer.Option("--db", help="The database file.", show_default="LADDERKEEP_DATABASE, or ladderkeep.db")
]
GuildId = Annotated[
    int | None, typer.Option("--guild", min=0, max=2**63 - 1, help="The server's id.", show_default="the only server")
]
LadderName = Annotated[str | None, typer.Option("--ladder", metavar="NAME", show_default="the only ladder")]


def database_path(given: Path | None) -> Path:
    from bot.app.config import load_settings

    return given or load_settings().database


def backup_folder(database: Path) -> Path:
    from bot.app.config import load_settings

    return load_settings().backups_of(database)


@asynccontextmanager
async def open_core(given: Path | None, *, create: bool = False, dry_run: bool = False) -> AsyncIterator["Core"]:
    """With `create` a missing database is made, or in a dry run stood in for by an empty one."""
    from bot.app import backups
    from bot.core.context import Core
    from storage.engine import files
    from storage.engine.database import Database

    path = database_path(given)
    folder = backup_folder(path)
    if missing := files.is_missing(path):
        (backups.refuse_to_start_empty if create else backups.require_database)(path, folder)
    with ExitStack() as scratch:
        if missing and dry_run:
            path = Path(scratch.enter_context(TemporaryDirectory()), "empty.db")
        async with Database(path) as database:
            if database.is_new and not dry_run:
                typer.echo(f"Made a new database at {path.resolve()}.", err=True)
            yield Core(database, backups=folder)


async def operator(core: "Core", guild_id: int | None, *, create: bool = False) -> "Actor":
    """The command line's actor on the given server, the only one, or a local one in an empty database."""
    from bot.core import guilds
    from bot.core.context import Actor

    if guild_id is not None and not create and guild_id not in await guilds.ids(core):
        raise UserError(raw("This database has no server {id}.", id=str(guild_id)))
    if guild_id is None:
        known = await guilds.ids(core) or [guilds.LOCAL_GUILD_ID]
        if len(known) > 1:
            listed = ", ".join(map(str, known[:10]))
            raise UserError(raw("This database holds several servers ({ids}). Choose one with --guild.", ids=listed))
        guild_id = known[0]
    return Actor.operator(guild_id)


async def pick_ladder(core: "Core", actor: "Actor", name: str | None) -> "Ladder":
    from bot.features.ladders import ladders

    fitting = await ladders.candidates(core.db.quick, actor, name)
    if not fitting:
        raise UserError(raw("There is no ladder here yet. `ladderkeep import` makes one from a sheet of results."))
    if len(fitting) > 1:
        raise UserError(raw("Choose a ladder with --ladder: {names}.", names=", ".join(each.name for each in fitting)))
    return fitting[0]
