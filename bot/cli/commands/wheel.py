"""`ladderkeep wheel`: what a prize wheel is worth."""

import math
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.files import Overwrite, png_file
from bot.cli.output import AsJson, print_json, print_table
from bot.i18n import DEFAULT_LANGUAGE, ENGLISH

if TYPE_CHECKING:
    from bot.scoring.wheel import Analysis, Figure, Worth

app = typer.Typer()


@app.command()
def wheel(
    file: Annotated[Path, typer.Argument(help="A wheel in TOML, or a ready-made one: simple, lucky, loyalty, finals.")],
    bet: Annotated[float, typer.Option(help="The unit in which prizes are stated.")] = 1,
    tokens: Annotated[int, typer.Option(help="Collected tokens, for weights that grow with them.")] = 0,
    compare: Annotated[bool, typer.Option("--compare", help="Set the sectors' prizes side by side.")] = False,
    png: Annotated[Path | None, typer.Option(help="Also save the picture here.")] = None,
    overwrite: Overwrite = False,
    as_json: AsJson = False,
) -> None:
    """Work out a prize wheel's value, variance and odds."""
    from bot.features.wheels.files import MAX_FILE_BYTES, READY_MADE, build_wheel, load_document, ready_made
    from bot.features.wheels.pictures import ComparisonPicture, OddsPicture
    from bot.scoring.wheel import analyse, check_bet

    check_bet(bet)
    picture = png_file(png, overwrite)
    if str(file) in READY_MADE and not file.is_file():
        document = ready_made(str(file), ENGLISH)
    else:
        with file.open("rb") as opened:
            document = load_document(opened.read(MAX_FILE_BYTES + 1))
    analysis = analyse(build_wheel(document), tokens)
    if picture:
        picture.write((ComparisonPicture if compare else OddsPicture).of(analysis, bet, DEFAULT_LANGUAGE).draw())
    if as_json:
        print_json(_document(analysis, bet))
    else:
        _print_report(analysis, bet, compare=compare)


def _print_report(analysis: "Analysis", bet: float, *, compare: bool) -> None:
    from bot.scoring.wheel import report
    from bot.scoring.wheel.bands import bands
    from bot.scoring.wheel.wording import band_label, figure, percent, volatility

    typer.echo(f"{analysis.wheel.name}\n")
    rows = []
    for odds in analysis.sectors:
        value, swing = figure(odds.worth.value.times(bet)), figure(odds.worth.deviation.times(bet))
        cells = (percent(odds.chance), value, percent(odds.share), swing, volatility(odds.worth))
        rows.append([odds.sector.name, *map(ENGLISH, cells)])
    print_table(["Sector", "Chance", "Value", "Share", "Swing", "Volatility"], rows)
    if compare:
        typer.echo("\n" + "\n".join(map(ENGLISH, report.verdicts(analysis.sectors))))
    else:
        typer.echo("\n" + "\n".join(map(ENGLISH, report.summary(analysis, bet))))
        typer.echo(f"Volatility: {ENGLISH(volatility(analysis.worth))}\n")
        typer.echo("\n".join(map(ENGLISH, report.details(analysis, bet))) + "\n")
        bars = [
            [ENGLISH(band_label(band)), ENGLISH(percent(band.chance)), "█" * round(40 * band.chance)]
            for band in bands(analysis.worth.outcomes.times(bet))
        ]
        print_table(["A spin pays" + ", at averages" * analysis.worth.mean_only, "Chance", ""], bars, left=(0, 2))
    for caveat in report.caveats(analysis):
        typer.echo(f"\nNote: {ENGLISH(caveat)}")


def _document(analysis: "Analysis", bet: float) -> dict[str, object]:
    from bot.scoring.wheel.report import caveats

    sectors = [
        {
            "name": odds.sector.name,
            "probability": odds.chance,
            **_worth(odds.worth, bet),
            "share": odds.share,
            **(_known("cap_chance", odds.cap_chance) if odds.cap_chance else {}),
            "options": [
                {"name": option.name, "probability": option.chance, "taken": option.taken, **_worth(option.worth, bet)}
                for option in odds.options
            ],
        }
        for odds in analysis.sectors
    ]
    least, most = analysis.worth.volatility
    return {
        "name": analysis.wheel.name,
        **_worth(analysis.worth, bet),
        **_known("rtp", analysis.rtp),
        "volatility": least.name.lower() if least == most else None,
        **_known("max_win_chance", analysis.worth.max_win_chance),
        "sectors": sectors,
        "notes": [ENGLISH(caveat) for caveat in caveats(analysis)],
    }


def _worth(worth: "Worth", bet: float) -> dict[str, object]:
    return {**_known("ev", worth.value.times(bet)), **_known("variance", worth.variance.times(bet**2))}


def _known(name: str, number: "Figure") -> dict[str, object]:
    """Null for a figure that is infinite or has only bounds."""
    return {name: None if number.bounded else _finite(number.high), **_doubt(name, number)}


def _doubt(name: str, number: "Figure") -> dict[str, object]:
    doubt: dict[str, object] = {f"{name}_error": number.error} if number.error else {}
    if number.bounded:
        doubt[f"{name}_bounds"] = [number.low, _finite(number.high)]
    return doubt


def _finite(number: float) -> float | None:
    return number if math.isfinite(number) else None
