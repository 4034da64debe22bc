"""The background job that times out entries, ready checks and games, and redraws what fell behind."""

from collections import defaultdict
from contextlib import suppress

import discord

from bot.chat import Button, Reply, posting
from bot.chat.client import ChatClient
from bot.features.queue import Entry, flow
from bot.i18n import _
from cogs.queue.display import Display
from cogs.queue.game_card import ping
from cogs.queue.panel import queue_name
from cogs.queue.routes import Press

RETRY_SECONDS = 30
# After a long stop, nobody wants to be woken with the news.
NOTICE_SECONDS = 15 * 60


async def keep_up(bot: ChatClient, retry_at: dict[int, int]) -> int | None:
    """`retry_at` spares Discord a failing request after every write, for the servers in which one failed."""
    began = bot.core.now()
    for guild_id in [guild_id for guild_id, at in retry_at.items() if at <= began]:
        del retry_at[guild_id]
    for guild_id in await flow.guilds_due(bot.core):
        timed_out = await flow.catch_up(bot.core, guild_id)
        await _tell(bot, guild_id, [entry for entry in timed_out if entry.expires_at > began - NOTICE_SECONDS])
        if guild_id not in retry_at and not await Display(bot, guild_id).refresh():
            retry_at[guild_id] = bot.core.now() + RETRY_SECONDS
    return min(filter(None, [await flow.next_deadline(bot.core, began), *retry_at.values()]), default=None)


async def _tell(bot: ChatClient, guild_id: int, timed_out: list[Entry]) -> None:
    together = defaultdict(list)
    for entry in timed_out:
        together[entry.queue, entry.channel_id].append(entry.player)
    for (queue, channel_id), players in together.items():
        news = _("your wait in the queue ({queue}) has run out. Still want to play?", queue=queue_name(queue))
        notice = ping(players, news)
        reply = Reply(notice.text, controls=[Button(_("Join"), Press.REJOIN.to(queue.id))], notify=notice.notify)
        with suppress(discord.HTTPException):
            await posting.post(bot, guild_id, channel_id, reply)
