"""An import in a terminal: the preview, then the work, each with a progress bar."""

import textwrap
from contextlib import ExitStack
from dataclasses import replace

import typer

from bot.cli.asking import asking, is_attended
from bot.cli.output import print_table, progress_bar
from bot.core import previews
from bot.core.context import Actor, Core
from bot.errors import UserError
from bot.features import exports, imports, privacy
from bot.features.servers import retention
from bot.i18n import ENGLISH, Text, lines, raw
from bot.questions import Answers, OpenQuestionError

BAD_ROWS_LISTED = 100
MISREAD_ROWS_LISTED = 10


async def import_sheet(
    core: Core, actor: Actor, data: bytes, request: imports.AnyRequest, *, skip_bad: bool, dry_run: bool = False
) -> imports.ImportSummary:
    # A new database beside an old list of deletions has to know them too.
    await privacy.keep_list(core)

    async def attempt(answers: Answers) -> imports.ImportSummary:
        return await _import(core, actor, data, imports.answered(request, answers), skip_bad, dry_run)

    return await asking(attempt, request.options.answers)


async def _import(
    core: Core, actor: Actor, data: bytes, request: imports.AnyRequest, skip_bad: bool, dry_run: bool
) -> imports.ImportSummary:
    with progress_bar("Reading") as progress:
        sheet = await imports.read(core, actor, data, request, progress)
    with ExitStack() as bars:
        report_to = bars.enter_context(progress_bar("Comparing"))

        def show(forecast: imports.Forecast) -> None:
            nonlocal report_to
            bars.close()
            if forecast.summary.is_refused(skip_bad=skip_bad):
                raise UserError(_refusal(forecast.summary))
            if forecast.summary.offers and is_attended() and not dry_run:
                raise OpenQuestionError(forecast.summary.offers[0])
            _print_preview(forecast.summary)
            report_to = bars.enter_context(progress_bar("Importing"))

        planner = imports.planner(sheet, request, skip_bad=skip_bad)
        if dry_run:
            show(forecast := (await previews.preview(core, actor, planner)).outcome)
            return replace(forecast.summary, linked=[])
        return await previews.apply(core, actor, planner, lambda done, total: report_to(done, total), show)


async def import_server(core: Core, data: bytes, guild_id: int | None, *, dry_run: bool) -> None:
    with progress_bar("Importing") as progress:
        guild_id, rows = await exports.load_server(core, data, guild_id, dry_run=dry_run, progress=progress)
    print_table(["Table", "Rows"], [(name, f"{count:,}") for name, count in rows.items() if count])
    typer.echo("Nothing was written." if dry_run else f"Imported the server {guild_id}.")
    if not dry_run:
        await note_arrival(core, guild_id)


async def note_arrival(core: Core, guild_id: int) -> None:
    """Say so if nobody will see what was just imported, and give a server that is counting down its 30 days anew."""
    await retention.restart_countdown(core, guild_id)
    if notice := (await retention.notices(core.db.quick)).get(guild_id):
        typer.echo(notice)


def print_outcome(summary: imports.ImportSummary) -> None:
    if summary.number:
        added = ENGLISH(imports.amount(summary.content, summary.new, summary.revised, summary.extras))
        typer.echo(f"Imported {added}. To take it back: ladderkeep undo-import {summary.number}")
    if summary.filled:
        typer.echo(f"Matches that gained a map or characters: {summary.filled:,}.")
    if summary.linked:
        typer.echo(f"Guests linked to members: {len(summary.linked):,}.")
    if not (summary.number or summary.linked or summary.filled):
        typer.echo("Nothing was written.")


def _refusal(summary: imports.ImportSummary) -> Text:
    sheet, advice = summary.sheet, None
    if not (sheet.looks_misread or summary.is_empty):
        advice = raw("Mend these rows, or leave them out with --skip-bad.")
    elif sheet.columns:
        advice = raw("To have the columns read another way, add --ask-columns, or name each with --columns.")
    return lines(imports.refusal(sheet, MISREAD_ROWS_LISTED if sheet.looks_misread else BAD_ROWS_LISTED), advice)


def _print_preview(summary: imports.ImportSummary) -> None:
    sections = [(ENGLISH(title), ENGLISH(body)) for title, body in imports.sections(summary)]
    if summary.sheet.problems:
        sections.append(("Bad rows, left out", ENGLISH(summary.sheet.list_problems(BAD_ROWS_LISTED))))
    for offer in summary.offers:
        choice = offer.choices[0]
        sections.append(("Also possible", f"--answer {offer.key}={choice.value}  {ENGLISH(choice.label)}"))
    typer.echo(ENGLISH(imports.headline(summary)))
    for title, body in sections:
        typer.echo(f"\n{title}\n{textwrap.indent(body, '  ')}")
    typer.echo()
