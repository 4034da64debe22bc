"""How long work says how far it has got."""

from collections.abc import Callable

Progress = Callable[[int, int], None]
"""Called with how much is done and how much there is in all. It must not wait for anything."""
