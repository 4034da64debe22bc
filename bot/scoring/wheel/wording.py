"""Words for figures and prizes. A figure always shows how surely it is known."""

import math
from collections.abc import Callable

from bot.i18n import Text, _, _n, _p, join, raw
from bot.scoring.wheel.bands import Band
from bot.scoring.wheel.model import MAIN, Payout, Prize, Sector
from bot.scoring.wheel.worth import Figure, Volatility, Worth

Show = Callable[[float], Text]

_VOLATILITY = {
    Volatility.NONE: _p("volatility", "None"),
    Volatility.LOW: _p("volatility", "Low"),
    Volatility.MEDIUM: _p("volatility", "Medium"),
    Volatility.HIGH: _p("volatility", "High"),
    Volatility.EXTREME: _p("volatility", "Extreme"),
}


def amount(value: float) -> Text:
    """Two decimals at most, or three digits for an amount below 1."""
    if math.isinf(value):
        return raw("∞")
    if not 1 <= value < 1e15:
        return raw("{value:.3g}", value=value)
    rounded = round(value, 2 if value < 1000 else 0)
    return raw("{value:,.15g}", value=rounded)


def percent(chance: float) -> Text:
    if 0 < chance < 1e-6:
        return raw("<{least:.4f}%", least=0.0001)
    if 0.9995 <= chance < 1 - 1e-9:
        return raw(">{most:.1f}%", most=99.9)
    return raw("{value:,.10g}%", value=round(100 * chance, 1) if chance >= 0.01 else float(f"{100 * chance:.2g}"))


def figure(number: Figure, show: Show = amount) -> Text:
    """In full: `18`, `18.2 ± 0.1`, `12–18` or `≥ 12`."""
    if not number.bounded:
        shown = show(number.high)
    elif math.isinf(number.high):
        shown = raw("≥ {low}", low=show(number.low)) if number.low > 1e-9 else _("unknown")
    else:
        shown = raw("{low}–{high}", low=show(number.low), high=show(number.high))
    return raw("{shown} ± {error}", shown=shown, error=show(float(f"{number.error:.2g}"))) if number.error else shown


def short_figure(number: Figure, show: Show = amount) -> Text:
    """For a narrow place, where a note nearby gives the error."""
    shown = figure(Figure(number.low, number.high), show)
    return raw("≈ {shown}", shown=shown) if number.error else shown


def volatility(worth: Worth) -> Text:
    least, most = worth.volatility
    if least == most:
        return _VOLATILITY[least]
    return raw("≥ {least}", least=_VOLATILITY[least]) if least > Volatility.LOW else _("unknown")


def band_label(band: Band) -> Text:
    if band.low == band.high:
        return amount(band.low)
    if math.isinf(band.high):
        return raw("{low}+", low=_edge(band.low))
    if not band.low:
        return raw("<{high}", high=_edge(band.high))
    return raw("{low}–{high}", low=_edge(band.low), high=_edge(band.high))


def _edge(value: float) -> Text:
    """A round number, short enough to sit under a bar."""
    for unit, letter in ((1e6, "M"), (1e3, "k")):
        if unit <= value < 1e15 and not value % (unit / 10):
            return raw("{count}{letter}", count=amount(value / unit), letter=letter)
    return amount(value)


def stage_name(stage: str) -> Text | str:
    return _("First wheel") if stage == MAIN else stage


def describe_sector(stage: str, sector: Sector, bet: float = 1) -> Text:
    if sector.next is None:
        return describe_prize(sector.prize, bet)
    onward = _("spin again") if sector.next == stage else _("on to “{stage}”", stage=stage_name(sector.next))
    if sector.next_multiplier != 1:
        onward = raw("{onward} ×{factor}", onward=onward, factor=amount(sector.next_multiplier))
    return join(", ", [describe_prize(sector.prize, bet) if sector.prize.ceiling else None, onward])


def describe_prize(prize: Prize, bet: float = 1) -> Text:
    low, high = prize.cash
    parts = [_("pays {amount}", amount=figure(Figure(low, high).times(bet)))] if high else []
    if spins := prize.free_spins:
        pack = _n("{n} free spin of {each}", "{n} free spins of {each}", spins.count, each=_payout(spins.payout, bet))
        factor = raw("×{factor}", factor=amount(spins.multiplier)) if spins.multiplier != 1 else None
        more = _("({chance} for {count} more)", chance=percent(spins.retrigger_chance), count=spins.retrigger_spins)
        parts.append(join(" ", [pack, factor, more if spins.growth else None]))
    if multiplier := prize.multiplier:
        base = _payout(multiplier.base, bet) if multiplier.base else _p("multiplier on", "the bet")
        parts.append(_("×{factor} on {base}", factor=amount(multiplier.factor), base=base))
    if prize.mystery:
        parts.append(_("a mystery prize"))
    if prize.choice:
        parts.append(_("the best of a choice"))
    text = join(" + ", parts) if parts else _("nothing")
    return text if math.isinf(prize.cap) else _("{prize}, at most {cap}", prize=text, cap=amount(prize.cap * bet))


def _payout(payout: Payout, bet: float) -> Text:
    if payout.mean_only:
        return _("{mean} on average", mean=amount(payout.mean * bet))
    return figure(Figure(min(payout.table)[0], payout.ceiling).times(bet))
