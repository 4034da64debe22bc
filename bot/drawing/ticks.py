"""Round numbers for axes."""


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
