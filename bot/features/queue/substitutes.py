"""Asking for a substitute. Until one has come in the leaver keeps the seat, and with it the result.

It takes a volunteer and, once the game has begun, the other side's consent, so that nobody can walk out of a loss.
A player whom someone else wants replaced first has time to say that they are still there.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace

from bot.core import games, people, rooms
from bot.core.context import Actor, Core, Person
from bot.core.outbox import Topic
from bot.errors import UserError
from bot.features.queue import eligibility, flow, seats
from bot.features.queue.aftermath import SUB_REVIEW
from bot.i18n import _
from storage import players
from storage.engine.database import Reader, Writer
from storage.games import LIVE, Game, Phase, Seat
from storage.players import Player
from storage.queue import queue_games, subs, timeouts
from storage.queue.queues import Queue
from storage.queue.subs import Request, State

OPEN_SECONDS = 10 * 60
OBJECTION_SECONDS = 2 * 60
MAX_REQUESTS = 3
"""By one player in one game."""

CARD = Topic[int]("queue.sub_card", gather_seconds=0)
"""By the request's id."""


@dataclass(frozen=True, slots=True)
class SubView:
    request: Request
    game: Game
    queue: Queue
    volunteer: Player | None

    @property
    def leaver(self) -> Seat | None:
        return next((seat for seat in self.game.seats if seat.player.id == self.request.leaver_id), None)

    @property
    def is_own(self) -> bool:
        """The leaver asked for it, or has agreed."""
        return self.request.asker_id == self.request.leaver_id

    @property
    def lapses_at(self) -> int:
        return self.request.asked_at + OPEN_SECONDS

    @property
    def objection_ends_at(self) -> int:
        return self.request.asked_at + (0 if self.is_own else OBJECTION_SECONDS)

    @property
    def needs_consent(self) -> bool:
        return not self.request.allowed and (self.game.phase is Phase.PLAYING or not self.is_own)

    @property
    def judges(self) -> list[Player]:
        """Those who can give or refuse consent: the other side or, where there is none yet, everyone else."""
        side, involved = self.leaver.side if self.leaver else None, (self.request.leaver_id, self.request.asker_id)
        others = [seat for seat in self.game.seats if seat.player.id not in involved]
        return [seat.player for seat in others if side is None or seat.side != side]


async def show(core: Core, guild_id: int, request_id: int) -> SubView | None:
    async with core.db.read() as db:
        return await _view(db, guild_id, request_id)


async def ask(core: Core, actor: Actor, person: Person, can_post: Callable[[int], bool]) -> SubView:
    """For oneself, or for a teammate who has gone. Its card goes to the queue's channel, or else the game's thread."""
    async with core.db.write() as db:
        now = core.now()
        await flow.settle(db, actor.guild_id, now)
        leaver = await people.enrol(db, actor.guild_id, person)
        game = await seats.game_of(db, leaver)
        asker = games.seat_of(game, actor)
        _check_may_ask(game, asker, leaver)
        earlier = await subs.of_game(db, game.id)
        if any(each.state is State.OPEN and each.leaver_id == leaver.id for each in earlier):
            raise UserError(_("A substitute for {name} has been asked for already.", name=leaver.label))
        if sum(each.asker_id == asker.player.id for each in earlier) >= MAX_REQUESTS:
            raise UserError(_("You have asked {n} times in this game, which is the limit.", n=MAX_REQUESTS))
        if (channel_id := next(filter(can_post, [await rooms.home_of(db, game), game.channel_id]), None)) is None:
            raise UserError(_("I cannot post in this queue's channel. A moderator can use `/queue-admin sub`."))
        request = await subs.add(db, game.id, leaver.id, asker.player.id, now, channel_id)
        await CARD.add(db, actor.guild_id, request.id)
        await SUB_REVIEW.add(db, actor.guild_id, request.id)
        return SubView(request, game, await queue_games.queue_of(db, game), None)


async def volunteer(core: Core, actor: Actor, person: Person, request_id: int, *, accepts_exposure: bool) -> None:
    async def step_in(db: Writer, view: SubView) -> Request:
        player = await people.enrol(db, actor.guild_id, person)
        if view.volunteer:
            raise UserError(_("{name} has already stepped in.", name=view.volunteer.label))
        await eligibility.check(db, view.queue, player, actor.role_ids, core.now(), accepts_exposure=accepts_exposure)
        await seats.check_free(db, player)
        return replace(view.request, volunteer_id=player.id)

    await _answer(core, actor, request_id, step_in)


