"""Replays a ladder under its present rules, plain Elo and the other systems, to see which predicted it best."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from bot.core import ledger
from bot.core.context import Actor, Core, off_loop
from bot.features.ladders.rules import check_own
from bot.i18n import Text, _, raw
from bot.progress import Progress
from bot.scoring.ratings.backtest import MIN_SCORED, Comparison, Forecast, Forecaster, Verdict, compare, plain_elo
from bot.scoring.ratings.kinds import rivals_of, system_of
from bot.scoring.ratings.timeline import SWITCH, rules_after
from bot.scoring.settings import check_stored
from storage import matches
from storage.ladders import Ladder
from storage.ledger import rule_changes


@dataclass(frozen=True, slots=True)
class Candidate:
    """What a rating system would have scored."""

    kind: str
    forecast: Forecast
    verdict: Verdict | None = None
    """Beside the ladder's own system, which has none."""

    @property
    def label(self) -> Text:
        return system_of(self.kind).label

    @property
    def standing(self) -> Text:
        return {
            None: _("in use"),
            Verdict.BETTER: _("predicts better"),
            Verdict.WORSE: _("predicts worse"),
        }.get(self.verdict, _("too close to call"))


@dataclass(frozen=True, slots=True)
class Backtest:
    ladder: Ladder
    matches: int
    scored: int
    comparison: Comparison | None
    """None if no match could be scored."""
    pairs: int = 0
    """The pairs of sides in the scored matches."""
    systems: tuple[Candidate, ...] = ()
    """The ladder's own comes first."""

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


async def run(
    core: Core,
    actor: Actor,
    ladder: Ladder,
    trial: Mapping[str, Any],
    progress: Progress | None = None,
) -> Backtest:
    """`trial` holds settings to try in place of the ladder's own. Nothing is saved."""
    actor.require_moderator()
    async with core.db.read() as db:
        book = await ledger.rulebook(db, ladder)
        check_own(ladder, book.current.settings, trial)
        check_stored(book.current.settings, trial)
        total, kind = await matches.count_confirmed(db, ladder.id), book.current.kind
        decided = [settings for _position, settings in await rule_changes(db, ladder.id)]
        ours = Forecaster(book.current.changed(trial))
        plain = Forecaster(plain_elo(book.current.start, book.current.format))
        rivals = [Forecaster(rules_after(book.defaults, [*decided, {SWITCH: other}])) for other in rivals_of(kind)]
        async for entries in ledger.batches(db, ladder, book):
            for forecaster in (ours, plain, *rivals):
                await off_loop(len(entries), partial(forecaster.follow, entries))
            if progress:
                progress(len(ours.chances), total)
    scored = ours.scored()
    if not scored:
        return Backtest(ladder, total, 0, None)
    pairs = sum(map(len, scored))

    def judged() -> Backtest:
        comparison = compare(scored, plain.scored())
        systems = [Candidate(kind, comparison.rules)]
        for rival in rivals:
            against = compare(rival.scored(), scored)
            systems.append(Candidate(rival.rules.kind, against.rules, against.verdict))
        return Backtest(ladder, total, len(scored), comparison, pairs, tuple(systems))

    return await off_loop(pairs, judged)
