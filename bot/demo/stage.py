"""The simulated server that the demo's scenes fill."""

from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Any, cast

import discord
import simcord

from bot.app.client import Ladderkeep
from bot.core.context import Actor, Core, Person

PLAYERS = (
    *("Otter", "Marten", "Night Heron", "Badger", "Рысь", "Ёж", "lynx_7"),
    *("Сокол", "Kestrel", "Pine Vole", "たぬき", "Stoat", "Wren", "Old Moose"),
)
MODERATOR = "Keeper (moderator)"


@dataclass
class Stage:
    env: simcord.Env
    guild: simcord.GuildHandle
    channel: simcord.ChannelHandle
    members: dict[str, simcord.MemberActor]
    opening_message_id: int | None = None
    """The message that the page opens on, if not the newest."""

    @classmethod
    def build(cls, env: simcord.Env) -> "Stage":
        env.backend.edit_bot_profile("Ladderkeep")
        guild = env.create_guild("Riverside Club")
        moderators = guild.create_role(
            "Moderators", permissions=discord.Permissions(manage_guild=True, manage_roles=True)
        )
        members = {
            name: guild.add_member(env.create_user(name), roles=[moderators] if name == MODERATOR else [])
            for name in (*PLAYERS[:2], MODERATOR, *PLAYERS[2:])
        }
        return cls(env, guild, guild.create_text_channel("games"), members)

    @property
    def core(self) -> Core:
        return cast("Ladderkeep", self.env.bot).core

    def days_ago(self, days: float) -> Core:
        """The services as they would have run back then."""
        moment = self.env.now() - timedelta(days=days)
        return replace(self.core, clock=lambda: moment)

    def person(self, name: str) -> Person:
        """A member, or else a guest."""
        return Person(name, self.members[name].id if name in self.members else None)

    def actor(self, name: str = MODERATOR) -> Actor:
        return Actor(self.guild.id, self.person(name), name == MODERATOR, name == MODERATOR, self.channel.id)

    async def run(self, name: str, command: str, /, **options: Any) -> simcord.InteractionResult:
        """Run a slash command as a member, leaving its reply in the channel."""
        return await self.members[name].slash(self.channel, command, **options)
