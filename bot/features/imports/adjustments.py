"""The adjustments and starting ratings that a ladder's export has among its matches."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable, Mapping
from typing import NamedTuple

from bot.core import ledger
from bot.core.context import off_loop
from bot.core.foresight import NEXT_SEQ
from bot.errors import UserError
from bot.features.imports.plan import ImportContext
from bot.features.imports.sheets.model import Extra
from bot.features.imports.target import Target
from bot.scoring.ratings.entries import Adjustment, Match
from storage import imports, reimports, starting_ratings
from storage.engine.database import Reader, Writer
from storage.imports import Import
from storage.ledger import add_adjustments, take_seqs
from storage.reimports import Kind


class Adjustments(NamedTuple):
    new: list[Adjustment]
    """In ledger order. Each shares its `seq` with the match that it follows in the file."""
    repeated: list[int]

    async def write(self, db: Writer, record: Import, real: Mapping[int, int], placed: Mapping[int, Match]) -> None:
        """`placed` are the file's new and moved matches by id. Those that share a moment with one keep their side."""
        await reimports.note_repeats(db, record.id, Kind.RATING, self.repeated)
        if not (self.new and record.ladder_id):
            return
        moments = {each.at for each in self.new}
        beside = [(key, match) for key, match in placed.items() if match.at in moments and match.seq >= NEXT_SEQ]
        merged: list[tuple[int, Match | Adjustment]] = [*beside, *((0, each) for each in self.new)]
        merged.sort(key=lambda pair: ledger.position_of(pair[1]))
        first = await take_seqs(db, record.ladder_id, len(merged))
        await reimports.set_seqs(db, ((seq, key) for seq, (key, _entry) in enumerate(merged, first) if key))
        stored = [
            entry._replace(seq=seq, player=real[entry.player])
            for seq, (_key, entry) in enumerate(merged, first)
            if isinstance(entry, Adjustment)
        ]
        await add_adjustments(db, record.ladder_id, stored)
        await imports.note_ratings(db, record.id, record.ladder_id, first)


async def plan(db: Reader, context: ImportContext, target: Target) -> Adjustments:
    if not context.sheet.extras:
        return Adjustments([], [])
    stored = defaultdict(list)
    for key, *row in await starting_ratings.every_adjustment(db, target.ladder.id) if target.ladder else ():
        stored[_identity(Adjustment(*row))].append(key)
    found = Adjustments([], [])
    for each in await off_loop(len(context.sheet.extras), lambda: _as_entries(context)):
        if same := stored.get(_identity(each)):
            found.repeated.append(same.pop())
        else:
            found.new.append(each)
    return found


def _identity(each: Adjustment) -> Hashable:
    """A later import may have moved an imported rating, but not the moment from which its player is idle."""
    return each.player, each.points, bool(each.absolute), each.active_at or each.at


def _as_entries(context: ImportContext) -> list[Adjustment]:
    context.matcher.introduce(context.entrants())
    lines = [row.line for row in context.sheet.matches]
    entries = []
    for row in context.sheet.extras:
        try:
            player, at = context.matcher.id_of(row.player), context.moment(row.at)
            active_at, before = context.moment(row.active) if row.active else None, bisect_left(lines, row.line)
            is_rating, record = row.kind is Extra.RATING, (row.played, row.wins, row.losses, row.draws, row.peak)
            stays = bool(before) or not is_rating
            entries.append(
                Adjustment(at, NEXT_SEQ + before - 1, player, row.points, is_rating, *record, active_at, stays)
            )
        except UserError as error:
            context.reject(row.line, error)
    return sorted(entries, key=ledger.position_of)
