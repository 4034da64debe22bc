"""Elo between two sides, with a K that falls as a player settles."""

from math import log, tanh

from bot.scoring.ladder.entries import Match
from bot.scoring.ladder.rules import Rules
from bot.scoring.ladder.standing import Standings
from bot.scoring.score import Score

Result = tuple[int, float, int, int]
"""A player, their change, their place, and their outcome: 1 for a win, -1 for a loss, else 0."""

_HALF_LN_10 = log(10) / 2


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
    if len(players) == 1:
        return standings[players[0]].earned
    return sum(standings[player].earned for player in players) / len(players)


def rate(match: Match, standings: Standings, rules: Rules) -> list[Result]:
    first, second = match.sides
    ours, theirs = first.players, second.players
    lead = second.place - first.place
    surprise = 0.5 + 0.5 * lead - expected(team_rating(ours, standings), team_rating(theirs, standings), rules)
    if rules.margin:
        surprise *= margin_factor(match.score, lead, rules)
    results = []
    # Plain loops: a replay runs this for every match, and a comprehension costs a call on Python 3.11.
    for player in ours:
        results.append((player, k_factor(standings[player].played, rules) * surprise, first.place, lead))  # noqa: PERF401
    for player in theirs:
        results.append((player, k_factor(standings[player].played, rules) * -surprise, second.place, -lead))  # noqa: PERF401
    return results
