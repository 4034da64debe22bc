"""Keeps each live board's message showing the present table."""

import hashlib
import logging
from contextlib import suppress

import discord

from bot.chat import Button, Reply, channel_mention, faults, posting
from bot.chat.client import ChatClient
from bot.chat.warnings import warn_moderators
from bot.core.competitions import Competition
from bot.core.context import Actor, Core
from bot.core.records import Ladder
from bot.drawing.picture import Picture
from bot.features.boards import boards
from bot.features.boards.boards import Board, Trouble
from bot.features.ladders import standings
from bot.features.ladders.pictures.leaderboard import LeaderboardPicture
from bot.features.leagues import tables
from bot.features.leagues.pictures import building
from bot.i18n import DEFAULT_LANGUAGE, Ago, Text, _, lines
from cogs.ladders import leaderboard
from cogs.leagues import pages
from cogs.web import links

UNKNOWN_MESSAGE = 10008
# No event tells of the end of a refusal that the bot's permissions do not explain.
REFUSED_RETRY_SECONDS = 2 * 60
FIRST_TRY_SECONDS = 20
_TRIED = "board_tried"

log = logging.getLogger(__name__)


async def is_up(bot: ChatClient, guild_id: int, board_id: int) -> bool:
    """For a board that has just been pinned: whether the first try posted it."""
    with suppress(TimeoutError):
        await bot.wait_for(_TRIED, check=lambda tried: tried == board_id, timeout=FIRST_TRY_SECONDS)
    found = await boards.find(bot.core, guild_id, board_id)
    return bool(found and found[0].message_id)


async def refresh(bot: ChatClient, guild_id: int, board_id: int) -> int | None:
    if not (found := await boards.find(bot.core, guild_id, board_id)):
        return None
    board, competition = found
    # Asked first, so that a change which falls while the board is being drawn is not passed over.
    again_at = await boards.next_change(bot.core, competition)
    try:
        await _show(bot, board, competition)
    except discord.Forbidden:
        await _warn_once(bot, board, competition, Trouble.NO_ACCESS)
        return bot.core.now() + REFUSED_RETRY_SECONDS
    except discord.HTTPException as error:
        if faults.will_pass(error):
            raise
        if error.code == faults.UNKNOWN_CHANNEL:
            await _stop(bot, board, competition)
            return None
        # The row is also the board's timer, which a refusal that escaped would drop.
        log.warning("Server %d: Discord refused to update a live board. %s", guild_id, error)
    finally:
        bot.dispatch(_TRIED, board_id)
    return again_at


async def renew(bot: ChatClient, guild_id: int, board_id: int) -> None:
    found = await boards.find(bot.core, guild_id, board_id)
    if found and posting.can_post(bot, guild_id, found[0].channel_id):
        await boards.renew(bot.core, found[0])


async def _show(bot: ChatClient, board: Board, competition: Competition) -> None:
    where = board.guild_id, board.channel_id
    link = await links.to_table(bot.core, competition)
    allowed, reply = posting.permissions_in(bot, *where), await _reply(bot.core, competition, link)
    # Of everything that decides what the message looks like, so that an unchanged board is not even drawn.
    looks = (
        reply.picture,
        await posting.server_language(bot, board.guild_id),
        allowed.attach_files,
        *filter(None, [link]),
    )
    digest = hashlib.sha256(ascii(looks).encode()).hexdigest()
    if digest == board.digest and bot.channel_in(*where) and not board.told & Trouble.NO_ACCESS:
        return
    if board.message_id and allowed.view_channel and await _edit(bot, board, board.message_id, competition, reply):
        await boards.note_shown(bot.core, board, board.message_id, digest)
    elif posting.can_post(bot, *where):
        shown = await boards.note_shown(bot.core, board, await posting.post_once(bot, *where, reply), digest)
        if board.message_id:
            await _warn_once(bot, shown, competition, Trouble.DELETED)
    else:
        await _warn_once(bot, board, competition, Trouble.NO_ACCESS)


async def _edit(bot: ChatClient, board: Board, message_id: int, competition: Competition, reply: Reply) -> bool:
    """Returns whether the message is still there."""
    try:
        await posting.edit(bot, board.guild_id, board.channel_id, message_id, reply)
    except discord.HTTPException as error:
        # A long wait comes without its code.
        if isinstance(error, faults.LongWaitError) or error.code == faults.TOO_MANY_OLD_EDITS:
            await _warn_once(bot, board, competition, Trouble.EDIT_LIMIT)
        elif error.code == UNKNOWN_MESSAGE:
            return False
        raise
    return True


async def _reply(core: Core, competition: Competition, link: Text | None) -> Reply:
    """The board stays on its first page; "Find me" opens the others in private."""
    picture: Picture
    if isinstance(competition, Ladder):
        picture = LeaderboardPicture(DEFAULT_LANGUAGE, await standings.board(core, competition))
        find_me = leaderboard.find_me.to(competition.id, 0)
    else:
        table = await tables.get(core, competition)
        picture, find_me = building.standings(table), pages.find_me.to(competition.id, table.season.id)
    caption = _("-# Live board · last changed {when}", when=Ago(core.clock()))
    return Reply(lines(caption, link), picture=picture, controls=[Button(_("Find me"), find_me)])


async def _stop(bot: ChatClient, board: Board, competition: Competition) -> None:
    await boards.unpin(bot.core, Actor.operator(board.guild_id), [board])
    warning = _("The live board of {name} has stopped, because its channel was deleted.", name=competition.name)
    await _warn(bot, board, warning)


async def _warn_once(bot: ChatClient, board: Board, competition: Competition, trouble: Trouble) -> None:
    if await boards.note_trouble(bot.core, board, trouble):
        await _warn(bot, board, _warning(trouble, board, competition))


async def _warn(bot: ChatClient, board: Board, warning: Text) -> None:
    if guild := bot.joined(board.guild_id):
        await warn_moderators(bot, guild, board.channel_id if guild.get_channel(board.channel_id) else None, warning)


def _warning(trouble: Trouble, board: Board, competition: Competition) -> Text:
    name, channel = competition.name, channel_mention(board.channel_id)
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
