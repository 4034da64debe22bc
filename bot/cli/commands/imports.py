"""`ladderkeep import` and `undo-import`."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.data import DatabasePath, GuildId, open_core, operator
from bot.cli.output import progress_bar
from bot.cli.sheet_options import (
    AskColumns,
    Changed,
    Columns,
    Dates,
    Deleted,
    Encoding,
    GivenAnswers,
    LadderKind,
    Separator,
    SkipBad,
    Tab,
    sheet_options,
)
from bot.errors import UserError
from bot.i18n import ENGLISH, raw

app = typer.Typer()


@app.command("import")
def import_file(
    file: Annotated[Path, typer.Argument(help="A sheet (CSV, xlsx, JSON), another tool's file, or a server's JSON.")],
    ladder: Annotated[str | None, typer.Option(help="Made if needed.", show_default="the one that fits")] = None,
    kind: LadderKind = None,
    columns: Columns = None,
    ask_columns: AskColumns = False,
    dates: Dates = None,
    encoding: Encoding = None,
    separator: Separator = None,
    sheet: Tab = None,
    skip_bad: SkipBad = False,
    deleted: Deleted = None,
    changed: Changed = None,
    answer: GivenAnswers = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show the preview, and write nothing.")] = False,
    db: DatabasePath = None,
    guild: GuildId = None,
) -> None:
    """Bring in a club's history. Only what is new is added, and all of it or nothing."""
    from bot.cli.importing import import_server, import_sheet, note_arrival, print_outcome
    from bot.features import exports, imports
    from bot.files.uploads import read_file, unpack

    data = _read_server_file(file) if file.suffix.lower() == ".json" else read_file(file)
    options = sheet_options(
        columns, dates, encoding, sheet, separator, answer, ask_columns, deleted=deleted, changed=changed
    )
    request = imports.Request(ladder, kind, options)

    async def run() -> None:
        unpacked = unpack(data)
        async with open_core(db, create=True, dry_run=dry_run) as core:
            if exports.is_server_file(unpacked):
                if ladder:
                    raise UserError(raw("That file is a whole server, with its own ladders. Leave out --ladder."))
                await import_server(core, unpacked, guild, dry_run=dry_run)
            else:
                actor = await operator(core, guild, create=True)
                print_outcome(await import_sheet(core, actor, data, request, skip_bad=skip_bad, dry_run=dry_run))
                if not dry_run:
                    await note_arrival(core, actor.guild_id)

    asyncio.run(run())


def _read_server_file(file: Path) -> bytes:
    from bot.files.uploads import MAX_UNPACKED_MB

    with file.open("rb") as opened:
        data = opened.read((MAX_UNPACKED_MB << 20) + 1)
    if len(data) > MAX_UNPACKED_MB << 20:
        advice = "Move a server this large with `ladderkeep backup` and `restore`."
        raise UserError(raw("The file is larger than {limit} MB. {advice}", limit=MAX_UNPACKED_MB, advice=advice))
    return data


@app.command()
def undo_import(
    number: Annotated[int | None, typer.Argument(min=1, max=2**62, show_default="the latest")] = None,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first. A script is never asked.")] = False,
    db: DatabasePath = None,
    guild: GuildId = None,
) -> None:
    """Take back an import as a whole."""
    from bot.cli.asking import is_attended
    from bot.core import previews
    from bot.features import imports

    async def run() -> imports.Undoing:
        async with open_core(db) as core:
            actor, planner = await operator(core, guild), imports.undoing(number)
            shown = await previews.preview(core, actor, planner)
            if is_attended() and not yes:
                typer.confirm(f"{ENGLISH(shown.outcome.question())}\nGo on?", abort=True, err=True)
            with progress_bar("Undoing") as progress:
                return await previews.confirm(core, actor, planner, shown, progress)

    done = asyncio.run(run())
    record, removed = done.record, ENGLISH(imports.amount(done.record.content, done.removed))
    typer.echo(f"Import {record.number} is undone: {removed} removed from {record.target}.")
    if done.restored:
        typer.echo(f"Results put back as they were: {done.restored:,}.")
    if done.kept:
        typer.echo(f"Rows that stay, since a later import also had them: {done.kept:,}.")
