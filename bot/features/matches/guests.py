"""Which side a guest was on, where a report names its guests apart from its members."""

from collections.abc import Sequence

from bot.core.context import Person
from bot.i18n import _
from bot.questions import Answers, Choice, Question


def seated(
    ours: Sequence[Person], theirs: Sequence[Person], guests: Sequence[Person], answers: Answers
) -> tuple[list[Person], list[Person]]:
    """It asks about one guest at a time, until the rest make the sides even or are the only opponent."""
    first, second, left = list(ours), list(theirs), list(guests)
    while left:
        if len(second) + len(left) in (1, len(first)):
            return first, [*second, *left]
        if len(first) + len(left) == len(second):
            return [*first, *left], second
        guest = left.pop(0)
        choices = Choice("against", _("Against me")), Choice("with", _("On my side"))
        question = Question(f"side:{guest.name}", _("Which side was **{name}** on?", name=guest.name), choices)
        (first if question.answer(answers) == "with" else second).append(guest)
    return first, second
