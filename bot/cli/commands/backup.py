"""`ladderkeep backup` and `ladderkeep restore`."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.data import DatabasePath, database_path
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
    from bot.services import backups

    target = OutputFile(file, overwrite, db, "backup")
    with progress_bar("Backing up"):
        contents = asyncio.run(backups.back_up(database_path(db), target.path.resolve()))
    typer.echo(f"Backed up to {file} ({contents}).")


@app.command()
def restore(file: Annotated[Path, typer.Argument(help="The backup.")], db: DatabasePath = None) -> None:
    """Check a backup and put it in the database's place, keeping what was there. Stop the bot first."""
    from bot.services import backups
    from bot.services.core import system_clock

    with progress_bar("Restoring"):
        contents, kept = asyncio.run(backups.restore(file, database_path(db), system_clock()))
    typer.echo(f"Restored {file} ({contents}).")
    if kept:
        typer.echo(f"The database that it replaced is kept for {backups.SAFETY_COPY_DAYS} days as {kept}.")
