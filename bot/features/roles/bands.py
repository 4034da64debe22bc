"""The part of a table that earns a role."""

from dataclasses import dataclass
from enum import StrEnum

from bot.errors import UserError
from bot.i18n import LANGUAGES, Text, Translator, _
from bot.scoring.ratings.ranks import RANK_WIDTH, Rank, rank_of
from bot.scoring.ratings.standing import whole
from bot.text.names import name_key

ALL_RANKS = tuple(rank_of(RANK_WIDTH * (step + 1)) for step in range(rank_of(10**6).step + 1))


class Measure(StrEnum):
    PLACE = "place"
    RATING = "rating"
    RANK = "rank"
    """An Auto Chess rank, by its step."""


@dataclass(frozen=True, slots=True)
class Band:
    """Both ends are included, and None leaves an end open."""

    measure: Measure
    low: int | None
    high: int | None

    def includes(self, place: int, rating: float, rank_offset: int = 0) -> bool:
        """Ratings count as they are shown: whole, and after decay."""
        if self.measure is Measure.PLACE:
            value = place
        else:
            value = whole(rating) if self.measure is Measure.RATING else rank_of(whole(rating), rank_offset).step
        return (self.low is None or self.low <= value) and (self.high is None or value <= self.high)

    @property
    def label(self) -> Text:
        low, high = self.low, self.high
        if self.measure is Measure.PLACE:
            return _("the leader") if high == 1 else _("the top {count}", count=high)
        if self.measure is Measure.RANK:
            first, last = ALL_RANKS[low or 0].label, ALL_RANKS[high or 0].label
            return first if low == high else _("ranks {first} to {last}", first=first, last=last)
        if low is None:
            return _("a rating up to {high}", high=high)
        return (
            _("a rating of {low} or more", low=low)
            if high is None
            else _("a rating from {low} to {high}", low=low, high=high)
        )


def band_from(
    top: int | None, min_rating: int | None, max_rating: int | None, rank: str | None, to_rank: str | None
) -> Band:
    """From the options of a command, which must give exactly one kind of band."""
    bands = []
    if top is not None:
        bands.append(Band(Measure.PLACE, None, top))
    if min_rating is not None or max_rating is not None:
        bands.append(Band(Measure.RATING, min_rating, max_rating))
    if last := to_rank or rank:
        bands.append(Band(Measure.RANK, _steps_named(rank)[0] if rank else 0, _steps_named(last)[-1]))
    if len(bands) != 1:
        raise UserError(_("Say who earns the role in one way: `top`, or `min_rating` and `max_rating`, or `rank`."))
    [band] = bands
    if band.low is not None and band.high is not None and band.low > band.high:
        raise UserError(_("Nobody could earn that: the range starts higher than it ends."))
    return band


def rank_names(language: str) -> dict[str, list[int]]:
    """The steps that each name stands for. Whole pieces come first, then single ranks."""
    say = Translator(language)
    pieces: dict[str, list[int]] = {}
    for rank in ALL_RANKS:
        pieces.setdefault(_piece_name(say, rank), []).append(rank.step)
    return pieces | {say(rank.label): [rank.step] for rank in ALL_RANKS}


def _piece_name(say: Translator, rank: Rank) -> str:
    return say(rank.label).removesuffix(f"-{rank.level}")


def _steps_named(typed: str) -> list[int]:
    def key(name: str) -> str:
        return "".join(filter(str.isalnum, name_key(name)))

    for language in LANGUAGES:
        for name, steps in rank_names(language).items():
            if key(name) == key(typed):
                return steps
    raise UserError(
        _("“{name}” is not a rank. Name a piece, such as Knight, or one rank, such as Knight-3.", name=typed)
    )
