"""Sorts a sheet's events into those that a league has, those that correct one of its own, and new ones."""

import re
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, fields, replace
from typing import NamedTuple

from bot.core.context import Person
from bot.errors import UserError
from bot.features.imports import comparing, corrections
from bot.features.imports.drafts import draft_from
from bot.features.imports.earlier import History, Stored
from bot.features.imports.fingerprints import event_fingerprint, recognise
from bot.features.imports.listing import some
from bot.features.imports.pairing import Facts, Pairing
from bot.features.imports.plan import ImportContext
from bot.features.imports.sheets import EventRow, Sheet
from bot.features.leagues.events import Draft
from bot.features.leagues.results import Held
from bot.i18n import Text, _, join, raw
from bot.scoring.league.awarded import carried
from bot.scoring.league.event import LIMITS, Finish, Terms, field_size, settled
from bot.scoring.league.points import shown
from bot.scoring.settings import Switch
from bot.text.digests import digest
from bot.text.names import checked_name, name_key
from storage.engine.database import Row
from storage.reimports import TAKEN_OUT

PLACES_SHOWN = 3
DIFFERENCES_SHOWN = 2
_TERMS = [field.name for field in fields(Terms)]
_FIGURES = [field.name for field in fields(Finish) if field.name != "place"]


class Entered(NamedTuple):
    """An event of the sheet, or a stored one. `finishes` is by the matcher's player ids."""

    name: str | None
    at: int
    terms: Terms
    finishes: dict[int, Finish]

    @classmethod
    def of(cls, held: Held) -> "Entered":
        finishes = {line.player_id: line.finish for line in held.lines}
        return cls(held.event.name, held.event.played_at, held.terms, finishes)

    def draft(self, people: Mapping[int, Person]) -> Draft:
        finishers = [(people[player], finish) for player, finish in self.finishes.items()]
        return Draft(finishers, self.terms, self.name, self.at)


@dataclass(slots=True)
class Compared:
    pairing: Pairing
    entries: dict[int, Entered]
    """By index, the events that are new, and the corrected ones as they are to be."""
    fingerprints: list[tuple[int, int]]
    """Of each row, and of its figures."""
    digest: int
    stored: Mapping[int, Entered]
    undated: Set[int]

    def words(self, context: ImportContext, stored: Stored) -> Text:
        event = self.stored[stored.id]
        return _words(context, event, event, set(), stored.id not in self.undated)


def compare(context: ImportContext, held: Sequence[Held], imported: Sequence[Row], history: History) -> Compared:
    """Raises the question about changed events, if there are any."""
    rows, given = context.sheet.events, _given(context.sheet)
    fingerprints = [(event_fingerprint(row), _figures_fingerprint(row)) for row in rows]
    theirs = {each.event.id: Entered.of(each) for each in held}
    noted = {event_id: rest for event_id, *rest in imported}
    held = [each for each in held if not (each.event.voided and noted.get(each.event.id, (0, None))[1] == TAKEN_OUT)]
    stored = [
        Stored(event.id, event.played_at, event.id, event.number, event.voided, *noted.get(event.id, ())[:2])
        for event in sorted((each.event for each in held), key=lambda event: event.id)
    ]
    earlier = history.grouped([each for each in stored if each.import_id])
    is_distinct = any(row.played or row.name for row in rows)
    known = recognise([own for own, _figures in fingerprints], earlier, distinct=is_distinct)
    refigured = {i for i, each in known.items() if not each.void and noted[each.id][2] != fingerprints[i][1]}
    entries = _checked(context, [index for index in range(len(rows)) if index not in known or index in refigured])
    undated = comparing.undated(earlier, {entry.at for index, entry in entries.items() if rows[index].played})

    ours = {i: _facts(context, e, given, rows[i].played is not None) for i, e in entries.items() if i not in known}
    taken = {each.id for each in known.values()}
    others = {i: _facts(context, entry, given, i not in undated) for i, entry in theirs.items() if i not in taken}
    typed = [each for each in stored if not each.import_id and (context.span() or each.at >= context.today())]
    pairing = comparing.pair_rows(context, known, ours, others, earlier, typed)
    for index in refigured & entries.keys():
        if _differences(entries[index], theirs[known[index].id], given):
            pairing.changed[index] = pairing.equal.pop(index)

    def describe(index: int, each: Stored) -> Text:
        was, now, row = theirs[each.id], entries[index], rows[index]
        before = _words(context, was, now, given, each.id not in undated)
        after = None if index in pairing.doubtful else _words(context, now, was, given, row.played is not None)
        return corrections.side_by_side(row.line, each.number, before, after)

    if history.had(whole := digest(repr(fingerprints))):
        pairing.trust_doubtful()
    corrections.settle(pairing, context.answers, lambda index: rows[index].line, describe)
    for index, each in pairing.changed.items():
        redated = index in ours and ours[index].redates(others[each.id])
        entries[index] = _corrected(theirs[each.id], entries[index], given, redated=redated)
    rest = {index: entry for index, entry in entries.items() if index not in pairing.equal}
    return Compared(pairing, rest, fingerprints, whole, theirs, undated)


