"""An import in a terminal: the preview, then the work, each with a progress bar."""

import textwrap
from contextlib import ExitStack

import typer

from bot.cli.output import print_table, progress_bar
from bot.core.context import Actor, Core
from bot.features import exports, imports, privacy
from bot.features.servers import retention
from bot.i18n import ENGLISH

BAD_ROWS_LISTED = 100


async def import_sheet(
    core: Core, actor: Actor, data: bytes, request: imports.AnyRequest, *, skip_bad: bool, dry_run: bool = False
) -> imports.Report:
    # A new database beside an old list of deletions has to know them too.
    await privacy.keep_list(core)
    with progress_bar("Reading") as progress:
        sheet = await imports.read(core, actor, data, request, progress)
    with ExitStack() as bars:
        report_to = bars.enter_context(progress_bar("Comparing"))

        def show(report: imports.Report) -> None:
            nonlocal report_to
            bars.close()
            if not skip_bad:
                report.sheet.refuse_problems(BAD_ROWS_LISTED)
            _print_preview(report)
            report_to = bars.enter_context(progress_bar("Importing"))

        if dry_run:
            show(report := await imports.preview(core, actor, sheet, request))
            return report
        return await imports.apply(
            core,
            actor,
            sheet,
            request,
            skip_bad=skip_bad,
            show=show,
            progress=lambda done, total: report_to(done, total),
        )


async def import_server(core: Core, data: bytes, guild_id: int | None, *, dry_run: bool) -> None:
    with progress_bar("Importing") as progress:
        guild_id, rows = await exports.load_server(core, data, guild_id, rehearsal=dry_run, progress=progress)
    print_table(["Table", "Rows"], [(name, f"{count:,}") for name, count in rows.items() if count])
    typer.echo("Nothing was written." if dry_run else f"Imported the server {guild_id}.")
    if not dry_run:
        await note_arrival(core, guild_id)


async def note_arrival(core: Core, guild_id: int) -> None:
    """Say so if nobody will see what was just imported, and give a server that is counting down its 30 days anew."""
    await retention.restart_countdown(core, guild_id)
    if notice := (await retention.notices(core.db.quick)).get(guild_id):
        typer.echo(notice)


def print_outcome(report: imports.Report) -> None:
    if report.number:
        added = ENGLISH(imports.amount(report.content, report.new))
        typer.echo(f"Imported {added}. To take it back: ladderkeep undo-import {report.number}")
    else:
        typer.echo("Nothing was written.")


def _print_preview(report: imports.Report) -> None:
    sections = [(ENGLISH(title), ENGLISH(body)) for title, body in imports.sections(report)]
    if report.sheet.problems:
        sections.append(("Bad rows, left out", ENGLISH(report.sheet.list_problems(BAD_ROWS_LISTED))))
    typer.echo(ENGLISH(imports.headline(report)))
    for title, body in sections:
        typer.echo(f"\n{title}\n{textwrap.indent(body, '  ')}")
    typer.echo()
