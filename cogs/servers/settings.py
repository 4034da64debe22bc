"""`/setup`: a server's settings."""

from dataclasses import replace
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat import (
    Access,
    Button,
    Call,
    Card,
    Colour,
    Field,
    Reply,
    channel_mention,
    command,
    completer,
    reach,
    role_mention,
)
from bot.core import guilds
from bot.core.records import Guild
from bot.errors import UserError
from bot.features.roles import roles
from bot.i18n import LANGUAGES, Text, _, raw
from cogs.servers import visibility
from cogs.servers.visibility import Unseen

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
            "moderator_role_id": moderator_role and await _usable_role(call, moderator_role),
            "log_channel_id": log_channel and _usable_channel(call, log_channel),
            "language": language,
            "time_zone": time_zone and guilds.time_zone_named(time_zone),
        }
        changes: dict[str, Any] = _RESETS.get(clear or "", {}) | {name: value for name, value in given.items() if value}
        if (moderator_role or log_channel) and (unheard := _why_unheard(call, replace(call.guild, **changes))):
            raise UserError(unheard)
        await call.defer(private=True)
        old, call.guild = call.guild, await guilds.configure(call.core, call.actor, **changes)
        unchanged = (
            _("The settings already say that, so nothing has changed.") if changes and old == call.guild else None
        )
        await call.whisper(await _settings(call, unchanged, saved=old != call.guild))


async def _settings(call: Call, note: Text | None = None, *, saved: bool = False) -> Reply:
    unseen = await visibility.look(call.bot, call.guild.id, call.guild.moderator_role_id)
    controls = [Button(_("Check again"), _check_again)] if unseen and unseen.names else []
    return Reply(note, _settings_card(call, unseen, saved=saved), controls=controls)


async def _check_again(call: Call) -> None:
    await call.defer_update()
    await call.update(await _settings(call))


async def _usable_role(call: Call, role: discord.Role) -> int:
    if role.is_default():
        raise UserError(_("That would make everyone a moderator. Choose a narrower role."))
    if any(each.role_id == role.id for each in await roles.of_guild(call.core, call.guild.id)):
        raise UserError(
            _(
                "{role} is a rank role, so winning matches would make someone a moderator. "
                "Choose another role, or first take this one back with `/roles remove`.",
                role=role_mention(role.id),
            )
        )
    return role.id


def _why_unheard(call: Call, settings: Guild) -> Text | None:
    """Why an alert's mention of the moderator role would notify nobody, if it would not."""
    server = call.interaction.guild
    role = server.get_role(settings.moderator_role_id or 0) if server else None
    if role is None or role.mentionable:
        return None
    me, log_channel = role.guild.me, role.guild.get_channel(settings.log_channel_id or 0)
    if (log_channel.permissions_for(me) if log_channel else me.guild_permissions).mention_everyone:
        return None
    return _(
        "I cannot mention {role}, so a dispute would notify nobody. In Server Settings → Roles, open it and turn on "
        "**Allow anyone to @mention this role**.",
        role=role_mention(role.id),
    )


def _usable_channel(call: Call, channel: discord.TextChannel) -> int:
    reach.require_posting(call.interaction, channel)
    return channel.id


def _commands_field(call: Call, unseen: Unseen) -> Field:
    return Field(_("⚠️ Hidden commands") if unseen.names else _("Commands"), visibility.advice(call.bot, unseen))


def _settings_card(call: Call, unseen: Unseen | None, *, saved: bool) -> Card:
    guild, unheard = call.guild, _why_unheard(call, call.guild)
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
            Field(_("Language"), raw("{name}", name=LANGUAGES[call.server_language]), inline=True),
            Field(_("Time zone"), raw("{name}", name=guild.time_zone), inline=True),
            *([Field(_("⚠️ Alerts"), unheard)] if unheard else []),
            *([_commands_field(call, unseen)] if unseen else []),
        ],
        footer=_("Private replies follow each member's own Discord language."),
        colour=Colour.GOOD if saved else Colour.INFO,
    )
