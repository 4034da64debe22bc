"""Ending a night: the ordinary preview of an event, or calling it off."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace

from bot.chat import Access, Button, Call, Reply, Style, route
from bot.chat.call import CANCEL
from bot.chat.typed import giving_back
from bot.core.context import Person
from bot.core.previews import Preview
from bot.features.leagues.events import EventPlanner
from bot.features.leagues.outlook import Outlook
from bot.features.nights import board, running, state
from bot.features.nights.running import NightChangedError, Result
from bot.features.nights.state import NightOverError
from bot.i18n import Text, _, _n, lines, raw
from bot.scoring.league.event import Finish
from cogs.leagues import event_flow, night_controls, winnings
from cogs.leagues.event_flow import Entering
from cogs.leagues.night_posts import changing


@dataclass(frozen=True, kw_only=True)
class Closing(Entering):
    seen: Result
    counts_winnings: bool
    """Whether the formula reads them."""

    @property
    def warnings(self) -> Text | None:
        if not self.counts_winnings or any(finish.winnings for _person, finish in self.draft.finishers):
            return self.caveat
        return lines(self.caveat, _("⚠️ The formula counts winnings. Press **Winnings** to add them."))

    @property
    def edits(self) -> list[Button]:
        terms = self.draft.terms
        has_prizes = self.counts_winnings or terms.buy_in or terms.prize_pool or terms.paid_places
        return [*(winnings.buttons(self) if has_prizes else []), *super().edits]

    def with_finishers(self, finishers: Sequence[tuple[Person, Finish]]) -> Entering:
        """The caveats were about the list as the night left it."""
        return replace(super().with_finishers(finishers), caveat=None)

    async def planner(self, call: Call) -> EventPlanner:
        return running.closing(self.league, self.seen, self.draft)

    async def offer(self, call: Call) -> None:
        async with self._keeping_up(call):
            await super().offer(call)

    async def confirm(self, preview: Preview[Outlook], call: Call) -> None:
        async with self._keeping_up(call), changing(call, self.seen.night_id):
            await super().confirm(preview, call)

    @asynccontextmanager
    async def _keeping_up(self, call: Call) -> AsyncIterator[None]:
        """Neither is a slip in the list, so neither is answered with **Edit the list**."""
        try:
            yield
        except NightOverError as error:
            await call.whisper(raw("⚠️ {cause}", cause=error.text))
        except NightChangedError as error:
            await _preview(call, self.seen.night_id, raw("⚠️ {cause}", cause=error.text))
            if list(self.draft.finishers) != list(self.seen.draft.finishers):
                await call.aside(giving_back(_("The new preview does not have your edits."), [self.written]))


@route(night_controls.CLOSE, Access.MODERATOR)
async def close(call: Call, night_id: int) -> None:
    await call.defer(private=True)
    await _preview(call, night_id)


async def _preview(call: Call, night_id: int, notice: Text | None = None) -> None:
    now = await state.get(call.core, call.actor, night_id)
    seen, left = running.result_of(now), len(now.tally.left)
    shown = await board.show(call.core, call.guild.id, night_id)
    caveats = [
        notice,
        _n(
            "⚠️ {n} player was still in, and shares first place unless you edit the list.",
            "⚠️ {n} players were still in, and share first place unless you edit the list.",
            left,
        )
        if left > 1
        else None,
    ]
    caveat = lines(*caveats) if any(caveats) else None
    counts_winnings = shown is not None and _reads_winnings(shown)
    await event_flow.preview(
        Closing(now.league, seen.draft, caveat=caveat, seen=seen, counts_winnings=counts_winnings), call
    )


def _reads_winnings(shown: board.Board) -> bool:
    variables = shown.formula.variables
    return "w" in variables or ("m" in variables and shown.terms.paid_places is None)


@route(night_controls.CALL_OFF, Access.MODERATOR)
async def ask_to_call_off(call: Call, night_id: int) -> None:
    now = await state.get(call.core, call.actor, night_id, even_archived=True)
    question = _(
        "Call off this night? Its list of players ({n}), bust-outs and rebuys are discarded, and nobody gets points.",
        n=len(now.seats),
    )
    controls = [Button(_("Call it off"), call_off.to(night_id, now.last_move_id), Style.danger), CANCEL]
    await call.whisper(Reply(question, controls=controls))


@route("night.called_off", Access.MODERATOR)
async def call_off(call: Call, night_id: int, seen: int) -> None:
    async with changing(call, night_id):
        await running.call_off(call.core, call.actor, night_id, seen)
    await call.whisper(_("This night was called off. Nothing was recorded."))
