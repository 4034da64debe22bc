"""Brings a server's panels and game cards up to date with what is stored."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import dataclass, replace
from weakref import WeakValueDictionary

import discord

from bot.chat import Call, Reply, posting
from bot.chat.client import ChatClient
from bot.chat.failures import will_pass
from bot.features.queue import Game, Panel, Phase, views
from bot.features.queue.figures import Lineup
from bot.i18n import Markup, _
from cogs.queue.game_card import game_reply, ping
from cogs.queue.panel import panel_reply

log = logging.getLogger(__name__)

_turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()


def game_link(game: Game) -> Markup | None:
    place = f"{game.queue.ladder.guild_id}/{game.channel_id}/{game.card_id}"
    return Markup(f"https://discord.com/channels/{place}") if game.card_id else None


@dataclass(frozen=True)
class Display:
    """With a `call`, it can also write where the bot itself may not, through that interaction."""

    bot: ChatClient
    guild_id: int
    call: Call | None = None

    @classmethod
    def of(cls, call: Call) -> "Display":
        return cls(call.bot, call.guild.id, call)

    async def refresh(self) -> bool:
        """Returns whether all went well; what did not stays stale. A burst of changes becomes few edits."""
        async with self._turn:
            drawn = [await self._draw_game(*each) for each in await views.stale_games(self.bot.core, self.guild_id)]
            drawn += [await self._draw_panel(panel) for panel in await views.stale_panels(self.bot.core, self.guild_id)]
        return all(drawn)

    async def place_panel(self, call: Call, queue_id: int, *, clicked: bool = False) -> None:
        """Answer with a queue's panel, or redraw the one that was clicked. A channel keeps one for each queue."""
        channel_id, message = call.actor.channel_id or 0, call.interaction.message
        async with self._turn:
            view = await views.show(call.core, self.guild_id, queue_id)
            if clicked and message:
                await call.update(panel_reply(view))
                message_id = message.id
            else:
                message_id = await call.reply(panel_reply(view))
            earlier = await views.note_panel(call.core, Panel(view.queue, channel_id, message_id), view.revision)
        await self.refresh()
        if earlier:
            await posting.delete(self.bot, self.guild_id, channel_id, earlier)

    @property
    def _turn(self) -> asyncio.Lock:
        return _turns.setdefault(self.guild_id, asyncio.Lock())

    async def _draw_panel(self, panel: Panel) -> bool:
        view = await views.show(self.bot.core, self.guild_id, panel.queue.id)
        try:
            await self._edit(panel.channel_id, panel.message_id, panel_reply(view))
        except discord.HTTPException as error:
            log.warning("Could not update a queue's panel in server %d: %s", self.guild_id, error)
            if will_pass(error):
                return False
            await views.forget_panel(self.bot.core, panel)
        else:
            await views.note_panel(self.bot.core, panel, view.revision)
        return True

    async def _draw_game(self, game: Game, lineups: list[Lineup]) -> bool:
        try:
            game = await self._with_ping(await self._with_card(game, game_reply(game, lineups)))
        except discord.HTTPException as error:
            log.warning("Could not update a queue's game in server %d: %s", self.guild_id, error)
            if will_pass(error):
                return False
        await views.note_game(self.bot.core, replace(game, drawn=game.revision))
        return True

    async def _with_card(self, game: Game, reply: Reply) -> Game:
        """A live game whose card was deleted gets a new one."""
        if game.card_id:
            with suppress(discord.NotFound):
                await self._edit(game.channel_id, game.card_id, reply)
                return game
        if game.phase not in (Phase.CHECKING, Phase.PLAYING):
            return game
        # A new message, because a mention in an edit notifies nobody.
        try:
            return replace(game, card_id=await posting.post(self.bot, self.guild_id, game.channel_id, reply))
        except (discord.NotFound, discord.Forbidden):
            if self.call is None or not game.seat_of(self.call.actor.discord_id):
                raise
            card_id = await self.call.reply(reply, keep_prompt=True)
            return replace(game, channel_id=self.call.actor.channel_id or 0, card_id=card_id)

    async def _with_ping(self, game: Game) -> Game:
        """Those who were ready early may have looked away, so the start is announced for as long as the game is on."""
        if game.phase is Phase.PLAYING and game.card_id and game.ping_id is None:
            news = _("everyone is ready: [the game is on]({link}).", link=game_link(game))
            with suppress(discord.HTTPException):
                reply = ping([seat.player for seat in game.seats], news)
                return replace(game, ping_id=await posting.post(self.bot, self.guild_id, game.channel_id, reply))
        elif game.phase is not Phase.PLAYING and game.ping_id:
            await posting.delete(self.bot, self.guild_id, game.channel_id, game.ping_id)
        return game

    async def _edit(self, channel_id: int, message_id: int, reply: Reply) -> None:
        if self.call and (clicked := self.call.interaction.message) and clicked.id == message_id:
            await self.call.update(reply)
        else:
            await posting.edit(self.bot, self.guild_id, channel_id, message_id, reply)
