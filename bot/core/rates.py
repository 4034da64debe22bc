"""Limits on how often someone may ask."""

from collections import OrderedDict
from collections.abc import Hashable


class Buckets:
    """A token bucket for each asker, kept as the moment at which it will be full again."""

    def __init__(self, burst: float, per_second: float) -> None:
        self._burst, self._per_second = burst, per_second
        self._full_at: OrderedDict[Hashable, float] = OrderedDict()

    def spend(self, asker: Hashable, now: float) -> float:
        """Returns 0, or for an asker who has no token, the seconds until the next."""
        while self._full_at and next(iter(self._full_at.values())) <= now:
            self._full_at.popitem(last=False)
        full_at = max(now, self._full_at.get(asker, now)) + 1 / self._per_second
        if (wait := full_at - now - self._burst / self._per_second) > 0:
            return wait
        self._full_at[asker] = full_at
        self._full_at.move_to_end(asker)
        return 0
