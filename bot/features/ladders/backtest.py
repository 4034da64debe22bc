"""Replays a ladder under its present rules and under plain Elo, to see which predicted its matches better."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from bot.core import ledger
from bot.core.context import Actor, Core, off_loop
from bot.errors import UserError
from bot.i18n import Text, _, raw
from bot.progress import Progress
from bot.scoring.ratings.backtest import MIN_SCORED, Comparison, Forecaster, Verdict, compare, plain_elo
from bot.scoring.ratings.kinds import KINDS, format_of
from bot.scoring.ratings.system import Format
from bot.scoring.settings import check_stored
from storage import matches
from storage.ladders import Ladder


@dataclass(frozen=True, slots=True)
class Backtest:
    ladder: Ladder
    matches: int
    scored: int
    comparison: Comparison | None
    """None if no match could be scored."""

    @property
    def verdict(self) -> Verdict:
        return self.comparison.verdict if self.comparison else Verdict.TOO_FEW

    @property
    def conclusion(self) -> Text:
        if self.comparison is None or self.scored < MIN_SCORED:
            return _(
                "Too few matches to tell: it takes at least {needed} scored, and this ladder has {scored}.",
                needed=MIN_SCORED,
                scored=self.scored,
            )
        gap = raw("{gap:.4f} ± {error:.4f}", gap=abs(self.comparison.gain), error=self.comparison.error)
        return {
            Verdict.BETTER: _("These rules predict better than plain Elo: log-loss is lower by {gap}.", gap=gap),
            Verdict.WORSE: _("These rules predict worse than plain Elo: log-loss is higher by {gap}.", gap=gap),
            Verdict.SAME: _("These rules make the same predictions as plain Elo."),
            Verdict.TOO_FEW: _("Too few matches to tell: the gap in log-loss, {gap}, could be chance.", gap=gap),
        }[self.verdict]


def check_predicts(ladder: Ladder) -> None:
    if format_of(ladder.kind) is not Format.SIDES:
        raise UserError(
            _(
                "A backtest scores the chances that two sides were given, and {ladder} is a ladder for lobbies. "
                "Choose another.",
                ladder=ladder.name,
            )
        )


async def run(
    core: Core,
    actor: Actor,
    ladder: Ladder,
    trial: Mapping[str, Any],
    progress: Progress | None = None,
) -> Backtest:
    """`trial` holds settings to try in place of the ladder's own. Nothing is saved."""
    actor.require_moderator()
    check_predicts(ladder)
    check_stored(KINDS[ladder.kind].settings, trial)
    async with core.db.read() as db:
        book = await ledger.rulebook(db, ladder)
        total = await matches.count_confirmed(db, ladder.id)
        ours, plain = Forecaster(book.current.changed(trial)), Forecaster(plain_elo(book.current.start))
        async for entries in ledger.batches(db, ladder, book):
            for forecaster in (ours, plain):
                await off_loop(len(entries), partial(forecaster.follow, entries))
            if progress:
                progress(len(ours.chances), total)
    scored = ours.scored()
    comparison = await off_loop(len(scored), lambda: compare(scored, plain.scored())) if scored else None
    return Backtest(ladder, total, len(scored), comparison)
