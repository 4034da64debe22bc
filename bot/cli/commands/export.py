"""`ladderkeep export`."""

import asyncio
import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from bot.cli.data import DatabasePath, GuildId, open_core, operator
from bot.cli.files import OutputFile, Overwrite
from bot.errors import UserError
from bot.i18n import ENGLISH, raw

app = typer.Typer()


@app.command()
def export(
    file: Annotated[
        Path | None, typer.Argument(help="A name ending in .zip is compressed.", show_default="standard output")
    ] = None,
    what: Annotated[
        Literal["matches", "standings", "server"] | None,
        typer.Option(show_default="matches for a .csv, a ladder or a league, or else the server"),
    ] = None,
    ladder: Annotated[str | None, typer.Option(show_default="the only one")] = None,
    league: Annotated[str | None, typer.Option(help="A league's events or standings, in place of a ladder's.")] = None,
    language: Annotated[
        Literal["en", "ru"], typer.Option(help="Your Excel's: ru writes semicolons and decimal commas.")
    ] = "en",
    overwrite: Overwrite = False,
    db: DatabasePath = None,
    guild: GuildId = None,
) -> None:
    """Write matches or standings as CSV, or a whole server as JSON."""
    from bot.features import exports
    from bot.files.uploads import zipped

    suffix = file.suffix.lower() if file else ""
    chosen = exports.What(what or ("matches" if ladder or league or suffix == ".csv" else "server"))
    fitting = ".json" if chosen is exports.What.SERVER else ".csv"
    is_misleading = suffix not in ("", ".txt", ".zip", fitting)
    # A name that is refused anyway must not be answered with advice to add --overwrite.
    target = OutputFile(file, overwrite or is_misleading, db) if file else None
    if is_misleading:
        raise UserError(raw("That export needs a file name that ends in {suffix} or .zip.", suffix=fitting))

    async def run() -> exports.Export:
        async with open_core(db, dry_run=True) as core:
            return await exports.export(core, await operator(core, guild), chosen, ladder, league, language)

    name, content, note = asyncio.run(run())
    if target is None:
        sys.stdout.buffer.write(content)
    else:
        with target.open(private=chosen is exports.What.SERVER) as opened:
            opened.write(zipped(name, content) if suffix == ".zip" else content)
        typer.echo(f"Wrote {file}.")
    if note:
        typer.echo(ENGLISH(note), err=True)
