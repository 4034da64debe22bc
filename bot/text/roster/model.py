"""What a typed list is read into."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from bot.errors import UserError
from bot.i18n import _
from bot.text.names import checked_name

Typed = int | str
"""A mentioned member's id, or a name."""

_MEMBER = re.compile(r"<@!?([0-9]{1,20})>")


class Purpose(Enum):
    GROUP = auto()
    """A team, or the players who get something. Their order means nothing."""
    LOBBY = auto()
    """Everyone who played, so no place can be missing."""
    EVENT = auto()
    """Finishers with their figures. Those further down may be left out."""
    CORRECTION = auto()
    """Any of an event's finishers."""

    @property
    def has_figures(self) -> bool:
        return self in (Purpose.EVENT, Purpose.CORRECTION)


class Seating(NamedTuple):
    """What a ladder makes of those who leave a lobby, and of seats that are nobody's."""

    leavers: bool = False
    """Whether they are marked. One with no number then takes the worst free place, wherever they are listed."""
    strangers: int = 0
    """The most in one lobby."""


PLAIN = Seating()


@dataclass(frozen=True, slots=True)
class Entry:
    who: Typed
    place: int
    """Equal for those who tied."""
    figures: Mapping[str, float] = field(default_factory=dict)
    """Those that were typed, by the names of a league's `Finish`."""
    left: bool = False
    """Marked as having left before the end."""
    is_numbered: bool = False
    """Whether the place was typed, and does not just follow from the order."""
    is_stranger: bool = False


class Link(Enum):
    """What stands between an entry and the one before it."""

    LINE = auto()
    COMMA = auto()
    THEN = auto()
    TIE = auto()
    AND = auto()
    PAIR = auto()
    """A sign such as `&` or `/`."""


@dataclass(slots=True)
class Item:
    """An entry whose place is not settled yet."""

    link: Link
    name: str = ""
    member: int | None = None
    is_certain: bool = False
    """A mention, a known name or one in quotes."""
    is_quoted: bool = False
    number: int | None = None
    shared_by: int = 1
    """More than one where the number says that it is shared: `2-3`, `T2`."""
    is_range: bool = False
    is_bare: bool = False
    """Whether nothing but a space marks the number before the name as a place."""
    is_trailing: bool = False
    tail: str = ""
    """A number after the name that has no certain meaning."""
    whole: str = ""
    """The name, if the numbers beside it are part of it."""
    figures: dict[str, float] = field(default_factory=dict)
    typed_figures: list[str] = field(default_factory=list)
    left: bool = False
    is_last: bool = False

    @property
    def who(self) -> Typed:
        return checked_name(self.name) if self.member is None else self.member


def read_player(text: str) -> Typed:
    text = text.strip()
    if (member := _MEMBER.fullmatch(text)) and int(member[1]) < 2**63:
        return int(member[1])
    if text.startswith("<@&") or text in ("@everyone", "@here"):
        raise UserError(_("One of those mentions is a role. Name each player instead."))
    if text.startswith(("<@", "<#")):
        raise UserError(_("I cannot read “{text}” as a player. Use a member's mention or a name.", text=text[:50]))
    return checked_name(text.removeprefix("@"))
