"""A sheet's own points: where they differ from the formula's, the user says which count."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from bot.core.context import Person
from bot.errors import UserError
from bot.features.imports.drafts import draft_from
from bot.features.imports.fingerprints import event_fingerprint
from bot.features.imports.plan import ImportContext
from bot.features.imports.sheets import EventRow
from bot.features.imports.sheets.model import FinishRow
from bot.i18n import Text, _, _n, lines
from bot.questions import Choice, Question
from bot.scoring.formula import parse
from bot.scoring.league.event import settled
from bot.scoring.league.points import Score, Ties, score_event, shown

EXAMPLES = 3
# An export has two decimals.
_SAME_POINTS = 0.00501


class Chosen(NamedTuple):
    events: list[EventRow]
    """With `awarded` filled in, where the sheet's points count."""
    note: Text | None


def choose(
    context: ImportContext, formula_at: Callable[[int], str], ties: Ties, earlier: Mapping[int, bool] | None = None
) -> Chosen:
    """Raises the question, if new events differ. `earlier` says, by fingerprint, which stored ones kept their own."""
    rows, earlier = context.sheet.events, earlier or {}
    if all(finish.points is None for row in rows for finish in row.finishes):
        return Chosen(rows, None)
    decided = [earlier.get(event_fingerprint(row)) for row in rows]
    fresh = [row for row, keeps in zip(rows, decided, strict=True) if keeps is None]
    differences = [each for row in fresh for each in _differences(context, row, formula_at, ties)]
    keeps_own, note = False, None
    if differences:
        keeps_own = _question(differences).answer(context.answers) == "sheet"
        note = _("The sheet's own points count.") if keeps_own else _("The formula's points count, not the sheet's.")
    keeping = (keeps_own if keeps is None else keeps for keeps in decided)
    return Chosen([_awarded(row) if keeps else row for row, keeps in zip(rows, keeping, strict=True)], note)


def _awarded(row: EventRow) -> EventRow:
    return row._replace(finishes=tuple(finish._replace(awarded=finish.points) for finish in row.finishes))


def _differences(
    context: ImportContext, row: EventRow, formula_at: Callable[[int], str], ties: Ties
) -> Iterator[tuple[FinishRow, Score]]:
    # A row that cannot be scored is listed as bad later on.
    with suppress(UserError):
        draft = draft_from(row, lambda entrant: Person(entrant.name), None)
        finishes = settled(draft.terms, [finish for _person, finish in draft.finishers])
        scores = score_event(parse(formula_at(context.moment(row.played))), draft.terms, finishes, ties)
        for finish, score in zip(row.finishes, scores, strict=True):
            if finish.points is not None and abs(finish.points - score.points) > _SAME_POINTS:
                yield finish, score


def _question(differences: Sequence[tuple[FinishRow, Score]]) -> Question:
    heading = _n(
        "In {n:,} result, the sheet's points are not those of the league's formula. Which should count?",
        "In {n:,} results, the sheet's points are not those of the league's formula. Which should count?",
        len(differences),
    )
    examples = (
        _(
            "Line {line}: {name} has {own} in the sheet, and {points} by the formula.",
            line=finish.line,
            name=finish.player.name,
            own=shown(finish.points or 0),
            points=shown(score.points),
        )
        for finish, score in differences[:EXAMPLES]
    )
    sheet = Choice("sheet", _("The sheet's points"), _("The formula is for the events still to come"))
    formula = Choice("formula", _("The formula's points"), _("These events are scored afresh"))
    return Question("points", lines(heading, *examples), (sheet, formula))
