"""Live boards: which tables are kept current in which channels."""

from enum import IntFlag, auto

from bot.core import audit
from bot.core.context import Actor, Core
from bot.drawing.picture import Picture
from bot.errors import UserError
from bot.features.boards import sources
from bot.features.boards.sources import Source
from bot.features.ladders import standings
from bot.features.leagues import tables
from bot.features.leagues.pictures import building
from bot.i18n import _
from storage import revisions
from storage.boards import boards
from storage.boards.boards import Board as Board
from storage.ladders import Ladder

MAX_BOARDS = 15

PINNED = audit.action("board.pinned", lambda details: _("Live board of {name} pinned", name=details["name"]))
UNPINNED = audit.action("board.unpinned", lambda details: _("Live board of {name} unpinned", name=details["name"]))


class Trouble(IntFlag):
    """Stored, so only ever added to."""

    NO_ACCESS = auto()
    DELETED = auto()
    EDIT_LIMIT = auto()


async def of_guild(core: Core, guild_id: int) -> list[tuple[Board, Source]]:
    async with core.db.read() as db:
        return [(board, await sources.followed_by(db, board)) for board in await boards.of_guild(db, guild_id)]


async def watched(core: Core) -> revisions.Revisions:
    return await revisions.of_servers_with(core.db.quick, "boards")


async def picture_of(core: Core, source: Source) -> Picture:
    if isinstance(source, Ladder):
        return await standings.board(core, source)
    return building.standings(await tables.get(core, source))


async def pin(core: Core, actor: Actor, source: Source, channel_id: int) -> tuple[Board, Board | None]:
    """The new board, not yet posted, and the one of the same table in that channel which it replaces."""
    actor.require_moderator()
    ids = sources.ids_of(source)
    async with core.db.write() as db:
        known = await boards.of_guild(db, actor.guild_id)
        old = next(
            (each for each in known if (each.ladder_id, each.league_id, each.channel_id) == (*ids, channel_id)), None
        )
        if old:
            await boards.delete(db, old)
        elif len(known) >= MAX_BOARDS:
            raise UserError(_("A server can have at most {limit} live boards. Unpin one first.", limit=MAX_BOARDS))
        await PINNED.record(db, actor, core.now(), name=source.name, channel_id=channel_id)
        return await boards.add(db, actor.guild_id, *ids, channel_id), old


async def unpin(core: Core, actor: Actor, board: Board, source: Source) -> None:
    actor.require_moderator()
    async with core.db.write() as db:
        await boards.delete(db, board)
        await UNPINNED.record(db, actor, core.now(), name=source.name, channel_id=board.channel_id)


async def save(core: Core, board: Board) -> None:
    async with core.db.write() as db:
        await boards.save(db, board)
