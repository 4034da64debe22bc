"""Shortcuts for tests of games' threads and voice channels."""

import discord

from tests.support import queues


def threads(club):
    return [thread for channel in club.guild.channels.values() if not channel.is_thread for thread in channel.threads]


def is_archived(club, thread):
    return club.env.backend.get_channel(thread.id).thread_metadata.archived


def voice_channels(club):
    """By name."""
    stored = club.env.backend.channels.values()
    return {each.name: each for each in stored if each.type == discord.ChannelType.voice.value}


def whereabouts(club, members):
    """The name of each one's voice channel."""
    backend, states = club.env.backend, club.env.backend.get_guild(club.guild.id).voice_states
    return [backend.get_channel(states[each.id].channel_id).name if each.id in states else None for each in members]


async def allow(club, **permissions):
    """Change what the bot, and so everyone, may do on the server."""
    backend = club.env.backend
    for role in list(backend.get_guild(club.guild.id).roles.values()):
        if role.id == club.guild.id or role.id in backend.get_member(club.guild.id, backend.bot_user.id).role_ids:
            allowed = discord.Permissions(role.permissions)
            allowed.update(**permissions)
            backend.edit_role(club.guild.id, role.id, {"permissions": allowed.value})
    await club.env.settle()


async def settle(club):
    """Let each of the outbox's rows that follow one another have its turn."""
    for _turn in range(4):
        await club.advance(seconds=2)


async def start(club, members, **options):
    """Returns the card that was the ready check."""
    check = await queues.start(club, members, **options)
    await settle(club)
    return check


async def finish(club, members, where=None):
    """Blue wins, and everyone who has to confirms."""
    game = queues.card(club, "Game on", where)
    await club.click(members[0], game, game.buttons[0])
    match = queues.card(club, "Match #", where)
    for member in members[1:]:
        if "Confirm" in match.buttons:
            await club.click(member, match, "Confirm")
    await settle(club)
    assert "Confirmed" in match.text
    return match


def members_thread(club):
    """One that a member started."""
    made = club.env.backend.create_thread(club.channel.id, "Talk", club.mod.id)
    return next(each for each in club.channel.threads if each.id == made.id)


async def allow_bot(club, **permissions):
    """As `allow`, but the members keep what they had."""
    backend = club.env.backend
    if not any(role.name == "Members" for role in backend.get_guild(club.guild.id).roles.values()):
        had = discord.Permissions(backend.get_guild(club.guild.id).roles[club.guild.id].permissions)
        role = club.guild.create_role("Members", permissions=had)
        for member in club.members:
            backend.get_member(club.guild.id, member).role_ids.append(role.id)
    await allow(club, **permissions)
