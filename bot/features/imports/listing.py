"""The start of a list that may be long."""

from collections.abc import Sequence

from bot.i18n import Text, _, join

LISTED = 8


def some(items: Sequence[object], limit: int = LISTED) -> Text:
    first = join(", ", items[:limit])
    return _("{shown} and {n:,} more", shown=first, n=len(items) - limit) if len(items) > limit else first
