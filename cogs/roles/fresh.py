"""Makes a role that is known to carry no power, since no channel has heard of it yet."""

import discord

from bot.chat import Call, role_mention
from bot.errors import UserError
from bot.i18n import Translator, _
from cogs.roles.keeper import AUDIT_REASON

TOO_MANY_ROLES = 30005
# Leaves room for the suffix in Discord's 100 characters.
NAME_ROOM = 40
LISTING_SECONDS = 10


async def fresh_role(call: Call, model: discord.Role) -> discord.Role:
    """It looks like `model`, under a name that tells the two apart."""
    guild = model.guild
    if not guild.me.guild_permissions.manage_roles:
        raise UserError(_("I need the Manage Roles permission to make a role."))
    try:
        made = await guild.create_role(
            name=Translator(call.server_language)(_("{name} (rank)", name=model.name[:NAME_ROOM])),
            permissions=discord.Permissions.none(),
            colour=model.colour,
            hoist=model.hoist,
            reason=AUDIT_REASON,
        )
    except discord.HTTPException as error:
        if error.code != TOO_MANY_ROLES:
            raise
        raise UserError(
            _("This server has as many roles as Discord allows. Delete one, and press the button again.")
        ) from None
    # The keeper takes a role that the gateway has not announced for a deleted one.
    try:
        return guild.get_role(made.id) or await call.bot.wait_for(
            "guild_role_create", check=lambda role: role.id == made.id, timeout=LISTING_SECONDS
        )
    except TimeoutError:
        raise UserError(
            _(
                "I made {role}, but Discord is slow to list it. In a minute, run `/roles add` with that role.",
                role=role_mention(made.id),
            )
        ) from None
