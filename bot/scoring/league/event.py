"""What happened at an event, and the variables that a formula sees for each player."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from enum import IntEnum

from bot.errors import UserError
from bot.i18n import Text, _, _p

MAX_FINISHERS = 1000
# The first round's losers in the largest knockout.
MAX_TIED = 256
MAX_COUNT = 100_000
MAX_AMOUNT = 10**12
MAX_MULTIPLIER = 100

FINAL = _p("event", "Final")


class Format(IntEnum):
    STANDARD = 1
    SPLIT = 2
    SHOOTOUT = 3
    MYSTERY_BOUNTY = 4

    @property
    def label(self) -> Text:
        return {
            Format.STANDARD: _("Standard"),
            Format.SPLIT: _("Split"),
            Format.SHOOTOUT: _("Shootout"),
            Format.MYSTERY_BOUNTY: _("Mystery bounty"),
        }[self]


@dataclass(frozen=True, slots=True)
class Finish:
    """One player's event. Tied players have the same place. What is None is worked out from the rest."""

    place: int
    knockouts: float = 0
    """A split pot can share one."""
    rebuys: int = 0
    addons: int = 0
    reentries: int = 0
    winnings: float = 0
    round: int = 1
    bullets: int | None = None
    spent: float | None = None
    awarded: float | None = None
    """A sheet's own points, which stand in for the formula's."""


@dataclass(frozen=True, slots=True)
class Terms:
    """What holds for a whole event. What is None is worked out from the finishes."""

    buy_in: float | None = None
    """None if it was left out, which only a formula that has no use for it allows."""
    rebuy_price: float | None = None
    addon_price: float | None = None
    prize_pool: float | None = None
    paid_places: int | None = None
    field_size: int | None = None
    entries: int | None = None
    format: int = Format.STANDARD
    multiplier: float = 1
    is_final: bool = False


def check_finishers(count: int) -> None:
    if not 1 <= count <= MAX_FINISHERS:
        raise UserError(_("An event lists from 1 to {limit:,} players.", limit=MAX_FINISHERS))


def settled(terms: Terms, finishes: Sequence[Finish]) -> list[Finish]:
    """The finishes, checked, with each tie taking up its places: 1, 2, 2, 3 becomes 1, 2, 2, 4."""
    check_finishers(len(finishes))
    _check_figures(terms)
    for finish in finishes:
        _check_figures(finish)
    places, free = {}, 1
    for place, tied in sorted(Counter(finish.place for finish in finishes).items()):
        if tied > MAX_TIED:
            raise UserError(_("At most {limit} players can share a place.", limit=MAX_TIED))
        places[place] = max(place, free)
        free = places[place] + tied
    if terms.field_size is not None and terms.field_size < free - 1:
        raise UserError(
            _(
                "The field size is {size}, but the results run to place {place}.",
                size=terms.field_size,
                place=free - 1,
            )
        )
    return [replace(finish, place=places[finish.place]) for finish in finishes]


def _check_figures(figures: Terms | Finish) -> None:
    for field in fields(figures):
        what, least, most = LIMITS[field.name]
        value = getattr(figures, field.name)
        if value is not None and not least <= value <= most:
            raise UserError(_("{what}: give a number from {least} to {most:,}.", what=what, least=least, most=most))


LIMITS: dict[str, tuple[Text, float, float]] = {
    "place": (_("Place"), 1, MAX_COUNT),
    "knockouts": (_("Knockouts"), 0, MAX_COUNT),
    "rebuys": (_("Rebuys"), 0, MAX_COUNT),
    "addons": (_("Add-ons"), 0, MAX_COUNT),
    "reentries": (_("Re-entries"), 0, MAX_COUNT),
    "winnings": (_("Winnings"), 0, MAX_AMOUNT),
    "round": (_("Rounds from the final"), 1, MAX_COUNT),
    "bullets": (_("Bullets"), 0, MAX_COUNT),
    "spent": (_("Spent"), 0, MAX_AMOUNT),
    "awarded": (_("Points"), -MAX_AMOUNT, MAX_AMOUNT),
    "buy_in": (_("Buy-in"), 0, MAX_AMOUNT),
    "rebuy_price": (_("Rebuy price"), 0, MAX_AMOUNT),
    "addon_price": (_("Add-on price"), 0, MAX_AMOUNT),
    "prize_pool": (_("Prize pool"), 0, MAX_AMOUNT),
    "paid_places": (_("Paid places"), 0, MAX_COUNT),
    "field_size": (_("Field size"), 1, MAX_COUNT),
    "entries": (_("Entries"), 1, MAX_COUNT),
    "format": (_("Format"), 1, len(Format)),
    "multiplier": (_("Multiplier"), 0, MAX_MULTIPLIER),
    "is_final": (FINAL, 0, 1),
}


def figure_name(field: str) -> Text:
    return LIMITS[field][0]


def _given(value: float | None, default: float) -> float:
    return default if value is None else value


def _spent(terms: Terms, finish: Finish) -> float:
    buy_in = terms.buy_in or 0
    return _given(
        finish.spent,
        buy_in * (1 + finish.reentries)
        + finish.rebuys * _given(terms.rebuy_price, buy_in)
        + finish.addons * _given(terms.addon_price, buy_in),
    )


def field_size(terms: Terms, finishes: Sequence[Finish]) -> int:
    last_place, tied = max(Counter(finish.place for finish in finishes).items(), default=(1, 0))
    return terms.field_size or last_place + tied - 1


def event_variables(terms: Terms, finishes: Sequence[Finish]) -> dict[str, float]:
    players, buy_in = field_size(terms, finishes), terms.buy_in or 0
    # Where only the top finishers are listed, the others still paid their buy-in.
    paid_in = sum(_spent(terms, finish) for finish in finishes) + (players - len(finishes)) * buy_in
    return {
        "p": players,
        "n": _given(terms.entries, players + sum(finish.reentries for finish in finishes)),
        "b": buy_in,
        "z": _given(terms.prize_pool, paid_in),
        "m": _given(terms.paid_places, sum(finish.winnings > 0 for finish in finishes)),
        "t": terms.format,
    }


def player_variables(terms: Terms, finish: Finish) -> dict[str, float]:
    return {
        "f": finish.place,
        "c": _spent(terms, finish),
        "k": finish.knockouts,
        "r": finish.rebuys,
        "a": finish.addons,
        "x": _given(finish.bullets, 1 + finish.reentries + finish.rebuys),
        "w": finish.winnings,
        "d": finish.round,
    }
