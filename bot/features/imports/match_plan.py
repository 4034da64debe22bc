"""Importing matches: writing a sheet's new and corrected rows into the ledger."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import NamedTuple

from bot.core import changes, draws, ledger
from bot.core.context import off_loop
from bot.core.foresight import NEXT_SEQ
from bot.core.previews import Snapshot
from bot.features.imports import adjustments, corrections, late_history, match_picks, match_revisions, missing
from bot.features.imports.adjustments import Adjustments
from bot.features.imports.earlier import Stored, position
from bot.features.imports.fingerprints import file_digest, match_fingerprint
from bot.features.imports.late_history import Behind
from bot.features.imports.match_comparison import Compared, compare
from bot.features.imports.match_order import positions
from bot.features.imports.match_picks import PicksPlan
from bot.features.imports.match_revisions import Result, revision_of
from bot.features.imports.pairing import Pairing
from bot.features.imports.plan import ImportContext
from bot.features.imports.summary import ImportSummary, TopRow
from bot.features.imports.target import Target
from bot.features.matches import confirmation, views
from bot.progress import Progress
from bot.scoring.ratings.entries import Adjustment, Entry, Match, Side
from storage import imports, matches, reimports, starting_ratings
from storage.engine.database import Reader, Writer
from storage.imports import Content, Import
from storage.ladders import Ladder
from storage.ledger import BEGINNING, END, Position, take_seqs
from storage.matches import Status
from storage.reimports import Kind, Revision


@dataclass(frozen=True, slots=True)
class MatchPlan:
    context: ImportContext
    target: Target
    summary: ImportSummary
    fingerprints: list[int]
    pairing: Pairing
    new: list[Match]
    """In ledger order. Each `seq` is `NEXT_SEQ` plus the row's index in the sheet."""
    revised: list["_Revised"]
    players: set[int]
    overtaken: list[Adjustment]
    """Imported starting ratings, moved back so that they still come before every match."""
    since: int
    """The earliest moment that changes."""
    extras: Adjustments
    behind: Behind
    voided: list[tuple[Stored, Match]]
    picks: PicksPlan

    async def foresee(self, snapshot: Snapshot) -> list[TopRow]:
        strays = await reimports.strays(snapshot.db, (each.stored.id for each in self.revised))
        outside = {*strays, *await reimports.unrated(snapshot.db, (each.stored.id for each in self.revised))}
        revised = [each for each in self.revised if each.stored.id not in outside]
        counting = [each.match for each in revised if each.was.status != Status.VOID]
        entries: list[Entry] = [*self.overtaken, *self.new, *counting, *self.extras.new, *self.behind.moved()]
        if counting or self.extras.new or self.behind.ratings:
            await off_loop(len(entries), lambda: entries.sort(key=ledger.position_of))
        leaving: list[Adjustment | Stored] = [*self.overtaken, *self.behind.ratings, *(each.stored for each in revised)]
        gone = frozenset(each.seq for each in leaving) | {stored.seq for stored, _match in self.voided}
        return await self.target.top_with(snapshot, self.context, entries, gone, self.since)

    async def remember(self, db: Writer) -> None:
        await self._keep_doubtful(db)
        await self._write_picks(db, {}, {})

    async def _write_picks(self, db: Writer, added: dict[int, int], real: dict[int, int]) -> None:
        if not (self.picks.maps or self.picks.characters):
            return
        paired = {index: each.id for index, each in (self.pairing.equal | self.pairing.changed).items()}
        await self.picks.write(db, paired | added, real)
        if self.summary.filled and self.target.ladder:
            await changes.ladder(db, self.target.ladder, BEGINNING)

    async def _keep_doubtful(self, db: Writer) -> None:
        kept = self.pairing.doubtful
        await reimports.set_fingerprints(db, ((self.fingerprints[index], each.id) for index, each in kept.items()))

    async def write(self, db: Writer, progress: Progress | None) -> Import:
        actor, now, pairing = self.context.actor, self.context.now, self.pairing
        ladder, record = await self.target.open(db, self.context, self.summary)
        real = await self.context.matcher.enrol(db, ladder.guild_id, self.players)
        new = await off_loop(len(self.new), lambda: _with_real_ids(self.new, real))
        ids, _numbers = await matches.add(db, ladder, new, Status.CONFIRMED, now, None)
        fingerprints = (self.fingerprints[match.seq - NEXT_SEQ] for match in self.new)
        await imports.note_matches(db, record.id, zip(ids, fingerprints, strict=True))
        await reimports.describe(db, record.id, file_digest(self.fingerprints), self.summary.revised)
        await reimports.note_repeats(db, record.id, Kind.MATCH, pairing.stored_ids())
        await self._keep_doubtful(db)
        if self.revised:
            await self._revise(db, record, ladder, real, ids)
        await self._write_picks(db, {match.seq - NEXT_SEQ: i for match, i in zip(self.new, ids, strict=True)}, real)
        await match_revisions.void(db, actor, record, self.voided, now)
        placed = {each.stored.id: each.match for each in self.revised} | dict(zip(ids, self.new, strict=True))
        await self.extras.write(db, record, real, placed)
        if self.behind.ratings:
            seqs = [each.seq for each in self.behind.ratings]
            await starting_ratings.put_last(db, ladder.id, seqs, self.behind.at)
        if self.overtaken:
            await imports.move_starting_ratings(db, ladder.id, (rating.seq for rating in self.overtaken), self.since)
        await ledger.replay(db, ladder, (self.since, 0), progress)
        for number in self.summary.confirmed:
            await confirmation.decide(
                db, actor, await views.load(db, actor.guild_id, number, now), Status.CONFIRMED, now
            )
        return record

    async def _revise(self, db: Writer, record: Import, ladder: Ladder, real: dict[int, int], ids: range) -> None:
        """New and moved matches take fresh sequence numbers, in the file's order."""
        offset = await take_seqs(db, ladder.id, len(self.fingerprints)) - NEXT_SEQ

        def revisions() -> tuple[list[Revision], list[Revision]]:
            before, after = [], []
            for index, stored, was, match in self.revised:
                status = was.status if was.is_open else None
                before.append(revision_of(stored.id, was.match, stored.fingerprint, status))
                seq = match.seq + offset if match.seq >= NEXT_SEQ else match.seq
                own = revision_of(stored.id, match._replace(seq=seq), self.fingerprints[index])
                seats = [seat._replace(player=real.get(seat.player, seat.player)) for seat in own.seats]
                after.append(own._replace(seats=seats if index in self.pairing.changed else ()))
            return before, after

        before, after = await off_loop(len(self.revised), revisions)
        await reimports.add_revisions(db, record.id, Kind.MATCH, before)
        await reimports.set_seqs(db, ((match.seq + offset, each) for match, each in zip(self.new, ids, strict=True)))
        await match_revisions.rewrite(db, ladder.guild_id, after, self.context.now)


