"""Elo between two sides, with a K that falls as a player settles."""

from collections.abc import Sequence
from math import log, tanh

from bot.scoring.ratings.entries import Match
from bot.scoring.ratings.rules import Rules
from bot.scoring.ratings.standing import Standing, Standings
from bot.text.score import Score

Result = tuple[int, Standing, float, int, int]
"""A player, their standing, change, place and outcome: 1 for a win, -1 for a loss, else 0."""

_HALF_LN_10 = log(10) / 2
_SCORES = {1: 1.0, 0: 0.5, -1: 0.0}


def expected(mine: float, theirs: float, rules: Rules) -> float:
    # Equal to 1 / (1 + 10 ** ((theirs - mine) / scale)), and cannot overflow.
    return 0.5 + 0.5 * tanh((mine - theirs) * _HALF_LN_10 / rules.scale)


def k_factor(played: int, rules: Rules) -> float:
    if played >= rules.k_matches:
        return rules.k_settled
    return rules.k_new - (rules.k_new - rules.k_settled) * played / rules.k_matches


def margin_factor(score: Score | None, lead: int, rules: Rules) -> float:
    """What K is multiplied by. `lead` is 1 if the score's first side won, -1 if it lost, 0 for a draw."""
    if not rules.margin or score is None or lead == 0:
        return 1.0
    winners, losers = score.totals[::lead]
    return 0.5 + max(0.0, winners - losers) / winners if winners else 1.0


def team_rating(players: tuple[int, ...], standings: Standings) -> float:
    return sum(standings[player].earned for player in players) / len(players)


def rate(match: Match, standings: Standings, rules: Rules) -> Sequence[Result]:
    first, second = match.sides
    ours, theirs = first.players, second.players
    our_place, their_place = first.place, second.place
    lead = their_place - our_place
    # One on one is most of every ledger, and spelling it out saves a fifth of the time.
    duel = len(ours) == 1 == len(theirs)
    if duel:
        mine, other = standings[ours[0]], standings[theirs[0]]
        surprise = _SCORES[lead] - expected(mine.earned, other.earned, rules)
    else:
        surprise = _SCORES[lead] - expected(team_rating(ours, standings), team_rating(theirs, standings), rules)
    if rules.margin:
        surprise *= margin_factor(match.score, lead, rules)
    if duel:
        return (
            (ours[0], mine, k_factor(mine.played, rules) * surprise, our_place, lead),
            (theirs[0], other, k_factor(other.played, rules) * -surprise, their_place, -lead),
        )
    return [
        (
            player,
            standings[player],
            k_factor(standings[player].played, rules) * surprise * sign,
            side.place,
            lead * sign,
        )
        for side, sign in ((first, 1), (second, -1))
        for player in side.players
    ]
