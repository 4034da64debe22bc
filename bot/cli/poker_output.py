"""How the poker commands print for people."""

from collections.abc import Sequence

from typer import echo

from bot.cli.output import print_table
from bot.features.poker.pictures.tracker import WinningsPicture, dollars
from bot.i18n import DEFAULT_LANGUAGE, ENGLISH
from bot.scoring.poker.cards import show, spell
from bot.scoring.poker.model import HERO
from bot.scoring.poker.odds import Odds
from bot.scoring.poker.overview import Overview
from bot.scoring.poker.prizes import Share
from bot.scoring.poker.spot import Spot, SpotValue
from bot.scoring.poker.tracker import Analysis

_number = ENGLISH.number


def print_odds(odds: Odds) -> None:
    print_table(
        ["Hand", "Equity", "Win", "Tie"],
        (
            [player.label, *(f"{share:.2%}" for share in (player.equity, player.win, player.tie))]
            for player in odds.players
        ),
    )
    if odds.board:
        echo(f"Board: {show(odds.board)}")
    echo(ENGLISH(odds.precision))


def print_deal(shares: Sequence[Share]) -> None:
    print_table(
        ["Stack", "Of all chips", "ICM", "By chips", "Chop"],
        (
            [f"{share.stack:,.12g}", f"{share.chips:.1%}"]
            + [f"{money:,.2f}" for money in (share.icm, share.by_chips, share.chip_chop)]
            for share in shares
        ),
        left=(),
    )
    echo("A chop gives everyone the lowest prize left, and splits the rest by chips.")


def print_spot(spot: Spot, value: SpotValue) -> None:
    before, after = value.before, value.after
    parts = {
        "Chips": (before.chips, after.chips, ",.0f"),
        "ICM value": (before.icm, after.icm, ",.3f"),
        "Future bounty": (before.future_bounty, after.future_bounty, ",.3f"),
        "Bounty EV": (before.bounty, after.bounty, ",.3f"),
        "Total": (before.total, after.total, ",.3f"),
    }
    print_table(
        ["", "Before", "After", "Change"],
        (
            [name, _number(start, spec), _number(end, spec), _number(end - start, f"+{spec}")]
            for name, (start, end, spec) in parts.items()
        ),
    )
    action = f"{value.equity:.2%} equity" if spot.hands else "Hero folds"
    echo(f"EV: {value.ev:+.3f} dollars ({action}; {len(spot.everyone)} players, {sum(spot.everyone):,.0f} chips)")
    for note in spot.notes:
        echo(ENGLISH(note))


def print_analysis(analysis: Analysis, overview: Overview) -> None:
    if overview.hands or overview.tournaments:
        echo("\n".join(map(ENGLISH, WinningsPicture(overview, DEFAULT_LANGUAGE).in_words)) + "\n")
    if overview.hands:
        print_table(
            ["Biggest hands", "Stage", "Hero", "Against", "EV", "Luck"],
            (
                [
                    valued.hand.id,
                    valued.hand.table.stage,
                    spell(valued.hand.cards.get(HERO, ())),
                    " ".join(map(spell, valued.hand.opponents)),
                    *(ENGLISH(dollars(amount, estimate=valued.estimate)) for amount in (valued.ev, valued.luck)),
                ]
                for valued in overview.biggest
            ),
            left=range(4),
        )
        echo()
    else:
        echo("No hands could be analysed.")
    for note in overview.notes:
        echo(ENGLISH(note))
    for entry in analysis.skipped:
        echo(f"{'Gap at' if entry.kind == 'missing' else 'Skipped'} {ENGLISH(entry.line)}")
