"""Shows a correction privately, and applies it when the moderator confirms."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import partial

from bot.chat import Call, Reply, Style
from bot.chat.progress import progress_in_reply
from bot.core.context import off_loop
from bot.core.records import Match
from bot.features.matches import reports
from bot.features.matches.views import MatchView
from bot.features.referee import corrections
from bot.features.referee.corrections import Correction, Outcome, OutdatedPreviewError, Progress
from bot.i18n import Text, _
from cogs.matches import buttons, upkeep
from cogs.referee.outcome_card import outcome_reply

# Fewer are worked out before a bar could appear.
MATCHES_FOR_A_BAR = 10_000


async def propose(
    call: Call,
    correction: Correction,
    style: Style = Style.success,
    *,
    was: Match | None = None,
    new_card: bool = False,
) -> None:
    """`was` is the match before an edit. With `new_card`, the answer is the match's public card."""
    await call.defer(private=True)
    with call.core.workers.turn(call.actor.discord_id):
        shown = await _with_progress(call, partial(corrections.preview, call.core, call.actor, correction))
    await _Proposal(correction, shown, style, was, new_card).show(call)


@dataclass(frozen=True)
class _Proposal:
    correction: Correction
    outcome: Outcome
    style: Style
    was: Match | None
    new_card: bool

    async def show(self, call: Call, notice: Text | None = None) -> None:
        await call.ask(replace(await self._reply(call), text=notice), self._confirm, style=self.style)

    async def _confirm(self, call: Call) -> None:
        await call.defer_update()
        apply = partial(corrections.apply, call.core, call.actor, self.correction, self.outcome)
        try:
            view = (await _with_progress(call, apply)).view
        except OutdatedPreviewError as outdated:
            await replace(self, outcome=outdated.fresh).show(call, outdated.text)
            return
        if view and self.new_card:
            await _post_card(call, view)
            return
        await call.update(await self._reply(call, done=True))
        if view:
            await upkeep.refresh_card(call.bot, view.match)

    async def _reply(self, call: Call, *, done: bool = False) -> Reply:
        moves = sum(len(effect.moves) for effect in self.outcome.effects)
        return await off_loop(moves, partial(outcome_reply, self.outcome, call.language, was=self.was, done=done))


async def _with_progress(call: Call, work: Callable[[Progress], Awaitable[Outcome]]) -> Outcome:
    """The bar is drawn beside the work, so that the database never waits for Discord."""
    steps: asyncio.Queue[tuple[int, int] | None] = asyncio.Queue()
    show = progress_in_reply(call, _("Working out the ratings"))

    def note(done: int, total: int) -> None:
        if total >= MATCHES_FOR_A_BAR:
            steps.put_nowait((done, total))

    async def draw() -> None:
        while step := await steps.get():
            await show(*step)

    drawing = asyncio.create_task(draw())
    try:
        return await work(note)
    finally:
        steps.put_nowait(None)
        await drawing


async def _post_card(call: Call, view: MatchView) -> None:
    async with buttons.turn(call.guild.id, view.match.number):
        await reports.note_messages(call.core, view.match, card_id=await call.reply(buttons.card_reply(view)))
