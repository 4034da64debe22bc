"""Asks for a score, which also tells who won."""

from collections.abc import Awaitable, Callable

from bot.chat import Call
from bot.chat.asking import asking
from bot.chat.forms import Input, show_form
from bot.i18n import Text, _, lines, raw
from bot.questions import Answers, Choice, Question
from bot.text.score import MAX_SCORE_LENGTH, parse_score


async def ask_score(call: Call, order: Text, then: Callable[[Call, int, str], Awaitable[object]]) -> None:
    """`order` says whose points come first. `then` gets that side's lead (1, 0 or -1) and the score."""

    async def submit(call: Call, score: str) -> None:
        await asking(call, lambda call, answers: then(call, _lead(score, order, answers), score))

    box = Input("score", _("Score"), order, placeholder=raw("3-1"), max_length=MAX_SCORE_LENGTH)
    await show_form(call, _("Report a match"), [box], submit)


def _lead(typed: str, order: Text, answers: Answers) -> int:
    score = parse_score(typed)
    if not score.stopped:
        return score.lead
    text = lines(
        _("“{score}” was cut short, so the points do not say who won.", score=typed), raw("-# {order}", order=order)
    )
    choices = Choice("1", _("The first side won")), Choice("-1", _("The second side won"))
    return int(Question("winner", text, choices).answer(answers))
