"""Scores as people type them: `3-1`, `6-4 3-6 7-6(5)`, `11:9, 9:11, 11:7`."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from bot.errors import UserError
from bot.i18n import _

MAX_SETS = 25
MAX_SCORE_LENGTH = 200

_POINTS = r"[0-9]{1,9}(?:\.[0-9]{1,2})?"
_DASH = r"\s*[-:–—−]\s*"
_SET = re.compile(rf"({_POINTS}){_DASH}({_POINTS})(?:\s*\(([0-9]{{1,3}}(?:{_DASH}[0-9]{{1,3}})?)\))?(?:[\s,;/]+|$)")


class SetScore(NamedTuple):
    first: float
    second: float
    tiebreak: str = ""

    def __str__(self) -> str:
        return f"{self.first:.11g}-{self.second:.11g}" + (f"({self.tiebreak})" if self.tiebreak else "")


@dataclass(frozen=True, slots=True)
class Score:
    """The points of two sides. Its text form reads back as the same score."""

    sets: tuple[SetScore, ...]

    def __str__(self) -> str:
        return " ".join(map(str, self.sets))

    @property
    def lead(self) -> int:
        """1 if the first side took more sets, -1 if the second did, else 0."""
        ahead = sum((first > second) - (first < second) for first, second, _tiebreak in self.sets)
        return (ahead > 0) - (ahead < 0)

    @property
    def totals(self) -> tuple[float, float]:
        return sum(played.first for played in self.sets), sum(played.second for played in self.sets)

    def allows(self, lead: int) -> bool:
        """Whether a match with this score can have that outcome. Level sets may be settled on total points."""
        first, second = self.totals
        return lead == self.lead or (self.lead == 0 and lead == (first > second) - (first < second))

    def flipped(self) -> "Score":
        """The same score from the other side."""
        return Score(
            tuple(
                SetScore(second, first, "-".join(reversed(tiebreak.split("-"))))
                for first, second, tiebreak in self.sets
            )
        )


def parse_score(text: str) -> Score:
    if len(text) > MAX_SCORE_LENGTH:
        raise UserError(_("A score can be at most {limit} characters long.", limit=MAX_SCORE_LENGTH))
    text = text.strip()
    sets: list[SetScore] = []
    position = 0
    while found := _SET.match(text, position):
        first, second, tiebreak = found.groups("")
        sets.append(SetScore(float(first), float(second), re.sub(_DASH, "-", tiebreak)))
        position = found.end()
    if not sets or position < len(text):
        raise UserError(_("“{text}” is not a score. Write it like 3-1, or 6-4 3-6 7-6(5) for sets.", text=text))
    if len(sets) > MAX_SETS:
        raise UserError(_("A score can have at most {limit} sets.", limit=MAX_SETS))
    return Score(tuple(sets))
