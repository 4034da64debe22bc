"""Auto Chess MMR, in exact arithmetic: a change is truncated, so 68.99… in place of 69 would cost a point."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from statistics import fmean
from typing import Any, ClassVar, NamedTuple

from bot.errors import UserError
from bot.i18n import Text, _, join, raw
from bot.scoring.ratings.entries import Match
from bot.scoring.ratings.standing import Standings, whole
from bot.scoring.ratings.system import MAX_LOBBY, RATING, Format, Rank, RatingSystem, Result, Working, seats
from bot.scoring.settings import Number, Typed, setting

MAX_PLACE_VALUE = 10_000
RANK_WIDTH = 80
_LEVELS = range(1, 10)
_PIECES = {
    "♟": [_("Pawn-{level}", level=level) for level in _LEVELS],
    "♞": [_("Knight-{level}", level=level) for level in _LEVELS],
    "♝": [_("Bishop-{level}", level=level) for level in _LEVELS],
    "♜": [_("Rook-{level}", level=level) for level in _LEVELS],
    "♚": [_("King")],
    "♛": [_("Queen")],
}
_RANKS = [
    (tier, label, symbol, level if len(labels) > 1 else None)
    for tier, (symbol, labels) in enumerate(_PIECES.items())
    for level, label in enumerate(labels, 1)
]


class PlaceValues(Typed):
    @property
    def allowed(self) -> Text:
        return _("2 to 32 whole numbers, first place first")

    def fits(self, value: Any) -> bool:
        return isinstance(value, list | tuple) and all(type(each) is int for each in value)

    def check(self, name: object, value: Sequence[int]) -> None:
        if not 2 <= len(value) <= 32 or max(map(abs, value)) > MAX_PLACE_VALUE:
            raise UserError(
                _(
                    "Give 2 to 32 whole numbers within ±{limit:,}, first place first: `100 50 -50 -100`.",
                    limit=MAX_PLACE_VALUE,
                )
            )
        if any(worse > better for better, worse in pairwise(value)):
            raise UserError(_("A worse place cannot be worth more than a better one. List first place first."))

    def read(self, text: str) -> tuple[int, ...]:
        """Anything but numbers reads as none, for `check` to refuse with its example."""
        words = re.split(r"[\s,;]+", text.replace("−", "-").strip(" ,;[]"))
        return tuple(map(int, words)) if all(re.fullmatch(r"[-+]?[0-9]{1,5}", word) for word in words) else ()

    def words(self, value: Sequence[int]) -> Text:
        return join(" ", value)


class Payout(NamedTuple):
    gap_term: float
    place_value: float
    change: int
    guaranteed: bool
    """Whether the guarantee for first or last place set the change."""


@dataclass(frozen=True, slots=True)
class AutoChess(RatingSystem):
    name = "autochess"
    label = _("Auto Chess")
    summary = _(
        "A high place gains MMR and a low one loses it; a stronger lobby pays more. Ranks go from Pawn to Queen."
    )
    formats = (Format.LOBBY,)
    ladder_name = "Auto Chess"
    is_default = True
    common_defaults: ClassVar = {"start": 800, "decay": False}
    unit = "MMR"
    ranks = tuple(Rank(step, *rank) for step, rank in enumerate(_RANKS))

    place_values: tuple[int, ...] = setting(
        (127, 102, 77, 51, -51, -77, -102, -127),
        PlaceValues(),
        RATING,
        _("Place values"),
        _("Auto Chess: what each place is worth, first to last"),
    )
    gap_factor: float = setting(
        0.1725,
        Number(0, 1, whole=False),
        RATING,
        _("Share of the gap to the lobby's average"),
        _("Auto Chess: the share of the gap to the lobby's average"),
    )
    guarantee: int = setting(
        15,
        Number(0, 1000),
        RATING,
        _("Guarantee for first and last"),
        _("Auto Chess: the least that first gains and last loses"),
    )
    rank_offset: int = setting(
        0,
        Number(-10_000, 10_000),
        RATING,
        _("Ranks start higher by"),
        _("Auto Chess: start every rank this much higher (340 matches the game)"),
    )

    def rate(self, match: Match, standings: Standings) -> list[Result]:
        everyone, places = seats(match, standings), [side.place for side in match.sides]
        lobby = [_exact(standing.earned) for _player, standing, _place, _outcome in everyone]
        return [
            (player, standing, place, outcome, self.payout(mmr, lobby, place, places.count(place)).change, ())
            for mmr, (player, standing, place, outcome) in zip(lobby, everyone, strict=True)
        ]

    def explain(self, match: Match, standings: Standings) -> Iterator[Text | str | Working]:
        sides = sorted(match.sides, key=lambda side: side.place)
        lobby, places = [_exact(standings[side.players[0]].earned) for side in sides], [side.place for side in sides]
        payouts = [
            self.payout(mmr, lobby, place, places.count(place)) for mmr, place in zip(lobby, places, strict=True)
        ]
        yield _("Lobby average: **{average:.1f}**", average=fmean(lobby))
        yield _("Change = gap term + place value, without its fraction.")
        yield _("Gap term = (average − own MMR) × {factor:g}", factor=self.gap_factor)
        if any(paid.guaranteed for paid in payouts):
            yield _("Guarantee: first gains, and last loses, at least {points}.", points=self.guarantee)
        yield ""
        for side, (gap, value, _change, guaranteed) in zip(sides, payouts, strict=True):
            arithmetic = raw("`{gap:+.1f} {value:+.4g} = {sum:+.1f}`", gap=gap, value=value, sum=gap + value)
            yield Working(side.players[0], arithmetic, _("by the guarantee") if guaranteed else None)

    def rounded(self, rating: float) -> int:
        # Rounded twice, since 90 * 0.35 is 31.499… in floats.
        return whole(round(rating, 6))

    def check_points(self, points: float) -> None:
        if points != int(points):
            raise UserError(_("MMR is a whole number, so the points must be whole too."))

    def rank_of(self, rating: float) -> Rank:
        step, within = divmod(max(0, rating - self.rank_offset - RANK_WIDTH), RANK_WIDTH)
        if step >= len(self.ranks) - 1:
            return self.ranks[-1]
        return replace(self.ranks[int(step)], progress=within / RANK_WIDTH)

    def payout(self, mmr: int | Fraction, lobby: Sequence[int | Fraction], place: int, tied: int = 1) -> Payout:
        """What a place pays a player, given the MMR of the whole lobby, theirs included."""
        size = len(lobby)
        factor, factor_unit = _as_typed(self.gap_factor)
        gap, gap_unit = (sum(lobby) - size * mmr) * factor, size * factor_unit
        value, value_unit = _place_value(place, tied, size, self.place_values)
        total = gap * value_unit + value * gap_unit
        truncated = max(total, -total) // (gap_unit * value_unit) * (1 if total > 0 else -1)
        change = truncated
        if tied == 1 and place == 1:
            change = max(truncated, self.guarantee)
        elif tied == 1 and place == size:
            change = min(truncated, -self.guarantee)
        return Payout(float(gap / gap_unit), value / value_unit, change, change != truncated)


def _exact(mmr: float) -> int | Fraction:
    """A player's is whole. A stranger's is an average of whole numbers, which its float gives back."""
    return Fraction(mmr).limit_denominator(MAX_LOBBY) if mmr % 1 else int(mmr)


@lru_cache(maxsize=4096)
def _place_value(place: int, tied: int, size: int, table: tuple[int, ...]) -> tuple[int, int]:
    """The table stretched over a lobby of `size`, averaged over the places that `tied` players cover, as a ratio."""
    total = Fraction()
    for covered in range(place - 1, place - 1 + tied):
        index, beyond = divmod(Fraction((len(table) - 1) * covered, size - 1), 1)
        total += table[index] + (beyond * (table[index + 1] - table[index]) if beyond else 0)
    return (total / tied).as_integer_ratio()


@lru_cache(maxsize=64)
def _as_typed(factor: float) -> tuple[int, int]:
    return Fraction(str(factor)).as_integer_ratio()


SYSTEM = AutoChess
