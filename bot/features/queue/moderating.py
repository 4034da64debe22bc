"""What moderators can do to a queue and its players. All of it goes in the audit log."""

from collections.abc import Callable, Collection

from bot.core import audit, games, ledger, people
from bot.core.context import Actor, Core, Person
from bot.errors import UserError
from bot.features.queue import drafting, eligibility, filling, flow, seats, waiting
from bot.features.queue.names import logged, logged_name, queue_name
from bot.i18n import Ago, Text, _, raw
from bot.scoring.ratings.decay import DAY, HOUR
from bot.text.moments import moment_at
from storage.engine.database import Reader, Writer
from storage.games import Answer, Game, Phase
from storage.players import Player
from storage.queue import queue_games, queues, timeouts
from storage.queue.queues import Queue

LONGEST_TIMEOUT_DAYS = 90


def _action(code: str, what: Callable[[audit.Details], Text]) -> audit.Action:
    return audit.action(code, lambda details: raw("{queue}: {what}", queue=logged_name(details), what=what(details)))


ADDED = _action("queue.added", lambda _details: _("added to the queue"))
REMOVED = _action("queue.removed", lambda _details: _("removed from the queue"))
CLEARED = _action("queue.cleared", lambda details: _("the queue was cleared ({n} waiting)", n=details["count"]))
STARTED = _action("queue.started", lambda _details: _("a game was started early"))
PAUSED = _action("queue.paused", lambda _details: _("the queue was paused"))
RESUMED = _action("queue.resumed", lambda _details: _("the queue was opened again"))
TIMED_OUT = audit.action(
    "queue.timeout", lambda details: _("Timeout from the queues until {when}", when=moment_at(details["ends_at"]))
)
PARDONED = audit.action("queue.pardoned", lambda _details: _("Timeout from the queues lifted"))


async def add(core: Core, actor: Actor, person: Person, queue_id: int) -> None:
    """Whatever their role and rating, and even to a paused queue."""
    actor.require_moderator()
    async with core.db.write() as db:
        now, queue = core.now(), await _settled(db, actor, queue_id, core.now())
        await eligibility.check_playable(db, queue, queue.size)
        player = await people.enrol(db, actor.guild_id, person)
        await _check_can_play(db, player, now)
        await ADDED.record(db, actor, now, player_id=player.id, **logged(queue))
        await waiting.enter(db, queue, player, actor.channel_id or 0, now)


async def remove(core: Core, actor: Actor, person: Person) -> list[Queue]:
    """From every queue, or from a ready check."""
    actor.require_moderator()
    async with core.db.write() as db:
        now, player = core.now(), await people.enrol(db, actor.guild_id, person)
        if left := await _take_out(db, actor.guild_id, player, now):
            for queue in left:
                await REMOVED.record(db, actor, now, player_id=player.id, **logged(queue))
            return left
        if await queue_games.holding(db, [player.id]):
            raise UserError(
                _("{name} is in a game. Use `/queue-admin sub`, or **Call off** on its card.", name=player.label)
            )
        raise UserError(_("{name} is not in any queue.", name=player.label))


async def clear(core: Core, actor: Actor, queue_id: int, player_ids: Collection[int]) -> int:
    """Of those whom the moderator saw in it. Returns how many of them were still there."""
    actor.require_moderator()
    async with core.db.write() as db:
        queue = await _settled(db, actor, queue_id, core.now())
        if entries := [entry for entry in await queues.waiting(db, queue.id) if entry.player.id in player_ids]:
            await flow.take_out(db, entries)
            await CLEARED.record(db, actor, core.now(), count=len(entries), **logged(queue))
            await flow.settle(db, actor.guild_id, core.now())
    return len(entries)


async def start(core: Core, actor: Actor, queue_id: int) -> tuple[Game, bool]:
    """Cut a ready check or a draft short, or else call up those waiting. Returns whether the game is new."""
    actor.require_moderator()
    async with core.db.write() as db:
        now, queue = core.now(), await _settled(db, actor, queue_id, core.now())
        await STARTED.record(db, actor, now, **logged(queue))
        for game in await queue_games.live_in(db, queue):
            if game.phase is Phase.CHECKING:
                for player in game.answered(None):
                    await games.set_answer(db, game, player.id, Answer.READY)
            elif game.phase is Phase.DRAFTING:
                await drafting.hurry(db, game, now)
            else:
                continue
            await flow.settle(db, actor.guild_id, now)
            return game, False
        first = await filling.next_players(db, queue) or await filling.short_handed(db, queue)
        if not first:
            raise UserError(_("Too few are waiting in {queue} for any game.", queue=queue_name(queue)))
        await eligibility.check_playable(db, queue, await _size_with(db, queue, len(first)))
        game = await flow.call_up(db, queue, first, now)
        await flow.settle(db, actor.guild_id, now)
    return game, True


