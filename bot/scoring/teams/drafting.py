"""A captains' draft: who leads, whose turn it is, and what they may pick."""

from collections.abc import Collection, Sequence

from bot.scoring.teams.balance import Party, Squad, best_split

Teams = Sequence[Collection[int]]
"""The two teams so far."""


def can_oppose(squad: Squad, one: int, other: int) -> bool:
    """Whether these two can lead opposite teams."""
    ours, theirs = squad.party_of(one), squad.party_of(other)
    return ours != theirs and squad.can_finish(ours, theirs)


def side_to_pick(teams: Teams, *, snake: bool) -> int:
    """The smaller team picks, so a party costs as many turns as it has players.

    Level teams take turns to go first in a snake, which makes 1-2-2-…-1. Otherwise the first team always does.
    """
    first, second = map(len, teams)
    if first != second:
        return int(second < first)
    return int(snake and first % 2 == 0)


def with_pick(teams: Teams, side: int, party: Party) -> list[list[int]]:
    return [[*team, *(party if index == side else ())] for index, team in enumerate(teams)]


def open_picks(squad: Squad, teams: Teams, side: int) -> list[Party]:
    """Those after which both teams can still be filled."""
    return [party for party in squad.left_out_of(*teams) if squad.can_finish(*with_pick(teams, side, party))]


def is_decided(squad: Squad, teams: Teams) -> bool:
    """Whether nobody who is left could go to either team."""
    return not {*open_picks(squad, teams, 0)} & {*open_picks(squad, teams, 1)}


def even_pick(squad: Squad, ratings: Sequence[float], teams: Teams, side: int) -> Party:
    """Of those whom the most even teams that are still possible give to this side, the strongest."""
    theirs = squad.teams(best_split(squad, ratings, *teams) or 0)[side]
    options = [party for party in squad.left_out_of(*teams) if party[0] in theirs]
    return max(options, key=lambda party: sum(ratings[each] for each in party) / len(party))
