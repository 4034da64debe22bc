"""Makes what is stored agree with the draw. Every change to a tournament or to one of its matches ends here."""

from collections.abc import Collection, Iterator, Mapping
from itertools import filterfalse

from bot.core import changes
from bot.core.cards import OLD_CARD
from bot.core.context import Core, off_loop
from bot.features.tournaments import scheduling
from bot.features.tournaments import state as states
from bot.features.tournaments.state import State, has_lapsed, is_awaited
from bot.features.tournaments.topics import DEADLINE, EVENT, NEWS, PAIR, REVIEW, News
from bot.scoring.tournaments import Game
from storage import games, matches, tournaments
from storage.engine.database import Writer
from storage.games import Phase
from storage.tournament_games import Booking
from storage.tournaments import Entrant, Status, Tournament


async def hear(db: Writer, game: games.Game, now: int) -> None:
    if game.match and (tournament := await tournaments.of_game(db, game.id)):
        await mend(db, tournament, now)


async def mend(db: Writer, tournament: Tournament, now: int, *, refit: bool = False) -> State:
    """With `refit`, players or settings have changed, which the games in play then follow."""
    state = await _mend(db, tournament, now, refit)
    if due_at := await off_loop(len(state.ready), lambda: next_review(state, now)):
        await REVIEW.add(db, tournament.guild_id, tournament.id, due_at)
    return state


async def _mend(db: Writer, tournament: Tournament, now: int, refit: bool) -> State:
    state = await states.load(db, tournament.guild_id, tournament.id)
    if barred := [each for each in state.entrants if _is_barred(state, each)]:
        await take_out(db, state, barred)
        state = await states.load(db, tournament.guild_id, tournament.id)
    for booking in await off_loop(len(state.bookings), lambda: [*needless(state)]):
        await scheduling.call_off(db, state, booking)
    await _open_games(db, state, now, refit)
    await _note_ending(db, state, now)
    if state.draw.to_pair and state.tournament.status is not Status.CANCELLED:
        await PAIR.add(db, tournament.guild_id, tournament.id)
    await changes.TOURNAMENT.add(db, tournament.guild_id, tournament.id)
    return state


async def take_out(db: Writer, state: State, leavers: Collection[Entrant]) -> None:
    """Before the start their places go to the waiting list. After it, they forfeit every game that they have left."""
    tournament, cap = state.tournament, state.options.cap
    if state.has_started:
        for each in leavers:
            await tournaments.withdraw(db, each.id, state.draw.phase)
        return
    await tournaments.remove_entrants(db, [each.id for each in leavers])
    await tell_promoted(db, tournament, state.signed_up[:cap], [e for e in state.signed_up if e not in leavers][:cap])


async def tell_promoted(db: Writer, tournament: Tournament, were_in: list[Entrant], are_in: list[Entrant]) -> None:
    if promoted := {each.turn or 0 for each in are_in} - {each.turn for each in were_in}:
        await NEWS.add(db, tournament.guild_id, (tournament.id, News.PROMOTED.value, min(promoted)))


def _is_barred(state: State, entrant: Entrant) -> bool:
    if state.tournament.status is Status.CANCELLED or not any(p.banned or p.is_deleted for p in entrant.players):
        return False
    return not state.has_started or state.is_still_in(entrant)


def needless(state: State) -> Iterator[Booking]:
    """Scheduled games that the draw does not wait for, and that were not played."""
    wanted = {each.game_id for game in state.ready if (each := state.booked.get(game.key))}
    for each in (booking for booking in state.bookings if booking.game_id not in wanted):
        was_played = is_awaited(each.report) or (each.report and each.report.status is matches.Status.CONFIRMED)
        if each.phase is Phase.PLAYING or (each.phase is Phase.REPORTED and not was_played):
            yield each


async def _open_games(db: Writer, state: State, now: int, refit: bool) -> None:
    def is_settled(game: Game) -> bool:
        """As most of a round robin's thousands are."""
        booking = state.booked.get(game.key)
        if booking and (refit or booking.report or booking.phase is not Phase.PLAYING or game.round.stage.is_lobby):
            return False
        return bool(booking and booking.channel_id) or not scheduling.is_due(state, game, now)

    added = await scheduling.book(db, state, [game for game in state.ready if game.key not in state.booked], now)
    for game in await off_loop(len(state.ready), lambda: [*filterfalse(is_settled, state.ready)]):
        booking = state.booked.get(game.key)
        if booking and is_awaited(booking.report):
            if has_lapsed(booking) and not booking.alerted:
                await DEADLINE.add(db, state.tournament.guild_id, state.tournament.id)
            continue
        if booking and booking.phase is not Phase.PLAYING:
            await scheduling.reopen(db, state, game, booking, now)
        elif booking and (refit or game.round.stage.is_lobby):
            await scheduling.refit(db, state, game, booking)
        if not (booking and booking.channel_id) and scheduling.is_due(state, game, now):
            await scheduling.announce(db, state, game, booking.game_id if booking else added[game.key], now)


def status_of(state: State) -> Status:
    if state.tournament.status is Status.CANCELLED or not state.has_started:
        return state.tournament.status
    return Status.FINISHED if state.draw.finished else Status.RUNNING


def misplaced(state: State) -> Mapping[int, int | None]:
    """By entrant's id: the final places that differ from those stored."""
    ranks = {each.entrant: each.rank for each in state.draw.places} if status_of(state) is Status.FINISHED else {}
    return {each.id: ranks.get(seed) for seed, each in state.by_seed.items() if each.place != ranks.get(seed)}


async def _note_ending(db: Writer, state: State, now: int) -> None:
    tournament, status = state.tournament, status_of(state)
    if status is not tournament.status:
        await tournaments.update(db, tournament.id, status=status, ended_at=now if state.draw.finished else None)
    if places := misplaced(state):
        await tournaments.number_entrants(db, "place", places)
        if tournament.league_id:
            await EVENT.add(db, tournament.guild_id, tournament.id)


def next_review(state: State, now: int) -> int | None:
    moments = []
    for game in state.ready:
        booking = state.booked.get(game.key)
        if booking and booking.report and has_lapsed(booking):
            moments.append(booking.report.closes_at)
        if state.options.round_days:
            moments.append(scheduling.opens_at(state, game))
    return min((each for each in moments if each and each > now), default=None)


async def review(core: Core, guild_id: int, tournament_id: int) -> int | None:
    async with core.db.write() as db:
        if (tournament := await tournaments.get(db, guild_id, tournament_id)) is None:
            return None
        # The reports' own timer may be due in the same second.
        await OLD_CARD.add_all(db, guild_id, await matches.close(db, guild_id, core.now()))
        return next_review(await _mend(db, tournament, core.now(), refit=False), core.now())


async def plan(db: Writer, guild_id: int, now: int) -> None:
    """For a server that came without its timers."""
    running = [each.id for each in await tournaments.live(db, guild_id)]
    for topic in (REVIEW, DEADLINE):
        await topic.add_all(db, guild_id, running)
