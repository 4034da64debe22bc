"""What a correction does to a ladder: whose ratings move, and which past podiums change."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.core import ledger
from bot.core.context import off_loop
from bot.features.ladders import standings
from bot.features.seasons.podiums import medallists
from bot.scoring.ratings.standing import whole
from storage import players
from storage.engine.database import Reader
from storage.ladders import Ladder
from storage.ledger import Position, Season, seasons
from storage.players import Player


class Spot(NamedTuple):
    """A player's line in the table, as it is shown."""

    rating: int
    rank: int | None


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
    # A newcomer's id in a rehearsal need not be the one that they get in the end.
    player_id: int = field(compare=False)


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
    closed_seasons: Sequence[Season]
    """Those that are refolded."""
    podiums: Sequence[PodiumChange]


@dataclass(frozen=True, slots=True)
class Snapshot:
    """A ladder's present table, and the podiums that a change at `since` could reach."""

    ladder: Ladder
    since: Position
    start: int
    spots: dict[int, Spot]
    podiums: dict[Season, dict[int, int]]
    """Ranks by player id."""


async def snapshot(db: Reader, ladder: Ladder, since: Position, now: int) -> Snapshot:
    table = await standings.table(db, ladder, now)
    placings = table.placings
    spots = await off_loop(len(placings), lambda: {p.player: Spot(whole(p.rating), p.rank) for p in placings})
    book, podiums = await ledger.rulebook(db, ladder), {}
    for season in await seasons(db, ladder.id):
        if season.is_closed and since < season.end:
            podiums[season] = {p.player: p.rank for p in await medallists(db, ladder, season, book) if p.rank}
    return Snapshot(ladder, since, table.rules.start, spots, podiums)


async def effect_since(
    db: Reader, old: Snapshot, now: int, heirs: Mapping[Player, int], seated: Collection[Player]
) -> Effect:
    """`heirs` gives, for a player who was merged away, the id that took their history.

    `seated` are the players of the match that was corrected, before and after.
    """
    new = await snapshot(db, old.ladder, old.since, now)
    moved = await off_loop(len(new.spots), lambda: _moved(old.spots, new.spots))
    on_podiums = [player for each in (old, new) for podium in each.podiums.values() for player in podium]
    known = await players.by_ids(db, old.ladder.guild_id, [*moved, *on_podiums, *heirs.values()])
    known |= {player.id: player for player in heirs}
    heir_of = {player.id: heir for player, heir in heirs.items()}
    private = {player.id for player in known.values() if known[heir_of.get(player.id, player.id)].hidden}
    if any(player.hidden for player in seated):
        private |= {player.id for player in seated}
    shown = [player for player in moved if player not in private]
    withheld = sorted(known[player].name for player in moved if player in private)

    def move(player: int) -> Move:
        before, after = old.spots.get(player), new.spots.get(player)
        points = (after.rating if after else new.start) - (before.rating if before else old.start)
        return Move(known[player].name, before, after, points)

    def podium(ranks: Mapping[int, int]) -> list[Medallist]:
        holders = sorted((rank, heir_of.get(player, player)) for player, rank in ranks.items())
        return [Medallist(rank, known[player].name, player) for rank, player in holders]

    moves = await off_loop(len(moved), lambda: sorted(map(move, shown), key=lambda m: (-abs(m.points), -m.points)))
    podiums = [PodiumChange(each, podium(old.podiums[each]), podium(new.podiums[each])) for each in old.podiums]
    changed = [each for each in podiums if each.before != each.after]
    return Effect(old.ladder, moves, withheld, list(old.podiums), changed)


def _moved(old: Mapping[int, Spot], new: Mapping[int, Spot]) -> list[int]:
    """Being overtaken is no move of one's own, but joining or leaving the board is."""

    def own(spot: Spot | None) -> tuple[int, bool] | None:
        return (spot.rating, spot.rank is None) if spot else None

    return [player for player in sorted(old.keys() | new.keys()) if own(old.get(player)) != own(new.get(player))]
