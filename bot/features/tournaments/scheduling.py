"""The scheduled game of one game of a draw: making it, announcing it, and keeping its terms."""

from collections.abc import Sequence
from dataclasses import replace

from bot.core import changes, games, ledger, rooms
from bot.core.context import off_loop
from bot.features.tournaments.state import State
from bot.features.tournaments.topics import DEADLINE
from bot.scoring.ratings.decay import DAY, HOUR
from bot.scoring.ratings.lengths import Length, Way, lengths_of
from bot.scoring.tournaments import Game, Stage
from storage import games as stored
from storage import matches, tournament_games
from storage.engine.database import Writer
from storage.games import Phase
from storage.tournament_games import Booking, NewGame

OWNER = "tournament"


def opens_at(state: State, game: Game) -> int | None:
    """In a league of weeks, when its round begins."""
    days = state.options.round_days if game.round.stage is Stage.GROUP else 0
    return (state.tournament.started_at or 0) + (game.round.number - 1) * days * DAY if days else None


def is_due(state: State, game: Game, now: int) -> bool:
    """A group's game is announced once its sides have no earlier one to play, or when its round begins."""
    return bool(state.tournament.channel_id) and (not game.queued or (opens_at(state, game) or now + 1) <= now)


async def book(db: Writer, state: State, new: Sequence[Game], now: int) -> dict[str, int]:
    """They have no channel yet, so they can be reported but have no card. Returns their ids by slot."""
    if not new:
        return {}
    usual = await _usual_lengths(db, state)

    def terms(game: Game) -> NewGame:
        starts_at, length = max(now, opens_at(state, game) or 0), _length(state, game, usual)
        return NewGame(game.key, game.entrants, _sides(state, game), starts_at, length, not game.allows_draw)

    rows = await off_loop(len(new), lambda: [*map(terms, new)])
    ids = await tournament_games.book(db, state.tournament, rows, is_unrated=not state.options.rated)
    return {game.key: game_id for game, game_id in zip(new, ids, strict=True)}


async def announce(db: Writer, state: State, game: Game, game_id: int, now: int) -> None:
    await tournament_games.update_game(db, game_id, channel_id=state.tournament.channel_id, started_at=now)
    scheduled = await _scheduled(db, state, game_id)
    if state.options.threads:
        await rooms.provide(db, scheduled, rooms.Venue())
    await games.redraw(db, scheduled)
    await _set_deadline(db, state, game, game_id, now)


async def reopen(db: Writer, state: State, game: Game, booking: Booking, now: int) -> None:
    """A new card calls its players, unless one of them has only taken a report back."""
    scheduled = await _scheduled(db, state, booking.game_id)
    is_taken_back = booking.report is not None and booking.report.status is matches.Status.WITHDRAWN
    if booking.phase is not Phase.REPORTED or not is_taken_back:
        await stored.set_places(db, _without_places(scheduled))
        if scheduled.card_id:
            await changes.TAKE_DOWN.add(db, scheduled.guild_id, (scheduled.channel_id, scheduled.card_id))
            await tournament_games.update_game(db, scheduled.id, card_id=None)
        if scheduled.channel_id:
            await tournament_games.update_game(db, scheduled.id, started_at=now)
    await games.move(db, scheduled, Phase.PLAYING, None)
    await refit(db, state, game, booking)


async def refit(db: Writer, state: State, game: Game, booking: Booking) -> None:
    """To the draw's players and the present settings. A lobby that is under way keeps its seats."""
    was, sides = await _scheduled(db, state, booking.game_id), _sides(state, game)
    wanted, length = [each for side in sides for each in side], _length(state, game, await _usual_lengths(db, state))
    is_under_way = any(seat.place for seat in was.seats) and {*wanted} <= {*was.player_ids}
    reseats = {*wanted} != {*was.player_ids} and not is_under_way
    if reseats:
        await stored.unseat(db, was.id, was.player_ids)
        for player_id in wanted:
            await stored.seat(db, was.id, player_id)
        await stored.set_sides(db, was.id, sides, was.started_at or 0)
    started_at = was.started_at if was.channel_id else opens_at(state, game) or state.tournament.started_at
    await tournament_games.update_game(db, was.id, length=length, started_at=started_at)
    is_moved = was.channel_id and _due_at(state, game, started_at or 0) != booking.due_at
    if is_moved:
        await _set_deadline(db, state, game, was.id, started_at or 0)
    if reseats or is_moved or length != was.length:
        await games.redraw(db, was)


async def call_off(db: Writer, state: State, booking: Booking) -> None:
    if booking.channel_id:
        await games.move(db, await _scheduled(db, state, booking.game_id), Phase.CALLED_OFF, None)
    else:
        await stored.set_phase(db, booking.game_id, Phase.CALLED_OFF, None)


async def _scheduled(db: Writer, state: State, game_id: int) -> stored.Game:
    found = await stored.get(db, state.tournament.guild_id, game_id)
    assert found
    return found


def _sides(state: State, game: Game) -> list[list[int]]:
    return [[player.id for player in state.by_seed[seed].players] for seed in game.entrants]


def _without_places(game: stored.Game) -> stored.Game:
    return replace(game, seats=tuple(replace(seat, place=None, is_leaver=False) for seat in game.seats), strangers=())


async def _usual_lengths(db: Writer, state: State) -> list[Length]:
    return lengths_of((await ledger.rulebook(db, state.tournament.ladder)).current.lengths)


def _length(state: State, game: Game, usual: Sequence[Length]) -> str | None:
    """A knockout's "best of" is odd, even on a ladder whose matches can all be drawn."""
    best_of = state.options.best_of_in(game.round)
    is_even = usual and all(each.way is Way.BEST_OF and each.number % 2 == 0 for each in usual)
    if is_even and not (best_of or game.allows_draw):
        best_of = usual[0].number
    return str(Length(Way.BEST_OF, best_of if game.allows_draw else best_of | 1)) if best_of else None


def _due_at(state: State, game: Game, announced_at: int) -> int | None:
    if (opening := opens_at(state, game)) is not None:
        return opening + state.options.round_days * DAY
    return announced_at + state.options.deadline_hours * HOUR if state.options.deadline_hours else None


async def _set_deadline(db: Writer, state: State, game: Game, game_id: int, announced_at: int) -> None:
    due_at = _due_at(state, game, announced_at)
    await tournament_games.update_bookings(db, [game_id], due_at=due_at, alerted=False)
    if due_at:
        await DEADLINE.add(db, state.tournament.guild_id, state.tournament.id, due_at)
