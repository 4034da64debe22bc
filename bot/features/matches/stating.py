"""A match's result in a form that can be compared, and kept in the log."""

from collections.abc import Sequence
from itertools import islice
from typing import Any, Protocol

from bot.i18n import Text, _, join, raw
from bot.text.moments import moment_at
from bot.text.score import parse_score
from storage.matches import NewMatch, Participant


class Seated(Protocol):
    @property
    def sides(self) -> Sequence[Sequence[Participant]]: ...
    @property
    def score(self) -> str | None: ...
    @property
    def played_at(self) -> int: ...


def stated(match: Seated) -> NewMatch:
    """Best side first, as a `Result` has it."""
    sides = [([seat.player.id for seat in side], side[0].place) for side in match.sides]
    score = match.score
    if score and sides[0][1] > sides[1][1]:
        score = str(parse_score(score).flipped())
    return NewMatch(match.played_at, sorted(sides, key=lambda side: side[1]), score)


def is_same(one: NewMatch, other: NewMatch) -> bool:
    """In players, places and score, whatever the order in which they were named."""
    return placings(one) == placings(other) and score_for(one, other.sides[0][0][0]) == other.score


def placings(match: NewMatch) -> set[tuple[frozenset[int], int]]:
    return {(frozenset(side), place) for side, place in match.sides}


def score_for(match: NewMatch, player_id: int) -> str | None:
    """With that player's side first."""
    is_flipped = player_id not in match.sides[0][0]
    return str(parse_score(match.score).flipped()) if match.score and is_flipped else match.score


def for_the_log(match: NewMatch) -> dict[str, object]:
    sides = [(len(side), place) for side, place in match.sides]
    return {"played_at": match.played_at, "score": match.score, "sides": sides}


def result_words(stored: dict[str, Any], names: list[str]) -> Text:
    unseated = iter(names)
    sides = [(place, list(islice(unseated, size))) for size, place in stored["sides"]]
    if len(sides) > 2:
        result = join(", ", (raw("{place}. {name}", place=place, name=name) for place, name in sides))
    elif sides[0][0] == sides[1][0]:
        result = _("{first} drew with {second}", first=sides[0][1], second=sides[1][1])
    else:
        result = _("{winners} beat {losers}", winners=sides[0][1], losers=sides[1][1])
    return join(" · ", [result, stored["score"], moment_at(stored["played_at"])])
