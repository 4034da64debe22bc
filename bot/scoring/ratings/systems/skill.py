"""Skill: a rating with a deviation, each updated as in a Kalman filter. `docs/ratings.md` has the formulas.

It works in log-odds. Stored histories are refolded with these constants, so none of them can ever change.
The loops are spelt out, with float literals, since calls and mixed arithmetic would double the time of a fold.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import log, pi, sqrt, tanh
from typing import Any

from bot.i18n import Text, _, join, raw
from bot.scoring.ratings.entries import Match, Side
from bot.scoring.ratings.standing import Standing, Standings, State, whole
from bot.scoring.ratings.system import RATING, USUAL_SCALE, Format, RatingSystem, Result, Strength, Working
from bot.scoring.settings import Switch, setting

POINTS = USUAL_SCALE / log(10)
"""In one unit of log-odds."""
PROVISIONAL_DEVIATION = 150

_NEWCOMER = (350 / POINTS) ** 2
_DRIFT_A_MATCH = (5 / POINTS) ** 2
_DRIFT_A_SECOND = (50 / POINTS) ** 2 / (365 * 24 * 60 * 60)
# The share of a player's trend, and of the margins that they have seen, that outlasts a match.
_MEMORY = 0.95
_TREND_WEIGHT = 0.4
# Players get better by playing: by this many points in all, half of them within this many matches.
# A draw pays none of it, since two friends could agree to any number of those.
_EXPERIENCE, _EXPERIENCE_MATCHES = 140.0, 20.0
_MARGIN_WEIGHT, _CLOSEST, _WIDEST = 0.4, -2.0, 2.0
# What is assumed of a game's margins until some are seen, and how much evidence that counts as.
_MARGIN_UNIT, _MARGIN_PRIOR = 1.6, 2.0
# For matches that another system rated: what each is taken to have told, and how many of them still do.
_PRECISION_A_MATCH, _MATCHES_RECALLED = 0.15, 30
_BLUR = pi / 8
# A hair less, so that no chance is ever 0 or 1.
_HALF = 0.5 - 1e-12
_HALF_A_POINT = 0.5 / POINTS

_Seat = Sequence[Any]
"""A player's shares of a match's pull and lesson, their variance and trend, and then a `Seat`."""


@dataclass(frozen=True, slots=True)
class Skill(RatingSystem):
    """A player's state is their variance, their trend, and the sums of the margins seen and expected around them."""

    name = "skill"
    label = _("Skill")
    summary = _(
        "In **1620 ± 45**, the second figure says how unsure the rating is. An unsure rating moves fast, and settles "
        "as you play. Upsets and wide wins pay more. A winner never loses points, and a loser never gains."
    )
    formats = (Format.SIDES, Format.LOBBY)
    ladder_name = "Skill"

    margin: bool = setting(
        True, Switch(), RATING, _("The margin of victory counts"), _("A wider win moves ratings more")
    )

    def rate(self, match: Match, standings: Standings, experience: float = _EXPERIENCE) -> list[Result]:
        sides, at = match.sides, match.at
        if len(sides) > 2:
            # As its pairs, which say less than as many separate matches would. A lobby has no margins.
            lobby, sureness = _lobby(sides, at, standings)
            pull, is_draw = sureness / len(sides), sides[-1].place == 1 and _is_draw(match)
            return _moved(lobby, pull, 0.5 * sureness * pull, 0.0, 0.0, 0.0 if is_draw else experience)
        first, second = sides
        ours, theirs, our_place, their_place = first.players, second.players, first.place, second.place
        lead = their_place - our_place
        seats: Sequence[_Seat]
        if len(ours) == 1 == len(theirs):
            mine, other = standings[ours[0]], standings[theirs[0]]
            our_variance, our_trend, our_seen, our_due = mine.state or _first_state(mine)
            variance, trend, seen, due = other.state or _first_state(other)
            our_variance, variance = _idled(our_variance, mine, at), _idled(variance, other, at)
            gap, spread = mine.earned - other.earned, our_variance + variance
            seen, due = 0.5 * (our_seen + seen), 0.5 * (our_due + due)
            seats = (
                (1.0, 1.0, our_variance, our_trend, ours[0], mine, our_place, lead),
                (-1.0, 1.0, variance, trend, theirs[0], other, their_place, -lead),
            )
        else:
            seats, gap, spread, seen, due = _teams(first, second, lead, standings, at)
        sureness = 1.0 / sqrt(1.0 + _BLUR * spread)
        edge = _HALF * tanh(sureness * gap * _HALF_A_POINT)
        winner = 1.0 if lead > 0 else -1.0
        surprise, score = (0.5 if lead else 0.0) - winner * edge, match.score
        lesson = sureness * sureness * (0.25 - edge * edge)
        if score is not None and lead and self.margin and not score.stopped:
            won, lost = score.totals
            # 1-0 says only who won.
            if won + lost > 1.0:
                margin, expected = winner * (won - lost) / sqrt(won + lost), log(surprise) / (surprise - 1.0)
                margin = _MARGIN_UNIT * margin if margin > 0.0 else 0.0
                seen, due = seen + margin, due + expected
                # Each game scores in units of its own, which the margins seen against those due reveal.
                excess = margin * (due + _MARGIN_PRIOR) / (seen + _MARGIN_PRIOR) - expected
                excess = _WIDEST if excess > _WIDEST else _CLOSEST if excess < _CLOSEST else excess
                # The weight does not fall again for an underdog, so that an upset always pays more.
                surprise += _MARGIN_WEIGHT * excess * (sqrt(surprise - surprise * surprise) if surprise < 0.5 else 0.5)
                surprise = surprise if surprise > 0.0 else 0.0
                # A score tells more than a bare result, so it narrows the deviation more.
                seen, due, lesson = seen * _MEMORY, due * _MEMORY, lesson + lesson * _MARGIN_WEIGHT
        return _moved(seats, winner * sureness * surprise, lesson, seen, due, experience if lead else 0.0)

    def explain(self, match: Match, standings: Standings) -> Iterator[Text | str | Working | None]:
        def changes(rated: Match, experience: float) -> dict[int, float]:
            return {result[0]: result[4] for result in self.rate(rated, standings, experience)}

        plain, scored, full = changes(match._replace(score=None), 0), changes(match, 0), changes(match, _EXPERIENCE)
        has_margin, has_experience = scored != plain, not _is_draw(match)
        stages = [plain, *[scored] * has_margin, *[full] * has_experience]
        if has_margin:
            yield _("Change = result + margin + experience, from earned ratings.")
        elif has_experience:
            yield _("Change = result + experience, from earned ratings.")
        else:
            yield _("Change = result, from earned ratings.")
        yield _("-# Result: the greater the surprise, and the wider your ±, the further it moves you.")
        if has_margin:
            yield _("-# Margin: how much wider or closer the score was than expected.")
        if has_experience:
            yield _("-# Experience: a little for each match, less and less, since players improve by playing.")
        if has_experience and 0.0 in full.values():
            yield _("-# A change stops at zero, so that a winner never loses points and a loser never gains.")

        def working(player: int, note: Text | None = None) -> Working:
            totals = [0.0, *(stage[player] for stage in stages)]
            parts = [raw("{part:+z.1f}", part=after - before) for before, after in pairwise(totals)]
            return Working(player, raw("`{parts}`", parts=join(" ", parts)), note)

        sides = sorted(match.sides, key=lambda side: side.place)
        if len(sides) > 2:
            yield ""
            places, (seats, _sureness) = [side.place for side in sides], _lobby(sides, match.at, standings)
            for pull, *_rest, player, _standing, place, _outcome in seats:
                expected = place + (places.count(place) - 1 + pull) / 2
                yield working(player, _("expected place {place:.1f}", place=expected))
            return
        teams = [
            [(standings[each].earned, self.state_at(standings[each], match.at)) for each in side.players]
            for side in sides
        ]
        for side, team, rivals in zip(sides, teams, teams[::-1], strict=True):
            ratings = [raw("{rating} ± {spread}", rating=whole(r), spread=_deviation(state)) for r, state in team]
            chance = min(0.99, max(0.01, self.win_chance(team, rivals)))
            yield ""
            yield _("{ratings}: a {chance:.0%} chance to win", ratings=join(", ", ratings), chance=chance)
            yield from map(working, side.players)

    def state_at(self, standing: Standing, now: int) -> State:
        variance, *rest = standing.state or _first_state(standing)
        return _idled(variance, standing, now), *rest

    def win_chance(self, ours: Sequence[Strength], theirs: Sequence[Strength]) -> float:
        gap = variance = 0.0
        for sign, team in ((1, ours), (-1, theirs)):
            share = 1 / sqrt(len(team)) if len(ours) == len(theirs) else 1 / len(team)
            gap += sign * share * sum(rating for rating, _state in team)
            variance += share * share * sum(state[0] if state else _NEWCOMER for _rating, state in team)
        return 0.5 + _HALF * tanh(gap * _HALF_A_POINT / sqrt(1 + _BLUR * variance))

    def reset(self, standing: Standing, keep: float, start: int) -> Strength:
        earned, _kept = RatingSystem.reset(self, standing, keep, start)
        variance, trend, *margins = standing.state or _first_state(standing)
        return earned, (variance + (1 - keep) ** 2 * (_NEWCOMER - variance), trend * keep, *margins)

    def deviation(self, standing: Standing, now: int) -> int:
        return _deviation(self.state_at(standing, now))

    def is_unsure(self, standing: Standing, now: int) -> bool:
        return self.deviation(standing, now) > PROVISIONAL_DEVIATION


