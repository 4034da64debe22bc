"""Keeps each live board's message showing the present table."""

import asyncio
import hashlib
import logging
from dataclasses import replace
from typing import NamedTuple

import discord

from bot.chat import Button, Reply, channel_mention, posting
from bot.chat.client import ChatClient
from bot.chat.upkeep import RECHECK_SECONDS, RETRY_SECONDS, Rounds, can_post, warn_moderators
from bot.core.context import Actor
from bot.core.records import Ladder
from bot.drawing.picture import Picture
from bot.drawing.renderer import RendererBusyError
from bot.features.boards import boards
from bot.features.boards.boards import Board, Trouble
from bot.features.boards.sources import Source
from bot.features.leagues import seasons
from bot.i18n import Ago, Text, _
from cogs.ladders import leaderboard
from cogs.leagues import pages

UNKNOWN_MESSAGE = 10008
OLD_MESSAGE_EDIT_LIMIT = 30046
# discord.py sleeps through a rate limit, however long it is.
EDIT_TIMEOUT_SECONDS = 60
# After this long under the edit limit, a new message takes the old one's place.
MAX_STALE_SECONDS = 15 * 60

log = logging.getLogger(__name__)


class Setback(NamedTuple):
    since: int
    retry_at: int


class LiveBoards:
    def __init__(self, bot: ChatClient) -> None:
        self._bot = bot
        self._rounds = Rounds(bot, boards.watched, self._visit)
        self._setbacks: dict[int, Setback] = {}

    async def pin(self, actor: Actor, guild: discord.Guild, source: Source, channel_id: int) -> bool:
        """Returns whether the board is up already. If not, the rounds go on trying."""
        async with self._rounds.locks[guild.id]:
            board, replaced = await boards.pin(self._bot.core, actor, source, channel_id)
            if replaced:
                await self._take_down(replaced)
            return await self._refresh(guild, board, source)

    async def unpin(self, actor: Actor, chosen: set[int]) -> None:
        async with self._rounds.locks[actor.guild_id]:
            # Read again under the lock, since a round may have given a board a new message.
            for board, source in await boards.of_guild(self._bot.core, actor.guild_id):
                if board.id in chosen:
                    await boards.unpin(self._bot.core, actor, board, source)
                    await self._take_down(board)

    async def _take_down(self, board: Board) -> None:
        self._setbacks.pop(board.id, None)
        if board.message_id:
            await posting.delete(self._bot, board.guild_id, board.channel_id, board.message_id)

    async def _visit(self, guild: discord.Guild) -> float:
        current = [await self._refresh(guild, *each) for each in await boards.of_guild(self._bot.core, guild.id)]
        return RECHECK_SECONDS if all(current) else RETRY_SECONDS

    async def _refresh(self, guild: discord.Guild, board: Board, source: Source) -> bool:
        """Returns whether there is nothing left to do for the board."""
        core = self._bot.core
        setback = self._setbacks.get(board.id)
        if setback and core.now() < setback.retry_at:
            return False
        picture = await boards.picture_of(core, source)
        digest = await self._digest(board, picture)
        if digest != board.digest:
            try:
                return await self._show(guild, board, source, await self._reply(source, picture), digest)
            except (discord.HTTPException, RendererBusyError, TimeoutError) as error:
                self._setbacks[board.id] = Setback(setback.since if setback else core.now(), core.now() + RETRY_SECONDS)
                await self._handle(guild, board, source, error)
                return False
        self._setbacks.pop(board.id, None)
        return True

    async def _show(self, guild: discord.Guild, board: Board, source: Source, reply: Reply, digest: str) -> bool:
        bot = self._bot
        visible = posting.permissions_in(bot, guild.id, board.channel_id).view_channel
        trouble = await self._edit(board, reply) if visible else Trouble.NO_ACCESS
        message_id = board.message_id
        if trouble is not None:
            if not can_post(bot, guild.id, board.channel_id):
                await self._warn_once(guild, board, source, Trouble.NO_ACCESS)
                return False
            message_id = await posting.post(bot, guild.id, board.channel_id, reply)
        shown = replace(board, message_id=message_id, digest=digest, told=board.told & ~int(Trouble.NO_ACCESS))
        await boards.save(bot.core, shown)
        self._setbacks.pop(board.id, None)
        if trouble is Trouble.EDIT_LIMIT:
            await self._take_down(board)
        elif trouble is Trouble.DELETED and board.message_id:
            await self._warn_once(guild, shown, source, trouble)
        return True

    async def _edit(self, board: Board, reply: Reply) -> Trouble | None:
        """Returns why a new message is needed, if one is."""
        if board.message_id is None:
            return Trouble.DELETED
        try:
            async with asyncio.timeout(EDIT_TIMEOUT_SECONDS):
                await posting.edit(self._bot, board.guild_id, board.channel_id, board.message_id, reply)
        except (discord.HTTPException, TimeoutError) as error:
            if _code(error) == UNKNOWN_MESSAGE:
                return Trouble.DELETED
            setback = self._setbacks.get(board.id)
            if _is_edit_limit(error) and setback and self._bot.core.now() - setback.since >= MAX_STALE_SECONDS:
                return Trouble.EDIT_LIMIT
            raise
        return None

    async def _handle(self, guild: discord.Guild, board: Board, source: Source, error: Exception) -> None:
        if _code(error) == posting.UNKNOWN_CHANNEL:
            await boards.unpin(self._bot.core, Actor.operator(guild.id), board, source)
            del self._setbacks[board.id]
            warning = _("The live board of {name} has stopped, because its channel was deleted.", name=source.name)
            await warn_moderators(self._bot, guild, None, warning)
        elif _is_edit_limit(error):
            await self._warn_once(guild, board, source, Trouble.EDIT_LIMIT)
        elif isinstance(error, discord.Forbidden):
            await self._warn_once(guild, board, source, Trouble.NO_ACCESS)
        else:
            log.warning("A live board of server %d will be tried again: %s", guild.id, error)

    async def _warn_once(self, guild: discord.Guild, board: Board, source: Source, trouble: Trouble) -> None:
        if not board.told & trouble:
            await boards.save(self._bot.core, replace(board, told=board.told | trouble))
            await warn_moderators(self._bot, guild, board.channel_id, _warning(trouble, board, source))

    async def _digest(self, board: Board, picture: Picture) -> str:
        """Of everything that decides what the message looks like, so that an unchanged board is not even drawn."""
        language = await posting.server_language(self._bot, board.guild_id)
        as_image = posting.permissions_in(self._bot, board.guild_id, board.channel_id).attach_files
        return hashlib.sha256(ascii((picture, language, as_image)).encode()).hexdigest()

    async def _reply(self, source: Source, picture: Picture) -> Reply:
        """The board stays on its first page; "Find me" opens the others in private."""
        core = self._bot.core
        if isinstance(source, Ladder):
            find_me = leaderboard.find_me.to(source.id, 0)
        else:
            find_me = pages.find_me.to(source.id, (await seasons.running(core.db.quick, source)).id)
        caption = _("-# Live board · last changed {when}", when=Ago(core.clock()))
        return Reply(caption, picture=picture, controls=[Button(_("Find me"), find_me)])


def _code(error: Exception) -> int | None:
    return error.code if isinstance(error, discord.HTTPException) else None


def _is_edit_limit(error: Exception) -> bool:
    return _code(error) == OLD_MESSAGE_EDIT_LIMIT or isinstance(error, TimeoutError)


def _warning(trouble: Trouble, board: Board, source: Source) -> Text:
    name, channel = source.name, channel_mention(board.channel_id)
    if trouble is Trouble.NO_ACCESS:
        return _(
            "I cannot update the live board of {name} in {channel}. Give me View Channel and Send Messages there, "
            "and it will catch up by itself.",
            name=name,
            channel=channel,
        )
    if trouble is Trouble.DELETED:
        return _(
            "The live board of {name} in {channel} was deleted, so I posted it again. "
            "`/board unpin` removes it for good.",
            name=name,
            channel=channel,
        )
    return _(
        "Discord is limiting edits to the live board of {name} in {channel}, so it may lag. "
        "If that lasts, I will post it as a new message.",
        name=name,
        channel=channel,
    )
