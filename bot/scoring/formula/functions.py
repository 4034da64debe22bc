"""The arithmetic of formulas. Floats only, so that no operation can be slow or large."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal

from bot.i18n import _
from bot.scoring.formula.errors import Fault

MAX_DIGITS = 15
_NOISE_DIGITS = 12
# Wide enough for the largest float with every decimal digit.
_DECIMALS = Context(prec=330, rounding=ROUND_HALF_UP)


def too_large() -> Fault:
    return Fault("domain", _("The result is too large to work out."))


def division_by_zero() -> Fault:
    return Fault("domain", _("This divides by zero."))


def close(left: float, right: float) -> bool:
    return math.isclose(left, right, rel_tol=1e-12, abs_tol=1e-15)


def _round_digits(value: float, digits: int) -> float:
    return float(Decimal(repr(value)).quantize(Decimal(1).scaleb(-digits), context=_DECIMALS))


def round_half_away(value: float, digits: int = 0) -> float:
    """Round as on paper: 2.5 is 3 and 1.005 is 1.01, whatever noise the float carries."""
    if value % 1 == 0:
        return value
    if digits < _NOISE_DIGITS and close(value, tidy := round(value, _NOISE_DIGITS)):
        value = tidy
    return _round_digits(value, digits)


def _round(value: float, digits: float = 0) -> float:
    if digits % 1 or not 0 <= digits <= MAX_DIGITS:
        raise Fault(
            "domain",
            _(
                "`round` keeps a whole number of digits from 0 to {most}, not {digits:g}.",
                most=MAX_DIGITS,
                digits=digits,
            ),
        )
    return round_half_away(value, int(digits))


def _floor(value: float) -> float:
    below = float(math.floor(value))
    return below + 1 if close(value, below + 1) and not close(value, below) else below


def _ceil(value: float) -> float:
    return -_floor(-value)


def _fix(value: float) -> float:
    return _floor(value) if value > 0 else _ceil(value)


def _mod(value: float, divisor: float) -> float:
    if divisor == 0:
        raise division_by_zero()
    if not math.isfinite(quotient := value / divisor):
        raise too_large()
    return value - divisor * _floor(quotient)


def _sqrt(value: float) -> float:
    if value < 0:
        raise Fault("domain", _("A negative number ({value:g}) has no square root.", value=value))
    return math.sqrt(value)


def _positive(value: float) -> float:
    if value <= 0:
        raise Fault("domain", _("A logarithm needs a number above zero, not {value:g}.", value=value))
    return value


def _log(value: float, base: float = math.e) -> float:
    if base == 1:
        raise Fault("domain", _("A logarithm cannot have the base 1."))
    return math.log(_positive(value)) / math.log(_positive(base))


def _pow(base: float, exponent: float) -> float:
    if base == 0 and exponent < 0:
        raise division_by_zero()
    if base < 0 and exponent % 1:
        raise Fault("domain", _("A negative number ({value:g}) has no fractional power.", value=base))
    try:
        return math.pow(base, exponent)
    except OverflowError:
        raise too_large() from None


def _exp(value: float) -> float:
    try:
        return math.exp(value)
    except OverflowError:
        raise too_large() from None


def look_up(table: list[float], index: float) -> float:
    if index % 1 or not 1 <= index <= len(table):
        reason = _("The table has no entry {index:g}: it runs from 1 to {size}.", index=index, size=len(table))
        raise Fault("index", reason, table_size=len(table) if index % 1 == 0 and index > 0 else None)
    return table[int(index) - 1]


@dataclass(frozen=True, slots=True)
class Function:
    call: Callable[..., float]
    usage: str
    fewest: int = 1
    most: float = 1


FUNCTIONS = {
    "sqrt": Function(_sqrt, "sqrt(p)"),
    "log": Function(_log, "log(p)", most=2),
    "log10": Function(lambda value: math.log10(_positive(value)), "log10(p)"),
    "exp": Function(_exp, "exp(-f / p)"),
    "pow": Function(_pow, "pow(p, 2)", fewest=2, most=2),
    "round": Function(_round, "round(p / f, 1)", most=2),
    "floor": Function(_floor, "floor(p / 3)"),
    "ceil": Function(_ceil, "ceil(p / 3)"),
    "fix": Function(_fix, "fix(p / 3)"),
    "abs": Function(abs, "abs(w - c)"),
    "min": Function(lambda *values: min(values), "min(k, 5)", most=math.inf),
    "max": Function(lambda *values: max(values), "max(10 - f, 1)", most=math.inf),
    "mod": Function(_mod, "mod(f, 2)", fewest=2, most=2),
}
