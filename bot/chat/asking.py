"""Puts a reader's or a use case's questions to the user, in private and one at a time."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from bot.chat.call import CANCEL, Call
from bot.chat.controls import Button, Control, Menu, Option
from bot.chat.reply import Reply
from bot.i18n import _
from bot.questions import Answers, OpenQuestionError, Question

# With Cancel, these fill one row.
MAX_BUTTONS = 4
# With Cancel, these fill a message.
MAX_MENUS = 4
MENU_LENGTH = 25

Attempt = Callable[[Call, Answers], Awaitable[object]]


async def asking(call: Call, attempt: Attempt, answers: Answers | None = None) -> None:
    """Make the attempt, and again with one more answer each time that it raises a question."""
    answers = answers or {}
    try:
        await attempt(call, answers)
    except OpenQuestionError as doubt:
        await put(call, doubt.question, partial(_again, attempt), answers)


async def _again(attempt: Attempt, call: Call, answers: Answers) -> None:
    await asking(call, attempt, answers)


async def put(
    call: Call, question: Question, then: Attempt, answers: Answers, ways_out: Sequence[Control] = ()
) -> None:
    """Ask one question, and call `then` with its answer added to the others."""
    await call.whisper(Reply(question.text, controls=[*_controls(question, then, answers), *ways_out, CANCEL]))


def _controls(question: Question, then: Attempt, answers: Answers) -> list[Control]:
    offered = question.offered()

    async def choose(index: int, call: Call) -> None:
        await then(call, {**answers, **offered[index][1]})

    choices = [(index, choice) for index, (choice, _gives) in enumerate(offered)]
    if len(choices) <= MAX_BUTTONS and not any(choice.detail for choice in question.choices):
        return [Button(choice.label, partial(choose, index)) for index, choice in choices]
    options = [Option(choice.label, str(index), choice.detail) for index, choice in choices]
    return [
        Menu(
            _("Choose an answer"), lambda call: choose(int(call.chosen[0]), call), options[start : start + MENU_LENGTH]
        )
        for start in range(0, min(len(options), MAX_MENUS * MENU_LENGTH), MENU_LENGTH)
    ]
