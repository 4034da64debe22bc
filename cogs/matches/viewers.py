"""Whether those whom a report names can view its channel, and so will get its ping."""

import asyncio
from dataclasses import replace
from typing import Any

import discord

from bot.chat import Call, reach
from bot.features.matches.reports import Report

UNKNOWN_MEMBER = 10007


async def checked(call: Call, report: Report) -> Report:
    """Only after the defer, since it may have to ask Discord about each member."""
    named = list({person.discord_id or 0 for person in report.result.people} - {0, call.actor.discord_id})
    answers = dict(zip(named, await asyncio.gather(*(can_view(call, each) for each in named)), strict=True))
    return replace(
        report,
        unseen=frozenset(each for each in named if answers[each] is False),
        unsure=frozenset(each for each in named if answers[each] is None),
    )


async def can_view(call: Call, user_id: int) -> bool | None:
    """None if Discord will not say."""
    channel = call.interaction.channel
    try:
        allowed = await _permissions(call.interaction, user_id)
        if allowed is None:
            return None
        if isinstance(channel, discord.Thread) and channel.is_private() and not allowed.manage_threads:
            await channel.fetch_member(user_id)
    except discord.NotFound as missing:
        return False if missing.code == UNKNOWN_MEMBER else None
    except discord.HTTPException:
        return None
    return allowed.view_channel


async def _permissions(interaction: discord.Interaction, user_id: int) -> discord.Permissions | None:
    data: dict[str, Any] = dict(interaction.data or {})
    if stated := data.get("resolved", {}).get("members", {}).get(str(user_id), {}).get("permissions"):
        return discord.Permissions(int(stated))
    channel = interaction.channel
    # Discord hides the overwrites of a channel that the bot cannot view.
    if not (interaction.guild and isinstance(channel, reach.Channel) and reach.can_view(interaction)):
        return None
    return channel.permissions_for(await interaction.guild.fetch_member(user_id))
