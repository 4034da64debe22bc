"""Pairs who meet implausibly often. Two friends can confirm anything, so the bot can only point them out."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, groupby
from statistics import median_low
from typing import NamedTuple

from bot.core.context import Core, off_loop
from bot.scoring.ratings.decay import DAY, HOUR
from storage import players, referee
from storage.players import Player
from storage.referee import ReportedSeat

DAYS = 30
MANY_IN_AN_HOUR = 12
MANY_IN_ALL = 15
ONE_SIDED = 0.9
MAX_SHOWN = 5
# These bound the work: the pairs of a larger match are many, so only those who vouched for it are paired.
SEATS_READ = 40_000
LARGEST_MATCH = 16
# In place of a player's id. Guests cannot object and cost nothing to invent, so they are all one opponent.
GUESTS = 0


@dataclass(frozen=True, slots=True)
class Pair:
    winner: Player
    loser: Player | None
    """None stands for guests."""
    matches: int
    wins: int
    most_in_an_hour: int
    latest_number: int


class _Meeting(NamedTuple):
    number: int
    reported_at: int
    winner_id: int | None


async def implausible(core: Core, guild_id: int) -> list[Pair]:
    """Among the reports of players that count, with the most matches first."""
    async with core.db.read() as db:
        seats = await referee.reported_seats(db, guild_id, core.now() - DAYS * DAY, SEATS_READ)
    found = await off_loop(len(seats), lambda: _suspects(seats))
    known = await players.by_ids(core.db.quick, guild_id, (each for ids in found for each in ids))
    pairs = [_pair(ids, known, met) for ids, met in found.items() if {*ids} <= {*known, GUESTS}]
    # Someone who is on no table gains nothing, but a hidden player can come back to it at any time.
    listed = [pair for pair in pairs if not (pair.winner.is_deleted or pair.winner.banned)]
    return sorted(listed, key=lambda pair: -pair.matches)[:MAX_SHOWN]


def _suspects(seats: Iterable[ReportedSeat]) -> dict[tuple[int, int], list[_Meeting]]:
    meetings = defaultdict(list)
    for _number, group in groupby(seats, key=lambda seat: seat.number):
        for one, other in _opponents(sorted(group, key=lambda seat: seat.player_id)):
            winner = None if one.place == other.place else min(one, other, key=lambda seat: seat.place).player_id
            meetings[one.player_id, other.player_id].append(_Meeting(one.number, one.reported_at, winner))
    # Two teams are one story, and not one for each pair of their players.
    odd = sorted((ids for ids, met in meetings.items() if _is_odd(ids, met)), reverse=True)
    by_matches = {tuple(each.number for each in meetings[ids]): ids for ids in odd}
    return {ids: meetings[ids] for ids in by_matches.values()}


def _opponents(match: Sequence[ReportedSeat]) -> Iterator[tuple[ReportedSeat, ReportedSeat]]:
    members, guests = [seat for seat in match if not seat.is_guest], [seat for seat in match if seat.is_guest]
    if len(members) > LARGEST_MATCH:
        members = [seat for seat in members if seat.confirmed][:LARGEST_MATCH]
    yield from ((one, other) for one, other in combinations(members, 2) if one.side != other.side)
    for member in members:
        # The middle one, so that a win is to finish ahead of most of them.
        if places := [guest.place for guest in guests if guest.side != member.side]:
            yield member, member._replace(player_id=GUESTS, place=median_low(places))


def _is_odd(ids: tuple[int, int], met: Sequence[_Meeting]) -> bool:
    if GUESTS in ids and 2 * _wins(ids[0], met) <= len(met):
        return False
    is_one_sided = len(met) >= MANY_IN_ALL and max(_wins(each, met) for each in ids) >= ONE_SIDED * len(met)
    return is_one_sided or (len(met) >= MANY_IN_AN_HOUR and _most_in_an_hour(met) >= MANY_IN_AN_HOUR)


def _pair(ids: tuple[int, int], known: Mapping[int, Player], met: Sequence[_Meeting]) -> Pair:
    winner, loser = sorted(ids, key=lambda player: -_wins(player, met))
    latest = max(each.number for each in met)
    return Pair(known[winner], known.get(loser), len(met), _wins(winner, met), _most_in_an_hour(met), latest)


def _wins(player_id: int, met: Sequence[_Meeting]) -> int:
    return sum(each.winner_id == player_id for each in met)


def _most_in_an_hour(met: Sequence[_Meeting]) -> int:
    moments = sorted(each.reported_at for each in met)
    return max(bisect_left(moments, moment + HOUR) - index for index, moment in enumerate(moments))
