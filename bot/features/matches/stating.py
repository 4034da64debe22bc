"""A match's result in a form that can be compared, and kept in the log."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any, Protocol, TypeVar

from bot.i18n import Text, _, join, raw
from bot.text.moments import moment_at
from bot.text.score import parse_score
from storage.matches import NewMatch, Participant

T = TypeVar("T")


class Seated(Protocol):
    @property
    def sides(self) -> Sequence[Sequence[Participant]]: ...
    @property
    def score(self) -> str | None: ...
    @property
    def played_at(self) -> int: ...
    @property
    def strangers(self) -> tuple[int, ...]: ...


A_STRANGER = _("Stranger")
LEFT = "🚪"


def in_order(seats: Iterable[tuple[int, T]], strangers: Iterable[int], stranger: T) -> list[tuple[int, T]]:
    """Places and what to show for each, best first, with the strangers among them."""
    return sorted([*seats, *((place, stranger) for place in strangers)], key=lambda each: each[0])


def stated(match: Seated) -> NewMatch:
    """Best side first, as a `Result` has it."""
    sides = [([seat.player.id for seat in side], side[0].place) for side in match.sides]
    score = match.score
    if score and sides[0][1] > sides[1][1]:
        score = str(parse_score(score).flipped())
    leavers = frozenset(seat.player.id for side in match.sides for seat in side if seat.is_leaver)
    return NewMatch(match.played_at, sorted(sides, key=lambda side: side[1]), score, match.strangers, leavers)


def is_same(one: NewMatch, other: NewMatch) -> bool:
    """In players, places and score, whatever the order in which they were named."""
    is_seated_alike = (one.strangers, one.leavers) == (other.strangers, other.leavers)
    return is_seated_alike and placings(one) == placings(other) and score_for(one, other.sides[0][0][0]) == other.score


def placings(match: NewMatch) -> set[tuple[frozenset[int], int]]:
    return {(frozenset(side), place) for side, place in match.sides}


def score_for(match: NewMatch, player_id: int) -> str | None:
    """With that player's side first."""
    is_flipped = player_id not in match.sides[0][0]
    return str(parse_score(match.score).flipped()) if match.score and is_flipped else match.score


def for_the_log(match: NewMatch) -> dict[str, object]:
    sides = [(len(side), place) for side, place in match.sides]
    leavers = [index for index, (side, _place) in enumerate(match.sides) if side[0] in match.leavers]
    marks = {name: each for name, each in [("strangers", match.strangers), ("leavers", leavers)] if each}
    return {"played_at": match.played_at, "score": match.score, "sides": sides, **marks}


def result_words(stored: dict[str, Any], names: list[str]) -> Text:
    unseated = iter(names)
    sides = [(place, list(islice(unseated, size))) for size, place in stored["sides"]]
    strangers, leavers = stored.get("strangers", ()), stored.get("leavers", ())
    if len(sides) > 2 or strangers or leavers:
        seats = (
            (place, join(" ", [raw("{name}", name=name), LEFT if index in leavers else None]))
            for index, (place, name) in enumerate(sides)
        )
        order = in_order(seats, strangers, A_STRANGER)
        result = join(", ", (raw("{place}. {name}", place=place, name=name) for place, name in order))
    elif sides[0][0] == sides[1][0]:
        result = _("{first} drew with {second}", first=sides[0][1], second=sides[1][1])
    else:
        result = _("{winners} beat {losers}", winners=sides[0][1], losers=sides[1][1])
    return join(" · ", [result, stored["score"], moment_at(stored["played_at"])])
