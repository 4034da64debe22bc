"""Choosing a queue, joining it and leaving it."""

from dataclasses import dataclass
from statistics import mode

from bot.core import games, ledger, people
from bot.core.context import Actor, Core, Person
from bot.errors import UserError
from bot.features.ladders import choosing, ladders
from bot.features.matches import views as match_views
from bot.features.queue import calling, eligibility, filling, flow, settings, together
from bot.i18n import _, raw
from bot.questions import Answers, Choice, Question
from bot.scoring.ratings.decay import HOUR
from bot.scoring.ratings.kinds import format_of
from bot.scoring.ratings.sizes import read_size
from bot.scoring.ratings.system import MAX_TEAM, Format
from storage import games as stored_games
from storage.engine.database import Reader, Writer
from storage.games import Answer, Game, Phase
from storage.ladders import Ladder
from storage.players import Player
from storage.queue import parties, queue_games, queues
from storage.queue.queues import Entry, Queue

USUAL_LOBBY = 8
MATCHES_THAT_SET_THE_SIZE = 20


@dataclass(frozen=True, slots=True)
class QueueOptions:
    """As much as someone said of the queue that they mean."""

    ladder: str | None = None
    team_size: int | None = None
    lobby_size: int | None = None

    def __post_init__(self) -> None:
        if self.team_size and self.lobby_size:
            raise UserError(_("Give `team_size` for two sides or `lobby_size` for a lobby, but not both."))

    @property
    def format(self) -> Format | None:
        return Format.SIDES if self.team_size else Format.LOBBY if self.lobby_size else None


class InGameError(UserError):
    def __init__(self, game: Game) -> None:
        super().__init__(
            _("You are in a ready check. Answer it first.")
            if game.phase is Phase.CHECKING
            else _("Your game is about to begin. Play it or call it off first.")
            if game.phase is Phase.DRAFTING
            else _("You are still in a lobby. Press **I'm out** on its card first.")
            if games.is_for_lobbies(game.ladder)
            else _("You are in a game that has no result yet. Report it or call it off first.")
        )
        self.game = game


async def choose(core: Core, actor: Actor, options: QueueOptions, answers: Answers | None = None) -> Queue:
    """The queue that a command means, started if need be, along with a server's first ladder."""
    async with core.db.write() as db:
        in_use = await queues.in_use(db, actor.guild_id, actor.channel_id)
        if owners := await queues.owning(db, actor.guild_id, actor.channel_id):
            in_use = [queue for queue in in_use if queue in owners] + owners
        ladder = await _ladder_for(db, actor, options, in_use, answers or {}, core.now())
        ladders.check_open(ladder)
        if options.team_size and games.is_for_lobbies(ladder):
            raise UserError(_("{ladder} is a ladder for lobbies, so it takes `lobby_size`.", ladder=ladder.name))
        if options.lobby_size and not games.is_for_lobbies(ladder):
            raise UserError(_("{ladder} is a ladder for two sides, so it takes `team_size`.", ladder=ladder.name))
        running = next((queue.size for queue in in_use if queue.ladder == ladder), None)
        size = options.team_size or options.lobby_size or running or await _usual_size(db, ladder)
        return await queues.ensure(db, ladder, size)


async def check_channel(core: Core, actor: Actor, queue: Queue) -> None:
    await eligibility.check_channel(core.db.quick, queue, actor.channel_id)


async def get(db: Reader, guild_id: int, queue_id: int) -> Queue:
    if queue := await queues.get(db, guild_id, queue_id):
        return queue
    raise UserError(_("That ladder no longer exists."))


async def join(
    core: Core,
    actor: Actor,
    person: Person,
    queue_id: int,
    *,
    ready_minutes: int = 0,
    accepts_exposure: bool = False,
    party_roles: together.Roles | None = None,
) -> bool:
    """Returns whether they were waiting already, in which case their time starts again.

    For `ready_minutes` it also stands for **Ready**, even in a check that this queue has called them to already.
    """
    async with core.db.write() as db:
        now = core.now()
        queue = await get(db, actor.guild_id, queue_id)
        player = await people.enrol(db, actor.guild_id, person)
        await flow.settle(db, actor.guild_id, now)
        if not (held := await queue_games.holding(db, [player.id])):
            await eligibility.check_open(db, queue, actor.channel_id)
            await eligibility.check(db, queue, player, actor.role_ids, now, accepts_exposure=accepts_exposure)
            return await enter(db, queue, player, actor.channel_id or 0, now, ready_minutes, party_roles or {})
        if ready_minutes and held[0].phase is Phase.CHECKING and await queue_games.queue_of(db, held[0]) == queue:
            await games.set_answer(db, held[0], player.id, Answer.READY)
            await flow.settle(db, actor.guild_id, now)
            return True
    # After the commit, because settling may only just have made that game.
    raise InGameError(held[0])


