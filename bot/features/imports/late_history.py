"""Results that come in after a table, which may already include them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.core import ledger
from bot.core.foresight import NEXT_SEQ
from bot.features.imports.league_target import Season
from bot.features.imports.plan import ImportContext
from bot.features.imports.summary import ImportSummary
from bot.features.imports.target import Target
from bot.i18n import Text, _, _n
from bot.questions import Choice, Question
from bot.scoring.league.standings import Event, Opening, standings
from bot.scoring.ratings.entries import Adjustment, Match
from storage import starting_ratings
from storage.engine.database import Reader
from storage.leagues import openings

# Above the stand-in `seq` of every row of a file.
LAST_SEQ = NEXT_SEQ + 2**40


class Behind(NamedTuple):
    new: list[Match]
    ratings: list[Adjustment]
    """Those of the table, as they are stored."""
    at: int = 0
    """They move to the end of this moment."""

    def moved(self) -> list[Adjustment]:
        return [each._replace(at=self.at, seq=LAST_SEQ, covers_matches=True) for each in self.ratings]


async def of_ladder(
    db: Reader, context: ImportContext, target: Target, summary: ImportSummary, new: list[Match]
) -> Behind:
    """Raises the question, if new matches are older than the season's latest table and would count on top of it."""
    ladder, season, dated = target.ladder, target.current_season, summary.span is not None
    rows = await starting_ratings.of_tables(db, ladder.id, season) if ladder and new else []
    if not (ladder and rows) or context.sheet.extras:
        return Behind(new, [])
    number, imported_at = rows[-1][:2]
    covers = Adjustment(*rows[-1][2:]).covers_matches
    table = [Adjustment(*row[2:]) for row in rows if row[0] == number or not (covers or row[-1])]
    end = max(map(ledger.position_of, table))
    since, until = end if covers else season, imported_at if dated else context.now
    older = [match for match in new if ledger.position_of(match) > since and match.at <= until]
    if covers and not older and (inside := sum(season < ledger.position_of(match) < end for match in new)):
        summary.notes.append(_already_in(number, inside))
    if not older or await starting_ratings.has_later_import(db, ladder.id, number, end, until if dated else None):
        return Behind(new, [])
    if not _includes(context, summary, number, len(older)):
        return Behind(new, [])
    if not dated and await starting_ratings.has_entries_after(db, ladder.id, end):
        # Dated today, they would take the table past what has been played since.
        summary.is_backdated = True
        return Behind([match._replace(at=end[0]) for match in new], sorted(table), end[0])
    return Behind(new, sorted(table), max(end[0], older[-1].at))


async def of_league(
    db: Reader, context: ImportContext, summary: ImportSummary, season: Season, new: Sequence[tuple[int, Event]]
) -> dict[int, Opening]:
    """The opening totals that shrink by what the new events, given with their moments, now account for."""
    if not (new and season.openings) or context.sheet.extras or not (table := await openings.latest(db, season.id)):
        return {}
    (number, imported_at), dated = table, summary.span is not None
    older = [event for at, event in new if at <= imported_at or not dated]
    if not older or await openings.has_later_import(db, season.id, number, imported_at if dated else None):
        return {}
    if not _includes(context, summary, number, len(older)):
        return {}
    before, after = (_totals(season, events) for events in (season.events, [*season.events, *older]))
    shrunk = {}
    for player in season.openings.keys() & after.keys():
        was, now, total = before.get(player, Opening(0)), after[player], season.openings[player]
        if was != now:
            counts = (max(0, own - new + old) for own, new, old in zip(total[1:], now[1:], was[1:], strict=True))
            shrunk[player] = Opening(round(total.points - now.points + was.points, 9), *map(int, counts))
    return shrunk


def _totals(season: Season, events: Sequence[Event]) -> Mapping[int, Opening]:
    return {row.player: Opening(row.points, row.events, row.wins) for row in standings(events, [], season.rules)}


def _includes(context: ImportContext, summary: ImportSummary, number: int, count: int) -> bool:
    text = _n(
        "Import #{number} brought a table into {name}. Does that table already include {n:,} result of this file?",
        "Import #{number} brought a table into {name}. Does that table already include {n:,} results of this file?",
        count,
        number=number,
        name=summary.target,
    )
    choices = (
        Choice("now", _("Yes, they are its history"), _("The table stays as it is")),
        Choice("start", _("No, it is from before them"), _("They count on top")),
    )
    includes = Question("as-of", text, choices).answer(context.answers) == "now"
    summary.notes.append(
        _already_in(number, count)
        if includes
        else _("They count on top of the table of import #{number}.", number=number)
    )
    return includes


def _already_in(number: int, count: int) -> Text:
    return _("Already in the table of import #{number}, so not counted again: {n:,}.", number=number, n=count)
