"""`ladderkeep poker`: equity, ICM, the EV of one spot, and the analysis of PokerCraft files."""

import asyncio
from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import typer

from bot.cli.asking import Result, asking
from bot.cli.files import OutputFile, Overwrite, png_file
from bot.cli.output import AsJson, print_json, progress_bar
from bot.errors import UserError
from bot.i18n import DEFAULT_LANGUAGE, raw
from bot.questions import Answers

app = typer.Typer(name="poker", help="Equity, ICM and all-in adjusted EV.", no_args_is_help=True)

Board = Annotated[str, typer.Option(help="The flop, turn or river so far, such as 'Kd 7h 4c'.")]
Method = Annotated[
    Literal["outcomes", "expected-stack"],
    typer.Option(help="Average the values of an all-in's outcomes, or value its expected stack."),
]
Payouts = Annotated[str | None, typer.Option(help="Prizes in dollars, first place first. Default: 4, 3 and 2 buy-ins.")]
Envelope = Annotated[float | None, typer.Option(help="The mean envelope in dollars. Default: without the jackpots.")]


@app.command()
def equity(
    hands: Annotated[list[str], typer.Argument(help="2 to 9 hands (AsKh) or ranges ('QQ+, AKs').")],
    board: Board = "",
    as_json: AsJson = False,
) -> None:
    """Each hand's share of the pot."""
    from bot.cli.poker_output import print_odds
    from bot.scoring.poker.odds import odds
    from bot.scoring.poker.ranges import split_players

    result = odds(split_players(_one_line(hands)), board)
    if as_json:
        print_json({"players": [*map(asdict, result.players)], "exact": result.exact, "deals": result.deals})
    else:
        print_odds(result)


@app.command()
def icm(
    stacks: Annotated[str, typer.Option(help="Chips, such as '5000 3000 2000'; 1000x4 is four equal stacks.")],
    payouts: Annotated[str, typer.Option(help="Prizes, first place first, such as '50 30 20'.")],
    as_json: AsJson = False,
) -> None:
    """What each stack is worth, beside the split by chips."""
    from bot.cli.poker_output import print_deal
    from bot.scoring.poker.amounts import parse_payouts, parse_stacks
    from bot.scoring.poker.prizes import deal

    shares = deal(_asking(partial(parse_stacks, stacks)), parse_payouts(payouts))
    if as_json:
        print_json([*map(asdict, shares)])
    else:
        print_deal(shares)


@app.command()
def ev(
    stage: Annotated[Literal["rush", "final"], typer.Option(help="The five-handed rush, or the final table.")],
    buy_in: Annotated[float, typer.Option(help="In dollars.")],
    stacks: Annotated[str, typer.Option(help="Before antes: Hero's, then the opponents'. The rest are spread evenly.")],
    blinds: Annotated[str, typer.Option(help="Such as 50/100, or 50/100/20 with the ante.")],
    hands: Annotated[str, typer.Option(help="Who is all in, Hero first: 'AsAh 2s2d'. Leave out if Hero folds.")] = "",
    board: Board = "",
    players: Annotated[
        int | None, typer.Option(help="Left in the tournament. Default: 18 in the rush, else 9.")
    ] = None,
    positions: Annotated[str, typer.Option(help="In the order of the stacks. Default: 'bb btn'.")] = "",
    method: Method = "outcomes",
    payouts: Payouts = None,
    envelope: Envelope = None,
    as_json: AsJson = False,
) -> None:
    """What one Mystery Battle Royale spot is worth in dollars."""
    from bot.cli.poker_output import print_spot
    from bot.scoring.poker.game import Assumptions
    from bot.scoring.poker.spot import read_spot, value_spot

    assumptions = Assumptions.typed(method, payouts, envelope)
    read = partial(read_spot, stage, buy_in, stacks, blinds, hands, board=board, players=players, positions=positions)
    spot = _asking(lambda answers: read(assumptions=assumptions, answers=answers))
    value = value_spot(spot)
    if as_json:
        print_json({"ev": value.ev, **asdict(value), "estimate": stage == "rush"})
    else:
        print_spot(spot, value)


@app.command()
def analyze(
    files: Annotated[list[Path], typer.Argument(help="Histories and summaries: text files, zips, or their folders.")],
    png: Annotated[Path | None, typer.Option(help="Write the graph here.")] = None,
    csv: Annotated[Path | None, typer.Option(help="Write every hand here.")] = None,
    overwrite: Overwrite = False,
    method: Method = "outcomes",
    payouts: Payouts = None,
    envelope: Envelope = None,
    field: Annotated[int | None, typer.Option(help="Players assumed left in the rush stage. Default: 18.")] = None,
    as_json: AsJson = False,
) -> None:
    """Real against all-in adjusted winnings, from PokerCraft files."""
    from bot.cli.poker_output import print_analysis
    from bot.features.poker.pictures.tracker import WinningsPicture
    from bot.features.poker.poker import analyze_uploads
    from bot.features.poker.pokercraft import Upload, require_upload_size
    from bot.features.poker.pokercraft.export import as_document, hands_csv
    from bot.scoring.poker.game import Assumptions
    from bot.scoring.poker.overview import overview

    assumptions = Assumptions.typed(method, payouts, envelope, field)
    picture = png_file(png, overwrite)
    sheet = OutputFile(csv, overwrite) if csv else None
    paths = [path for given in files for path in _files_in(given)]
    require_upload_size(path.stat().st_size for path in paths)
    with progress_bar("Analysing") as progress:
        analysis = analyze_uploads([*map(Upload.read, paths)], assumptions, progress)
    totals = overview(analysis)
    if picture:
        picture.write(WinningsPicture(totals, DEFAULT_LANGUAGE).draw())
    if sheet:
        sheet.write(hands_csv(analysis, DEFAULT_LANGUAGE))
    if as_json:
        print_json(as_document(analysis, totals))
    else:
        print_analysis(analysis, totals)


def _asking(read: Callable[[Answers], Result]) -> Result:
    async def attempt(answers: Answers) -> Result:
        return read(answers)

    return asyncio.run(asking(attempt, {}))


def _one_line(words: list[str]) -> str:
    """An argument is a player, unless the shell has cut a hand or a range into pieces."""
    from bot.scoring.poker.cards import leading_cards

    cut = any(word.endswith(",") or len(leading_cards(word)[0]) == 1 for word in words)
    return (" " if cut else " vs ").join(words)


def _files_in(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    found = sorted(inner for inner in path.rglob("*") if inner.suffix.lower() in (".txt", ".zip") and inner.is_file())
    if not found:
        raise UserError(raw("{path} holds no .txt or .zip files.", path=str(path)))
    return found
