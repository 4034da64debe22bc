"""Which of the moderators' commands Discord offers to the moderator role, and the step that shows the rest.

Only a member can take that step: Discord lets a bot read a server's command permissions, but not change them.
"""

import asyncio
from collections.abc import Sequence
from typing import NamedTuple

import discord

from bot.chat import Access, Card, Colour, Reply, faults, role_mention, warnings
from bot.chat.client import ChatClient
from bot.chat.commands import shared_access
from bot.core import guilds
from bot.core.outbox import Topic
from bot.i18n import Markup, Text, _, join, lines, raw
from bot.scoring.ratings.decay import DAY

NOTICE = Topic[int]("server.commands_hidden")
"""Only a migration adds it, for the servers whose moderator role used to see every command."""

ROLE = discord.AppCommandPermissionType.role.value


class Unseen(NamedTuple):
    """The top-level commands that a role is not offered."""

    role_id: int
    names: Sequence[str]
    is_certain: bool = True
    """If Discord could not be asked, `names` has all that may be hidden."""


def moderators_commands(bot: ChatClient) -> list[str]:
    return sorted(each.name for each in bot.tree.get_commands() if shared_access(each) is Access.MODERATOR)


async def unseen_by(bot: ChatClient, role: discord.Role) -> Unseen:
    """As the server's Integrations page stands, for a member with no other role and no override of their own."""
    permissions = role.permissions | role.guild.default_role.permissions
    if permissions.administrator:
        return Unseen(role.id, [])
    names = moderators_commands(bot)
    ids = {each.name: each.id for each in await bot.tree.fetch_commands() if each.name in names}
    # The whole app's overrides can take a command away, but cannot show a hidden one.
    by_default = permissions.manage_guild and await _override(bot, role, bot.application_id or 0) is not False
    overrides = await asyncio.gather(*(_override(bot, role, command_id) for command_id in ids.values()))
    seen = {name for name, allowed in zip(ids, overrides, strict=True) if (by_default if allowed is None else allowed)}
    return Unseen(role.id, [name for name in names if name not in seen])


async def _override(bot: ChatClient, role: discord.Role, command_id: int) -> bool | None:
    """The role's own, or else that of @everyone, whose id is the server's."""
    try:
        found = await bot.http.get_application_command_permissions(bot.application_id or 0, role.guild.id, command_id)
    except discord.NotFound:
        return None
    allowed = {int(each["id"]): each["permission"] for each in found["permissions"] if each["type"] == ROLE}
    return allowed.get(role.id, allowed.get(role.guild.id))


async def look(bot: ChatClient, guild_id: int, role_id: int | None, *, can_wait: bool = False) -> Unseen | None:
    """None if there is no such role. With `can_wait`, an error that may pass escapes."""
    if role_id is None:
        return None
    if guild := bot.joined(guild_id):
        if (role := guild.get_role(role_id)) is None:
            return None
        try:
            return await unseen_by(bot, role)
        except discord.HTTPException as error:
            if can_wait and faults.will_pass(error):
                raise
    return Unseen(role_id, moderators_commands(bot), is_certain=False)


def advice(bot: ChatClient, unseen: Unseen) -> Text:
    role = role_mention(unseen.role_id)
    if not unseen.names:
        return _("{role} sees all the moderators' commands.", role=role)
    listed = join(", ", [raw("`/{name}`", name=Markup(name)) for name in unseen.names])
    return lines(
        _("{role} cannot see these yet: {commands}", role=role, commands=listed)
        if unseen.is_certain
        else _("I could not check whether {role} sees these: {commands}", role=role, commands=listed),
        _("1. An admin opens **Server Settings → Integrations → {app}**.", app=bot.user.name if bot.user else ""),
        _("2. Under **Commands**, they pick each of these, add {role} with ✓, and save.", role=role),
        _("Allowing the role for the whole app is not enough. Buttons on disputes and claims work without this step."),
    )


async def tell_of_hiding(bot: ChatClient, guild_id: int, _subject: int) -> int | None:
    """A server with nowhere to post is tried again each day."""
    settings, guild = await guilds.settings(bot.core, guild_id), bot.joined(guild_id)
    unseen = await look(bot, guild_id, settings.moderator_role_id, can_wait=True)
    if guild is None or unseen is None:
        return None
    news = _(
        "Players who type `/` are now offered only what they can use. "
        "Discord shows the moderators' commands to members with Manage Server, and to roles that an admin allows."
    )
    check = _("`/setup` shows what is still hidden.") if unseen.names else None
    card = Card(
        _("Moderators' commands are now hidden from players"),
        join("\n\n", [news, lines(advice(bot, unseen), check)]),
        colour=Colour.WAITING if unseen.names else Colour.INFO,
    )
    nearby = await guilds.last_report_channel(bot.core, guild_id)
    return None if await warnings.tell_once(bot, guild, nearby, Reply(card=card)) else bot.core.now() + DAY
