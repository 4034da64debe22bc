"""Live boards: which tables are kept current in which channels."""

from bisect import bisect_left
from collections.abc import Collection
from dataclasses import replace
from enum import IntFlag, auto

from bot.core import audit, changes, competitions, ledger
from bot.core.competitions import Competition
from bot.core.context import Actor, Core
from bot.core.outbox import Topic
from bot.errors import UserError
from bot.features.ladders import drift, standings
from bot.i18n import _
from bot.scoring.ratings.decay import DAY
from storage.boards import boards
from storage.boards.boards import Board as Board
from storage.engine.database import Reader, Writer
from storage.ladders import Ladder

MAX_BOARDS = 15
# After this long under Discord's limit on edits, a new message takes the old one's place.
MAX_STALE_SECONDS = 15 * 60

RENEWAL = Topic[int]("board.renewal")
"""By the board's id."""

PINNED = audit.action(
    "board.pinned", lambda details: audit.in_channel(_("Live board of {name} pinned", name=details["name"]), details)
)
UNPINNED = audit.action(
    "board.unpinned",
    lambda details: audit.in_channel(_("Live board of {name} unpinned", name=details["name"]), details),
)


class Trouble(IntFlag):
    """Stored, so only ever added to."""

    NO_ACCESS = auto()
    DELETED = auto()
    EDIT_LIMIT = auto()


async def of_guild(core: Core, guild_id: int) -> list[tuple[Board, Competition]]:
    async with core.db.read() as db:
        return [(board, await competitions.followed_by(db, board)) for board in await boards.of_guild(db, guild_id)]


async def find(core: Core, guild_id: int, board_id: int) -> tuple[Board, Competition] | None:
    async with core.db.read() as db:
        board = await _by_id(db, guild_id, board_id)
        return (board, await competitions.followed_by(db, board)) if board else None


async def pin(core: Core, actor: Actor, competition: Competition, channel_id: int) -> int:
    """Returns the new board's id. It replaces a board of the same table in that channel."""
    actor.require_moderator()
    spot = (*competitions.ids_of(competition), channel_id)
    async with core.db.write() as db:
        known = await boards.of_guild(db, actor.guild_id)
        if old := next((each for each in known if each.spot == spot), None):
            await _remove(db, old)
        elif len(known) >= MAX_BOARDS:
            raise UserError(_("A server can have at most {limit} live boards. Unpin one first.", limit=MAX_BOARDS))
        await PINNED.record(db, actor, core.now(), name=competition.name, channel_id=channel_id)
        board_id = await boards.add(db, actor.guild_id, *spot, told=0)
        await changes.BOARD.add(db, actor.guild_id, board_id, core.now())
    return board_id


async def unpin(core: Core, actor: Actor, chosen: Collection[Board]) -> None:
    """Also any that have taken their places since."""
    actor.require_moderator()
    async with core.db.write() as db:
        for board in await boards.of_guild(db, actor.guild_id):
            if any(board.spot == each.spot for each in chosen):
                name = (await competitions.followed_by(db, board)).name
                await _remove(db, board)
                await UNPINNED.record(db, actor, core.now(), name=name, channel_id=board.channel_id)


async def renew(core: Core, stale: Board) -> None:
    """A new board takes its place, and so does not have to wait out the old one's limit."""
    async with core.db.write() as db:
        if board := await _by_id(db, stale.guild_id, stale.id):
            await _remove(db, board)
            await changes.BOARD.add(db, board.guild_id, await boards.add(db, board.guild_id, *board.spot, board.told))


async def review(core: Core, guild_id: int) -> None:
    if known := await boards.of_guild(core.db.quick, guild_id):
        async with core.db.write() as db:
            await changes.BOARD.add_all(db, guild_id, [board.id for board in known])


async def note_shown(core: Core, board: Board, message_id: int, digest: str) -> Board:
    shown = replace(board, message_id=message_id, digest=digest, told=board.told & ~int(Trouble.NO_ACCESS))
    async with core.db.write() as db:
        await RENEWAL.cancel(db, board.guild_id, board.id)
        if not await boards.save(db, shown):
            # It was unpinned while its message was on the way.
            await _remove(db, shown)
    return shown


async def note_trouble(core: Core, board: Board, trouble: Trouble) -> bool:
    """Returns whether it is news to the moderators."""
    is_news = not board.told & trouble
    if is_news or trouble is Trouble.EDIT_LIMIT:
        async with core.db.write() as db:
            await boards.save(db, replace(board, told=board.told | trouble))
            if trouble is Trouble.EDIT_LIMIT:
                await RENEWAL.add(db, board.guild_id, board.id, core.now() + MAX_STALE_SECONDS)
    return is_news


async def next_change(core: Core, competition: Competition) -> int | None:
    """When time alone can next change the first page of its table."""
    if not isinstance(competition, Ladder):
        return None
    async with core.db.read() as db:
        table = await standings.table(db, competition, core.now())
        leaders = table.ranked[: standings.PAGE_SIZE]
        if not (page := {placing.player for placing in leaders}):
            return None
        # Decay only lowers a rating, so it brings nobody onto the page until it has moved someone who is on it.
        decays = await drift.next_change(table, lambda _player, rating: rating, leaders)
        widens, moves = await drift.next_remark(db, table, page), await _next_movement(db, table, page)
        return drift.next_look(table.at, decays, drift.next_drop(table), widens, moves)


async def _next_movement(db: Reader, table: standings.LadderTable, page: set[int]) -> int | None:
    """The arrows compare with the table of a week ago, which goes through all that the table did, a week later."""
    ladder, lag = table.ladder, standings.MOVEMENT_DAYS * DAY
    then = table.at - lag
    if (then, 0) <= table.season.start:
        return table.season.start[0] + 1 + lag
    earlier = await standings.table_before(db, ladder, (then, 0), then)
    theirs = [placing for placing in earlier.among(page) if placing.rank]
    marks = sorted(placing.rating for placing in theirs)
    # Whoever was below them all can pass none of them by sinking.
    above = earlier.ranked[: (earlier.index_of(theirs[-1].player) or 0) + 1] if theirs else []
    decays = await drift.next_change(
        earlier, lambda player, rating: rating if player in page else bisect_left(marks, rating), above
    )
    entries = [change.at for change in (await ledger.rulebook(db, ladder)).changes]
    entries.append(await boards.first_step_from(db, ladder.id, then) or 0)
    moments = [at + 1 for at in entries if at >= then] + [*filter(None, (decays, drift.next_drop(earlier)))]
    return min(moments) + lag if moments else None


async def _by_id(db: Reader, guild_id: int, board_id: int) -> Board | None:
    return next((board for board in await boards.of_guild(db, guild_id) if board.id == board_id), None)


async def _remove(db: Writer, board: Board) -> None:
    await boards.delete(db, board)
    await changes.BOARD.cancel(db, board.guild_id, board.id)
    if board.message_id:
        await changes.TAKE_DOWN.add(db, board.guild_id, (board.channel_id, board.message_id))
