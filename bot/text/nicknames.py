"""Nicknames that carry a rating: making one that fits, and finding the member's own name in it again."""

import re
from collections.abc import Sequence
from typing import NamedTuple

MAX_LENGTH = 32
MAX_RANK_LENGTH = 12


class Nickname(NamedTuple):
    before: str
    name: str
    """In full."""
    after: str

    @classmethod
    def make(cls, template: str, name: str, rating: int, rank: str) -> "Nickname":
        figures = {"{rating}": str(rating), "{rank}": shortened(rank, MAX_RANK_LENGTH)}
        before, after = (
            re.sub(r"\{rating}|\{rank}", lambda found: figures[found[0]], part) for part in template.split("{name}")
        )
        return cls(before, name, after)

    @property
    def middle(self) -> str:
        """The name gives way, so that the figures are whole."""
        return shortened(self.name, MAX_LENGTH - length(self.before + self.after))

    @property
    def text(self) -> str:
        return self.before + self.middle + self.after

    def name_in(self, nickname: str) -> str | None:
        """What stands in the name's place, whatever the figures now are. None for a nickname of another shape."""
        found = re.fullmatch(f"{_any_digits(self.before)}(.+){_any_digits(self.after)}", nickname)
        return found[1].strip() if found else None


def is_written(nickname: str | None, written: Sequence[Nickname]) -> bool:
    """Whether it is one of these, but perhaps for its figures."""
    if nickname is None or any(each.name == nickname for each in written):
        return False
    return any(nickname == each.text or each.name_in(nickname) == each.middle for each in written)


def without_figures(nickname: str, written: Sequence[Nickname]) -> str:
    """For a member who has edited the name and left the figures, as Discord's box invites them to."""
    if any(each.name == nickname for each in written):
        return nickname
    return next((name for each in reversed(written) if (name := each.name_in(nickname))), nickname)


def length(text: str) -> int:
    """In UTF-16, which is the stricter of the ways in which Discord counts."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def shortened(text: str, room: int) -> str:
    if length(text) <= room:
        return text
    while text and length(text) >= room:
        text = text[:-1]
    return text.rstrip() + "…"


def _any_digits(text: str) -> str:
    """A rating may have gained or lost a digit, but the 47 of "Agent 47" is no rating of four."""
    return re.sub("[0-9]{3,}", lambda _found: "[0-9]{3,6}", re.escape(text))
