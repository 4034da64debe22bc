"""`ladderkeep backup` and `ladderkeep restore`."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.data import DatabasePath, backup_folder, database_path, refuse_own_backup
from bot.cli.files import OutputFile, Overwrite
from bot.cli.output import progress_bar

app = typer.Typer()


@app.command()
def backup(
    file: Annotated[Path, typer.Argument(help="Where to write the backup.")],
    overwrite: Overwrite = False,
    db: DatabasePath = None,
) -> None:
    """Write a checked copy of the whole database. The bot can keep running."""
    from bot.app import backups

    database = database_path(db)
    target = OutputFile(file, overwrite, db, "backup")
    with progress_bar("Backing up"):
        contents = asyncio.run(backups.back_up(database, target.path.resolve(), backup_folder(database)))
    typer.echo(f"Backed up to {file.absolute()} ({contents}).")


@app.command()
def restore(file: Annotated[Path, typer.Argument(help="The backup.")], db: DatabasePath = None) -> None:
    """Check a backup and put it in the database's place, keeping what was there. Stop the bot first."""
    from bot.app import backups, restoring
    from bot.core.context import system_clock

    named = database_path(db)
    refuse_own_backup(named)
    with progress_bar("Restoring"):
        restored = asyncio.run(restoring.restore(file, named, backup_folder(named), system_clock()))
    contents, database, replaced, reapplied = restored
    typer.echo(f"Restored {file} ({contents}).")
    if reapplied:
        typer.echo(f"Deletions and hiding applied again: {reapplied}.")
    if replaced:
        typer.echo(f"It is the new database at {database}.")
        typer.echo(f"The database that it replaced is kept for {backups.SAFETY_COPY_DAYS} days as {replaced}.")
    else:
        typer.echo(f"Made a new database at {database}, where there was none. If the bot's is elsewhere, use --db.")