def _first_state(standing: Standing) -> State:
    """A newcomer's, or that of someone whose rating was imported or came from another system."""
    return _NEWCOMER / (1 + _NEWCOMER * _PRECISION_A_MATCH * min(standing.played, _MATCHES_RECALLED)), 0.0, 0.0, 0.0


def _idled(variance: float, standing: Standing, now: int) -> float:
    last_played = standing.last_played
    if last_played is None or now <= last_played:
        return variance
    variance += _DRIFT_A_SECOND * (now - last_played)
    return variance if variance < _NEWCOMER else _NEWCOMER


def _deviation(state: State) -> int:
    return whole(sqrt(state[0]) * POINTS)


def _teams(
    first: Side, second: Side, lead: int, standings: Standings, at: int
) -> tuple[list[_Seat], float, float, float, float]:
    """Their seats, the gap between them, its variance, and their players' mean margins seen and due."""
    ours, theirs = len(first.players), len(second.players)
    # Uneven teams compare their means, as in Elo.
    our_share = 1.0 / (sqrt(ours) if ours == theirs else ours)
    their_share = our_share if ours == theirs else 1.0 / theirs
    seats: list[_Seat] = []
    gap = spread = seen = due = 0.0
    for side, outcome, share in ((first, lead, our_share), (second, -lead, -their_share)):
        place, squared = side.place, share * share
        for player in side.players:
            standing = standings[player]
            variance, trend, own_seen, own_due = standing.state or _first_state(standing)
            # `_idled`, without the call.
            last_played = standing.last_played
            if last_played is not None and at > last_played:
                variance += _DRIFT_A_SECOND * (at - last_played)
                variance = variance if variance < _NEWCOMER else _NEWCOMER
            seats.append((share, squared, variance, trend, player, standing, place, outcome))
            gap += share * standing.earned
            spread += squared * variance
            seen += own_seen
            due += own_due
    part = 1.0 / (ours + theirs)
    return seats, gap, spread, seen * part, due * part


