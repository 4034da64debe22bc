"""Sorts a sheet's matches into those that a ladder has, those that correct one of its own, and new ones."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache

from bot.core import ledger
from bot.core.context import off_loop
from bot.core.foresight import NEXT_SEQ
from bot.errors import UserError
from bot.features.imports import comparing, corrections, match_revisions, sheets
from bot.features.imports.earlier import Earlier, History, Stored
from bot.features.imports.fingerprints import file_digest, recognise
from bot.features.imports.match_revisions import Result
from bot.features.imports.pairing import STRAYS, Facts, Pairing
from bot.features.imports.plan import ImportContext
from bot.features.imports.sheets.teams import check_side
from bot.features.imports.target import Target
from bot.features.ladders import choosing
from bot.features.matches.stating import A_STRANGER, LEFT, in_order
from bot.i18n import Text, _, join, raw
from bot.scoring.ratings.decay import DAY
from bot.scoring.ratings.entries import Match, Side
from bot.scoring.ratings.kinds import KINDS
from bot.scoring.ratings.rules import Rules
from bot.scoring.ratings.sizes import Size
from bot.scoring.ratings.system import Format
from storage import reimports
from storage.engine.database import Reader
from storage.reimports import Kind

SIDES_NAMED = 8
SLACK = 3 * DAY
LONGER = 3


@dataclass(slots=True)
class Compared:
    pairing: Pairing
    entries: dict[int, Match]
    """By index, the rows that are new or are corrections."""
    results: dict[int, Result] = field(default_factory=dict)
    """By id, the stored matches that no fingerprint accounted for."""
    redated: set[int] = field(default_factory=set)
    """The corrections that give another date."""
    undated: set[int] = field(default_factory=set)

    def words(self, context: ImportContext, stored: Stored) -> Text:
        return _words(context, self.results[stored.id].match, stored.id not in self.undated)


async def compare(db: Reader, context: ImportContext, target: Target, fingerprints: list[int]) -> Compared:
    """Raises the question about changed rows, if there are any."""
    rows, ladder, dated = context.sheet.matches, target.ladder, bool(context.span())
    rules = (await ledger.rulebook(db, ladder)).current if ladder else KINDS[target.kind]
    history = await History.load(db, ladder.id, Kind.MATCH) if ladder else History()
    imported = await reimports.imported_matches(db, ladder.id) if ladder else []
    earlier = await off_loop(len(imported), lambda: history.grouped(list(map(Stored._make, imported))))
    known = await off_loop(len(rows) + len(imported), lambda: recognise(fingerprints, earlier, distinct=dated))
    entries = await off_loop(len(rows), lambda: _as_entries(context, target, rules, range(len(rows)) - known.keys()))
    reported, lacking = [], []
    if ladder and (entries or known):
        if entries:
            first, last = await off_loop(len(rows), lambda: _period(context, entries, {} if dated else known))
            reported = [Stored(*row) for row in await reimports.reported_matches(db, ladder.id, first, last)]
        first, last = await off_loop(len(rows), lambda: _period(context, entries, known))
        lacking = await off_loop(len(imported), lambda: _within_reach(earlier, known, len(rows), first, last))
    if not (known or reported or lacking):
        return Compared(Pairing({}), entries)
    results = await match_revisions.results(db, [*lacking, *(each.id for each in reported)])
    moments = {entry.at for entry in entries.values() if dated}
    undated = await off_loop(len(imported), lambda: comparing.undated(earlier, moments))

    def pair() -> Pairing:
        theirs = {each: _facts(context, result.match, each not in undated) for each, result in results.items()}
        ours = {index: _facts(context, entry, dated) for index, entry in entries.items() if theirs}
        return comparing.pair_rows(context, known, ours, theirs, earlier, reported)

    pairing = await off_loop(len(rows) + len(imported) + len(reported), pair)
    if pairing.doubtful and history.had(file_digest(fingerprints)):
        pairing.trust_doubtful()
    entries |= _as_entries(context, target, rules, pairing.doubtful.keys() - entries.keys())
    pairing.equal |= {index: pairing.doubtful.pop(index) for index in pairing.doubtful.keys() - entries.keys()}
    results |= await match_revisions.results(db, {each.id for each in pairing.doubtful.values()} - results.keys())

    def describe(index: int, stored: Stored) -> Text:
        before = _words(context, results[stored.id].match, stored.id not in undated)
        after = None if index in pairing.doubtful else _words(context, entries[index], dated)
        return corrections.side_by_side(rows[index].line, stored.number, before, after)

    def settle() -> Compared:
        corrections.settle(pairing, context.answers, lambda index: rows[index].line, describe)
        redated = {
            index
            for index, stored in pairing.changed.items()
            if _facts(context, entries[index], dated).redates(
                _facts(context, results[stored.id].match, stored.id not in undated)
            )
        }
        rest = {index: entry for index, entry in entries.items() if index not in pairing.equal}
        return Compared(pairing, rest, results, redated, undated)

    return await off_loop(len(entries), settle)


def _period(context: ImportContext, entries: dict[int, Match], known: dict[int, Stored]) -> tuple[int, int]:
    """When the rows may have been played. With no dates, that is since the day of the sheet's first import."""
    if context.span():
        moments = [each.at for rows in (entries.values(), known.values()) for each in rows]
        return min(moments) - SLACK, max(moments) + SLACK
    first = min((stored.at for stored in known.values()), default=context.now)
    return context.moment(context.day(first)), context.now


