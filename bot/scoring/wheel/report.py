"""What an analysis has to say beyond its picture: caveats, details and verdicts."""

import math
from collections.abc import Callable, Iterator, Sequence

from bot.i18n import Text, _, join, raw
from bot.scoring.wheel.analysis import Analysis, OptionOdds, SectorOdds
from bot.scoring.wheel.model import MAIN
from bot.scoring.wheel.wording import amount, describe_sector, figure, percent
from bot.scoring.wheel.worth import Figure, Worth

_MOST_NAMED = 4


def summary(analysis: Analysis, bet: float, *, rtp: bool = True) -> Iterator[Text]:
    worth, wheel = analysis.worth, analysis.wheel
    figures = {"value": figure(worth.value.times(bet)), "variance": figure(worth.variance.times(bet**2))}
    if rtp:
        yield _("Value {value} · variance {variance} · RTP share {rtp}", **figures, rtp=figure(analysis.rtp, percent))
    else:
        yield _("Value {value} · variance {variance}", **figures)
    if math.isfinite(wheel.max_win):
        chance = figure(worth.max_win_chance, percent)
        yield _("Chance of the max win, {most}: {chance}", most=amount(wheel.max_win * bet), chance=chance)


def caveats(analysis: Analysis) -> Iterator[Text]:
    """Everything that a reader must know before trusting the figures."""
    wheel, worths = analysis.wheel, [odds.worth for odds in analysis.sectors]
    vague = [sector.name for _stage, sector in wheel.sectors() if sector.prize.mean_only]
    if analysis.worth.value.bounded:
        yield _(
            "Only an average is known for {names}. The spread is given as bounds, which a payout table would settle.",
            names=_quoted(vague),
        )
        yield _(
            "An average does not say how much a cap or the max win cuts off, so the value has bounds too. "
            "It reaches the upper one if those prizes always pay their average; the shares assume that."
        )
    elif vague:
        yield _(
            "Only an average is known for {names}. That fixes the value but not the spread, so the spread is given "
            "as bounds. A payout table would settle it.",
            names=_quoted(vague),
        )
    if runs := sum(worth.runs for worth in worths if worth.simulated):
        yield _(
            "Part of this is too large to solve exactly and was simulated (spins: {runs:,}). ± is one standard error.",
            runs=runs,
        )
    if any(math.isinf(worth.variance.low) for worth in worths):
        yield _("A multiplier that grows in a loop makes the variance infinite, although the value is finite.")
    if unused := [stage for stage in wheel.stages if stage not in wheel.reachable(MAIN)]:
        yield _("No sector leads to {names}.", names=_quoted(unused))


def details(analysis: Analysis, bet: float) -> Iterator[Text]:
    """What each sector pays, with its options, then the sectors of later stages."""
    for odds in analysis.sectors:
        cap = _("reaches its cap: {chance}", chance=figure(odds.cap_chance, percent)) if odds.cap_chance else None
        prize, value = describe_sector(MAIN, odds.sector, bet), figure(odds.worth.value.times(bet))
        worth = _("worth {value}", value=value) if odds.worth.variance.high or odds.sector.prize.multiplier else None
        share = _("{share} of the value", share=percent(odds.share))
        yield _line(odds.sector.name, odds.chance, join(" · ", [prize, worth, share, cap]))
        yield from (_option_line(option, bet) for option in odds.options)
    for stage in analysis.wheel.reachable(MAIN)[1:]:
        yield raw("{stage}:", stage=_("Stage “{stage}”", stage=stage))
        for chance, sector in analysis.wheel.odds(stage):
            yield _line(sector.name, chance, describe_sector(stage, sector, bet))


def verdicts(prizes: Sequence[SectorOdds]) -> list[Text]:
    """Which prize is worth the most and which swings the most, where the figures can tell."""
    worth = _("It cannot be told which is worth the most: the figures overlap.")
    swing = _("It cannot be told which swings the most: the figures overlap.")
    if any(prize.worth.mean_only for prize in prizes):
        swing = _("Averages alone cannot tell which swings the most. Give payout tables.")
    if best := _leaders(prizes, lambda each: each.value):
        worth = _("Worth the most: {names}.", names=_quoted(best))
    if wildest := _leaders(prizes, lambda each: each.deviation):
        swing = _("Swings the most: {names}.", names=_quoted(wildest))
    if len(best) == len(prizes):
        worth = _("All are worth the same.")
    if len(wildest) == len(prizes):
        swing = _("All swing alike.")
    return [worth, swing]


def _leaders(prizes: Sequence[SectorOdds], pick: Callable[[Worth], Figure]) -> list[str]:
    """The prizes that nothing beats, if that is one prize or an exact tie."""
    figures = [(prize.sector.name, pick(prize.worth)) for prize in prizes]
    top = [(name, own) for name, own in figures if not any(other.exceeds(own) for _name, other in figures)]
    if len(top) > 1 and any(own.bounded or own.error for _name, own in top):
        return []
    return [name for name, _own in top]


def _line(name: str, chance: float, prize: Text) -> Text:
    return raw("• {name} ({chance}): {prize}", name=name, chance=percent(chance), prize=prize)


def _option_line(option: OptionOdds, bet: float) -> Text:
    return raw("  ↳ {name}: {parts}", name=option.name, parts=option_facts(option, bet))


def option_facts(option: OptionOdds, bet: float) -> Text:
    worth = option.worth
    spread = _("swing {deviation}", deviation=figure(worth.deviation.times(bet))) if worth.variance.high else None
    parts = [
        None if option.chance is None else percent(option.chance),
        _("worth {value}", value=figure(worth.value.times(bet))),
        spread,
        _("the best pick") if option.taken else None,
    ]
    return join(" · ", parts)


def _quoted(names: list[str]) -> Text:
    unique = list(dict.fromkeys(names))
    shown = [_("“{name}”", name=name) for name in unique[:_MOST_NAMED]]
    return join(", ", [*shown, "…" if len(unique) > _MOST_NAMED else None])
