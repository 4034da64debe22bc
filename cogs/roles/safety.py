"""Which roles the bot may hand out. Anyone can win matches, so a rank role must never carry power."""

from enum import StrEnum

import discord

from bot.chat import role_mention
from bot.chat.faults import two_factor_needed
from bot.errors import UserError
from bot.i18n import Text, _

_CHANNEL_POWERS = discord.Permissions(
    manage_channels=True,
    manage_roles=True,
    manage_messages=True,
    manage_threads=True,
    manage_webhooks=True,
    manage_events=True,
    mention_everyone=True,
    mute_members=True,
    deafen_members=True,
    move_members=True,
)
_POWERS = (
    discord.Permissions.elevated() | _CHANNEL_POWERS | discord.Permissions(manage_nicknames=True, view_audit_log=True)
)


class Obstacle(StrEnum):
    """Why a role is left alone for now. Stored, so never renamed."""

    POWERFUL = "powerful"
    MODERATOR_ROLE = "moderator_role"
    NO_PERMISSION = "no_permission"
    TOO_HIGH = "too_high"
    REFUSED = "refused"
    TWO_FACTOR = "two_factor"
    UNCHECKED = "unchecked"

    def explain(self, role_id: int) -> Text:
        role = role_mention(role_id)
        return {
            Obstacle.POWERFUL: _(
                "{role} carries moderation permissions, on the server or in a channel, so it cannot be a rank role.",
                role=role,
            ),
            Obstacle.MODERATOR_ROLE: _("{role} is the moderator role, so it cannot be a rank role.", role=role),
            Obstacle.NO_PERMISSION: _(
                "I need the Manage Roles permission to give or take {role}. Once I have it, I will catch up.", role=role
            ),
            Obstacle.TOO_HIGH: _(
                "{role} is not below my highest role, so Discord will not let me give or take it. "
                "Drag my role above it in Server Settings → Roles, and I will catch up.",
                role=role,
            ),
            Obstacle.REFUSED: _(
                "Discord refused to let me give or take {role}. Check that I have Manage Roles and that my role is "
                "above it, then run `/roles sync`.",
                role=role,
            ),
            Obstacle.TWO_FACTOR: _(
                "I cannot give or take {role}. {cause} Then I will catch up.", role=role, cause=two_factor_needed()
            ),
            Obstacle.UNCHECKED: _(
                "{role} carried moderation permissions, and may still have them in a channel that I cannot view. "
                "Check it, then confirm it with `/roles add`.",
                role=role,
            ),
        }[self]


def danger_of(role: discord.Role, moderator_role_id: int | None) -> Obstacle | None:
    if role.id == moderator_role_id:
        return Obstacle.MODERATOR_ROLE
    # A new role starts with whatever @everyone has, which often includes Mention Everyone. That adds no power.
    beyond_everyone = role.permissions & ~role.guild.default_role.permissions
    in_channels = (channel.overwrites_for(role).pair()[0] for channel in role.guild.channels)
    if (beyond_everyone & _POWERS).value or any((allowed & _CHANNEL_POWERS).value for allowed in in_channels):
        return Obstacle.POWERFUL
    return None


def hidden_channels(guild: discord.Guild) -> int:
    """How many channels keep their permissions from the bot.

    Discord flags them, but discord.py drops the flag. They come with one overwrite, which hides them from everyone.
    """
    return sum(not channel.permissions_for(guild.me).view_channel for channel in guild.channels)


def doubt_of(role: discord.Role, held_for: str | None) -> Obstacle | None:
    """A power that is no longer seen may only have been hidden."""
    was_powerful = held_for in (Obstacle.POWERFUL, Obstacle.UNCHECKED)
    return Obstacle.UNCHECKED if was_powerful and hidden_channels(role.guild) else None


def reach_of(role: discord.Role) -> Obstacle | None:
    me = role.guild.me
    if not me.guild_permissions.manage_roles:
        return Obstacle.NO_PERMISSION
    return Obstacle.TOO_HIGH if role >= me.top_role else None


def check_usable(role: discord.Role, moderator_role_id: int | None) -> None:
    if role.is_default() or role.managed:
        raise UserError(_("Discord itself decides who has that role. Choose an ordinary one."))
    if danger := danger_of(role, moderator_role_id):
        raise UserError(danger.explain(role.id))


def check_could_grant(member: discord.Member, role: discord.Role) -> None:
    """The bot must not be a way round Discord's own rules for roles."""
    if member.id == role.guild.owner_id or (member.guild_permissions.manage_roles and role < member.top_role):
        return
    raise UserError(
        _(
            "You could not give or take {role} yourself: that takes Manage Roles, and a role of your own above it.",
            role=role_mention(role.id),
        )
    )
