"""`ladderkeep formula`: try a league formula."""

from typing import Annotated

import typer

from bot.cli.output import AsJson, print_json, print_table
from bot.i18n import ENGLISH

app = typer.Typer()


# A formula can start with a minus sign.
@app.command(context_settings={"ignore_unknown_options": True})
def formula(
    text: Annotated[str, typer.Argument(help="A formula, a preset's name, or points by place: '10, 7, 5 else 1'.")],
    players: Annotated[int, typer.Option(help="The size of the field.")] = 12,
    buy_in: Annotated[float, typer.Option(help="The buy-in of the sample event.")] = 20,
    as_json: AsJson = False,
) -> None:
    """Show a league formula's points by place, and any warnings."""
    from bot.scoring.formula.presets import read_formula
    from bot.scoring.league.points import shown
    from bot.scoring.league.trial import cautions, points_by_place

    parsed = read_formula(text)
    places = list(enumerate(points_by_place(parsed, players, buy_in), 1))
    warnings = [ENGLISH(caution.text) for caution in cautions(parsed)]
    if as_json:
        rows = [
            {"place": place, "points": score.points, "error": ENGLISH(score.failure) if score.failure else None}
            for place, score in places
        ]
        print_json({"formula": parsed.text, "players": players, "places": rows, "warnings": warnings})
        return
    typer.echo(parsed.text)
    print_table(
        ["Place", "Points", ""],
        [
            [str(place), ENGLISH(shown(score.points)), ENGLISH(score.failure) if score.failure else ""]
            for place, score in places
        ],
        left=(2,),
    )
    for warning in warnings:
        typer.echo(f"Warning: {warning}")
