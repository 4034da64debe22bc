"""The part of a table that earns a role."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import product

from bot.errors import UserError
from bot.i18n import LANGUAGES, Text, Translator, _, raw
from bot.scoring.ratings.kinds import SYSTEMS
from bot.scoring.ratings.own_ranks import MAX_RANKS
from bot.scoring.ratings.rules import Rules
from bot.scoring.ratings.standing import whole
from bot.scoring.ratings.system import Rank
from bot.text.names import name_key

Ranks = tuple[Rank, ...]
SYSTEM_RANKS = [system.ranks for system in SYSTEMS]


class Measure(StrEnum):
    PLACE = "place"
    RATING = "rating"
    RANK = "rank"
    """One of a ladder's named ranks, by its step."""


@dataclass(frozen=True, slots=True)
class Band:
    """Both ends are included, and None leaves an end open."""

    measure: Measure
    low: int | None
    high: int | None
    ranks: Ranks = ()
    """Those that a band of ranks counts in."""

    def includes(self, place: int | None, rating: float, rules: Rules | None = None) -> bool:
        if place is None:
            return self.measure is not Measure.PLACE and self.side_of(0, rating, rules) == 0
        return self.side_of(place, rating, rules) == 0

    def side_of(self, place: int, rating: float, rules: Rules | None) -> int:
        """-1 short of the band, 0 in it, 1 past it. Ratings count as they are shown: whole, and after decay."""
        value = place if self.measure is Measure.PLACE else whole(rating)
        if self.measure is Measure.RANK:
            rank = rules.rank_of(value) if rules else None
            value = rank.step if rank else -1
        return (self.high is not None and value > self.high) - (self.low is not None and value < self.low)

    @property
    def label(self) -> Text:
        low, high = self.low, self.high
        if self.measure is Measure.PLACE:
            return _("the leader") if high == 1 else _("the top {count}", count=high)
        if self.measure is Measure.RANK:
            labels = {rank.step: rank.label for rank in self.ranks}
            first, last = (labels.get(step or 0, raw("?")) for step in (low, high))
            return first if low == high else _("ranks {first} to {last}", first=first, last=last)
        if low is None:
            return _("a rating up to {high}", high=high)
        return (
            _("a rating of {low} or more", low=low)
            if high is None
            else _("a rating from {low} to {high}", low=low, high=high)
        )


def band_from(
    top: int | None,
    min_rating: int | None,
    max_rating: int | None,
    rank: str | None,
    to_rank: str | None,
    among: Sequence[Ranks] = SYSTEM_RANKS,
) -> Band:
    """From the options of a command, which must give exactly one kind of band."""
    bands = []
    if top is not None:
        bands.append(Band(Measure.PLACE, None, top))
    if min_rating is not None or max_rating is not None:
        bands.append(Band(Measure.RATING, min_rating, max_rating))
    if last := to_rank or rank:
        # Two ladders may share the name of one end only.
        with_first = [each for each in among if rank and _steps_of(rank, each)]
        ranks, steps = _rank_named(last, with_first or among)
        bands.append(Band(Measure.RANK, _rank_named(rank, [ranks])[1][0] if rank else 0, steps[-1], ranks))
    if len(bands) != 1:
        raise UserError(_("Say who earns the role in one way: `top`, or `min_rating` and `max_rating`, or `rank`."))
    [band] = bands
    if band.low is not None and band.high is not None and band.low > band.high:
        raise UserError(_("Nobody could earn that: the range starts higher than it ends."))
    return band


def rank_names(language: str, ranks: Ranks) -> dict[str, list[int]]:
    """The steps that each name stands for. Whole pieces come first, then single ranks."""
    say = Translator(language)
    pieces: dict[str, list[int]] = {}
    for rank in ranks:
        pieces.setdefault(_piece_name(say, rank), []).append(rank.step)
    return pieces | {say(rank.label): [rank.step] for rank in ranks}


def _piece_name(say: Translator, rank: Rank) -> str:
    return say(rank.label).removesuffix(f"-{rank.level}")


def _steps_of(typed: str, ranks: Ranks) -> list[int] | None:
    """Signs count only where they tell ranks apart, as in A and A+."""

    def letters(name: str) -> str:
        return "".join(filter(str.isalnum, name_key(name))) or name

    for key, language in product((name_key, letters), LANGUAGES):
        for name, steps in rank_names(language, ranks).items():
            if key(name) == key(typed):
                return steps
    return None


def _rank_named(typed: str, among: Sequence[Ranks]) -> tuple[Ranks, list[int]]:
    """The first set of ranks that has the name, and the steps that it stands for there."""
    for ranks in among:
        if steps := _steps_of(typed, ranks):
            return ranks, steps
    if own := [*dict.fromkeys(rank.own_name for ranks in among for rank in ranks if rank.own_name)]:
        raise UserError(_("“{name}” is not a rank. The club's own are {ranks}.", name=typed, ranks=own[:MAX_RANKS]))
    raise UserError(
        _("“{name}” is not a rank. Name a piece, such as Knight, or one rank, such as Knight-3.", name=typed)
    )
