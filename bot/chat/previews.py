"""A preview in Discord: shown in private, carried out at Confirm, and shown afresh if it no longer holds."""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial
from typing import Generic

from bot.chat.call import Call
from bot.chat.controls import Button, Style
from bot.chat.progress import progress_bar
from bot.chat.reply import Reply
from bot.core import previews
from bot.core.previews import OUTDATED, Outcome, OutdatedPreviewError, Planner, Preview, Result
from bot.i18n import Text, _, lines
from bot.progress import Progress

# Fewer are worked out before a bar could appear.
STEPS_FOR_A_BAR = 10_000


class Proposal(ABC, Generic[Outcome, Result]):
    """A change that waits for its author's Confirm. `offer` starts it."""

    @abstractmethod
    async def planner(self, call: Call) -> Planner[Outcome, Result]:
        """Asked for at the preview and again at Confirm, so that nothing large need be kept between them."""

    @abstractmethod
    async def show(self, call: Call, preview: Preview[Outcome]) -> None:
        """Word the outcome, and `ask`."""

    @abstractmethod
    async def done(self, call: Call, result: Result) -> None:
        """Answer, once the change is on disk."""

    async def offer(self, call: Call) -> None:
        await call.defer(private=True)
        planner = await self.planner(call)
        async with _working(call) as progress:
            preview = await previews.preview(call.core, call.actor, planner, progress)
        await self.show(call, preview)

    async def ask(
        self,
        call: Call,
        preview: Preview[Outcome],
        reply: Reply,
        label: Text | None = None,
        style: Style = Style.danger,
        better: Sequence[Button] = (),
    ) -> None:
        if preview.is_second_look:
            reply = replace(reply, text=lines(OUTDATED, reply.text))
        await call.ask(reply, partial(self.confirm, preview), label, style, better)

    async def confirm(self, preview: Preview[Outcome], call: Call) -> None:
        await call.defer_update()
        planner = await self.planner(call)
        try:
            async with _working(call) as progress:
                result = await previews.confirm(call.core, call.actor, planner, preview, progress)
        except OutdatedPreviewError as outdated:
            await self.show(call, outdated.fresh)
        else:
            await self.done(call, result)


@asynccontextmanager
async def _working(call: Call) -> AsyncIterator[Progress]:
    with call.core.workers.turn(call.actor.discord_id):
        async with progress_bar(call, _("Working out the ratings"), least=STEPS_FOR_A_BAR) as progress:
            yield progress
