"""The bot: it loads the cogs and owns what they share."""

import asyncio
import pkgutil
from importlib import import_module
from pathlib import Path

import discord
from discord import app_commands

from bot.app.dispatcher import Dispatcher
from bot.app.tree import Tree
from bot.chat import clicks, faults, posting
from bot.chat.client import ChatClient
from bot.chat.controls import Route
from bot.core import changes
from bot.core.context import Core
from storage.engine.database import Database

SHUTDOWN_GRACE_SECONDS = 8
# The longest that a request sleeps through a rate limit. discord.py allows no less.
MAX_RATE_LIMIT_SECONDS = 30

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    manage_roles=True,
    create_public_threads=True,
    manage_channels=True,
    connect=True,
    move_members=True,
)


class Ladderkeep(ChatClient):
    tree: Tree

    def __init__(self, database: Path, shard_count: int | None, backups: Path) -> None:
        super().__init__(
            Core(Database(database), clock=lambda: discord.utils.utcnow(), backups=backups),
            command_prefix=(),
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True, voice_states=True),
            # Who is in which voice channel is all that is needed of them.
            member_cache_flags=discord.MemberCacheFlags.none(),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            shard_count=shard_count,
            max_ratelimit_timeout=MAX_RATE_LIMIT_SECONDS,
        )
        faults.refuse_long_waits(self.http)
        self.outbox.register(changes.TAKE_DOWN, posting.take_down)
        self._dispatcher = Dispatcher(self)

    async def setup_hook(self) -> None:
        await self.core.db.open()
        try:
            await self.load_cogs()
            await self.tree.sync_if_changed()
        except BaseException:
            await self.core.db.close()
            raise

    async def load_cogs(self) -> None:
        """Each folder in `cogs` adds its commands and topics in its `setup`. Routes are found in all its modules."""
        for found in pkgutil.walk_packages(import_module("cogs").__path__, "cogs."):
            module = import_module(found.name)
            for route in [each for each in vars(module).values() if isinstance(each, Route)]:
                self.add_route(route)
            if found.name.count(".") == 1 and (setup := getattr(module, "setup", None)):
                await setup(self)

    async def on_ready(self) -> None:
        self._dispatcher.start()

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._dispatcher.downtime.cut_off.add(shard_id)

    async def on_shard_connect(self, shard_id: int) -> None:
        self._dispatcher.downtime.cut_off.discard(shard_id)

    on_shard_resumed = on_shard_connect

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await clicks.dispatch(interaction)

    async def close(self) -> None:
        self._stopping = True
        try:
            if self._in_flight:
                _finished, unfinished = await asyncio.wait(self._in_flight, timeout=SHUTDOWN_GRACE_SECONDS)
                for task in unfinished:
                    task.cancel()
            await self._dispatcher.stop()
            await super().close()
        finally:
            self.renderer.close()
            await self.core.db.close()


def create_bot(database: Path, *, shard_count: int | None = 1, backups: Path | None = None) -> Ladderkeep:
    """The whole bot, not yet logged in. A `shard_count` of None asks Discord how many shards to run."""
    return Ladderkeep(database, shard_count, backups or database.parent / "backups")
