"""The replies of `/poker equity`, `icm` and `ev`."""

from collections.abc import Sequence

from bot.chat import Card, Colour, Field, Reply, Upload
from bot.chat.progress import bar
from bot.features.poker.pictures.tracker import dollars
from bot.files.csv_writer import write_csv
from bot.i18n import Markup, Text, Translator, _, _n, _p, join, lines, raw
from bot.scoring.poker.cards import show
from bot.scoring.poker.odds import Odds, PlayerOdds
from bot.scoring.poker.prizes import Share
from bot.scoring.poker.spot import Spot, SpotValue

MAX_ROWS = 30


def odds_card(odds: Odds) -> Card:
    return Card(
        _("Equity on {board}", board=" ".join(show([card]) for card in odds.board))
        if odds.board
        else _("Equity before the flop"),
        fields=[_odds_field(player) for player in odds.players],
        footer=odds.precision,
    )


def _odds_field(player: PlayerOdds) -> Field:
    combos = _n("{n:,} combo", "{n:,} combos", player.combos) if player.combos > 1 else None
    return Field(
        join(" · ", [player.label[:100], combos]),
        lines(
            raw("{bar} **{equity:.2%}**", bar=bar(player.equity), equity=player.equity),
            _("Wins {win:.2%} · ties {tie:.2%}", win=player.win, tie=player.tie),
        ),
    )


def deal_reply(shares: Sequence[Share], prizes: int, language: str) -> Reply:
    say, all_paid = Translator(language), prizes >= len(shares)
    header = [say(label) for label in (_("Stack"), raw("ICM"), _("By chips"), _("Chop"))][: 3 + all_paid]
    rows = [[share.stack, share.icm, share.by_chips, share.chip_chop][: len(header)] for share in shares]
    shown = [[say.number(row[0], ",.15g"), *(say.number(money, ",.2f") for money in row[1:])] for row in rows]
    notes = lines(
        _("By chips: the prize money in proportion to the stacks."),
        _("Chop: the lowest prize for everyone, and the rest by chips.") if all_paid else None,
        _("Prizes below place {place} are taken as paid already.", place=len(shares)) if prizes > len(shares) else None,
        _("The file has every player.") if len(rows) > MAX_ROWS else None,
    )
    title = _("Splitting {pool:,.2f} by ICM", pool=sum(share.icm for share in shares))
    uploads = [Upload("icm.csv", write_csv(header, rows, language=language))] if len(rows) > MAX_ROWS else []
    return Reply(card=Card(title, _table([header, *shown[:MAX_ROWS]]), footer=notes), uploads=uploads)


def spot_card(spot: Spot, value: SpotValue, language: str) -> Card:
    say, before, after = Translator(language), value.before, value.after
    parts = [
        (_("Chips"), before.chips, after.chips, ",.0f"),
        (raw("ICM"), before.icm, after.icm, ",.3f"),
        (_("Future bounty"), before.future_bounty, after.future_bounty, ",.3f"),
        (_("Bounty EV"), before.bounty, after.bounty, ",.3f"),
        (_p("poker", "Total, $"), before.total, after.total, ",.3f"),
    ]
    header = ["", say(_p("poker", "Before")), say(_p("poker", "After"))]
    rows = [[say(name), say.number(start, spec), say.number(end, spec)] for name, start, end, spec in parts]
    title = raw("EV {ev}", ev=dollars(value.ev, estimate=spot.table.stage == "rush", decimals=3))
    return Card(
        title,
        lines(_action(spot, value), _setting(spot), _table([header, *rows], labelled=True)),
        footer=lines(*spot.notes),
        colour=Colour.GOOD if value.ev >= 0 else Colour.BAD,
    )


def _action(spot: Spot, value: SpotValue) -> Text:
    if not spot.hands:
        return _("**Hero folds**")
    hero, *others = map(show, spot.hands)
    action = _("**{hero}** against {others}: {equity:.2%} equity", hero=hero, others=others, equity=value.equity)
    return join(" · ", [action, show(spot.board) or None])


def _setting(spot: Spot) -> Text:
    small, big, ante = spot.blinds
    return _(
        "{stage} · ${buy_in:,g} · {players} left with {chips:,.0f} chips · blinds {small:,g}/{big:,g}, ante {ante:,g}",
        stage=_("Rush") if spot.table.stage == "rush" else _p("poker", "Final table"),
        buy_in=spot.game.buy_in,
        players=len(spot.everyone),
        chips=sum(spot.everyone),
        small=small,
        big=big,
        ante=ante,
    )


def _table(rows: Sequence[Sequence[str]], *, labelled: bool = False) -> Text:
    """Aligned columns of figures, which only a code block keeps. No cell is a user's text."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    written = (
        "  ".join(
            cell.ljust(widths[index]) if labelled and not index else cell.rjust(widths[index])
            for index, cell in enumerate(row)
        )
        for row in rows
    )
    return raw("```\n{table}\n```", table=Markup("\n".join(written)))
