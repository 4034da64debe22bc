"""What a server's admins do by hand, and the bot's requests, for tests of its background work."""

from types import SimpleNamespace

import discord

from bot.features.leagues import directory, events
from bot.scoring.formula import parse
from bot.scoring.league.event import Finish
from tests.support.matches import beats, record


def requests(club, method, path_part):
    return [each for each in club.env.http_requests if each.method == method and path_part in each.path]


async def win(club, winner, loser, times=1, **options):
    """Members, or guests by name."""
    winner, loser = (each if isinstance(each, str) else club.person(each) for each in (winner, loser))
    await record(club.core, club.operator, [beats(winner, loser)] * times, **options)
    await club.env.settle()


async def hold_event(club, *finishers):
    """An event of the league "Cup", which is made if need be."""
    league = await directory.find(club.core.db.quick, club.guild.id, "Cup")
    league = league or await directory.create(club.core, club.operator, "Cup", parse("p - f + 1"))
    draft = events.Draft([(club.person(member), Finish(place)) for place, member in enumerate(finishers, 1)])
    await events.record(club.core, club.operator, league, draft)


async def open_log(club):
    channel = club.guild.create_text_channel("log")
    await club.run(club.mod, "setup", log_channel=channel)
    return channel


def deny_bot(club, channel, **permissions):
    """Replace the bot's own overwrite in a channel; with no permissions named, nothing is denied."""
    member = club.bot.user.id
    overwrite = SimpleNamespace(target_id=member, type=1, allow=0, deny=discord.Permissions(**permissions).value)
    club.env.backend.set_overwrite(channel.id, overwrite)


def holders(club, role):
    members = club.env.backend.get_guild(club.guild.id).members
    return {club.env.backend.get_user(user).name for user, member in members.items() if role.id in member.role_ids}


def edited(club):
    """The ids of the messages that the bot has edited by itself, in order."""
    return [int(request.path.rpartition("/")[2]) for request in requests(club, "PATCH", "/channels/")]
