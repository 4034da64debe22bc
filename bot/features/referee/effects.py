"""What a correction would do to a ladder: whose ratings move, and which past podiums change."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from bot.core import ledger, people
from bot.core.context import Person, off_loop
from bot.core.foresight import Ending, LedgerChange, foresee
from bot.core.previews import Snapshot
from bot.features.ladders import standings
from bot.features.seasons.podiums import medallists, top_three
from bot.scoring.ratings.standing import whole
from bot.scoring.ratings.table import Placing, rank_table
from storage import absence, hiding, players, referee
from storage.engine.database import Reader
from storage.ladders import Ladder
from storage.ledger import END, Season, seasons
from storage.players import Player


class Spot(NamedTuple):
    """A player's line in the table, as it is shown."""

    rating: int
    rank: int | None
    earned: int


class Move(NamedTuple):
    name: str
    before: Spot | None
    after: Spot | None
    """None for someone who has no rating on the ladder."""
    points: int


@dataclass(frozen=True, slots=True)
class Medallist:
    rank: int
    name: str
    person: Person = field(compare=False)


class PodiumChange(NamedTuple):
    season: Season
    before: Sequence[Medallist]
    after: Sequence[Medallist]


class Effect(NamedTuple):
    ladder: Ladder
    moves: Sequence[Move]
    """The largest first."""
    withheld: Sequence[str]
    """The names of those who move too, but whose figures would give a hidden rating away."""
    withheld_digest: int
    """Of those figures, so that Confirm notices a change in them as it does in the others."""
    closed_seasons: Sequence[Season]
    """Those that are refolded."""
    podiums: Sequence[PodiumChange]


@dataclass(frozen=True, slots=True)
class _Future:
    """The part of a correction's effect that does not move with the clock."""

    running: Ending
    kept_off: frozenset[int]
    podiums: dict[Season, dict[int, int]]
    """Ranks by player id, in the closed seasons that it reaches."""

    def __len__(self) -> int:
        return len(self.running)


async def effect_of(
    snapshot: Snapshot, change: LedgerChange, concerned: Collection[Player], seated: Collection[Player]
) -> Effect:
    """`concerned` are players as the correction leaves them, stored or not.

    `seated` are the players of the match that is corrected, before and after.
    """
    db, ladder, heir_of = snapshot.db, change.ladder, change.heirs
    future = await snapshot.remember((ladder.id, change.since), partial(_future, snapshot, change, concerned))
    rules = future.running.rules
    new_spots = await off_loop(len(future), lambda: _spots(_table(future.running, future.kept_off, snapshot.now)))
    old_spots, old_start = await _present(db, ladder, snapshot.now) if ladder.id else ({}, rules.start)
    book = await ledger.rulebook(db, ladder)
    old_podiums = {season: _ranks(await medallists(db, ladder, season, book)) for season in future.podiums}

    moved = await off_loop(len(new_spots), lambda: _moved(old_spots, new_spots))
    on_podiums = [player for each in (old_podiums, future.podiums) for podium in each.values() for player in podium]
    known = await players.by_ids(db, ladder.guild_id, [*moved, *on_podiums])
    known |= {player.id: player for player in concerned}
    private = {player.id for player in known.values() if known[heir_of.get(player.id, player.id)].hidden}
    if any(player.hidden for player in seated):
        private |= {player.id for player in seated}
    shown = [player for player in moved if player not in private]
    withheld = [player for player in moved if player in private]

    def move(player: int) -> Move:
        before, after = old_spots.get(player), new_spots.get(player)
        points = (after.rating if after else rules.start) - (before.rating if before else old_start)
        return Move(known[player].label, before, after, points)

    def podium(ranks: Mapping[int, int]) -> list[Medallist]:
        holders = sorted((rank, heir_of.get(player, player)) for player, rank in ranks.items())
        return [Medallist(rank, known[player].label, people.person_of(known[player])) for rank, player in holders]

    moves = await off_loop(len(moved), lambda: sorted(map(move, shown), key=lambda m: (-abs(m.points), -m.points)))
    podiums = [PodiumChange(each, podium(old_podiums[each]), podium(future.podiums[each])) for each in old_podiums]
    changed = [each for each in podiums if each.before != each.after]
    names, digest = sorted(known[player].label for player in withheld), hash(frozenset(map(move, withheld)))
    return Effect(ladder, moves, names, digest, list(old_podiums), changed)


async def _present(db: Reader, ladder: Ladder, now: int) -> tuple[dict[int, Spot], int]:
    """The table, and the starting rating."""
    table = await standings.table(db, ladder, now)
    return await off_loop(len(table.placings), partial(_spots, table.placings)), table.rules.start


async def _future(snapshot: Snapshot, change: LedgerChange, concerned: Collection[Player]) -> _Future:
    db, ladder = snapshot.db, change.ladder
    endings = await foresee(db, change, snapshot.progress)
    # A newcomer who is enrolled as hidden has no place in any season.
    barred = await referee.banned(db, ladder.guild_id) | {
        player.id for player in concerned if player.banned or (player.hidden and player.id >= people.FIRST_STAND_IN)
    }
    podiums = {}
    for season in await seasons(db, ladder.id) if ladder.id else ():
        if season.is_closed and change.since < season.end:
            ending, absent = endings[season.end], await hiding.hidden_at_end(db, ladder, season.number)
            absent |= await absence.retired(db, ladder.guild_id, season.end)
            table = await off_loop(len(ending), partial(_table, ending, barred | absent, season.end[0]))
            podiums[season] = _ranks(top_three(table))
    absent = await hiding.hidden_now(db, ladder.guild_id) | await absence.retired(db, ladder.guild_id)
    return _Future(endings[END], barred | absent, podiums)


def _table(ending: Ending, kept_off: Collection[int], at: int) -> list[Placing]:
    summaries = (
        (player, each.earned, each.last_played, each.carried_decay, each.qualifying, player in kept_off)
        for player, each in ending.standings.items()
    )
    return rank_table(summaries, ending.rules, at)


def _spots(table: Iterable[Placing]) -> dict[int, Spot]:
    return {placing.player: Spot(whole(placing.rating), placing.rank, whole(placing.earned)) for placing in table}


def _ranks(podium: Iterable[Placing]) -> dict[int, int]:
    return {placing.player: placing.rank for placing in podium if placing.rank}


def _moved(old: Mapping[int, Spot], new: Mapping[int, Spot]) -> list[int]:
    """Being overtaken is no move of one's own, but joining or leaving the board is."""

    def own(spot: Spot | None) -> tuple[int, bool] | None:
        return (spot.rating, spot.rank is None) if spot else None

    return [player for player in sorted(old.keys() | new.keys()) if own(old.get(player)) != own(new.get(player))]
