"""`ladderkeep import` and `undo-import`."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from bot.cli.data import DatabasePath, GuildId, database_path, open_core, operator
from bot.cli.output import progress_bar
from bot.cli.sheet_options import Columns, Dates, Encoding, LadderKind, SkipBad, Tab, sheet_options
from bot.i18n import ENGLISH

app = typer.Typer()


@app.command("import")
def import_file(
    file: Annotated[Path, typer.Argument(help="Matches or starting ratings as CSV, TSV or xlsx, or a server's JSON.")],
    ladder: Annotated[str | None, typer.Option(help="Made if needed.", show_default="the one that fits")] = None,
    kind: LadderKind = None,
    columns: Columns = None,
    dates: Dates = None,
    encoding: Encoding = None,
    sheet: Tab = None,
    skip_bad: SkipBad = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show the preview, and write nothing.")] = False,
    db: DatabasePath = None,
    guild: GuildId = None,
) -> None:
    """Bring in a club's history. Only what is new is added, and all of it or nothing."""
    from bot.cli.importing import import_server, import_sheet, print_outcome
    from bot.files.uploads import read_file, unpack
    from bot.services import exports, imports

    # A server's own export has no size limit, or a large server could never move.
    data = file.read_bytes() if file.suffix.lower() == ".json" else read_file(file)
    request = imports.Request(ladder, kind, sheet_options(columns, dates, encoding, sheet))

    async def run(path: Path) -> None:
        unpacked = unpack(data)
        async with open_core(path, create=True) as core:
            if exports.is_server_file(unpacked):
                await import_server(core, unpacked, guild, dry_run=dry_run)
            else:
                actor = await operator(core, guild)
                print_outcome(await import_sheet(core, actor, data, request, skip_bad=skip_bad, dry_run=dry_run))

    with TemporaryDirectory() as scratch:
        path = database_path(db)
        asyncio.run(run(Path(scratch, "empty.db") if dry_run and not path.exists() else path))


@app.command()
def undo_import(
    number: Annotated[int | None, typer.Argument(min=1, max=2**62, show_default="the latest")] = None,
    db: DatabasePath = None,
    guild: GuildId = None,
) -> None:
    """Take back an import as a whole."""
    from bot.services import imports

    async def run() -> imports.Import:
        async with open_core(db) as core:
            with progress_bar("Undoing") as progress:
                return await imports.undo(core, await operator(core, guild), number, progress)

    record = asyncio.run(run())
    removed = ENGLISH(imports.amount(record.content, record.added))
    typer.echo(f"Import {record.number} is undone: {removed} removed from {record.target}.")