def _within_reach(earlier: list[Earlier], known: dict[int, Stored], size: int, first: int, last: int) -> list[int]:
    """The stored matches that the file lacks. An import far longer than the file is cut down to the file's period."""
    taken, found = {stored.id for stored in known.values()}, []
    for group in earlier:
        if len(group.rows) > LONGER * size + STRAYS:
            group.rows = [row for row in group.rows if row.id in taken or first <= row.at <= last]
        found += [row.id for row in group.rows if row.id not in taken]
    return found


def _facts(context: ImportContext, match: Match, dated: bool) -> Facts:
    sides = [(side.place, *sorted(side.players)) for side in match.sides]
    score = match.score.flipped() if match.score and sides[0] > sides[1] else match.score
    sides += [(place,) for place in match.strangers]
    return comparing.facts_of(context, match.at, tuple(sorted(sides)), score or match.leavers or None, dated=dated)


def _words(context: ImportContext, match: Match, dated: bool) -> Text:
    ranked = sorted(match.sides, key=lambda side: side.place)
    names = [join(" & ", [context.matcher.players[player].name for player in side.players]) for side in ranked]
    if len(ranked) > 2 or match.strangers or match.leavers:
        seats = (
            (side.place, join(" ", [name, LEFT if side.players[0] in match.leavers else None]))
            for side, name in zip(ranked, names, strict=True)
        )
        order = in_order(seats, match.strangers, A_STRANGER)
        places = [raw("{place}. {name}", place=place, name=name) for place, name in order]
        result = join(" ", [*places[:SIDES_NAMED], "…" if len(places) > SIDES_NAMED else None])
    elif ranked[0].place == ranked[1].place:
        result = _("{first} drew with {second}", first=names[0], second=names[1])
    else:
        result = _("{winner} beat {loser}", winner=names[0], loser=names[1])
    score = match.score and (match.score if ranked[0] is match.sides[0] else match.score.flipped())
    return join(" · ", [context.when(match.at) if dated else _("no date"), result, score and str(score)])


def _as_entries(context: ImportContext, target: Target, rules: Rules, indices: Iterable[int]) -> dict[int, Match]:
    matcher, rows, wanted = context.matcher, context.sheet.matches, sorted(indices)
    if wanted:
        matcher.introduce(context.entrants())
    moment = cache(context.moment)

    @cache
    def side_of(side: sheets.Side) -> Side:
        if len(side.players) > 1 and rules.format is Format.LOBBY:
            raise UserError(_("A lobby has no teams: give each player a place."))
        check_side(side.players)
        return Side(tuple(map(matcher.id_of, side.players)), side.place)

    entries = {}
    for index in wanted:
        row = rows[index]
        try:
            sides = tuple(map(side_of, row.sides))
            matcher.check_distinct([player for side in sides for player in side.players])
            if row.strangers and rules.format is not Format.LOBBY:
                raise UserError(_("Only a lobby can have bots or strangers."))
            if rules.sizes and target.ladder:
                size = Size.of(rules.format, [len(each.players) for each in sides] + [1] * len(row.strangers))
                choosing.check_size(target.ladder, rules, size)
            entries[index] = Match(moment(row.played), NEXT_SEQ + index, sides, row.score, row.strangers)
            if row.leavers and rules.format is Format.LOBBY:
                leavers = frozenset(matcher.id_of(player) for player in row.leavers if not player.is_stranger)
                entries[index] = entries[index]._replace(leavers=leavers)
        except UserError as error:
            context.reject(row.line, error)
    return entries