async def allow(core: Core, actor: Actor, request_id: int) -> None:
    """The leaver's own agreement, or a judge's consent."""

    async def agree(_db: Writer, view: SubView) -> Request:
        player = games.seat_of(view.game, actor).player
        if player.id == view.request.leaver_id and not view.is_own:
            return replace(view.request, asker_id=player.id)
        if player not in view.judges:
            raise UserError(_("That is for the other side to allow."))
        return replace(view.request, allowed=True)

    await _answer(core, actor, request_id, agree)


async def refuse(core: Core, actor: Actor, request_id: int) -> None:
    """A volunteer steps back, the leaver or whoever asked calls it off, or a judge withholds consent."""

    async def say_no(_db: Writer, view: SubView) -> Request:
        if view.volunteer and view.volunteer.discord_id == actor.discord_id:
            return _without_volunteer(view.request)
        player = games.seat_of(view.game, actor).player
        if player.id in (view.request.leaver_id, view.request.asker_id):
            return replace(view.request, state=State.STAYED)
        if player not in view.judges or (view.is_own and view.game.phase is not Phase.PLAYING):
            raise UserError(_("This substitute does not need your consent."))
        return replace(view.request, state=State.REFUSED)

    await _answer(core, actor, request_id, say_no)


async def review(core: Core, guild_id: int, request_id: int) -> int | None:
    """Returns when time alone next changes it."""
    async with core.db.write() as db:
        now = core.now()
        await CARD.add(db, guild_id, request_id)
        view = await _advance(db, Actor(guild_id), request_id, now)
    if view is None or view.request.state is not State.OPEN:
        return None
    return view.objection_ends_at if now < view.objection_ends_at else view.lapses_at


async def plan(db: Writer, guild_id: int, _now: int) -> None:
    await SUB_REVIEW.add_all(db, guild_id, [request.id for request in await subs.still_open(db, guild_id)])


async def note_card(core: Core, request_id: int, message_id: int) -> None:
    async with core.db.write() as db:
        await subs.set_message(db, request_id, message_id)


def _check_may_ask(game: Game, asker: Seat, leaver: Player) -> None:
    if game.phase is Phase.CHECKING:
        raise UserError(_("This is only a ready check: whoever cannot play presses **Not now**, or lets it run out."))
    seats.check_can_change(game)
    side = next(seat.side for seat in game.seats if seat.player == leaver)
    if side is not None and asker.side != side:
        raise UserError(_("You can ask for a substitute only for yourself or a teammate."))


async def _answer(
    core: Core, actor: Actor, request_id: int, changed: Callable[[Writer, SubView], Awaitable[Request]]
) -> None:
    async with core.db.write() as db:
        view = await _advance(db, Actor(actor.guild_id), request_id, core.now())
        if view and view.request.state is State.OPEN:
            await subs.save(db, await changed(db, view))
            await CARD.add(db, actor.guild_id, request_id)
            await _advance(db, actor, request_id, core.now())
            return
    raise UserError(_("That request for a substitute is closed."))


async def _advance(db: Writer, actor: Actor, request_id: int, now: int) -> SubView | None:
    """Close it, or make the change, if it has come to that."""
    await flow.settle(db, actor.guild_id, now)
    view = await _view(db, actor.guild_id, request_id)
    if view is None or (request := view.request).state is not State.OPEN:
        return view
    if view.game.phase not in LIVE or view.leaver is None or seats.is_under_way(view.game):
        request = replace(request, state=State.OVER)
    elif view.lapses_at <= now:
        request = replace(request, state=State.LAPSED)
    elif view.volunteer and not await _is_free(db, view.volunteer, now):
        request = _without_volunteer(request)
    elif view.volunteer and not view.needs_consent and view.objection_ends_at <= now:
        await seats.hand_over(db, actor, view.game, request.leaver_id, view.volunteer.id, now)
        request = replace(request, state=State.DONE)
    if request != view.request:
        await subs.save(db, request)
        await CARD.add(db, actor.guild_id, request_id)
    return await _view(db, actor.guild_id, request_id)


def _without_volunteer(request: Request) -> Request:
    """The consent goes too, or a weak volunteer could win it for a strong one."""
    return replace(request, volunteer_id=None, allowed=False)


async def _is_free(db: Reader, player: Player, now: int) -> bool:
    is_kept_out = player.banned or player.is_guest or await timeouts.ends_at(db, player.id, now)
    return not (is_kept_out or await queue_games.holding(db, [player.id]))


async def _view(db: Reader, guild_id: int, request_id: int) -> SubView | None:
    request = await subs.get(db, guild_id, request_id)
    game = await queue_games.get(db, guild_id, request.game_id) if request else None
    if request is None or game is None:
        return None
    found = await players.by_ids(db, guild_id, filter(None, [request.volunteer_id]))
    return SubView(request, game, await queue_games.queue_of(db, game), found.get(request.volunteer_id or 0))
