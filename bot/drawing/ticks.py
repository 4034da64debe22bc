"""Round numbers and round dates for axes."""

from datetime import datetime, timedelta

MAX_DATE_TICKS = 5


def number_ticks(low: float, high: float, most: int, whole: bool = False) -> list[float]:
    """Up to `most` multiples of 1, 2 or 5 times a power of ten, from `low` to `high`."""
    # Here, since only the process that draws loads matplotlib.
    from matplotlib.ticker import MaxNLocator

    slack = (high - low) * 1e-9
    # The locator counts the gaps between ticks, of which the outer ones may or may not be in the range.
    for gaps in (most + 1, most - 1):
        located = MaxNLocator(gaps, steps=[1, 2, 5, 10], integer=whole).tick_values(low, high)
        if len(ticks := [float(tick) for tick in located if low - slack <= tick <= high + slack]) <= most:
            break
    return ticks


def date_ticks(start: datetime, end: datetime) -> tuple[list[datetime], str]:
    """Starts of days, months or years in `start`'s time zone, and the Babel skeleton that labels them."""
    midnight = start.replace(hour=0, minute=0, second=0, microsecond=0)
    days = (end - start).days + 1
    if days <= 14 * MAX_DATE_TICKS:
        step = next(step for step in (1, 2, 3, 7, 14) if days <= step * MAX_DATE_TICKS)
        ticks, skeleton = [midnight + timedelta(day) for day in range(1, days + 1, step)], "MMMd"
    else:
        first, last = start.year * 12 + start.month - 1, end.year * 12 + end.month - 1
        steps = (1, 2, 3, 6, *(12 * factor * 10**power for power in range(4) for factor in (1, 2, 5)))
        step = next(step for step in steps if last // step - first // step <= MAX_DATE_TICKS)
        months = range((first // step + 1) * step, last + 1, step)
        ticks = [midnight.replace(month // 12, month % 12 + 1, 1) for month in months]
        skeleton = "y" if step >= 12 else "yMMM" if step >= 3 else "MMM"
    ticks = [tick for tick in ticks if tick <= end]
    return (ticks, skeleton) if ticks else ([start], "MMMd")
