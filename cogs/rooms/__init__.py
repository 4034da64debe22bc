"""Games' threads and voice channels in Discord. It has no commands: an owner asks with `bot.core.rooms.provide`."""

import discord

from bot.chat.client import ChatClient
from bot.chat.guild_events import on_guild_seen
from bot.core.rooms import ARCHIVE, ROOMS
from bot.features.rooms import records
from cogs.rooms import housing, voice
from cogs.rooms.site import Pace, on_site


async def setup(bot: ChatClient) -> None:
    pace = Pace()
    bot.outbox.register(ROOMS, on_site(pace, housing.arrange))
    bot.outbox.register(records.VOICE, on_site(pace, voice.arrange))
    bot.outbox.register(ARCHIVE, on_site(pace, housing.archive))
    bot.outbox.register(records.SIGNPOST, housing.point_to_thread)
    bot.outbox.on_arrival(records.plan_arrival)

    async def on_guild_channel_delete(channel: discord.abc.GuildChannel) -> None:
        await records.review(bot.core, channel.guild.id, channel.id)

    async def of_thread(event: discord.RawThreadDeleteEvent | discord.RawThreadUpdateEvent) -> None:
        await records.review(bot.core, event.guild_id, event.thread_id)

    bot.add_listener(on_guild_channel_delete)
    on_guild_seen(bot, records.review)
    for event in ("raw_thread_delete", "raw_thread_update"):
        bot.add_listener(of_thread, f"on_{event}")
