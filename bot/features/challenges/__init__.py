"""Games that players arrange among themselves: with one opponent, with anyone, or for a time."""

from storage.challenges import Challenge

__all__ = ["Challenge"]
