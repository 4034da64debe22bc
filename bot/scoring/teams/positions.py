"""The setting that names a team's positions. Its value has a name for each seat: Tank, Damage, Damage."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from bot.i18n import Text, _, join, raw
from bot.scoring.settings import Typed
from bot.scoring.teams.room import ANY, Room, room_of
from bot.text.names import clean_name, is_blank, name_key

# The work of balancing doubles with each position, and again with each seat.
MAX_SEATS = 10
MAX_LENGTH = 20

_COUNT_LAST = re.compile(r"(?P<name>.+?)(?:\s*[:=×*]\s*|\s+[xх]?)(?P<count>[0-9]{1,2})")
_COUNT_FIRST = re.compile(r"(?P<count>[0-9]{1,2})\s*[xх×*]?\s+(?P<name>.+)")


class Positions(Typed):
    @property
    def allowed(self) -> Text:
        return _(
            "Such as Tank 1, Damage 2, Support 2. Up to {seats} seats, and {length} characters a name",
            seats=MAX_SEATS,
            length=MAX_LENGTH,
        )

    @property
    def limits(self) -> Text:
        return _("Such as Tank 1, Damage 2, Support 2")

    def fits(self, value: Any) -> bool:
        if not (isinstance(value, list | tuple) and len(value) <= MAX_SEATS):
            return False
        is_named = all(isinstance(each, str) and len(each) <= MAX_LENGTH and not is_blank(each) for each in value)
        return is_named and len({*value}) == len({*map(name_key, value)})

    def read(self, text: str) -> tuple[str, ...] | None:
        parts = [part for part in map(clean_name, re.split(r"[\n,;]", text)) if not is_blank(part)]
        found = [_COUNT_LAST.fullmatch(part) or _COUNT_FIRST.fullmatch(part) for part in parts]
        counted = [(m["name"], int(m["count"])) if m else (part, 1) for part, m in zip(parts, found, strict=True)]
        # In "Pos 1, Pos 2" the numbers belong to the names.
        if len({name_key(name) for name, _count in counted}) < len({*map(name_key, parts)}):
            return tuple(parts)
        return tuple(name for name, count in counted for _seat in range(count)) or None

    def words(self, value: Sequence[str]) -> Text:
        return self.written(value) if value else _("no positions")

    def written(self, value: Sequence[str]) -> Text:
        return join(", ", [raw("{name} ×{count}", name=name, count=count) for name, count in Counter(value).items()])


def names_of(seats: Sequence[str]) -> list[str]:
    return [*dict.fromkeys(seats)]


def room_for(seats: Sequence[str], size: int) -> Room:
    """A team of another size than the positions are for has none."""
    return room_of(tuple(Counter(seats).values()) if len(seats) == size else (size,))


def wishes_for(seats: Sequence[str], wished: Iterable[str]) -> int:
    """Someone who wished for none of these positions plays any."""
    keys = {*map(name_key, wished)}
    return sum(1 << index for index, name in enumerate(names_of(seats)) if name_key(name) in keys) or ANY


def wished_names(seats: Sequence[str], wishes: int) -> list[str]:
    return [name for index, name in enumerate(names_of(seats)) if wishes >> index & 1]
