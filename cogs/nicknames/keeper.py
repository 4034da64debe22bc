"""Writes nicknames: one fetch and at most one edit for each member whose figures have changed."""

import json

import discord

from bot.chat import faults, posting
from bot.chat.client import ChatClient
from bot.chat.warnings import warn_moderators
from bot.core import changes
from bot.features.nicknames import wearers
from bot.features.nicknames.wearers import Job
from bot.features.servers import retention
from bot.i18n import Text, _
from bot.text.names import first_visible
from bot.text.nicknames import Nickname

AUDIT_REASON = "Ladderkeep"
# A server with more to change waits for the next turn, so that its other work is not held up.
MEMBERS_PER_TURN = 20


def lacking_permission(guild: discord.Guild) -> Text | None:
    if guild.me.guild_permissions.manage_nicknames:
        return None
    return _("I need the Manage Nicknames permission to change nicknames. An admin can add it to my role.")


def out_of_reach(guild: discord.Guild, member: discord.Member) -> Text | None:
    """Said to the member."""
    if member.id == guild.owner_id:
        return _("Discord lets no bot change the nickname of a server's owner.")
    if member.top_role >= guild.me.top_role:
        return _(
            "Discord lets me change only the nicknames of members whose roles are all below mine. "
            "An admin can move my role higher, in the server's settings."
        )
    return None


async def keep(bot: ChatClient, guild_id: int, _subject: int) -> int | None:
    if not (guild := bot.joined(guild_id)):
        return None
    jobs, again_at = await wearers.survey(bot.core, guild_id, await posting.server_language(bot, guild_id))
    template, lacking = await wearers.template_of(bot.core, guild_id), lacking_permission(guild) if jobs else None
    if template and jobs and template.blocked != bool(lacking):
        await wearers.set_blocked(bot.core, guild_id, bool(lacking))
        if lacking:
            await warn_moderators(bot, guild, template.channel_id, lacking)
    if lacking:
        # A change of permissions brings it back.
        return None
    done = [await rename(bot, guild, job) for job in jobs[:MEMBERS_PER_TURN]]
    if len(jobs) > MEMBERS_PER_TURN:
        return bot.core.now()
    if not all(done):
        retry_at = bot.core.now() + wearers.RETRY_SECONDS
        return min(retry_at, again_at or retry_at)
    return again_at


async def rename(bot: ChatClient, guild: discord.Guild, job: Job) -> Job | None:
    """Returns the job as it was done, if it was. Call it while holding `changes.NICKNAMES`."""
    try:
        # The bot hears of no rename, so only a fetch tells what there is to keep.
        member = await guild.fetch_member(job.player.discord_id or 0)
        if out_of_reach(guild, member):
            await wearers.put_off(bot.core, job)
            return None
        begun = await wearers.begin(
            bot.core, guild.id, job, member.nick or None, first_visible(member.global_name, member.name)
        )
        if begun is None:
            return None
        job = begun
        await _set(member, job.wanted.text if job.wanted else job.wearer.own)
    except discord.HTTPException as error:
        if faults.will_pass(error):
            raise
        await wearers.put_off(bot.core, job, has_left=isinstance(error, discord.NotFound))
        return None
    await wearers.finish(bot.core, job)
    return job


async def give_back_to_deleted(bot: ChatClient, guild_id: int, subject: tuple[int, str, str]) -> None:
    member_id, own, written = subject
    if not (guild := bot.joined(guild_id)):
        return
    try:
        # A turn may be about to write it.
        async with bot.outbox.holding(changes.NICKNAMES, guild_id, 0):
            member, known = await guild.fetch_member(member_id), [Nickname(*each) for each in json.loads(written)]
            await _set(member, wearers.own_nickname(member.nick, own or None, known))
    except discord.Forbidden:
        # Their id cannot be kept until someone mends this.
        warning = _(
            "Discord refused to let me take the rating out of the nickname of someone who is no longer a player. "
            "They can change it themselves. Check that I have Manage Nicknames, and that my role is above theirs."
        )
        await warn_moderators(bot, guild, None, warning)
    finally:
        await retention.after_erasing(bot.core)


async def _set(member: discord.Member, nickname: str | None) -> None:
    if (member.nick or None) != nickname:
        await member.edit(nick=nickname, reason=AUDIT_REASON)
