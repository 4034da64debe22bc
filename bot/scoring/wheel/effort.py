"""Bounds the work of an analysis by counting steps, so that its result never depends on the machine."""

# A step is about the cost of sorting one outcome into a distribution.
_QUICK = 1_500_000
_WHOLE_ANALYSIS = 60_000_000
_MOST_FOR_A_PART = 15_000_000
_LEAST_FOR_A_PART = 400_000


class TooHardError(Exception):
    """An exact answer would take more work than is allowed."""


class Effort:
    """A `quick` effort has one small allowance for everything, and none for simulation."""

    def __init__(self, *, quick: bool) -> None:
        self.quick = quick
        self._reserve = _WHOLE_ANALYSIS
        self._left = _QUICK

    def start_part(self) -> None:
        """A hard part gets a large share of what is left, and cannot starve the parts after it."""
        if not self.quick:
            self._left = min(max(self._reserve // 2, _LEAST_FOR_A_PART), _MOST_FOR_A_PART)

    def spend(self, steps: int) -> None:
        if steps > self._left:
            raise TooHardError
        self._left -= steps
        self._reserve -= steps