def _given(sheet: Sheet) -> set[str]:
    """The figures that the sheet has a say on. An empty cell in such a column means none."""
    filled = {name for row in sheet.events for name in _filled(row._asdict())}
    filled |= {name for row in sheet.events for finish in row.finishes for name in _filled(finish._asdict())}
    return filled | {column.role for column in sheet.columns if column.role in (*_TERMS, *_FIGURES)}


def _filled(values: Mapping[str, object]) -> dict[str, object]:
    return {name: values[name] for name in (*_TERMS, *_FIGURES) if values.get(name) is not None}


def _figures_fingerprint(row: EventRow) -> int:
    finishes = sorted(f"{finish.player.key}{_filled(finish._asdict())}" for finish in row.finishes)
    return digest(f"{_filled(row._asdict())}{finishes}")


def _checked(context: ImportContext, indices: Sequence[int]) -> dict[int, Entered]:
    rows, matcher, entries = context.sheet.events, context.matcher, {}
    matcher.introduce(context.entrants())
    for index in indices:
        row = rows[index]
        try:
            at, ids = context.moment(row.played), [matcher.id_of(finish.player) for finish in row.finishes]
            matcher.check_distinct(ids)
            draft = draft_from(row, lambda entrant: Person(entrant.name), at)
            finishes = settled(draft.terms, [finish for _person, finish in draft.finishers])
            name = row.name and checked_name(row.name)
            entries[index] = Entered(name, at, draft.terms, dict(zip(ids, finishes, strict=True)))
        except UserError as error:
            context.reject(row.line, error)
    return entries


def _facts(context: ImportContext, event: Entered, given: Set[str], dated: bool) -> Facts:
    sides = tuple(sorted((finish.place, player) for player, finish in event.finishes.items()))
    figures = [_figure(event.terms, name) for name in _TERMS if name in given]
    figures += [getattr(event.finishes[player], name) for name in _FIGURES if name in given for _place, player in sides]
    # An export calls an event with no name by its number.
    name = "" if re.fullmatch(r"#\d+", event.name or "") else name_key(event.name or "")
    return comparing.facts_of(context, event.at, sides, tuple(figures) or None, dated=dated)._replace(name=name)


def _figure(figures: object, name: str) -> object:
    """A buy-in that was left out may be stored as 0."""
    return getattr(figures, name) or 0 if name == "buy_in" else getattr(figures, name)


def _corrected(was: Entered, now: Entered, given: Set[str], *, redated: bool) -> Entered:
    """What the sheet has no column for stays as it is."""
    terms = replace(was.terms, **{name: getattr(now.terms, name) for name in _TERMS if name in given})
    finishes = {
        player: replace(own, **{name: getattr(was.finishes.get(player, own), name) for name in {*_FIGURES} - given})
        for player, own in now.finishes.items()
    }
    if "awarded" not in given:
        finishes = carried(was.finishes, finishes)
    if (terms.field_size or 0) < field_size(now.terms, list(finishes.values())):
        terms = replace(terms, field_size=None)
    return Entered(now.name or was.name, now.at if redated else was.at, terms, finishes)


def _differences(one: Entered, other: Entered, given: Set[str]) -> list[tuple[int | None, str, float | None]]:
    """Where one's figures are not the other's, as (player, figure, one's value)."""
    pairs: list[tuple[int | None, object, object, list[str]]] = [(None, one.terms, other.terms, _TERMS)]
    pairs += [(player, own, other.finishes.get(player, own), _FIGURES) for player, own in one.finishes.items()]
    return [
        (player, name, getattr(own, name))
        for player, own, theirs, names in pairs
        for name in names
        if name in given and _figure(own, name) != _figure(theirs, name)
    ]


def _amount(value: float | None) -> object:
    if isinstance(value, bool):
        return Switch().words(value)
    return "—" if value is None else raw("{value}", value=shown(value))


def _words(context: ImportContext, event: Entered, other: Entered, given: Set[str], dated: bool) -> Text:
    """Enough of an event to tell it from the other."""
    players = context.matcher.players
    places = [(player, finish.place) for player, finish in event.finishes.items()]
    moved = [(p, place) for p, place in places if p not in other.finishes or other.finishes[p].place != place]
    listed = [raw("{place}. {name}", place=place, name=players[player].name) for player, place in moved or places]
    figures = [
        join(": ", [player and players[player].name, join(" ", [LIMITS[name][0], _amount(value)])])
        for player, name, value in _differences(event, other, given)
    ]
    when = context.when(event.at) if dated else _("no date")
    results = some(listed, PLACES_SHOWN) if moved or not figures else None
    return join(" · ", [event.name, when, results, some(figures, DIFFERENCES_SHOWN) if figures else None])
