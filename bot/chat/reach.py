"""Where the bot can act by itself. Its commands also work where it cannot, but only for their own answers."""

import discord

from bot.chat.reply import channel_mention
from bot.errors import UserError
from bot.i18n import Text, _

Channel = discord.abc.GuildChannel | discord.Thread


def can_view(interaction: discord.Interaction) -> bool:
    """Whether the bot can come back later to what it answers here."""
    return _is_on_server(interaction) and interaction.app_permissions.view_channel and not _is_left_out(interaction)


def require_membership(interaction: discord.Interaction) -> None:
    if not _is_on_server(interaction):
        raise UserError(remedy(interaction))


def require_view(interaction: discord.Interaction) -> None:
    if not can_view(interaction):
        raise UserError(
            _(
                "I cannot view this channel, so I could not keep anything here up to date. {remedy}",
                remedy=remedy(interaction),
            )
        )


def require_posting(interaction: discord.Interaction, channel: Channel | None = None) -> None:
    """In `channel`, or else where the interaction is."""
    if channel and channel.id != interaction.channel_id:
        if missing := lacking(channel.permissions_for(channel.guild.me), channel):
            raise _cannot_post(channel.id, _grant(missing))
    elif not can_view(interaction) or lacking(interaction.app_permissions, interaction.channel):
        raise _cannot_post(interaction.channel_id or 0, remedy(interaction))


def lacking(allowed: discord.Permissions, channel: object) -> list[Text]:
    """The permissions that posting in a channel takes and that are not `allowed`, by Discord's names for them."""
    needed = {_("View Channel"): allowed.view_channel}
    if isinstance(channel, discord.Thread):
        needed[_("Send Messages in Threads")] = allowed.send_messages_in_threads
    else:
        needed[_("Send Messages")] = allowed.send_messages
    return [name for name, is_held in needed.items() if not is_held]


def remedy(interaction: discord.Interaction) -> Text:
    """What would let the bot post where the interaction is."""
    if not _is_on_server(interaction):
        return _("An admin has to add me to the server as a bot: so far it has only my commands.")
    if missing := lacking(interaction.app_permissions, interaction.channel):
        return _grant(missing, in_parent=isinstance(interaction.channel, discord.Thread))
    return _("Mention me in this private thread, which adds me to it.")


def _cannot_post(channel_id: int, cure: Text) -> UserError:
    return UserError(_("I cannot post in {channel}. {remedy}", channel=channel_mention(channel_id), remedy=cure))


def _grant(missing: list[Text], *, in_parent: bool = False) -> Text:
    if in_parent:
        return _("An admin has to give me {permissions} in the thread's channel.", permissions=missing)
    return _("An admin has to give me {permissions} in the channel's settings.", permissions=missing)


def _is_on_server(interaction: discord.Interaction) -> bool:
    return interaction.client.get_guild(interaction.guild_id or 0) is not None


def _is_left_out(interaction: discord.Interaction) -> bool:
    """Permissions do not show who is in a private thread, but Discord lists only the open ones that the bot is in."""
    thread = interaction.channel
    if not isinstance(thread, discord.Thread) or not thread.is_private() or thread.archived:
        return False
    return thread.guild.get_thread(thread.id) is None and not interaction.app_permissions.manage_threads
