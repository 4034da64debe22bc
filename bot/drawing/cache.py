"""A least-recently-used cache that is bounded by bytes and not by entries."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")


class SizedCache(Generic[Key, Value]):
    def __init__(self, max_bytes: int, size_of: Callable[[Value], int]) -> None:
        self._free = max_bytes
        self._size_of = size_of
        self._values: OrderedDict[Key, Value] = OrderedDict()

    def get(self, key: Key) -> Value | None:
        value = self._values.get(key)
        if value is not None:
            self._values.move_to_end(key)
        return value

    def add(self, key: Key, value: Value) -> None:
        """Keep the value of a key that is not in the cache."""
        self._values[key] = value
        self._free -= self._size_of(value)
        while self._free < 0:
            self._free += self._size_of(self._values.popitem(last=False)[1])
