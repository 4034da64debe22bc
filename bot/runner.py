"""Runs the bot as a process, until it is told to stop."""

import asyncio
import logging
import signal
from contextlib import suppress

import aiohttp
import discord

from bot.client import PERMISSIONS, create_bot
from bot.config import Settings
from bot.errors import UserError
from bot.i18n import raw

log = logging.getLogger(__name__)


def stop_signal() -> asyncio.Event:
    """Set by SIGTERM or Ctrl+C."""
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        # Windows has no such handlers; there Ctrl+C cancels the main task instead.
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    return stop


async def serve(settings: Settings) -> None:
    if settings.discord_token is None:
        raise UserError(raw("DISCORD_TOKEN is not set. Put your bot's token in the environment or in .env."))
    stop = stop_signal()
    async with create_bot(settings.database, shard_count=None) as bot:
        running = asyncio.create_task(_log_in_and_connect(bot, settings.discord_token.get_secret_value()))
        stopped = asyncio.create_task(stop.wait())
        await asyncio.wait([running, stopped], return_when=asyncio.FIRST_COMPLETED)
        stopped.cancel()
        if running.done():
            return running.result()
        log.info("Stopping.")
    running.cancel()
    await asyncio.wait([running])
    return None


async def _log_in_and_connect(bot: discord.Client, token: str) -> None:
    try:
        await bot.login(token)
    except discord.LoginFailure:
        raise UserError(raw("Discord refused DISCORD_TOKEN. Reset it in the Developer Portal, under Bot.")) from None
    except (aiohttp.ClientError, discord.HTTPException) as error:
        raise UserError(raw("Could not log in to Discord: {error}", error=str(error))) from None
    log.info("Invite the bot with %s", discord.utils.oauth_url(bot.application_id or 0, permissions=PERMISSIONS))
    await bot.connect()
