"""Importing matches: which rows are new, and writing those into the ledger."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache

from bot.core import ledger
from bot.core.context import off_loop
from bot.core.foresight import NEXT_SEQ
from bot.core.previews import Snapshot
from bot.errors import UserError
from bot.features.imports import sheets
from bot.features.imports.fingerprints import match_fingerprint, recognise
from bot.features.imports.overlap import not_on_the_ladder
from bot.features.imports.plan import ImportContext
from bot.features.imports.sheets.teams import check_side
from bot.features.imports.summary import ImportSummary, TopRow
from bot.features.imports.target import Target
from bot.i18n import _
from bot.progress import Progress
from bot.scoring.ratings.entries import Adjustment, Entry, Match, Side
from bot.scoring.ratings.kinds import format_of
from bot.scoring.ratings.system import Format
from storage import imports, matches
from storage.engine.database import Reader, Row, Writer
from storage.imports import Content, Import
from storage.ladders import Ladder


@dataclass(frozen=True, slots=True)
class MatchPlan:
    context: ImportContext
    target: Target
    summary: ImportSummary
    new: list[Match]
    """In ledger order. Each `seq` is `NEXT_SEQ` plus the row's index in the sheet."""
    fingerprints: list[int]
    players: set[int]
    overtaken: list[Adjustment]
    """Imported starting ratings, moved back so that they still come before every match."""

    async def foresee(self, snapshot: Snapshot) -> list[TopRow]:
        entries: list[Entry] = [*self.overtaken, *self.new]
        return await self.target.top_with(snapshot, self.context, entries, frozenset(a.seq for a in self.overtaken))

    async def write(self, db: Writer, progress: Progress | None) -> Import:
        ladder, record = await self.target.open(db, self.context, self.summary)
        real = await self.context.matcher.enrol(db, ladder.guild_id, self.players)
        new = await off_loop(len(self.new), lambda: _with_real_ids(self.new, real))
        ids, _numbers = await matches.add(db, ladder, new, matches.Status.CONFIRMED, self.context.now, None)
        fingerprints = (self.fingerprints[match.seq - NEXT_SEQ] for match in self.new)
        await imports.note_matches(db, record.id, zip(ids, fingerprints, strict=True))
        start = (self.overtaken or self.new)[0].at
        await imports.move_starting_ratings(db, ladder.id, (rating.seq for rating in self.overtaken), start)
        await ledger.replay(db, ladder, (start, 0), progress)
        return record


async def plan_matches(db: Reader, context: ImportContext, target: Target) -> MatchPlan:
    rows, ladder, summary = context.sheet.matches, target.ladder, target.summary(context, Content.MATCHES)
    dated = summary.span is not None
    earlier = await imports.fingerprints(db, ladder.id, dated=dated) if ladder else []
    fingerprints = await off_loop(len(rows), lambda: list(map(match_fingerprint, rows)))
    known = await off_loop(len(rows) + len(earlier), lambda: recognise(fingerprints, earlier, dated=dated))
    fresh = new = await off_loop(len(rows), lambda: _as_entries(context, format_of(target.kind), known))
    accounted_for = set(known.values())
    if ladder and dated and fresh:
        new = await not_on_the_ladder(db, ladder, context, fresh, accounted_for)
    if ladder and new:
        summary.left_behind = await _left_behind(db, ladder, context, earlier, accounted_for)

    summary.new, summary.known = len(new), len(known) + len(fresh) - len(new)
    summary.in_closed_seasons = sum(match.at < target.current_season[0] for match in new)
    players = await off_loop(len(new), lambda: {p for match in new for side in match.sides for p in side.players})
    await off_loop(len(context.matcher.players), lambda: context.count_players(summary, players))
    ratings = await imports.starting_ratings(db, ladder.id) if ladder and new else []
    overtaken = [
        Adjustment(new[0].at - 1, seq, player, points, True, played)
        for at, seq, player, points, played in ratings
        if new[0].at <= at < target.second_season[0]
    ]
    return MatchPlan(context, target, summary, new, fingerprints, players, sorted(overtaken))


async def _left_behind(
    db: Reader, ladder: Ladder, context: ImportContext, earlier: Sequence[Row], accounted_for: set[int]
) -> list[int]:
    """The numbers of matches that an earlier version of this sheet had and this one lacks, as when a typo is mended."""
    versions = {import_id for import_id, seq, _fingerprint in earlier if seq in accounted_for}
    lacking = [seq for import_id, seq, _fingerprint in earlier if import_id in versions and seq not in accounted_for]
    first, last = context.span() or (date.min, date.max)
    counted = await imports.confirmed_among(db, ladder.id, lacking) if lacking else []
    return await off_loop(len(counted), lambda: [number for number, at in counted if first <= context.day(at) <= last])


def _as_entries(context: ImportContext, shape: Format, known: dict[int, int]) -> list[Match]:
    matcher, rows = context.matcher, context.sheet.matches
    matcher.introduce(player for row in rows for side in row.sides for player in side.players)
    moment = cache(context.moment)

    @cache
    def side_of(side: sheets.Side) -> Side:
        if len(side.players) > 1 and shape is Format.LOBBY:
            raise UserError(_("A lobby has no teams: give each player a place."))
        check_side(side.players)
        return Side(tuple(map(matcher.id_of, side.players)), side.place)

    entries = []
    for index, row in enumerate(rows):
        if index in known:
            continue
        try:
            sides = tuple(map(side_of, row.sides))
            matcher.check_distinct([player for side in sides for player in side.players])
            entries.append(Match(moment(row.played), NEXT_SEQ + index, sides, row.score))
        except UserError as error:
            context.reject(row.line, error)
    return sorted(entries, key=ledger.position_of)


def _with_real_ids(new: Sequence[Match], real: dict[int, int]) -> list[matches.NewMatch]:
    real_side = cache(lambda side: Side(tuple(real[player] for player in side.players), side.place))
    written = cache(lambda score: score and str(score))
    return [matches.NewMatch(match.at, tuple(map(real_side, match.sides)), written(match.score)) for match in new]
