"""A night as it stands. It has hidden players in it, so it is for moderators: the public gets a `board`."""

from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import cached_property

from bot.core import changes
from bot.core.context import Actor, Core
from bot.errors import UserError
from bot.features.leagues import directory, usual
from bot.features.nights.tally import Tally, tally
from bot.i18n import _
from bot.scoring.league.event import Terms
from storage.engine.database import Reader, Writer
from storage.leagues import nights
from storage.leagues.leagues import League
from storage.leagues.nights import Kind, Move, Night
from storage.players import Player

# Four of Discord's menus, which leave a row for buttons.
MAX_PLAYERS = 100
MAX_MOVES = 2000


class NightOverError(UserError):
    pass


@dataclass(frozen=True)
class State:
    night: Night
    league: League
    terms: Terms
    seats: Mapping[int, Player]
    moves: Sequence[Move]

    @cached_property
    def tally(self) -> Tally:
        return tally(self.seats, self.moves)

    @property
    def started_at(self) -> int | None:
        """The first bust-out, since sign-up can open days ahead."""
        return next((move.at for move in self.moves if move.kind is Kind.OUT), None)

    @property
    def last_move_id(self) -> int:
        return self.moves[-1].id if self.moves else 0

    @property
    def untouched(self) -> list[int]:
        """The seats that can be taken away without changing anyone's knockouts or purchases."""
        played = {seat for move in self.moves if move.kind is not Kind.ENTRY for seat in (*move.seats, *move.hunters)}
        return [seat for seat in self.seats if seat not in played]

    def possible_hunters(self, move: Move) -> list[int]:
        """Whoever else was in at the time. Nobody, if the move was no bust or its bust is already recorded."""
        left = tally(self.seats, (earlier for earlier in self.moves if earlier.id < move.id)).left
        is_bust = move.kind in (Kind.OUT, Kind.REBUY) and set(move.seats) <= set(left)
        late = {seat for each in self.moves if each.id > move.id and each.kind is Kind.ENTRY for seat in each.seats}
        return [seat for seat in left if seat not in {*move.seats, *late}] if is_bust else []


async def find(db: Reader, guild_id: int, night_id: int) -> State | None:
    if (night := await nights.by_id(db, guild_id, night_id)) is None:
        return None
    league = await directory.by_id(db, guild_id, night.league_id)
    terms = Terms(**{**await usual.values(db, league), **night.terms})
    return State(night, league, terms, await nights.seats(db, night_id), await nights.moves(db, night_id))


async def unended(db: Reader, guild_id: int, night_id: int) -> State:
    state = await find(db, guild_id, night_id)
    if state and state.night.event_number:
        raise NightOverError(_("That night is already recorded as event #{n}.", n=state.night.event_number))
    if state is None or state.night.ended_at is not None:
        raise NightOverError(_("That night was called off."))
    return state


async def in_play(db: Reader, guild_id: int, night_id: int) -> State:
    state = await unended(db, guild_id, night_id)
    await directory.require_open(db, state.league)
    return state


async def get(core: Core, actor: Actor, night_id: int, *, even_archived: bool = False) -> State:
    actor.require_moderator()
    async with core.db.read() as db:
        return await (unended if even_archived else in_play)(db, actor.guild_id, night_id)


@asynccontextmanager
async def changing(core: Core, actor: Actor, night_id: int) -> AsyncIterator[tuple[Writer, State]]:
    async with core.db.write() as db:
        yield db, await in_play(db, actor.guild_id, night_id)
        await changes.NIGHT.add(db, actor.guild_id, night_id)
