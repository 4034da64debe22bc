"""How long a match is, "best of 3" or "first to 5", and which scores it can end with."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from bot.i18n import Text, _, _n, join, raw
from bot.scoring.settings import Typed
from bot.text.score import Score

MAX_LENGTHS = 5

_TYPED = re.compile(
    r"(?:(?:bo|бо|best[ -]?of|(?:лучший )?из) ?(?P<best_of>[0-9]{1,3})(?: (?:games?|sets?|партий|партии|игр|сетов))?"
    r"|(?:ft|фт|first[ -]?to|race to|до) ?(?P<target>[0-9]{1,3})(?: (?:wins?|points?|побед|победы|очков|очка))?"
    r"(?P<by_two>\+2|,? (?:win )?by (?:2|two)|,? с разницей (?:в )?2)?)"
    r"(?:[,;/]? (?:or |или )?|[,;/]|$)"
)


class Way(StrEnum):
    BEST_OF = "bo{}"
    FIRST_TO = "ft{}"
    BY_TWO = "ft{}+2"
    """First to a number, and on from there until one side leads by two."""


@dataclass(frozen=True, slots=True, order=True)
class Length:
    way: Way
    number: int

    def __str__(self) -> str:
        """As it is stored: `bo3`, `ft5` or `ft11+2`."""
        return self.way.format(self.number)

    @property
    def words(self) -> Text:
        return {
            Way.BEST_OF: _("best of {number}", number=self.number),
            Way.FIRST_TO: _("first to {number}", number=self.number),
            Way.BY_TWO: _("first to {number} by 2", number=self.number),
        }[self.way]

    @property
    def to_win(self) -> int:
        return self.number // 2 + 1 if self.way is Way.BEST_OF else self.number

    def fault(self, score: Score) -> Text | None:
        """Why a match of this length cannot have the score. One pair of numbers is the count; several are sets."""
        if len(score.sets) <= 1:
            # In a match of one game, or one that was cut short in its first, the pair is that game's points.
            is_one_game = self.number == 1 and (self.way is Way.BEST_OF or (self.way is Way.FIRST_TO and score.lead))
            return None if score.stopped or is_one_game else self._fault_of_count(*score.totals)
        first = second = 0.0
        for played, each in enumerate(score.sets):
            if self._is_over(first, second):
                return _n("it was over after {n} set.", "it was over after {n} sets.", played)
            shared = 0.5 if each.first == each.second and self.way is Way.BEST_OF else 0
            first, second = first + (each.first > each.second) + shared, second + (each.first < each.second) + shared
        return None if score.stopped else self._fault_of_count(first, second)

    def _is_over(self, first: float, second: float) -> bool:
        if self.way is Way.BEST_OF:
            return max(first, second) > self.number / 2 or first + second >= self.number
        return max(first, second) >= self.number and (self.way is Way.FIRST_TO or abs(first - second) >= 2)

    def _fault_of_count(self, first: float, second: float) -> Text | None:
        high, low = max(first, second), min(first, second)
        # A drawn game is half a point each, which only "best of" has.
        parts = (high + low, 2 * high) if self.way is Way.BEST_OF else (high, low)
        if any(part % 1 for part in parts):
            return _("no run of games adds up to that.")
        if not self._is_over(high, low):
            return _(
                "it is not over at {high:g}–{low:g}. If someone retired, add “ret.” to the score.", high=high, low=low
            )
        before_the_last = [(high - 1, low)]
        if self.way is Way.BEST_OF:
            before_the_last.append((high - 0.5, low - 0.5))
        if any(min(before) >= 0 and not self._is_over(*before) for before in before_the_last):
            return None
        if self.way is Way.BY_TWO:
            return _("it ends as soon as one side has {number} or more and leads by 2.", number=self.number)
        return _("it ends as soon as one side has {number}.", number=self.to_win)


def read_lengths(text: str) -> list[Length] | None:
    text, found = " ".join(text.lower().split()), set()
    while text:
        if not (one := _TYPED.match(text)):
            return None
        way = Way.BEST_OF if one["best_of"] else Way.BY_TWO if one["by_two"] else Way.FIRST_TO
        found.add(Length(way, int(one["best_of"] or one["target"])))
        text = text[one.end() :]
    return sorted(found) if len(found) <= MAX_LENGTHS and all(each.number for each in found) else None


def lengths_of(stored: Sequence[str]) -> list[Length]:
    return read_lengths(",".join(stored)) or []


class Lengths(Typed):
    """With none, any score will do."""

    longest = 100

    @property
    def allowed(self) -> Text:
        return _("Such as: best of 3; first to 5; first to 11 by 2. Up to {limit}, with commas", limit=MAX_LENGTHS)

    def fits(self, value: Any) -> bool:
        is_text = isinstance(value, list | tuple) and all(isinstance(each, str) for each in value)
        return is_text and [*map(str, lengths_of(value))] == [*value]

    def read(self, text: str) -> tuple[str, ...] | None:
        found = read_lengths(text)
        return None if found is None else tuple(map(str, found))

    def words(self, value: Sequence[str]) -> Text:
        return self.written(value) if value else _("any")

    def written(self, value: Sequence[str]) -> Text:
        return join(", ", (each.words for each in lengths_of(value))) if value else raw("")
