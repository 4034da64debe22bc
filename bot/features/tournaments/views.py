"""Tournaments as anyone may see them. They hold names and results, and no rating."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.core.context import Core
from bot.features.tournaments import state as states
from bot.features.tournaments.options import Options
from bot.features.tournaments.state import State
from bot.i18n import Text, _p
from bot.scoring.tournaments import Draw, Format, Plan
from storage import matches, tournaments
from storage.engine.database import Reader
from storage.ladders import Ladder
from storage.players import Player
from storage.tournaments import LIVE, Status, Tournament

STATUS_LABELS: Mapping[Status, Text] = {
    Status.SIGNUP: _p("tournament", "Sign-up is open"),
    Status.RUNNING: _p("tournament", "In play"),
    Status.FINISHED: _p("tournament", "Finished"),
    Status.CANCELLED: _p("tournament", "Cancelled"),
}


@dataclass(frozen=True, slots=True)
class TournamentView:
    """An entrant is their seed. Before the start it is their turn in signing up."""

    id: int
    name: str
    ladder: Ladder
    status: Status
    plan: Plan
    options: Options
    draw: Draw | None
    """None if it never started."""
    names: Mapping[int, str]
    """By entrant: a team's name, or its players'."""
    players: Mapping[int, Sequence[Player]]
    waiting: Sequence[str] = ()
    """The waiting list."""
    numbers: Mapping[str, int] = field(default_factory=dict)
    """By a game's key: the number of the match that settled it."""
    started_at: int | None = None
    ended_at: int | None = None
    chances: Mapping[int, float] = field(default_factory=dict)
    """To win the title. Only `chances.with_chances` fills it in."""

    @property
    def entrants(self) -> list[int]:
        return [*self.names]

    @property
    def names_label(self) -> Text:
        """Over a table's column of entrants."""
        return _p("column", "Team") if self.options.team_size > 1 else _p("column", "Player")


class Summary(NamedTuple):
    id: int
    name: str
    format: Format
    status: Status
    ladder: Ladder
    entrants: int
    created_at: int
    started_at: int | None
    ended_at: int | None


def view_of(state: State) -> TournamentView:
    tournament, cap = state.tournament, state.options.cap
    entrants = state.by_seed if state.has_started else dict(enumerate(state.signed_up[:cap], 1))
    played = {game.key for game in state.draw.games if game.places and not game.forfeited}
    reports = {slot: each.report for slot, each in state.booked.items() if slot in played}
    return TournamentView(
        tournament.id,
        tournament.name,
        tournament.ladder,
        tournament.status,
        state.plan,
        state.options,
        state.draw if state.has_started else None,
        {key: each.name for key, each in entrants.items()},
        {key: each.players for key, each in entrants.items()},
        [each.name for each in state.signed_up[cap:]],
        {slot: each.number for slot, each in reports.items() if each and each.status is matches.Status.CONFIRMED},
        tournament.started_at,
        tournament.ended_at,
    )


async def state_of(core: Core, guild_id: int, tournament_id: int) -> State | None:
    async with core.db.read() as db:
        return await states.find(db, guild_id, tournament_id)


async def state_of_game(core: Core, game_id: int) -> State | None:
    async with core.db.read() as db:
        tournament = await tournaments.of_game(db, game_id)
        return await states.of(db, tournament) if tournament else None


async def show(core: Core, guild_id: int, tournament_id: int) -> TournamentView | None:
    state = await state_of(core, guild_id, tournament_id)
    return view_of(state) if state else None


async def live_first(db: Reader, guild_id: int) -> list[Tournament]:
    """And then the newest first."""
    return sorted(await tournaments.of_guild(db, guild_id), key=lambda each: each.status not in LIVE)


async def listing(core: Core, guild_id: int) -> list[Summary]:
    async with core.db.read() as db:
        found, counts = await live_first(db, guild_id), await tournaments.count_entrants(db, guild_id)
    return [
        Summary(
            *(each.id, each.name, Format(each.format), each.status, each.ladder),
            min(counts.get(each.id, 0), Options(**each.settings).cap),
            *(each.created_at, each.started_at, each.ended_at),
        )
        for each in found
    ]
