"""What a right click or a long press on a member offers, under Apps."""

from collections.abc import Awaitable, Callable

import discord
from discord import app_commands

from bot.chat import Access, Call, answer
from bot.chat.access import person_of
from bot.chat.players import viewable_player
from bot.errors import UserError
from bot.i18n import _
from cogs.matches.report_form import ReportForm
from cogs.stats.profile import show_profile


def member_menus() -> list[app_commands.ContextMenu]:
    return [_menu("Profile", _profile), _menu("Report a match", _report)]


def _menu(name: str, handler: Callable[[Call, discord.Member], Awaitable[None]]) -> app_commands.ContextMenu:
    async def callback(interaction: discord.Interaction, member: discord.Member) -> None:
        await answer(interaction, Access.PLAYER, lambda call: handler(call, member))

    return app_commands.ContextMenu(name=name, callback=callback, extras={"access": Access.PLAYER})


async def _profile(call: Call, member: discord.Member) -> None:
    await show_profile(call, await viewable_player(call, member))


async def _report(call: Call, member: discord.Member) -> None:
    if member.id == call.actor.discord_id:
        raise UserError(_("You cannot play against yourself. Choose your opponent."))
    await ReportForm([person_of(member)]).show(call)
