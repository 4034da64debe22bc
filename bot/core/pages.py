"""Numbered pages of a list."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

Row = TypeVar("Row")


@dataclass(frozen=True, slots=True)
class Page(Generic[Row]):
    rows: Sequence[Row]
    number: int
    count: int
    """How many pages there are. An empty list has one."""


def page_of(rows: Sequence[Row], number: int, size: int) -> Page[Row]:
    """The nearest page that exists, since the list may have shrunk after a button was posted."""
    count = max(1, -(-len(rows) // size))
    number = min(max(1, number), count)
    return Page(rows[(number - 1) * size : number * size], number, count)
