"""An import's preview in words, the same in Discord and in a terminal."""

from collections.abc import Sequence

from bot.features.imports.listing import some
from bot.features.imports.sheets import DateOrder, Sheet
from bot.features.imports.summary import ImportSummary, TopRow
from bot.i18n import Text, _, _n, join, lines, raw
from bot.scoring.league.points import shown
from bot.scoring.ratings.kinds import system_of
from bot.scoring.ratings.standing import whole
from storage.imports import Content

Section = tuple[Text, Text]

_PLAIN = None, "ascii", "utf-8", "utf-8-sig"
MISREAD = _("With this many bad rows, the file was probably read the wrong way. Check what each column was taken for.")


def amount(content: str, n: int, revised: int = 0, extras: int = 0) -> Text:
    parts = [
        _rows(content, n) if n or not (revised or extras) else None,
        _n("{n:,} adjustment", "{n:,} adjustments", extras) if extras else None,
        _n("{n:,} change", "{n:,} changes", revised) if revised else None,
    ]
    *others, last = (part for part in parts if part)
    return _("{added} and {changes}", added=join(", ", others), changes=last) if others else last


def _rows(content: str, n: int) -> Text:
    if content == Content.EVENTS:
        return _n("{n:,} event", "{n:,} events", n)
    if content == Content.TOTALS:
        return _n("{n:,} opening total", "{n:,} opening totals", n)
    if content == Content.RATINGS:
        return _n("{n:,} starting rating", "{n:,} starting ratings", n)
    return _n("{n:,} match", "{n:,} matches", n)


def headline(summary: ImportSummary) -> Text:
    if summary.is_empty:
        return _("No row of the file could be imported")
    if not summary.has_work:
        return _("Nothing new for {name}", name=summary.target)
    if summary.filled and not summary.has_rows:
        return _n("Maps or characters for {n:,} match", "Maps or characters for {n:,} matches", summary.filled)
    if not summary.has_rows:
        return _n("Link {n} guest to a member", "Link {n} guests to members", len(summary.linked))
    added = amount(summary.content, summary.new, summary.revised, summary.extras)
    if summary.makes_target and summary.kind:
        return _(
            "{amount} for a new ladder, {name} ({kind})",
            amount=added,
            name=summary.target,
            kind=system_of(summary.kind).label,
        )
    if summary.makes_target:
        return _("{amount} for a new league, {name}", amount=added, name=summary.target)
    return _("{amount} for {name}", amount=added, name=summary.target)


def sections(summary: ImportSummary) -> list[Section]:
    """Everything except the bad rows."""
    every = [
        (_("How the file was read"), reading(summary.sheet)),
        (_("What it holds"), _counts(summary)),
        (_("No longer in the file"), lines(summary.missing)),
        (_("Players"), _players(summary)),
        (_("Top of the table afterwards"), _top(summary)),
    ]
    return [(title, body) for title, body in every if body.values]


def refusal(sheet: Sheet, limit: int) -> Text:
    """Why nothing came in: the bad rows, and how the file was read, which may be what made them bad."""
    return lines(
        sheet.list_problems(limit),
        _left_out(sheet.unplayed, _("No result yet, so left out")) if not sheet.size else None,
        reading(sheet),
        MISREAD if sheet.looks_misread else None,
        _("Nothing was imported."),
    )


def _top(summary: ImportSummary) -> Text:
    def figure(row: TopRow) -> object:
        if summary.content in (Content.EVENTS, Content.TOTALS):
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
            for row in summary.top
        ),
        idle if any(row.idle for row in summary.top) else None,
    )


def reading(sheet: Sheet) -> Text:
    orders = {
        DateOrder.DMY: _("Dates have the day first."),
        DateOrder.MDY: _("Dates have the month first."),
        DateOrder.YMD: _("Dates have the year first."),
    }
    return lines(
        sheet.describe_columns(),
        None if sheet.encoding in _PLAIN else _("Encoding: {name}.", name=sheet.encoding),
        orders[sheet.date_order] if sheet.date_order else None,
        _("The newest row is on top, so rows count from the bottom up.") if sheet.newest_first else None,
        _("Every match has a row for each side, so two rows count as one match.") if sheet.told_twice else None,
    )


def _counts(summary: ImportSummary) -> Text:
    sheet = summary.sheet
    when: Text | None
    if summary.span and summary.span[0] == summary.span[1]:
        when = _("Played on {day}.", day=summary.span[0])
    elif summary.span:
        when = _("Played from {first} to {last}.", first=summary.span[0], last=summary.span[1])
    elif summary.is_backdated or not (sheet.matches or sheet.events):
        when = None
    else:
        when = _("The rows have no dates, so they count in file order, as played today.")
    return lines(
        _("New: {new:,}. Already here: {known:,}.", new=summary.new, known=summary.known),
        _("Corrected: {n:,}.", n=summary.corrected) if summary.corrected else None,
        _("Here already, and gaining a map or characters: {n:,}.", n=summary.filled) if summary.filled else None,
        _("Moved to follow the file's order: {n:,}.", n=summary.moved) if summary.moved else None,
        _("Reports that the file confirms: {reports}.", reports=_numbers(summary.confirmed))
        if summary.confirmed
        else None,
        _("Adjustments to players' figures: {n:,}.", n=summary.extras) if summary.extras else None,
        when,
        *summary.notes,
        _("In closed seasons, whose tables will change: {n:,}.", n=summary.in_closed_seasons)
        if summary.in_closed_seasons
        else None,
        _left_out(sheet.unplayed, _("No result yet, so left out")),
        _left_out(sheet.remarks, _("Notes and totals, left out")),
    )


def _numbers(numbers: Sequence[int]) -> Text:
    return some([raw("#{number}", number=number) for number in numbers])


def _left_out(numbers: Sequence[int], why: Text) -> Text | None:
    listed = _("line {number}", number=numbers[0]) if len(numbers) == 1 else _("lines {numbers}", numbers=some(numbers))
    return raw("{why}: {listed}.", why=why, listed=listed) if numbers else None


def _players(summary: ImportSummary) -> Text:
    return lines(
        _("Matched to known players: {n:,}.", n=summary.matched_players) if summary.matched_players else None,
        _("New players ({n:,}): {names}.", n=len(summary.newcomers), names=some(summary.newcomers))
        if summary.newcomers
        else None,
        _("Guests who become members, by the file's ids: {names}.", names=some(summary.linked))
        if summary.linked
        else None,
        _("Kept anonymous, as they deleted their data: {names}.", names=some(summary.deleted))
        if summary.deleted
        else None,
    )
