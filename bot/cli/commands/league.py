"""`ladderkeep league import` and `standings`."""

import asyncio
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.data import DatabasePath, GuildId, open_core, operator
from bot.cli.files import Overwrite, png_file
from bot.cli.output import AsJson, print_json, print_table
from bot.cli.sheet_options import (
    AskColumns,
    Changed,
    Columns,
    Dates,
    Deleted,
    Encoding,
    GivenAnswers,
    Separator,
    SkipBad,
    Tab,
    sheet_options,
)
from bot.i18n import ENGLISH

if TYPE_CHECKING:
    from bot.features.leagues.tables import SeasonTable

app = typer.Typer(name="league", help="Import a league's events, and see its standings.", no_args_is_help=True)


@app.command("import")
def import_events(
    file: Annotated[Path, typer.Argument(help="One row for each player: event, date, player, place and extras.")],
    league: Annotated[str, typer.Option(help="Made if needed.")],
    formula: Annotated[
        str | None, typer.Option(help="A new league's formula or preset.", show_default="linear")
    ] = None,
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
    """Bring in a league's events. Only what is new is added, and all of it or nothing."""
    from bot.cli.importing import import_sheet, note_arrival, print_outcome
    from bot.features import imports
    from bot.features.leagues import directory
    from bot.files.uploads import read_file
    from bot.scoring.formula.presets import read_formula
    from bot.scoring.league.trial import cautions

    data = read_file(file)
    given = None if formula is None else read_formula(formula)
    for caution in cautions(given) if given else ():
        typer.echo(f"Warning: {ENGLISH(caution.text)}", err=True)

    async def run() -> None:
        async with open_core(db, create=True, dry_run=dry_run) as core:
            actor = await operator(core, guild, create=True)
            known = await directory.find(core.db.quick, actor.guild_id, league)
            chosen = given or (None if known else read_formula("linear"))
            options = sheet_options(
                columns, dates, encoding, sheet, separator, answer, ask_columns, deleted=deleted, changed=changed
            )
            request = imports.LeagueRequest(league, chosen, options)
            print_outcome(await import_sheet(core, actor, data, request, skip_bad=skip_bad, dry_run=dry_run))
            if not dry_run:
                await note_arrival(core, actor.guild_id)

    asyncio.run(run())


@app.command()
def standings(
    league: Annotated[str | None, typer.Option(show_default="the only league")] = None,
    season: Annotated[str | None, typer.Option(help="A name or a number.", show_default="the running one")] = None,
    png: Annotated[Path | None, typer.Option(help="Also draw one page of the table.")] = None,
    page: Annotated[int, typer.Option(min=1, help="The page to draw.")] = 1,
    overwrite: Overwrite = False,
    as_json: AsJson = False,
    db: DatabasePath = None,
    guild: GuildId = None,
) -> None:
    """Show a league's table."""
    from bot.core import competitions
    from bot.features.leagues import seasons, tables
    from bot.features.leagues.pictures import building

    async def run() -> "SeasonTable":
        async with open_core(db, dry_run=True) as core:
            chosen = await competitions.pick_league(core, await operator(core, guild), league)
            return await tables.get(core, chosen, await seasons.pick(core, chosen, season))

    picture = png_file(png, overwrite, db)
    table = asyncio.run(run())
    if picture:
        picture.write(building.standings(table, page).draw())
    if as_json:
        print_json([*table.listing.values()])
    else:
        _print_standings(table)


def _print_standings(table: "SeasonTable") -> None:
    from bot.features.leagues import seasons
    from bot.scoring.league.points import rounded

    rules = seasons.rules_of(table.season)
    opened = table.has_openings
    about = (seasons.label(table.season), rules.summary, rules.tie_break.summary, rules.final_summary)
    typer.echo(" · ".join([table.league.name, *map(ENGLISH, filter(None, about))]))
    rows = (
        [
            str(row.rank or "–"),
            table.players[row.player].name,
            f"{rounded(row.points):.2f}",
            str(row.events),
            str(row.wins),
            *[f"{rounded(row.opening.points):.2f}" if row.opening else "–"] * opened,
        ]
        for row in table.rows
    )
    print_table(["Rank", "Player", "Points", "Events", "Wins", *["Opening"] * opened], rows, left=(1,))
    for row in table.rows:
        if failed := [
            event for event, result in zip(table.events, row.results, strict=True) if result and result.failed
        ]:
            events = ", ".join(f"#{event.number}" for event in failed)
            typer.echo(f"× The formula has no points for {table.players[row.player].name} in {events}.")
