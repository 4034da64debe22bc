"""The bot: it loads the cogs and owns what they share."""

import asyncio
import pkgutil
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat import clicks
from bot.chat.access import Cooldowns
from bot.chat.controls import Prompts
from bot.errors import UserError
from bot.i18n import _
from bot.images.renderer import Renderer
from bot.jobs import Jobs
from bot.services.core import Core
from bot.tree import Tree
from storage.database import Database

SHUTDOWN_GRACE_SECONDS = 8
MAX_IN_FLIGHT = 1000

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    manage_roles=True,
)


class Ladderkeep(commands.AutoShardedBot):
    tree: Tree

    def __init__(self, database: Path, shard_count: int | None, backups: Path) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            shard_count=shard_count,
        )
        self.core = Core(Database(database), clock=lambda: discord.utils.utcnow(), backups=backups)
        self.renderer = Renderer()
        self.prompts = Prompts()
        self.jobs = Jobs(self)
        self._cooldowns = Cooldowns()
        self._in_flight: set[asyncio.Task[Any]] = set()
        self._stopping = False

    async def setup_hook(self) -> None:
        await self.core.db.open()
        try:
            await self.load_cogs()
            await self.tree.sync_if_changed()
        except BaseException:
            await self.core.db.close()
            raise
        self.core.db.on_commit = self.jobs.notice_commit

    async def load_cogs(self) -> None:
        """Every module or folder in `cogs` is a family of commands, except `common`."""
        package = find_spec("cogs")
        for module in pkgutil.iter_modules(package.submodule_search_locations if package else []):
            if module.name != "common":
                await self.load_extension(f"cogs.{module.name}")

    async def on_ready(self) -> None:
        self.jobs.start()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await clicks.dispatch(interaction)

    def admit(self, user_id: int) -> None:
        """Count the current task as work that a shutdown waits for, unless it has to be refused."""
        if self._stopping:
            raise UserError(_("The bot is restarting. Try again in a moment."))
        if len(self._in_flight) >= MAX_IN_FLIGHT:
            raise UserError(_("The bot is very busy right now, so nothing was done. Try again in a few seconds."))
        self._cooldowns.spend(user_id, self.core.clock().timestamp())
        if task := asyncio.current_task():
            self._in_flight.add(task)
            task.add_done_callback(self._in_flight.discard)

    async def close(self) -> None:
        self._stopping = True
        try:
            if self._in_flight:
                _finished, unfinished = await asyncio.wait(self._in_flight, timeout=SHUTDOWN_GRACE_SECONDS)
                for task in unfinished:
                    task.cancel()
            await self.jobs.stop()
            await super().close()
        finally:
            self.renderer.close()
            await self.core.db.close()


def create_bot(database: Path, *, shard_count: int | None = 1, backups: Path | None = None) -> Ladderkeep:
    """The whole bot, not yet logged in. A `shard_count` of None asks Discord how many shards to run."""
    return Ladderkeep(database, shard_count, backups or database.parent / "backups")
