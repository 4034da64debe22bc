"""What the commands that use the database share."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.errors import UserError
from bot.i18n import raw

if TYPE_CHECKING:
    from bot.core.context import Actor, Core
    from storage.ladders import Ladder

MAX_ID = 2**63 - 1

DatabasePath = Annotated[
    Path | None, typer.Option("--db", help="The database file.", show_default="LADDERKEEP_DATABASE, or ladderkeep.db")
]
GuildId = Annotated[
    int | None, typer.Option("--guild", min=0, max=MAX_ID, help="The server's id.", show_default="the only server")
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
    """With `create` a missing database is made. A dry run, as any command that only reads, changes no file."""
    from bot.app import backups
    from bot.core.context import Core
    from storage.engine import files
    from storage.engine.backups import left_as_it_is, refuse_upgrade_under_bot
    from storage.engine.database import Database

    path = database_path(given)
    folder = backup_folder(path)
    if files.is_missing(path):
        (backups.refuse_to_start_empty if create else backups.require_database)(path, folder)
    elif not dry_run:
        refuse_own_backup(path)
        await refuse_upgrade_under_bot(path)
    async with left_as_it_is(path) if dry_run else nullcontext(path) as opened, Database(opened) as database:
        if database.is_new and not dry_run:
            typer.echo(f"Made a new database at {path.resolve()}.", err=True)
        yield Core(database, backups=folder)


def refuse_own_backup(given: Path) -> None:
    """For a command that is about to change the database that it was given."""
    from bot.app.backups import copies_of

    own = database_path(None)
    if given.exists() and any(map(given.samefile, copies_of(own, backup_folder(own)))):
        advice = "To work on it, `ladderkeep restore` it under another name with --db."
        raise UserError(raw("{path} is one of the bot's own backups. {advice}", path=str(given), advice=advice))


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