class _Revised(NamedTuple):
    """A stored match that is corrected, moved or confirmed."""

    row: int
    stored: Stored
    was: Result
    match: Match


async def plan_matches(db: Reader, context: ImportContext, target: Target) -> MatchPlan:
    rows, ladder, summary = context.sheet.matches, target.ladder, target.summary(context, Content.MATCHES)
    fingerprints = await off_loop(len(rows), lambda: list(map(match_fingerprint, rows)))
    compared = await compare(db, context, target, fingerprints)
    pairing, entries = compared.pairing, compared.entries
    new, revised = await _arranged(db, context, compared, fingerprints)

    behind = await late_history.of_ladder(db, context, target, summary, new)
    new, extras = behind.new, await adjustments.plan(db, context, target)

    summary.new, summary.known = len(new), len(pairing.equal) + len(extras.repeated)
    summary.corrected = len(pairing.changed)
    summary.revised, summary.extras = len(revised), len(extras.new)
    summary.confirmed = [each.stored.number for each in revised if each.was.is_open]
    summary.moved = sum(each.row in pairing.equal and not each.was.is_open for each in revised)
    # One that a moderator has moved is another ladder's by now.
    strays = await reimports.strays(db, (each.id for each in pairing.left_behind))
    lacking = [each for each in pairing.left_behind if each.id not in strays]
    voided = missing.offer(summary, lacking, partial(compared.words, context), context.answers)
    moments = [*(match.at for match in new), *(min(each.match.at, each.stored.at) for each in revised)]
    moments += [*(each.at for each in voided), *(each.at for each in extras.new)]
    summary.in_closed_seasons = sum(at < target.current_season[0] for at in moments)
    players = await off_loop(
        len(entries), lambda: {player for match in entries.values() for side in match.sides for player in side.players}
    )
    players |= {each.player for each in extras.new}
    await off_loop(len(context.matcher.players), lambda: context.count_players(summary, players))
    first = min(moments, default=context.now)
    ratings = await imports.starting_ratings(db, ladder.id) if ladder and moments else []
    moving = {each.seq for each in behind.ratings}
    overtaken = sorted(
        Adjustment(first - 1, seq, *rest)
        for at, seq, *rest in ratings
        if first <= at < target.second_season[0] and seq not in moving
    )
    since = min([first - bool(overtaken), *(each.at for each in behind.ratings)])
    picks = await match_picks.plan(db, context, ladder, summary, entries, pairing.equal | pairing.changed)
    gone = [(each, compared.results[each.id].match) for each in voided]
    after: dict[int, matches.Sides | None] = {
        e.stored.id: e.match.sides for e in revised if e.was.status != Status.VOID
    }
    summary.notes += await draws.foresee(db, after | dict.fromkeys(each.id for each in voided))
    return MatchPlan(
        context,
        target,
        summary,
        fingerprints,
        pairing,
        new,
        revised,
        players,
        overtaken,
        since,
        extras,
        behind,
        gone,
        picks,
    )


