"""What the bot does for a queue by itself: it keeps the panels true, and tells those whose wait has run out."""

from dataclasses import replace

import discord

from bot.chat import Button, Reply, Style, posting, role_mention
from bot.chat.client import ChatClient
from bot.features.games import Phase
from bot.features.games import views as game_views
from bot.features.queue import Panel, calling, filling, flow, views
from bot.features.queue.names import queue_name
from bot.i18n import _, _n, join
from cogs.matches.notices import ping
from cogs.matches.wording import card_link
from cogs.queue.buttons import are_you_ready, join_again, panel_reply


async def redraw_panel(bot: ChatClient, guild_id: int, place: tuple[int, int]) -> None:
    """One that is gone or out of reach is forgotten, until someone presses its buttons."""
    if panel := await views.find_panel(bot.core, *place):
        reply = panel_reply(bot, await views.show(bot.core, guild_id, panel.queue_id))
        try:
            await posting.edit(bot, guild_id, panel.channel_id, panel.message_id, reply)
        except (discord.NotFound, discord.Forbidden):
            await views.forget_panel(bot.core, panel)
            raise


async def ping_late(bot: ChatClient, guild_id: int, game_id: int) -> None:
    game = await game_views.find(bot.core, guild_id, game_id)
    if game and game.phase is Phase.CHECKING and not game.is_overdue(bot.core.now()):
        question = are_you_ready(game, await views.queue_of(bot.core, game))
        asking = ping(game.answered(None), join(" ", [question, card_link(game)]))
        await posting.post_once(bot, guild_id, game.channel_id, asking)


async def tell_timed_out(bot: ChatClient, guild_id: int, subject: tuple[int, ...]) -> None:
    queue_id, channel_id, stale_at, *player_ids = subject
    queue, players = (
        await views.find(bot.core, guild_id, queue_id),
        await views.still_out(bot.core, guild_id, player_ids),
    )
    if queue and players and bot.core.now() < stale_at:
        news = _("your wait in the queue ({queue}) has run out. Still want to play?", queue=queue_name(queue))
        notice = replace(ping(players, news), controls=[Button(_("Join"), join_again.to(queue_id))])
        await posting.post_once(bot, guild_id, channel_id, notice)


async def repost_panel(bot: ChatClient, guild_id: int, place: tuple[int, int]) -> None:
    queue_id, channel_id = place
    async with bot.outbox.holding(flow.PANEL, guild_id, place):
        if not (await views.find_panel(bot.core, *place) and posting.can_post(bot, guild_id, channel_id)):
            return
        view = await views.show(bot.core, guild_id, queue_id)
        message_id = await posting.post_once(bot, guild_id, channel_id, panel_reply(bot, view))
        earlier = await views.note_panel(bot.core, Panel(queue_id, channel_id, message_id), view)
    if earlier:
        await posting.delete(bot, guild_id, channel_id, earlier.message_id)


async def call_role(bot: ChatClient, guild_id: int, queue_id: int) -> None:
    queue = await views.find(bot.core, guild_id, queue_id)
    if queue is None or not (channel_id := await calling.channel_to_call_in(bot.core, queue)):
        return
    view, guild = await views.show(bot.core, guild_id, queue_id), bot.get_guild(guild_id)
    if role := guild and guild.get_role(view.settings.ping_role or 0):
        missing = filling.capacity(queue) - len(view.players)
        news = _n(
            "{role}, {queue} needs {n} more player.",
            "{role}, {queue} needs {n} more players.",
            missing,
            role=role_mention(role.id),
            queue=queue_name(queue),
        )
        joining = Button(_("Join"), join_again.to(queue_id), Style.success)
        await posting.post_once(bot, guild_id, channel_id, Reply(news, controls=[joining], notify_roles=[role.id]))
        await calling.note_call(bot.core, queue)
