"""Gives a game its rooms, moves its card to its thread and back if that is lost, and archives the thread afterwards."""

from contextlib import suppress

import discord

from bot.chat import Reply, channel_mention, faults, posting, threads
from bot.chat.client import ChatClient
from bot.core import games
from bot.features.games import Game, views
from bot.features.rooms import Booking, codes, plans, records
from bot.features.rooms.plans import Plan
from bot.i18n import _
from cogs.games.posts import cards_of
from cogs.rooms import making, troubles
from cogs.rooms.site import Site
from cogs.rooms.troubles import ObstacleError

# A game can be deleted with its ladder, and a permission can come back, and neither adds a row.
LOOK_SECONDS = 5 * 60


async def arrange(site: Site, game_id: int) -> int | None:
    """It makes no request unless something has to change."""
    core, guild_id = site.core, site.guild.id
    plan = await plans.read(core, guild_id, game_id)
    if await making.recover(site, plan):
        plan = await plans.read(core, guild_id, game_id)
    if plan.game and plan.booking and (plan.awaits_thread or plan.awaits_voice):
        await _open(site, plan, plan.game, plan.booking)
        plan = await plans.read(core, guild_id, game_id)
    if plan.voice:
        await records.call_voice(core, plan)
    if not plan.is_on and plan.voice_ends_at is None:
        await codes.erase(core, game_id)
    await _watch_thread(site, plan)
    return core.now() + LOOK_SECONDS if plan.rooms else None


async def archive(site: Site, thread_id: int) -> int | None:
    thread = site.guild.get_thread(thread_id)
    if thread is None or thread.archived or not threads.is_own(thread):
        return None
    if await plans.is_in_use(site.core, site.guild.id, thread_id):
        return site.core.now() + LOOK_SECONDS
    site.spend()
    with suppress(discord.NotFound):
        # If talk reopens it, Discord archives it again after a quiet hour.
        await thread.edit(archived=True, auto_archive_duration=60)
    return None


async def point_to_thread(bot: ChatClient, guild_id: int, subject: tuple[int, int, int]) -> None:
    channel_id, card_id, thread_id = subject
    signpost = Reply(_("This game is played in {thread}.", thread=channel_mention(thread_id)))
    with suppress(discord.NotFound):
        await posting.edit(bot, guild_id, channel_id, card_id, signpost)


async def _open(site: Site, plan: Plan, game: Game, booking: Booking) -> None:
    """The voice channels come first, so that the card in the thread needs no edit to show them."""
    site.spend(3 * plan.awaits_thread + len(plans.voice_sides(game)) * plan.awaits_voice)
    home_id = booking.home_id
    if plan.awaits_voice:
        try:
            await making.make_voice(site, plan, game, booking)
        except ObstacleError as obstacle:
            await site.warn(f"voice.{obstacle.kind}", home_id, troubles.no_voice(home_id, obstacle.cause))
        await records.note_voiced(site.core, game)
    if plan.awaits_thread:
        try:
            made = plan.thread.channel_id if plan.thread else None
            await _move_card(site, game, made or await making.make_thread(site, plan, game, booking), home_id)
        except ObstacleError as obstacle:
            await site.warn(f"thread.{obstacle.kind}", home_id, troubles.no_thread(home_id, obstacle.cause))
            await records.note_in_place(site.core, game)


async def _move_card(site: Site, game: Game, thread_id: int, home_id: int) -> None:
    async with site.bot.outbox.holding(games.card_topic(game.owner), game.guild_id, game.id):
        if (view := await views.show(site.core, game.guild_id, game.id)) is None:
            return
        reply = await cards_of(game).reply(site.core, view)
        try:
            card_id = await posting.post_once(site.bot, game.guild_id, thread_id, reply)
        except discord.HTTPException as error:
            if faults.will_pass(error):
                raise
            raise troubles.of_refusal(error, troubles.THREAD_NEEDS, home_id) from None
        await records.note_housed(site.core, game, thread_id, card_id)


async def _watch_thread(site: Site, plan: Plan) -> None:
    room, game, booking = plan.thread, plan.game, plan.booking
    if room and room.channel_id:
        thread_id, home_id = room.channel_id, room.home_id
    elif game and booking and plan.is_on and game.channel_id != booking.home_id:
        # It was over, and its owner has opened it again.
        thread_id, home_id = game.channel_id, booking.home_id
    else:
        return
    if await plans.is_in_use(site.core, plan.guild_id, thread_id):
        if await _is_usable(site, thread_id):
            return
        await site.warn("thread.lost", home_id, troubles.thread_lost(home_id))
        await records.go_home(site.core, plan, thread_id, home_id)
    if room:
        made = {thread_id, *making.likenesses(site.guild, room)}
        await records.release_thread(site.core, plan.guild_id, room, sorted(made))


async def _is_usable(site: Site, thread_id: int) -> bool:
    """One that was archived too early is reopened."""
    found = site.guild.get_channel_or_thread(thread_id)
    if found is None or (isinstance(found, discord.Thread) and found.archived):
        site.spend(2)
        try:
            return await threads.reopen(site.bot, site.guild.id, await site.bot.http.get_channel(thread_id))
        except discord.HTTPException as error:
            if faults.will_pass(error):
                raise
            return False
    is_shut = isinstance(found, discord.Thread) and (found.locked or found.parent is None)
    return not is_shut and posting.can_post(site.bot, site.guild.id, thread_id)