async def _arranged(
    db: Reader, context: ImportContext, compared: Compared, fingerprints: list[int]
) -> tuple[list[Match], list[_Revised]]:
    """The new matches and the revised ones, each where it is to stand in the ledger."""
    pairing, entries = compared.pairing, compared.entries
    if not (paired := pairing.equal | pairing.changed):
        return await off_loop(len(entries), lambda: sorted(entries.values(), key=ledger.position_of)), []
    moments = {index: entry.at for index, entry in entries.items() if index not in paired or index in compared.redated}
    follows_file, dated = partial(corrections.follows_file, context.answers), context.span() is not None
    places = await off_loop(len(paired), lambda: positions(moments, paired, fingerprints, follows_file, dated=dated))
    moving = {paired[index].id for index in places if index in paired}
    results = compared.results | await match_revisions.results(db, moving - compared.results.keys())

    def placed(index: int, match: Match, otherwise: Position) -> Match:
        at, seq = places.get(index, otherwise)
        return match._replace(at=at, seq=seq)

    def arrange() -> tuple[list[Match], list[_Revised]]:
        new = [placed(index, entry, END) for index, entry in entries.items() if index not in paired]
        revised = [
            _Revised(index, stored, was, placed(index, entries.get(index, was.match), position(stored)))
            for index, stored in sorted(paired.items())
            if (was := results.get(stored.id)) and (index in places or index in entries or was.is_open)
        ]
        return sorted(new, key=ledger.position_of), revised

    return await off_loop(len(fingerprints), arrange)


def _with_real_ids(new: Sequence[Match], real: dict[int, int]) -> list[matches.NewMatch]:
    real_side = cache(lambda side: Side(tuple(real[player] for player in side.players), side.place))
    written = cache(lambda score: score and str(score))
    real_ids = cache(lambda players: frozenset(real[player] for player in players))
    return [
        matches.NewMatch(at, tuple(map(real_side, sides)), written(score), strangers, real_ids(leavers))
        for at, _seq, sides, score, strangers, leavers in new
    ]
