"""Shows how far a long job has got, in the placeholder of its deferred reply."""

import asyncio
import math
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import discord

from bot.chat import Call
from bot.i18n import Text, raw
from bot.progress import Progress

SECONDS_BETWEEN_EDITS = 2.5
_BAR_LENGTH = 16


def bar(share: float) -> Text:
    filled = round(share * _BAR_LENGTH)
    return raw("`{bar}`", bar="█" * filled + "░" * (_BAR_LENGTH - filled))


@asynccontextmanager
async def progress_bar(call: Call, label: Text, *, least: int = 0) -> AsyncIterator[Progress]:
    """Drawn beside the work, which so never waits for Discord. The reply, or an error, later takes the bar's place.

    Work of fewer steps than `least` gets no bar.
    """
    drawing: asyncio.Task[None] | None = None
    next_edit = 0.0

    async def draw(share: float) -> None:
        nonlocal next_edit
        text = raw("{label}… {bar} {share:.0%}", label=label, bar=bar(share), share=share)
        with suppress(discord.HTTPException):
            await call.interaction.edit_original_response(content=call.say(text))
        next_edit = time.monotonic() + SECONDS_BETWEEN_EDITS

    def note(done: int, total: int) -> None:
        nonlocal drawing, next_edit
        if total >= least and time.monotonic() >= next_edit:
            next_edit = math.inf
            drawing = asyncio.create_task(draw(done / max(total, 1)))

    try:
        yield note
    finally:
        # An edit still on its way would overwrite the reply.
        if drawing:
            await drawing
