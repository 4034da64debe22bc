"""Shows how far a long job has got, in the placeholder of its deferred reply."""

import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord

from bot.chat import Call
from bot.i18n import Text, raw

SECONDS_BETWEEN_EDITS = 2.5
_BAR_LENGTH = 16


def bar(share: float) -> Text:
    filled = round(share * _BAR_LENGTH)
    return raw("`{bar}`", bar="█" * filled + "░" * (_BAR_LENGTH - filled))


def progress_in_reply(call: Call, label: Text) -> Callable[[int, int], Awaitable[None]]:
    """For `Workers.run`. The reply, or an error, later takes the bar's place."""
    next_edit = 0.0

    async def show(done: int, total: int) -> None:
        nonlocal next_edit
        if time.monotonic() < next_edit:
            return
        share = done / max(total, 1)
        text = raw("{label}… {bar} {share:.0%}", label=label, bar=bar(share), share=share)
        with suppress(discord.HTTPException):
            await call.interaction.edit_original_response(content=call.say(text))
        next_edit = time.monotonic() + SECONDS_BETWEEN_EDITS

    return show
