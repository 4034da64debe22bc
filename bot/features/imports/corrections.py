"""The one question of a sheet that comes again: are its changed rows corrections, or more games?"""

from collections.abc import Callable

from bot.features.imports.earlier import Stored
from bot.features.imports.pairing import Pairing
from bot.i18n import Text, _, lines
from bot.questions import Answers, Choice, Question

PAIRS_SHOWN = 4
MAX_ONE_BY_ONE = 25
KIND, REPLACE, ADD, KEEP, EACH = "changed", "replace", "add", "keep", "each"

Describe = Callable[[int, Stored], Text]


def settle(pairing: Pairing, answers: Answers, line_of: Callable[[int], int], describe: Describe) -> None:
    """Leaves in `changed` what is to be replaced, and in `doubtful` what is to stay. Raises until that is known."""
    pairs = [*sorted(pairing.changed.items()), *sorted(pairing.doubtful.items())]
    if not pairs:
        return
    listed = [describe(*pair) for pair in pairs[:PAIRS_SHOWN]]
    more = _("…and {n:,} more.", n=len(pairs) - PAIRS_SHOWN) if len(pairs) > PAIRS_SHOWN else None
    choices = _choices(corrects=bool(pairing.changed))
    if 1 < len(pairs) <= MAX_ONE_BY_ONE:
        choices += (Choice(EACH, _("Ask me about each")),)
    answer = Question(KIND, lines(_lead(len(pairs), bool(pairing.changed)), *listed, more), choices).answer(answers)
    for index, stored in pairs:
        own, corrects = answer, index in pairing.changed
        if answer == EACH:
            text = lines(_lead(1, corrects), describe(index, stored))
            choices = tuple(Choice(each.value, each.label) for each in _choices(corrects=corrects))
            own = Question(f"{KIND}:{line_of(index)}", text, choices).answer(answers)
        if own == ADD:
            del (pairing.changed if corrects else pairing.doubtful)[index]
        elif own == KEEP and corrects:
            pairing.doubtful[index] = pairing.changed.pop(index)
    pairing.equal |= pairing.doubtful


def follows_file(answers: Answers) -> bool:
    """Whether stored matches are to take the file's order. Whoever corrects a sheet means its order too."""
    if answers.get(KIND) in (EACH, KEEP):
        return answers[KIND] == EACH
    choices = (
        Choice(REPLACE, _("Use the file's order"), option="--changed replace"),
        Choice(ADD, _("Keep the order"), option="--changed add"),
    )
    text = _(
        "The file has matches that are already here, but in another order, and ratings depend on the order. "
        "If you keep the present one, new rows count after the stored ones."
    )
    return Question(KIND, text, choices).answer(answers) == REPLACE


def side_by_side(line: int, number: int, stored: Text, row: Text | None) -> Text:
    """`row` is None if it says the same."""
    if row is None:
        return _("• Line {line} and #{number}: {result}", line=line, number=number, result=stored)
    return lines(
        _("• Here as #{number}: {result}", number=number, result=stored),
        _("  ↳ Line {line}: {result}", line=line, result=row),
    )


def _lead(count: int, corrects: bool) -> Text:
    if corrects and count == 1:
        return _("A row is much like a result that is already here. Does it correct that, or is it another game?")
    if corrects:
        return _("Rows that are much like results already here: {n:,}. Are they corrections, or more games?", n=count)
    if count == 1:
        return _("A row equals a result that is already here. Is it the same game, or another?")
    return _("Rows that equal results already here: {n:,}. Are they the same games, or more?", n=count)


def _choices(*, corrects: bool) -> tuple[Choice, ...]:
    replace = Choice(REPLACE, _("Replace the old") if corrects else _("Count once"), option="--changed replace")
    add = Choice(ADD, _("Add as new"), option="--changed add")
    return (replace, add, Choice(KEEP, _("Keep what is here"), option="--changed keep")) if corrects else (replace, add)
