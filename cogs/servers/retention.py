"""Keeps track of which servers the bot is in, to delete the data of those it has left, and no other."""

import asyncio
import logging
from contextlib import suppress

import discord
from discord.ext import commands

from bot.app.client import PERMISSIONS
from bot.chat import Access, Call
from bot.chat.client import ChatClient
from bot.features.servers import retention
from bot.i18n import Markup, _

OFFLINE_RETRY_SECONDS = 3600

log = logging.getLogger(__name__)


class Retention(commands.Cog):
    """Absence counts only while every shard is connected. A server in an outage stays in the cache, so is present."""

    def __init__(self, bot: ChatClient) -> None:
        self._bot = bot
        self._cached_at_disconnect: dict[int, list[discord.Guild]] = {}
        self._roll_call = asyncio.Lock()
        self._present: set[int] = set()
        self._logged: set[str] = set()

    @property
    def _application_id(self) -> int:
        return self._bot.application_id or 0

    async def count_down(self) -> int | None:
        if await self._take_roll():
            return await retention.delete_overdue(self._bot.core, self._application_id)
        return self._bot.core.now() + OFFLINE_RETRY_SECONDS

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._cached_at_disconnect[shard_id] = [guild for guild in self._bot.guilds if guild.shard_id == shard_id]

    @commands.Cog.listener()
    async def on_shard_resumed(self, shard_id: int) -> None:
        self._cached_at_disconnect.pop(shard_id, None)

    @commands.Cog.listener()
    async def on_shard_connect(self, shard_id: int) -> None:
        """A new session replaces each server that it lists. discord.py never drops those that it does not."""
        for guild in self._cached_at_disconnect.pop(shard_id, []):
            if self._bot.get_guild(guild.id) is guild:
                self._bot.left_unseen[guild.id] = guild
        await self._take_roll()

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_remove")
    async def on_membership_change(self, guild: discord.Guild) -> None:
        self._bot.left_unseen.pop(guild.id, None)
        await self._take_roll()

    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        self._bot.left_unseen.pop(guild.id, None)
        if guild.id not in self._present:
            await self._take_roll()

    @commands.Cog.listener()
    async def on_shard_ready(self, _shard_id: int) -> None:
        """An invitation in a session's first seconds brings no `on_guild_join`."""
        await self._take_roll()

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.guild_id is None or self._is_in(interaction.guild_id):
            return
        if interaction.type is discord.InteractionType.application_command:
            await retention.note_use_without_bot(self._bot.core, self._application_id, interaction.guild_id)
        elif interaction.type is discord.InteractionType.component:
            # An old message's button is use, but no proof that the app is still installed.
            await retention.restart_countdown(self._bot.core, interaction.guild_id)

    @commands.Cog.listener()
    async def on_app_command_completion(self, interaction: discord.Interaction, _command: object) -> None:
        """Without the bot, a reply to a command is the only way to reach a server's admins."""
        guild_id, opened_form = interaction.guild_id, interaction.response.type is discord.InteractionResponseType.modal
        if guild_id is None or self._is_in(guild_id) or opened_form or not interaction.permissions.manage_guild:
            return
        if await retention.claim_invitation(self._bot.core, self._application_id, guild_id):
            link = discord.utils.oauth_url(
                self._application_id, permissions=PERMISSIONS, guild=discord.Object(guild_id)
            )
            advice = _(
                "This server has my commands but not the bot itself, so I cannot post boards, reminders or alerts, "
                "or give roles. [Add the bot](<{link}>) to mend that. Your results are kept either way.",
                link=Markup(link),
            )
            with suppress(discord.HTTPException):
                await Call(interaction, Access.MANAGER).aside(advice)

    def _is_in(self, guild_id: int) -> bool:
        return self._bot.joined(guild_id) is not None

    async def _take_roll(self) -> bool:
        async with self._roll_call:
            if self._cached_at_disconnect or not self._bot.is_ready():
                return False
            self._present = {guild.id for guild in self._bot.guilds if self._is_in(guild.id)}
            await retention.take_roll(self._bot.core, self._application_id, self._present)
            notices = await retention.notices_to_log(self._bot.core)
            for notice in notices:
                if notice not in self._logged:
                    log.warning("%s", notice)
            self._logged = set(notices)
            return True
