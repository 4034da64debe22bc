"""Shows a correction privately, and applies it when the moderator confirms."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from bot.chat import Button, Call, Reply, Style
from bot.chat.asking import Attempt, asking, put
from bot.chat.previews import Proposal
from bot.core.context import off_loop
from bot.core.previews import Preview
from bot.core.records import Match
from bot.features.referee.corrections import Corrected, Correction, Outcome
from bot.features.referee.repeats import CountedAlreadyError
from bot.questions import Answers, OpenQuestionError
from cogs.matches.posts import answer_with_card
from cogs.referee.outcome_card import outcome_reply


async def propose(
    call: Call,
    correction: Correction,
    style: Style = Style.success,
    *,
    was: Match | None = None,
    new_card: bool = False,
    back: Button | None = None,
    instead: Button | None = None,
) -> None:
    """`was` is the match before an edit. With `new_card`, the answer is the match's public card.

    `back` is shown under both the preview and the answer, and `instead` beside Confirm only.
    """
    await _Correcting(correction, style, was, new_card, back, instead).offer(call)


async def propose_record(call: Call, recording: Callable[[Answers], Correction]) -> None:
    """A new match, after the questions that it raises."""

    async def attempt(call: Call, answers: Answers) -> None:
        try:
            await _Recording(recording(answers), Style.success, None, True, None, None, attempt, answers).offer(call)
        except CountedAlreadyError as counted:
            await call.whisper(counted.text)

    await asking(call, attempt)


@dataclass(frozen=True)
class _Correcting(Proposal[Outcome, Corrected]):
    correction: Correction
    style: Style
    was: Match | None
    new_card: bool
    back: Button | None
    instead: Button | None

    async def planner(self, call: Call) -> Correction:
        return self.correction

    async def show(self, call: Call, preview: Preview[Outcome]) -> None:
        await self.ask(call, preview, await self._reply(call, preview.outcome), style=self.style)

    async def done(self, call: Call, result: Corrected) -> None:
        if result.view and self.new_card and not result.view.match.card_id:
            await answer_with_card(call, result.view)
        else:
            await call.update(await self._reply(call, result.outcome, done=True))

    async def _reply(self, call: Call, outcome: Outcome, *, done: bool = False) -> Reply:
        moves = sum(len(effect.moves) for effect in outcome.effects)
        reply = await off_loop(moves, partial(outcome_reply, outcome, call.language, was=self.was, done=done))
        return replace(reply, controls=[each for each in (None if done else self.instead, self.back) if each])


@dataclass(frozen=True)
class _Recording(_Correcting):
    attempt: Attempt
    answers: Answers

    async def confirm(self, preview: Preview[Outcome], call: Call) -> None:
        """A match that came in since the preview raises its question here."""
        try:
            await super().confirm(preview, call)
        except OpenQuestionError as doubt:
            await put(call, doubt.question, lambda call, answers: asking(call, self.attempt, answers), self.answers)
