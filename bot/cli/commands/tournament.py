"""`ladderkeep tournament show`."""

import asyncio
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.data import DatabasePath, GuildId, open_core, operator
from bot.cli.files import Overwrite, png_file
from bot.cli.output import AsJson, print_json, print_table
from bot.errors import UserError
from bot.i18n import DEFAULT_LANGUAGE, ENGLISH, _

if TYPE_CHECKING:
    from bot.features.tournaments.views import TournamentView
    from bot.scoring.tournaments import Game

app = typer.Typer(name="tournament", help="See a tournament's games and standings.", no_args_is_help=True)


@app.command()
def show(
    name: Annotated[str | None, typer.Option(show_default="the newest, a live one first")] = None,
    png: Annotated[Path | None, typer.Option(help="Also draw one page of the bracket or table.")] = None,
    page: Annotated[int | None, typer.Option(min=1, help="The page to draw.", show_default="where the play is")] = None,
    overwrite: Overwrite = False,
    as_json: AsJson = False,
    db: DatabasePath = None,
    guild: GuildId = None,
) -> None:
    """Show a tournament's games and standings."""
    from bot.features.tournaments import choosing, views
    from bot.features.tournaments.pictures import section_picture
    from bot.features.tournaments.report import tournament_json
    from bot.features.tournaments.sections import current_section, sections

    async def run() -> "TournamentView":
        async with open_core(db, dry_run=True) as core:
            return views.view_of(await choosing.pick(core, await operator(core, guild), name))

    picture = png_file(png, overwrite, db)
    view = asyncio.run(run())
    if picture:
        page, pages = page or current_section(view.draw) + 1, len(sections(view.draw)) or 1
        if page > pages:
            raise UserError(_("There is no page {page}: the last is {last}.", page=page, last=pages))
        picture.write(section_picture(DEFAULT_LANGUAGE, view, page - 1).draw())
        if pages > 1:
            typer.echo(f"Drew page {page} of {pages}. --page chooses another.", err=True)
    if as_json:
        print_json(tournament_json(view))
    else:
        _print(view)


def _print(view: "TournamentView") -> None:
    from bot.features.tournaments.views import STATUS_LABELS

    typer.echo(" · ".join([view.name, ENGLISH(view.plan.format.label), ENGLISH(STATUS_LABELS[view.status])]))
    if not (draw := view.draw):
        print_table(["Entrant"], ([name] for name in view.names.values()))
        return
    games = ([ENGLISH(game.round.label), _sides(view, game), _outcome(view, game)] for game in draw.games)
    print_table(["Round", "Sides", "Result"], games, left=(0, 1, 2))
    typer.echo()
    points = {row.entrant: [f"{round(row.points, 2):g}"] for table in draw.tables for row in table.rows}
    places = ([str(place.rank), view.names[place.entrant], *points.get(place.entrant, ())] for place in draw.places)
    print_table(["Rank", "Entrant", *["Points"] * bool(points)], places, left=(1,))


def _sides(view: "TournamentView", game: "Game") -> str:
    names = ["?" if side is None else view.names[side] for side in game.sides]
    if not game.round.stage.is_lobby:
        return " v ".join(names)
    if game.places:
        names = [f"{place}. {name}" for place, name in sorted(zip(game.places, names, strict=True))]
    return ", ".join(names)


def _outcome(view: "TournamentView", game: "Game") -> str:
    if not game.places:
        return game.status.value
    if game.winner is None:
        return "forfeited by all" if game.forfeited else "draw"
    score = "–".join(f"{each:g}" for each in sorted(game.scores or (), reverse=True))
    return f"{view.names[game.winner]} won {'by forfeit' if game.forfeited else score}".rstrip()
