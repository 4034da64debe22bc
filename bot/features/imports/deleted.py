"""The question that an import asks when its new rows name someone who deleted their data."""

from collections.abc import Sequence

from bot.features.imports.listing import some
from bot.i18n import _, lines
from bot.questions import Answers, Choice, Question


def coming_back(names: Sequence[str], answers: Answers) -> set[str]:
    """Those of the names that become new players. Raises unless each has an answer."""
    return {name for index, name in enumerate(names) if _question(name, names[index + 1 :]).answer(answers) == "new"}


def _question(name: str, others: Sequence[str]) -> Question:
    text = lines(
        _("The file has new rows for “{name}”, and a player known by that name or id deleted their data.", name=name),
        _(
            "Kept anonymous, the rows count for “Deleted player” and a number. "
            "Add a new player only if this is someone else, or they have asked to come back."
        ),
        _("Next I will ask about: {names}.", names=some(others)) if others else None,
    )
    for_all = _("Keep them all anonymous") if others else None
    anonymous = Choice("anonymous", _("Keep anonymous"), option="--deleted anonymous", for_all=for_all)
    return Question(
        f"deleted:{name}", text, (anonymous, Choice("new", _("Add as a new player"), option="--deleted new"))
    )
