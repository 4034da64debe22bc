"""A club's own ranks. A ladder stores each as `Silver=1450`, lowest first, and a lowest with no floor as `Bronze=`."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from math import inf
from typing import Any, NamedTuple

from bot.errors import UserError
from bot.i18n import Text, _, _p, join, lines, raw
from bot.scoring.ratings.system import Rank
from bot.scoring.settings import Typed
from bot.text.names import clean_name, is_blank, name_key

MAX_RANKS = 25
MAX_NAME_LENGTH = 24
MAX_FLOOR = 100_000
SYMBOL = "◆"

_STORED = re.compile(r"(.+)=(-?[0-9]{1,9})?")
_NUMBER = r"(?P<floor>[-−]?(?:[0-9]{1,3},[0-9]{3}|[0-9]{1,9}))\+?"
_FORMS = [
    re.compile(form)
    for form in (
        rf"(?P<name>.+?) ?[:=] ?(?:{_NUMBER})?",
        rf"(?P<name>.+?)(?: [-–—]| from| от)? {_NUMBER}",
        rf"{_NUMBER}(?: ?[:=]| [-–—])? (?P<name>.+)",
    )
]
# A comma within 1,500 parts nothing.
_SEPARATOR = re.compile(r"[\n;]|,(?![0-9]{3}\b)|(?<![0-9]),")


class Threshold(NamedTuple):
    name: str
    floor: int | None

    def __str__(self) -> str:
        return f"{self.name}={'' if self.floor is None else self.floor}"

    @property
    def least(self) -> float:
        return -inf if self.floor is None else self.floor


class OwnRanks(Typed):
    longest = 1000

    @property
    def allowed(self) -> Text:
        return _("One to a line, with the rating it starts at: Silver 1450. The lowest needs none")

    @property
    def limits(self) -> Text:
        return _("such as Bronze, Silver 1450, Gold 1600")

    def fits(self, value: Any) -> bool:
        return isinstance(value, list | tuple) and all(isinstance(e, str) and _STORED.fullmatch(e) for e in value)

    def check(self, name: object, value: Sequence[str]) -> None:
        if len(value) > MAX_RANKS:
            raise UserError(_("A ladder can have at most {limit} ranks.", limit=MAX_RANKS))
        every, seen = thresholds(tuple(value)), set()
        for each in every:
            if is_blank(each.name) or len(each.name) > MAX_NAME_LENGTH:
                raise UserError(
                    _("“{name}”: a rank's name takes 1 to {limit} characters.", name=each.name, limit=MAX_NAME_LENGTH)
                )
            if abs(each.floor or 0) > MAX_FLOOR:
                raise UserError(_("“{name}” must start within ±{limit:,}.", name=each.name, limit=MAX_FLOOR))
            if name_key(each.name) in seen:
                raise UserError(_("Two ranks are called “{name}”.", name=each.name))
            seen.add(name_key(each.name))
        for lower, higher in pairwise(every):
            names = {"lower": lower.name, "higher": higher.name}
            if higher.floor is None:
                raise UserError(
                    _("“{lower}” and “{higher}” have no rating to start at. Only the lowest needs none.", **names)
                )
            if higher.least <= lower.least:
                raise UserError(_("“{lower}” and “{higher}” must start at different ratings.", **names))

    def read(self, text: str) -> tuple[str, ...] | None:
        typed = [part for part in map(clean_name, _SEPARATOR.split(text)) if part]
        found = [*map(_read_one, typed)]
        if any(map(str.isdigit, typed)):
            return None
        # Beside "Division 2 1400", the 3 of "Division 3" is part of its name.
        stems = {name_key(each.name.rstrip("0123456789")) for each in found if each.name[-1].isdigit()}
        found = [
            Threshold(part, None) if name_key(each.name) in stems and 0 < (each.floor or 0) <= MAX_RANKS else each
            for part, each in zip(typed, found, strict=True)
        ]
        return tuple(map(str, sorted(found, key=lambda each: each.least)))

    def words(self, value: Sequence[str]) -> Text:
        ranks = [raw("{rank}", rank=str(each).removesuffix("=").replace("=", " ")) for each in thresholds(tuple(value))]
        return join(", ", ranks) if ranks else _p("ranks", "not set")

    def written(self, value: Sequence[str]) -> Text:
        def line(each: Threshold) -> str:
            if each.floor is None:
                return each.name if _read_one(each.name) == each and not each.name.isdigit() else f"{each.name}:"
            return f"{each.name}: {each.floor}"

        return lines(*(raw("{line}", line=line(each)) for each in thresholds(tuple(value))))


def _read_one(text: str) -> Threshold:
    for form in _FORMS:
        if found := form.fullmatch(text):
            floor = found["floor"]
            return Threshold(found["name"], int(floor.replace(",", "").replace("−", "-")) if floor else None)
    return Threshold(text, None)


@lru_cache(maxsize=256)
def thresholds(stored: tuple[str, ...]) -> tuple[Threshold, ...]:
    parts = (each.rpartition("=") for each in stored)
    return tuple(Threshold(name, int(floor) if floor else None) for name, _sign, floor in parts)


@lru_cache(maxsize=256)
def ranks_of(stored: tuple[str, ...]) -> tuple[Rank, ...]:
    """Their tiers are spread over all the colours, from the first to the last."""
    last = max(1, len(stored) - 1)
    return tuple(
        Rank(step, round(step * Rank.TOP_TIER / last), raw("{name}", name=each.name), SYMBOL, own_name=each.name)
        for step, each in enumerate(thresholds(stored))
    )


def rank_at(stored: tuple[str, ...], rating: float) -> Rank | None:
    """None below the floor of the lowest."""
    floors = [each.least for each in thresholds(stored)]
    if (step := bisect_right(floors, rating) - 1) < 0:
        return None
    if step == len(floors) - 1:
        return ranks_of(stored)[step]
    top = floors[step + 1]
    # A rank with no floor is measured as if it were as wide as the next.
    width = top - floors[step] if floors[step] > -inf else floors[2] - top if len(floors) > 2 else 200
    return replace(ranks_of(stored)[step], progress=max(0, 1 - (top - rating) / width))
