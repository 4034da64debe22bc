"""Questions: what a reader or a use case raises when it would otherwise have to guess.

The work is a function of the answers so far. It stops at the first question that has none, and is run again with it.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.errors import UserError
from bot.i18n import Text

Answers = Mapping[str, str]
"""The value of the choice that was made, by the key of its question."""


@dataclass(frozen=True, slots=True)
class Choice:
    value: str
    label: Text
    detail: Text | None = None
    option: str | None = None
    """What a script adds to its command line to make this choice, such as `--dates dmy`. Else `--answer`."""
    for_all: Text | None = None
    """The label of a further choice, which answers every question of this kind in this way."""


@dataclass(frozen=True, slots=True)
class Question:
    key: str
    """The same each time that the work meets this doubt, and different for any other: `kind` or `kind:detail`."""
    text: Text
    choices: tuple[Choice, ...]

    @property
    def kind(self) -> str:
        return self.key.partition(":")[0]

    def offered(self) -> list[tuple[Choice, Answers]]:
        """What to put before a person, and the answers that each gives."""
        for_all = [(Choice(each.value, each.for_all), {self.kind: each.value}) for each in self.choices if each.for_all]
        return [*((each, {self.key: each.value}) for each in self.choices), *for_all]

    def answer(self, answers: Answers) -> str:
        """Raises unless one of its choices has been made, for it or for its whole kind."""
        for given in (answers.get(self.key), answers.get(self.kind)):
            for each in self.choices:
                if each.value == given:
                    return each.value
        raise OpenQuestionError(self)


class OpenQuestionError(UserError):
    def __init__(self, question: Question) -> None:
        super().__init__(question.text)
        # Pickle calls the class with these, on the way back from a worker.
        self.args = (question,)
        self.question = question
