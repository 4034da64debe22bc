"""How many play in a match, and the settings that limit a ladder to some sizes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from bot.i18n import Text, _, join, raw
from bot.scoring.ratings.system import MAX_LOBBY, MAX_TEAM, Format
from bot.scoring.settings import Typed

_VERSUS = re.compile(r"(?<=[0-9])\s*(?:vs?\.?|[x×хн]|on|на)\s*(?=[0-9])", re.IGNORECASE)
_SIZE = re.compile("([0-9]{1,2})(?:v([0-9]{1,2}))?")


@dataclass(frozen=True, slots=True, order=True)
class Size:
    players: int
    larger_side: int | None = None
    """None in a lobby."""

    @classmethod
    def of(cls, shape: Format, sides: Sequence[int]) -> "Size":
        """From the number of players on each side."""
        return cls(sum(sides), max(sides) if shape is Format.SIDES else None)

    @property
    def format(self) -> Format:
        return Format.SIDES if self.larger_side else Format.LOBBY

    @property
    def is_even(self) -> bool:
        return self.larger_side is None or self.players == 2 * self.larger_side

    def __str__(self) -> str:
        """As it is shown and stored: `2v1`, or `8` for a lobby."""
        return f"{self.larger_side}v{self.players - self.larger_side}" if self.larger_side else str(self.players)


def read_size(shape: Format, text: str) -> Size | None:
    """For two sides, `2` is `2v2`."""
    if not (found := _SIZE.fullmatch(text)):
        return None
    first, second = int(found[1]), int(found[2] or found[1])
    if shape is Format.LOBBY:
        return Size(first) if found[2] is None and 2 <= first <= MAX_LOBBY else None
    return Size.of(shape, (first, second)) if min(first, second) >= 1 and max(first, second) <= MAX_TEAM else None


@dataclass(frozen=True)
class Sizes(Typed):
    """With none, any size will do."""

    shape: Format

    longest = 100

    @property
    def allowed(self) -> Text:
        if self.shape is Format.SIDES:
            return _("Sizes such as 1v1 or 2v2, 2v1, with up to {limit} on a side", limit=MAX_TEAM)
        return _("Numbers of players from 2 to {limit}, such as 8 or 6, 7, 8", limit=MAX_LOBBY)

    def fits(self, value: Any) -> bool:
        return isinstance(value, list | tuple) and all(
            isinstance(each, str) and (size := read_size(self.shape, each)) is not None and str(size) == each
            for each in value
        )

    def read(self, text: str) -> tuple[str, ...] | None:
        words = re.findall(r"[^\s,;]+", _VERSUS.sub("v", text))
        sizes = [read_size(self.shape, word) for word in words]
        return tuple(map(str, sorted(set(filter(None, sizes))))) if all(sizes) else None

    def words(self, value: Sequence[str]) -> Text:
        return self.written(value) if value else _("any")

    def written(self, value: Sequence[str]) -> Text:
        return join(", ", value) if value else raw("")
