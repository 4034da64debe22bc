"""The button with which a member asks for their rating in their nickname, or stops it."""

from typing import cast

import discord

from bot.chat import Access, Button, Call, Reply, faults, posting, reach, route
from bot.core import changes
from bot.core.records import Player
from bot.errors import UserError
from bot.features.nicknames import wearers
from bot.features.nicknames.wearers import Job
from bot.i18n import Text, _, join, lines
from cogs.nicknames import keeper


def ask_button() -> Button:
    return Button(_("Rating in my nickname"), set_shown.to(1))


@route("privacy.nickname", Access.PLAYER)
async def set_shown(call: Call, shown: int) -> None:
    call.leave_message()
    reach.require_membership(call.interaction)
    member = cast("discord.Member", call.interaction.user)
    obstacle = keeper.lacking_permission(member.guild) or keeper.out_of_reach(member.guild, member)
    if shown:
        await wearers.check_offered(call.core, call.guild.id)
        if obstacle:
            raise UserError(obstacle)
    await call.defer(private=True)
    async with call.bot.outbox.holding(changes.NICKNAMES, call.guild.id, 0):
        player = await wearers.choose(call.core, call.guild.id, call.person, bool(shown))
        job = await _job_of(call, player) if player else None
        done = await _try(call, member.guild, job) if job and not obstacle else None
    if shown:
        await call.whisper(Reply(_started(done or job, bool(done)), controls=[Button(_("Stop"), set_shown.to(0))]))
    elif job and not done:
        later = _("I have stopped, but cannot give your nickname back yet. You can change it yourself.")
        await call.whisper(lines(later, obstacle))
    else:
        await call.whisper(_("Your own nickname is back.") if done else _("Your rating is not in your nickname."))


async def _job_of(call: Call, player: Player) -> Job | None:
    language = await posting.server_language(call.bot, call.guild.id)
    return await wearers.job_of(call.core, call.guild.id, language, player)


async def _try(call: Call, guild: discord.Guild, job: Job) -> Job | None:
    """What cannot be done now is left to the outbox."""
    try:
        return await keeper.rename(call.bot, guild, job)
    except Exception as error:
        if not faults.will_pass(error):
            raise
    return None


def _started(job: Job | None, is_done: bool) -> Text:
    if job is None or job.wanted is None:
        news = _("Once you have a rating to show, it will appear in your nickname.")
    elif is_done:
        news = _("Your nickname is now **{nickname}**, and follows your rating.", nickname=job.wanted.text)
    else:
        news = _("Discord did not take your new nickname just now. I will try again.")
    return join(" ", [news, _("Your own comes back when you stop.")])