async def substitute(core: Core, actor: Actor, leaving: Person, coming: Person) -> None:
    """It takes nobody's consent."""
    actor.require_moderator()
    async with core.db.write() as db:
        now = core.now()
        await flow.settle(db, actor.guild_id, now)
        leaver, player = [await people.enrol(db, actor.guild_id, each) for each in (leaving, coming)]
        game = await seats.game_of(db, leaver)
        if not games.can_referee(game, actor) or actor.is_barred_from(coming):
            raise UserError(_("That concerns your own record, so another moderator has to do it."))
        seats.check_can_change(game)
        await _check_can_play(db, player, now)
        await seats.hand_over(db, actor, game, leaver.id, player.id, now)


async def pause(core: Core, actor: Actor, queue_id: int, paused: bool) -> bool:
    """Nobody can join a paused queue, and it starts no game. Returns whether anything changed."""
    actor.require_moderator()
    async with core.db.write() as db:
        queue = await _settled(db, actor, queue_id, core.now())
        if await queues.is_paused(db, queue.id) == paused:
            return False
        await queues.set_paused(db, queue.id, paused)
        await (PAUSED if paused else RESUMED).record(db, actor, core.now(), **logged(queue))
        await flow.redraw_panels(db, queue)
        await flow.settle(db, actor.guild_id, core.now())
    return True


async def time_out(core: Core, actor: Actor, person: Person, until: int, reason: str | None) -> None:
    """From every queue. They stay in the tables, and finish a game that they are in."""
    actor.require_moderator()
    actor.require_not_self(person)
    why, now = audit.checked_reason(reason) if reason else None, core.now()
    if not now < until <= now + LONGEST_TIMEOUT_DAYS * DAY + HOUR:  # The clocks may change meanwhile.
        raise UserError(
            _(
                "A timeout has to end in the future, within {days} days. For longer, use `/referee ban`.",
                days=LONGEST_TIMEOUT_DAYS,
            )
        )
    async with core.db.write() as db:
        player = await people.enrol(db, actor.guild_id, person)
        await _take_out(db, actor.guild_id, player, now)
        await timeouts.put(db, player.id, until)
        await TIMED_OUT.record(db, actor, now, player_id=player.id, reason=why, ends_at=until)


async def pardon(core: Core, actor: Actor, person: Person, reason: str | None) -> None:
    """It also forgets their no-shows."""
    actor.require_moderator()
    actor.require_not_self(person)
    why = audit.checked_reason(reason) if reason else None
    async with core.db.write() as db:
        player = await people.enrol(db, actor.guild_id, person)
        if not await timeouts.ends_at(db, player.id, core.now()):
            raise UserError(_("{name} has no timeout.", name=player.label))
        await timeouts.forget(db, player.id)
        await PARDONED.record(db, actor, core.now(), player_id=player.id, reason=why)


async def _settled(db: Writer, actor: Actor, queue_id: int, now: int) -> Queue:
    await flow.settle(db, actor.guild_id, now)
    return await waiting.get(db, actor.guild_id, queue_id)


async def _size_with(db: Reader, queue: Queue, players: int) -> int:
    if not games.is_for_lobbies(queue.ladder):
        return players // 2
    return players + filling.strangers((await ledger.rulebook(db, queue.ladder)).current, queue, players)


async def _check_can_play(db: Reader, player: Player, now: int) -> None:
    await seats.check_free(db, player)
    if until := await timeouts.ends_at(db, player.id, now):
        raise UserError(
            _(
                "{name} has a timeout, which ends {when}. `/queue-admin timeout` with `duration:0` lifts it.",
                name=player.label,
                when=Ago(moment_at(until)),
            )
        )


async def _take_out(db: Writer, guild_id: int, player: Player, now: int) -> list[Queue]:
    await flow.settle(db, guild_id, now)
    entries = await queues.entries_of(db, [player.id])
    checks = [game for game in await queue_games.holding(db, [player.id]) if game.phase is Phase.CHECKING]
    await flow.take_out(db, entries)
    for game in checks:
        await games.set_answer(db, game, player.id, Answer.OUT)
    await flow.settle(db, guild_id, now)
    return [entry.queue for entry in entries] + [await queue_games.queue_of(db, game) for game in checks]
