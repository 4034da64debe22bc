"""Asks for a score, which also tells who won."""

from collections.abc import Awaitable, Callable

from bot.chat import Call
from bot.chat.forms import Input, show_form
from bot.i18n import Text, _, raw
from bot.text.score import MAX_SCORE_LENGTH, parse_score


async def ask_score(call: Call, order: Text, then: Callable[[Call, int, str], Awaitable[object]]) -> None:
    """`order` says whose points come first. `then` gets that side's lead (1, 0 or -1) and the score."""

    async def submit(call: Call, score: str) -> None:
        await then(call, parse_score(score).lead, score)

    box = Input("score", _("Score"), order, placeholder=raw("3-1"), max_length=MAX_SCORE_LENGTH)
    await show_form(call, _("Report a match"), [box], submit)