def _lobby(sides: Sequence[Side], at: int, standings: Standings) -> tuple[list[list[Any]], float]:
    """Its seats, and how sure its odds are. A seat's pull is twice the places by which it beat its expected place.

    One sureness serves all pairs, so that what a place pays does not depend on how the others finish.
    """
    places = [side.place for side in sides]
    places.sort()
    size, last = len(places), places[-1]
    seats: list[list[Any]] = []
    spread = 0.0
    for side in sides:
        player, place = side.players[0], side.place
        standing = standings[player]
        variance, trend, _seen, _due = standing.state or _first_state(standing)
        variance = _idled(variance, standing, at)
        spread += variance
        behind_less_ahead = size - bisect_right(places, place) - bisect_left(places, place)
        outcome = 0 if last == 1 else 1 if place == 1 else -1 if place == last else 0
        seats.append([behind_less_ahead, 0.0, variance, trend, player, standing, place, outcome])
    sureness = 1.0 / sqrt(1.0 + 2.0 * _BLUR * spread / size)
    scale = sureness * _HALF_A_POINT
    rivals: list[tuple[float, list[Any]]] = []
    for seat in seats:
        rating, pull, lesson = seat[5].earned * scale, float(seat[0]), 0.0
        for rival_rating, rival in rivals:
            edge = tanh(rating - rival_rating)
            doubt = 1.0 - edge * edge
            pull -= edge
            lesson += doubt
            rival[0] += edge
            rival[1] += doubt
        seat[0], seat[1] = pull, lesson
        rivals.append((rating, seat))
    return seats, sureness


def _is_draw(match: Match) -> bool:
    return all(side.place == 1 for side in match.sides)


def _moved(
    seats: Sequence[_Seat], pull: float, lesson: float, seen: float, due: float, experience: float
) -> list[Result]:
    """`pull` is how hard the result pulls on a rating, and `lesson` how much it tells. Each seat has its share."""
    results: list[Result] = []
    experience *= _EXPERIENCE_MATCHES
    for of_pull, of_lesson, variance, trend, player, standing, place, outcome in seats:
        learnt = variance * lesson * of_lesson
        move, narrowed = variance * pull * of_pull / (1.0 + 0.5 * learnt), variance / (1.0 + learnt)
        # Moves that keep going one way show that a rating is still wrong, and moves to and fro that it is not.
        variance = narrowed + _TREND_WEIGHT * trend * move
        variance = (variance if variance + variance > narrowed else 0.5 * narrowed) + _DRIFT_A_MATCH
        so_far = _EXPERIENCE_MATCHES + standing.played
        change = move * POINTS + experience / (so_far * so_far + so_far)
        if outcome < 0 if change > 0.0 else outcome > 0:
            change = 0.0
        state = variance if variance < _NEWCOMER else _NEWCOMER, trend * _MEMORY + move, seen, due
        results.append((player, standing, place, outcome, change, state))
    return results


SYSTEM = Skill
