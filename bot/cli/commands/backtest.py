"""`ladderkeep backtest`."""

import asyncio
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from bot.cli.data import DatabasePath, GuildId, LadderName, open_core, operator, pick_ladder
from bot.cli.files import Overwrite, png_file
from bot.cli.output import AsJson, print_json, print_table, progress_bar
from bot.i18n import DEFAULT_LANGUAGE, ENGLISH
from bot.scoring.ratings.kinds import default_for
from bot.scoring.ratings.system import Format
from bot.scoring.settings import Number

if TYPE_CHECKING:
    from bot.features.ladders.backtest import Backtest
    from bot.scoring.ratings.backtest import Forecast

app = typer.Typer()

_TRIAL = "Rules to try, without saving them"


def _trial(name: str, meaning: str) -> Any:
    takes = default_for(Format.SIDES).settings[name].takes
    least, most = (takes.least, takes.most) if isinstance(takes, Number) else (None, None)
    return typer.Option(help=meaning, min=least, max=most, rich_help_panel=_TRIAL)


@app.command()
def backtest(
    ladder: LadderName = None,
    png: Annotated[Path | None, typer.Option(metavar="FILE", help="Also draw the calibration plot here.")] = None,
    overwrite: Overwrite = False,
    k_new: Annotated[int | None, _trial("k_new", "K in a player's first match.")] = None,
    k_settled: Annotated[int | None, _trial("k_settled", "K once a player has settled.")] = None,
    k_matches: Annotated[int | None, _trial("k_matches", "Matches over which K falls.")] = None,
    scale: Annotated[int | None, _trial("scale", "The rating gap that means odds of 10 to 1.")] = None,
    margin: Annotated[bool | None, _trial("margin", "A wider win moves ratings more.")] = None,
    as_json: AsJson = False,
    db: DatabasePath = None,
    guild: GuildId = None,
) -> None:
    """Measure how well a ladder's rules predicted its own matches, beside plain Elo and the other systems."""
    picture = png_file(png, overwrite, db)
    given = {"k_new": k_new, "k_settled": k_settled, "k_matches": k_matches, "scale": scale, "margin": margin}
    result = asyncio.run(_run(db, guild, ladder, {name: value for name, value in given.items() if value is not None}))
    if picture:
        from bot.features.ladders.pictures.calibration import CalibrationPicture

        picture.write(CalibrationPicture(DEFAULT_LANGUAGE, result).draw())
    if as_json:
        print_json(_document(result))
    else:
        _print(result)


async def _run(db: Path | None, guild: int | None, name: str | None, trial: dict[str, Any]) -> "Backtest":
    from bot.features.ladders.backtest import run

    async with open_core(db, dry_run=True) as core:
        actor = await operator(core, guild)
        ladder = await pick_ladder(core, actor, name)
        with progress_bar("Replaying") as progress:
            return await run(core, actor, ladder, trial, progress)


def _document(result: "Backtest") -> dict[str, Any]:
    compared = result.comparison
    return {
        "ladder": result.ladder.name,
        "matches": result.matches,
        "scored": result.scored,
        "verdict": result.verdict,
        "gain": compared.gain if compared else None,
        "error": compared.error if compared else None,
        "rules": asdict(compared.rules) if compared else None,
        "plain": asdict(compared.plain) if compared else None,
        "pairs": result.pairs,
        "systems": [
            {
                "kind": each.kind,
                "log_loss": each.forecast.log_loss,
                "accuracy": each.forecast.accuracy,
                "verdict": each.verdict,
            }
            for each in result.systems
        ],
    }


def _figures(forecast: "Forecast") -> list[str]:
    return [f"{forecast.log_loss:.4f}", f"{forecast.accuracy:.1%}"]


def _print(result: "Backtest") -> None:
    scope = f"{result.scored:,} of {result.matches:,} matches scored (the later half, without draws)"
    pairs = f", as {result.pairs:,} pairs" if result.pairs > result.scored else ""
    typer.echo(f"{result.ladder.name}: {scope}{pairs}\n")
    if compared := result.comparison:
        forecasts = {"These rules": compared.rules, "Plain Elo, K = 32": compared.plain}
        rows = ([name, *_figures(each)] for name, each in forecasts.items())
        print_table(["Rules", "Log-loss", "Accuracy"], rows)
        typer.echo()
        systems = ([ENGLISH(each.label), *_figures(each.forecast), ENGLISH(each.standing)] for each in result.systems)
        print_table(["System", "Log-loss", "Accuracy", ""], systems, left=(0, 3))
        typer.echo()
        bins = ([f"{each.predicted:.1%}", f"{each.observed:.1%}", f"{each.matches:,}"] for each in compared.rules.bins)
        print_table(["Favourite's chance", "Really won", "Matches"], bins, left=())
        typer.echo()
    typer.echo(ENGLISH(result.conclusion))
