"""The question that an import asks when its new rows name someone who deleted their data."""

from collections.abc import Collection, Mapping, Sequence
from typing import Literal

from bot.errors import UserError
from bot.features.imports.listing import some
from bot.i18n import _

Deleted = Literal["anonymous", "new"]
"""Their rows count for "Deleted player 3"; or for a new player, who is a namesake or has asked to come back."""

Answer = Deleted | Mapping[str, Deleted] | None
"""For everyone, or by their name in the file."""


class DeletedPlayersError(UserError):
    def __init__(self, names: Sequence[str]) -> None:
        super().__init__(
            _(
                "The file has new rows for people who deleted their data: {names}. Add --deleted anonymous to count "
                "the rows without the names, or --deleted new to add the names as new players.",
                names=some(names),
            )
        )
        self.names = names


def coming_back(names: Collection[str], answer: Answer) -> set[str]:
    """Those of the names that become new players. Raises unless each has an answer."""
    answers = dict.fromkeys(names, answer) if isinstance(answer, str) else answer or {}
    if unanswered := [name for name in names if name not in answers]:
        raise DeletedPlayersError(unanswered)
    return {name for name in names if answers[name] == "new"}
