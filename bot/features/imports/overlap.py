"""Finds rows that a ladder already has by another way: reported in Discord, or imported from a different sheet."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from bot.core import ledger
from bot.core.context import off_loop
from bot.features.imports.plan import ImportContext
from bot.scoring.ratings.decay import DAY
from bot.scoring.ratings.entries import Entry, Match
from bot.text.score import Score
from storage import matches
from storage.engine.database import Reader
from storage.ladders import Ladder

# Sheets often drop the seconds.
SAME_TIME = 60

Details = tuple[int | None, Score | None]


async def not_on_the_ladder(
    db: Reader, ladder: Ladder, context: ImportContext, rows: list[Match], accounted_for: set[int]
) -> list[Match]:
    """A stored match answers for one row of its day, players and result, unless their times or scores differ.

    So does an open report. `accounted_for` holds the `seq` of each match that answers for a row, and is added to.
    """
    stored: dict[object, dict[int, Details]] = defaultdict(dict)

    def collect(entries: Sequence[Entry]) -> None:
        for entry in entries:
            if isinstance(entry, Match) and entry.seq not in accounted_for:
                result, details = _describe(context, entry)
                stored[result][entry.seq] = details

    def is_new(row: Match) -> bool:
        result, (at, score) = _describe(context, row)
        for seq, (their_at, their_score) in stored.get(result, {}).items():
            same_time = at is None or their_at is None or abs(at - their_at) < SAME_TIME
            if same_time and (score == their_score or None in (score, their_score)):
                del stored[result][seq]
                accounted_for.add(seq)
                return False
        return True

    async for entries in ledger.batches(db, ladder, await ledger.rulebook(db, ladder), (rows[0].at - 2 * DAY, 0)):
        await off_loop(len(entries), partial(collect, entries))
    reports = await matches.open_reports(db, ladder.guild_id)
    collect([ledger.entry_of(report) for report in reports if report.ladder_id == ladder.id])
    return await off_loop(len(rows), lambda: list(filter(is_new, rows))) if stored else rows


def _describe(context: ImportContext, match: Match) -> tuple[object, Details]:
    sides = [(side.place, *sorted(side.players)) for side in match.sides]
    score = match.score.flipped() if match.score and sides[0] > sides[1] else match.score
    day = context.day(match.at)
    return (day, *sorted(sides)), (None if context.day(match.at - 1) != day else match.at, score)
