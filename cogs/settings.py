"""`/setup`: a server's settings."""

from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat import (
    Access,
    Call,
    Card,
    Colour,
    Field,
    Reply,
    channel_mention,
    command,
    completer,
    posting,
    role_mention,
)
from bot.client import Ladderkeep
from bot.errors import UserError
from bot.i18n import LANGUAGES, _, raw
from bot.services import guilds
from bot.services.records import Guild

_RESETS: dict[str, dict[str, Any]] = {
    "moderator role": {"moderator_role_id": None},
    "log channel": {"log_channel_id": None},
    "language": {"language": None},
}


@completer
async def time_zones(_call: Call, typed: str) -> list[str]:
    return guilds.time_zones_like(typed)


class Settings(commands.Cog):
    @command(Access.MANAGER)
    @app_commands.default_permissions(manage_guild=True)
    @app_commands.describe(
        moderator_role="Members with this role can referee and run ladders and leagues",
        log_channel="Where disputes and warnings for moderators go",
        language="The language of public messages and images",
        time_zone="For dates that people type, and for the end of a season",
        clear="Put one setting back to its default",
    )
    @app_commands.choices(
        language=[app_commands.Choice(name=name, value=code) for code, name in LANGUAGES.items()],
        clear=[app_commands.Choice(name=name, value=name) for name in _RESETS],
    )
    @app_commands.autocomplete(time_zone=time_zones)
    async def setup(
        self,
        call: Call,
        moderator_role: discord.Role | None = None,
        log_channel: discord.TextChannel | None = None,
        language: str | None = None,
        time_zone: app_commands.Range[str, 1, 100] | None = None,
        clear: str | None = None,
    ) -> None:
        """See or change this server's settings."""
        given = {
            "moderator_role_id": moderator_role and _usable_role(moderator_role),
            "log_channel_id": log_channel and _usable_channel(call, log_channel),
            "language": language,
            "time_zone": time_zone and guilds.time_zone_named(time_zone),
        }
        changes = _RESETS.get(clear or "", {}) | {name: value for name, value in given.items() if value}
        await call.defer(private=True)
        call.guild = await guilds.configure(call.core, call.actor, **changes)
        await call.whisper(Reply(card=_settings_card(call.guild, call.server_language, saved=bool(changes))))


def _usable_role(role: discord.Role) -> int:
    if role.is_default():
        raise UserError(_("That would make everyone a moderator. Choose a narrower role."))
    return role.id


def _usable_channel(call: Call, channel: discord.TextChannel) -> int:
    allowed = posting.permissions_in(call.bot, call.guild.id, channel.id)
    if not (allowed.view_channel and allowed.send_messages):
        raise UserError(
            _(
                "I cannot post in {channel}. Give me View Channel and Send Messages there.",
                channel=channel_mention(channel.id),
            )
        )
    return channel.id


def _settings_card(guild: Guild, language: str, *, saved: bool) -> Card:
    role, channel = guild.moderator_role_id, guild.log_channel_id
    return Card(
        _("Settings saved") if saved else _("Settings"),
        None
        if saved
        else _("To change one, run `/setup` with `moderator_role`, `log_channel`, `language` or `time_zone`."),
        [
            Field(
                _("Moderators"),
                _("{role}, and anyone with Manage Server", role=role_mention(role))
                if role
                else _("Anyone with Manage Server"),
            ),
            Field(
                _("Log channel"),
                raw("{channel}", channel=channel_mention(channel))
                if channel
                else _("None: a dispute is announced where its match was reported"),
            ),
            Field(_("Language"), raw("{name}", name=LANGUAGES[language]), inline=True),
            Field(_("Time zone"), raw("{name}", name=guild.time_zone), inline=True),
        ],
        footer=_("Private replies follow each member's own Discord language."),
        colour=Colour.GOOD if saved else Colour.INFO,
    )


async def setup(bot: Ladderkeep) -> None:
    await bot.add_cog(Settings())
