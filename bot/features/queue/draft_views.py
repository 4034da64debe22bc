"""A draft as its card shows it. No figure or order in it depends on the rating of someone hidden."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from bot.core.context import Core
from bot.features.queue import draft_turns, drafting, squads
from bot.features.queue.squads import Table
from bot.scoring.ratings.standing import whole
from bot.scoring.teams.positions import wished_names
from storage.games import Game
from storage.players import Player
from storage.queue import drafts, queue_games
from storage.queue.drafts import Method as Method
from storage.queue.drafts import Step as Step


class Member(NamedTuple):
    seat: int
    player: Player
    rating: int | None
    is_captain: bool
    positions: list[str]
    """Those that they wished for, and once the teams are full the one that they have."""


@dataclass(frozen=True, slots=True)
class DraftView:
    game: Game
    step: Step
    revision: int
    was_late: bool
    teams: list[list[Member]]
    pool: list[list[Member]]
    """The parties that have no team yet, the strongest first."""
    picks: list[list[Member]]
    """Those of them that can be picked now."""
    chance: float | None
    """The first team's."""
    side: int
    """Whose captain is to pick or ban."""
    maps: list[str]
    bans: list[int]
    votes: list[int]
    undecided: list[Player]
    majority: int


class Reshuffle(NamedTuple):
    revision: int
    votes: int
    needed: int


async def show(core: Core, game: Game) -> DraftView:
    """If the game has moved on since it was read, its card is due to be drawn again."""
    async with core.db.read() as db:
        present = await queue_games.get(db, game.guild_id, game.id) or game
        table = await squads.table_of(db, present, core.now())
    draft, step = table.draft, table.draft.step or Step.TEAM_VOTE
    alone = [(seat,) for seat in range(len(draft.seats))]
    left = alone if table.is_lobby else table.squad.left_out_of(*draft.teams)
    pool = sorted((_members(table, party) for party in left), key=_strongest_first)
    open_seats = {seat for party in drafting.open_picks(table) for seat in party} if step is Step.PICKS else set()
    return DraftView(
        present,
        step,
        draft.revision,
        draft.was_late,
        [_members(table, team) for team in draft.teams if team],
        pool,
        [party for party in pool if party[0].seat in open_seats],
        _chance(table),
        drafting.side_to_move(table),
        draft.maps,
        draft.bans,
        drafting.votes(table),
        [seat.player for seat, own in zip(present.seats, draft.seats, strict=True) if own.vote is None],
        table.game.majority,
    )


async def reshuffle(core: Core, game: Game) -> Reshuffle | None:
    """None where the teams stay as they are."""
    draft = await drafts.of_game(core.db.quick, game)
    if not draft_turns.can_reshuffle(game, draft):
        return None
    return Reshuffle(draft.revision, len(draft.voters(0)), game.majority)


def _members(table: Table, seats: Sequence[int]) -> list[Member]:
    def member(index: int) -> Member:
        seat, wishes = table.game.seats[index], table.draft.seats[index].wishes
        positions = [seat.position] if seat.position else wished_names(table.position_names, wishes)
        rating = None if seat.player.hidden else whole(table.ratings[index])
        return Member(index, seat.player, rating, seat.is_captain, positions)

    return sorted(map(member, table.best_first(seats)), key=lambda each: not each.is_captain)


def _strongest_first(party: Sequence[Member]) -> tuple[bool, float]:
    ratings = [each.rating for each in party if each.rating is not None]
    return not ratings, -fmean(ratings or [0])


def _chance(table: Table) -> float | None:
    """An empty seat counts as the average of those who are still to be picked."""
    teams, outlook = table.draft.teams, table.outlook
    if not all(teams) or any(seat.player.hidden for seat in table.game.seats):
        return None
    left = [rating for rating, seat in zip(table.ratings, table.draft.seats, strict=True) if seat.side is None]
    sides = (
        [*map(outlook.strength, table.player_ids(team)), *[(fmean(left or [0]), ())] * (table.size - len(team))]
        for team in teams
    )
    return min(0.99, max(0.01, outlook.rules.system.win_chance(*sides)))