async def enter(
    db: Writer,
    queue: Queue,
    player: Player,
    channel_id: int,
    now: int,
    ready_minutes: int = 0,
    party_roles: together.Roles | None = None,
) -> bool:
    """For someone who may join and is in no game, with their party. Returns whether they were waiting already."""
    mates = await together.mates_who_join(db, queue, player, party_roles, now)
    was_waiting = any(entry.queue == queue for entry in await queues.entries_of(db, [player.id]))
    expires_at = now + (await settings.of_queue(db, queue)).wait_minutes * 60
    ready_ends_at = now + ready_minutes * 60 if ready_minutes else None
    await queues.enter(db, Entry(queue, player, channel_id, expires_at, ready_ends_at))
    for mate in mates:
        await queues.enter(db, Entry(queue, mate, channel_id, expires_at))
    await parties.renew(db, player.id, now + filling.PARTY_HOURS * HOUR)
    await flow.redraw_panels(db, queue)
    await flow.settle(db, queue.ladder.guild_id, now)
    await calling.after_join(db, queue, now)
    return was_waiting


async def vote_short(core: Core, actor: Actor, queue_id: int, size: int) -> filling.ShortStart:
    """Vote to start with the `size` players whom the panel showed, or more. Returns how the vote stands."""
    async with core.db.write() as db:
        now = core.now()
        await flow.settle(db, actor.guild_id, now)
        queue = await get(db, actor.guild_id, queue_id)
        in_line = await queues.waiting(db, queue.id)
        entry = next((each for each in in_line if each.player.discord_id == actor.discord_id), None)
        if entry is None:
            raise UserError(_("Only those who are waiting in this queue can vote."))
        await queues.enter(db, entry._replace(ready_ends_at=now + flow.EAGER_MINUTES * 60, short_size=size))
        vote = await filling.short_start(db, queue, await queues.waiting(db, queue.id))
        if vote is None or vote.size < size:
            raise UserError(_("The queue has changed, so that vote no longer fits. Look at its panel again."))
        await flow.redraw_panels(db, queue)
        await flow.settle(db, actor.guild_id, now)
    return vote


async def queue_after(core: Core, actor: Actor, number: int) -> Queue:
    """The queue that made a match's game or, once that game has been cleared away, one for the same size."""
    async with core.db.read() as db:
        match = await match_views.stored(db, actor.guild_id, number)
        if game := await stored_games.of_match(db, match.id):
            return await queue_games.queue_of(db, game)
        ladder = await ladders.by_id(db, actor.guild_id, match.ladder_id)
    return await choose(
        core, actor, QueueOptions(ladder.name, lobby_size=len(match.participants) + len(match.strangers))
    )


async def leave(
    core: Core, actor: Actor, person: Person, *, ladder: str | None = None, queue_id: int | None = None
) -> list[Queue]:
    """Leave one queue, a ladder's, or all, and return those left. In a ready check, this declines it."""
    async with core.db.write() as db:
        named = await ladders.candidates(db, actor, ladder) if ladder else None

        def is_meant(queue: Queue) -> bool:
            return queue_id in (None, queue.id) and (named is None or queue.ladder in named)

        await flow.settle(db, actor.guild_id, core.now())
        player = await people.enrol(db, actor.guild_id, person)
        game = next(iter(await queue_games.holding(db, [player.id])), None)
        if game and is_meant(queue := await queue_games.queue_of(db, game)):
            if game.phase is not Phase.CHECKING:
                raise InGameError(game)
            await games.set_answer(db, game, player.id, Answer.OUT)
            await flow.settle(db, actor.guild_id, core.now())
            return [queue]
        entries = [entry for entry in await queues.entries_of(db, [player.id]) if is_meant(entry.queue)]
        if not entries:
            raise UserError(_("You are not in that queue.") if named or queue_id else _("You are not in any queue."))
        await flow.take_out(db, entries)
        await flow.settle(db, actor.guild_id, core.now())
    return [entry.queue for entry in entries]


async def _ladder_for(
    db: Writer, actor: Actor, options: QueueOptions, in_use: list[Queue], answers: Answers, now: int
) -> Ladder:
    """Where several ladders fit, the only one with a queue in use needs no naming."""
    fitting = await ladders.candidates(db, actor, options.ladder, options.format)
    size = options.team_size or options.lobby_size
    busy = {queue.ladder for queue in in_use if queue.ladder in fitting and size in (None, queue.size)}
    if len(busy) == 1:
        return busy.pop()
    if size and options.format:
        destination = await choosing.ladder_for(
            db, actor, eligibility.match_size(options.format, size), options.ladder, answers
        )
        return await destination.made(db, actor, now)
    if len(fitting) > 1:
        by_id = {str(each.id): each for each in fitting}
        choices = tuple(Choice(key, raw("{name}", name=each.name)) for key, each in by_id.items())
        return by_id[Question(choosing.WHICH, _("Which ladder?"), choices).answer(answers)]
    return fitting[0] if fitting else await ladders.add_first(db, actor, now, Format.SIDES)


async def _usual_size(db: Reader, ladder: Ladder) -> int:
    sizes = await queues.recent_match_sizes(db, ladder.id, MATCHES_THAT_SET_THE_SIZE)
    limits = (read_size(format_of(ladder.kind), each) for each in (await ledger.rulebook(db, ladder)).current.sizes)
    if allowed := [each.players for each in limits if each and each.is_even]:
        sizes = [each for each in sizes if each in allowed] or allowed
    if games.is_for_lobbies(ladder):
        return mode(sizes or [USUAL_LOBBY])
    return min(MAX_TEAM, mode(sizes or [2]) // 2)
