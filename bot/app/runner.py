"""Runs the bot as a process, until it is told to stop."""

import asyncio
import gc
import logging
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from importlib.metadata import version
from operator import methodcaller

import aiohttp
import discord

from bot.app.backups import DAILY_BACKUP, DailyBackups, refuse_to_start_empty
from bot.app.client import PERMISSIONS, Ladderkeep, create_bot
from bot.app.config import SettingError, Settings
from bot.app.signals import stop_signal
from bot.chat.faults import connection_faults_as_refusals
from bot.core.children import Child
from bot.drawing.renderer import Renderer
from bot.errors import UserError
from bot.i18n import raw
from storage.engine import files
from storage.engine.backups import check_writable
from storage.engine.errors import StorageError, check_sqlite
from storage.engine.lock import sole_use

_AUTHENTICATION_FAILED = 4004
# A burst would otherwise open a socket for each interaction, and a service is often allowed only 1,024 files.
MAX_CONNECTIONS = 256
# While a thread folds or ranks, the event loop waits this long after every system call. The default is 5 ms.
THREAD_SWITCH_SECONDS = 0.001
DRAWING_NICENESS = 5
# New objects between collections. At the default of 700, a burst is walked over and over while it is still in use.
COLLECTION_THRESHOLD = 20_000

log = logging.getLogger(__name__)


async def serve(settings: Settings) -> None:
    sys.setswitchinterval(THREAD_SWITCH_SECONDS)
    stop = stop_signal()
    with sole_use(settings.database), _naming_refusals(), closing(Child(DRAWING_NICENESS)) as drawing:
        await _check_database(settings)
        async with _equipped_bot(settings, drawing) as bot:
            await _run_until(stop, bot, settings.token())
    log.info("Stopped.")


async def _check_database(settings: Settings) -> None:
    try:
        check_sqlite(settings.database)
    except StorageError as error:
        raise SettingError(raw("{error}", error=str(error))) from None
    refuse_to_start_empty(settings.database, settings.backups)
    if not files.is_missing(settings.database):
        await check_writable(settings.database)


def _equipped_bot(settings: Settings, drawing: Child) -> Ladderkeep:
    bot = create_bot(settings.database, shard_count=None, backups=settings.backups)
    bot.core = replace(bot.core, public_url=settings.public_url)
    bot.renderer = Renderer(partial(drawing.call, methodcaller("draw")))
    bot.http.connector = aiohttp.TCPConnector(limit=MAX_CONNECTIONS)
    bot.http.http_trace = connection_faults_as_refusals()
    daily = DailyBackups(settings.database, settings.backups, settings.backups_kept)
    bot.outbox.register(DAILY_BACKUP, lambda *_row: daily.keep_up(bot.core.clock()), at_start=True)

    @bot.listen()
    async def on_ready() -> None:
        log.info("Ready as %s. Servers: %d, shards: %d.", bot.user, len(bot.guilds), len(bot.shards))

    @bot.listen()
    async def on_shard_disconnect(shard_id: int) -> None:
        if not bot.is_closed():
            log.info("Shard %d lost its connection.", shard_id)

    async def on_interaction(interaction: discord.Interaction) -> None:
        name = (
            interaction.command.qualified_name if interaction.command else dict(interaction.data or {}).get("custom_id")
        )
        log.debug("Server %s: %s (%s)", interaction.guild_id, name, interaction.type.name)

    if log.isEnabledFor(logging.DEBUG):
        bot.add_listener(on_interaction)
    return bot


async def _run_until(stop: asyncio.Event, bot: Ladderkeep, token: str) -> None:
    running = asyncio.create_task(_log_in_and_connect(bot, token))
    stopped = asyncio.create_task(stop.wait())
    try:
        await asyncio.wait([running, stopped], return_when=asyncio.FIRST_COMPLETED)
        if running.done():
            return running.result()
        log.info("Stopping, once the work in hand is done.")
        # With no shard there is no work, and a start-up that is still under way must end before the bot closes.
        if bot.shards:
            await bot.close()
    finally:
        stopped.cancel()
        running.cancel()
        await asyncio.wait([running])


async def _log_in_and_connect(bot: Ladderkeep, token: str) -> None:
    try:
        await bot.login(token)
    finally:
        if bot.core.db.is_new:
            log.warning("Made a new database at %s.", bot.core.db.path.resolve())
    # All the code is loaded by now, and need not be walked in every full collection, which pauses the event loop.
    gc.freeze()
    gc.set_threshold(COLLECTION_THRESHOLD)
    log.info("Ladderkeep %s is using %s.", version("ladderkeep"), bot.core.db.path.absolute())
    log.info("Invite the bot with %s", discord.utils.oauth_url(bot.application_id or 0, permissions=PERMISSIONS))
    await bot.connect()


@contextmanager
def _naming_refusals() -> Iterator[None]:
    refused = SettingError(raw("Discord refused DISCORD_TOKEN. Reset it in the Developer Portal, under Bot."))
    try:
        yield
    except discord.LoginFailure:
        raise refused from None
    except discord.ConnectionClosed as error:
        if error.code == _AUTHENTICATION_FAILED:
            raise refused from None
        raise UserError(raw("Discord closed the connection with code {code}.", code=str(error.code))) from None
    except (discord.HTTPException, discord.GatewayNotFound) as error:
        cause = " ".join(str(error).split())[:300]
        raise UserError(raw("Could not connect to Discord: {cause}", cause=cause)) from None
