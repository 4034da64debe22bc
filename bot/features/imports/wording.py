"""An import's preview in words, the same in Discord and in a terminal."""

from collections.abc import Sequence

from bot.features.imports.listing import some
from bot.features.imports.report import Report, TopRow
from bot.features.imports.sheets import DateOrder
from bot.features.ladders.ladders import kind_label
from bot.i18n import Text, _, _n, lines, raw
from bot.scoring.league.points import shown
from bot.scoring.ratings.standing import whole
from storage.imports import Content

COLUMNS_LISTED = 16
HEADER_LENGTH = 24

Section = tuple[Text, Text]


def amount(content: str, n: int) -> Text:
    if content == Content.EVENTS:
        return _n("{n:,} event", "{n:,} events", n)
    if content == Content.RATINGS:
        return _n("{n:,} starting rating", "{n:,} starting ratings", n)
    return _n("{n:,} match", "{n:,} matches", n)


def headline(report: Report) -> Text:
    if not report.new:
        return _("Nothing new for {name}", name=report.target)
    added = amount(report.content, report.new)
    if report.makes_target and report.kind:
        return _(
            "{amount} for a new ladder, {name} ({kind})", amount=added, name=report.target, kind=kind_label(report.kind)
        )
    if report.makes_target:
        return _("{amount} for a new league, {name}", amount=added, name=report.target)
    return _("{amount} for {name}", amount=added, name=report.target)


def sections(report: Report) -> list[Section]:
    """Everything except the bad rows."""
    every = [
        (_("How the file was read"), _reading(report)),
        (_("What it holds"), _counts(report)),
        (_("Players"), _players(report)),
        (_("Top of the table afterwards"), _top(report)),
    ]
    return [(title, body) for title, body in every if body.values]


def _top(report: Report) -> Text:
    def figure(row: TopRow) -> object:
        if report.content == Content.EVENTS:
            return shown(row.figure)
        rating, earned = whole(row.figure), whole(row.figure + row.decay)
        return _("{rating} ({earned} before decay)", rating=rating, earned=earned) if earned != rating else rating

    idle = _("† Idle too long to be on the board. One match brings a player back, and `/ladder rules` sets the limit.")
    return lines(
        *(
            raw(
                "{rank}. {name} — {figure}{mark}",
                rank=row.rank,
                name=row.name,
                figure=figure(row),
                mark=" †" * row.idle,
            )
            for row in report.top
        ),
        idle if any(row.idle for row in report.top) else None,
    )


def _encoding(report: Report) -> Text | None:
    if caveat := report.sheet.encoding_caveat():
        at_stake = [name for name in report.newcomers if not name.isascii()]
        return lines(caveat, _("Check the spelling: {names}.", names=some(at_stake, 3)) if at_stake else None)
    name = report.sheet.encoding
    return _("Encoding: {name}.", name=name) if name not in (None, "ascii", "utf-8", "utf-8-sig") else None


def _reading(report: Report) -> Text:
    sheet = report.sheet
    named = [
        (header[:HEADER_LENGTH] or _("column {number}", number=number), role)
        for number, (header, role) in enumerate(sheet.columns, 1)
    ]
    read = [
        header if header == role else raw("{header} → {role}", header=header, role=role)
        for header, role in named
        if role
    ]
    ignored = [header for header, role in named if not role]
    orders = {DateOrder.DMY: _("Dates have the day first."), DateOrder.MDY: _("Dates have the month first.")}
    return lines(
        _("Columns: {columns}.", columns=some(read, COLUMNS_LISTED)),
        _("Not read: {columns}.", columns=some(ignored)) if ignored else None,
        _encoding(report),
        _("Only the tab {tab} was read. For {others}, use the sheet option (--sheet).", tab=sheet.tab, others=others)
        if (others := some(sheet.other_tabs, 3)).values
        else None,
        orders[sheet.date_order] if sheet.date_order else None,
        _("The newest row is on top, so rows count from the bottom up.") if sheet.newest_first else None,
        _("Every match has a row for each side, so two rows count as one match.") if sheet.told_twice else None,
    )


def _counts(report: Report) -> Text:
    sheet = report.sheet
    if report.span:
        when = _("Played from {first} to {last}.", first=report.span[0], last=report.span[1])
    elif report.content == Content.RATINGS:
        when = _("They apply from the start of the season, and its matches count on top.")
    else:
        when = _("The rows have no dates, so they count in file order, as played today.")
    return lines(
        _("New: {new:,}. Already here: {known:,}.", new=report.new, known=report.known),
        when,
        _(
            "Imported before, but no longer in the file: {matches}. They still count, so if you have corrected "
            "their rows, void them with `/referee void`.",
            matches=some([raw("#{number}", number=number) for number in report.left_behind]),
        )
        if report.left_behind
        else None,
        _("In closed seasons, whose tables will change: {n:,}.", n=report.in_closed_seasons)
        if report.in_closed_seasons
        else None,
        _left_out(sheet.unplayed, _("No result yet, so left out")),
        _left_out(sheet.remarks, _("Notes and totals, left out")),
    )


def _left_out(numbers: Sequence[int], why: Text) -> Text | None:
    listed = _("line {number}", number=numbers[0]) if len(numbers) == 1 else _("lines {numbers}", numbers=some(numbers))
    return raw("{why}: {listed}.", why=why, listed=listed) if numbers else None


def _players(report: Report) -> Text:
    alike = [_("“{new}” and “{old}”", new=new, old=old) for new, old in report.lookalikes]
    return lines(
        _("Matched to known players: {n:,}.", n=report.matched_players) if report.matched_players else None,
        _("New players ({n:,}): {names}.", n=len(report.newcomers), names=some(report.newcomers))
        if report.newcomers
        else None,
        _("Kept anonymous, as they deleted their data: {names}.", names=some(report.deleted))
        if report.deleted
        else None,
        _("Alike, but counted as different people: {names}.", names=some(alike, 3)) if alike else None,
    )
