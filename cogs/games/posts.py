"""Posts a game's card and its ping, and keeps them true."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from dataclasses import dataclass

import discord

from bot.chat import Button, Call, Reply, channel_mention, posting
from bot.chat.client import ChatClient
from bot.chat.deliveries import Hold
from bot.core import games
from bot.core.context import Core
from bot.features.games import LIVE, Game, Phase, views
from bot.features.games.views import GameView
from bot.features.rooms.plans import awaits_thread
from bot.i18n import Text, _
from cogs.games.venue import with_venue
from cogs.matches.notices import ping
from cogs.matches.wording import card_link

_BY_OWNER: dict[str, "GameCards"] = {}


@dataclass(frozen=True)
class GameCards:
    """The cards of one owner's games."""

    owner: str
    word: Callable[[Core, GameView], Awaitable[Reply]]
    next_game: Callable[[Core, Game], Awaitable[Button]] | None = None
    """What to offer a player who has just gone out of a lobby."""
    announces: bool = True
    """Whether the start of a game pings its players. An owner that has pings of its own turns it off."""

    thread_name: Callable[[Core, Game], Awaitable[Text]] | None = None
    """A thread is never renamed, so its name must hold no player's."""
    named: Callable[[Core, Game], Awaitable[Game]] | None = None
    """Gives a game its `team_names`."""

    async def reply(self, core: Core, view: GameView) -> Reply:
        return await with_venue(core, view.game, await self.word(core, view))

    def register(self, bot: ChatClient) -> None:
        _BY_OWNER[self.owner] = self
        bot.outbox.register(games.card_topic(self.owner), self._draw, warning=_cannot_post, resumes=True)

    @asynccontextmanager
    async def changing(self, call: Call, game_id: int) -> AsyncIterator[None]:
        """For a button of the game: draws its card after the block. A failure is left to the outbox."""
        async with self._holding(call, game_id) as held:
            yield
            pressed = None if call.on_private_message else call.interaction.message
            with suppress(discord.HTTPException):
                await self._draw(call.bot, call.guild.id, game_id, call, pressed)
                held.done()

    async def show(self, call: Call, game_id: int) -> None:
        """Make sure that a live game has a card, even if it was deleted or the bot may not post."""
        async with self._holding(call, game_id) as held:
            with suppress(discord.HTTPException):
                await self._draw(call.bot, call.guild.id, game_id, call)
                held.done()

    async def answer_with(self, call: Call, game_id: int) -> None:
        """Answer the command that made a game with its card, in place of one that the outbox has posted."""
        async with self._holding(call, game_id) as held:
            if (view := await views.show(call.core, call.guild.id, game_id)) is None:
                return
            game, card_id = view.game, await call.reply(await self.reply(call.core, view))
            await views.note_card(call.core, game, call.actor.channel_id or 0, card_id)
            held.done()
        if game.card_id:
            await posting.delete(call.bot, game.guild_id, game.channel_id, game.card_id)

    def _holding(self, call: Call, game_id: int) -> AbstractAsyncContextManager[Hold]:
        return call.bot.outbox.holding(games.card_topic(self.owner), call.guild.id, game_id)

    async def _draw(
        self,
        bot: ChatClient,
        guild_id: int,
        game_id: int,
        call: Call | None = None,
        pressed: discord.Message | None = None,
    ) -> None:
        view = await views.show(bot.core, guild_id, game_id)
        if view is None:
            return
        game, reply = view.game, await self.reply(bot.core, view)
        if call and pressed and game.card_id in (None, pressed.id):
            await call.update(reply)
            # The bot was stopped between posting the card and noting it.
            if game.card_id is None:
                await views.note_card(bot.core, game, pressed.channel.id, pressed.id)
            return
        if game.card_id:
            with suppress(discord.NotFound):
                await posting.edit(bot, guild_id, game.channel_id, game.card_id, reply)
                return
        if game.phase in LIVE and not await awaits_thread(bot.core, game):
            await views.note_card(bot.core, game, *await _post(bot, game, reply, call))


def cards_of(game: Game) -> GameCards:
    return cards_by(game.owner)


def cards_by(owner: str) -> GameCards:
    return _BY_OWNER[owner]


async def announce(bot: ChatClient, guild_id: int, game_id: int) -> None:
    """Those who were ready early may have looked away, so the start is announced for as long as the game is on."""
    game = await views.find(bot.core, guild_id, game_id)
    if game is None or not cards_of(game).announces or await awaits_thread(bot.core, game):
        return
    is_on = game.phase in (Phase.DRAFTING, Phase.PLAYING)
    if not is_on and game.ping_id:
        await posting.delete(bot, guild_id, game.channel_id, game.ping_id)
    elif is_on and game.card_id and not game.ping_id and can_post(bot, game):
        news = _("everyone is ready: [the game is on]({link}).", link=card_link(game))
        if game.phase is Phase.DRAFTING:
            news = _("everyone is ready: [picks and votes come first]({link}).", link=card_link(game))
        reply = ping((seat.player for seat in game.seats), news)
        await views.note_ping(bot.core, game, await posting.post_once(bot, guild_id, game.channel_id, reply))


async def nudge(bot: ChatClient, guild_id: int, game_id: int) -> None:
    """The winner has pressed nothing, and has the most to lose. It takes the place of the game's first ping."""
    async with bot.outbox.holding(games.PING, guild_id, game_id):
        view = await views.show(bot.core, guild_id, game_id)
        if not (view and view.game.phase is Phase.PLAYING and view.awaits_confirmation and can_post(bot, view.game)):
            return
        game, able = view.game, [p for _place, p, _left in view.order if p and not (p.is_guest or p.banned)]
        if able and game.card_id:
            news = _(
                "nobody has confirmed [your lobby's places]({link}), so it does not count yet.", link=card_link(game)
            )
            ping_id = await posting.post_once(bot, guild_id, game.channel_id, ping(able[:1], news))
            if game.ping_id and game.ping_id != ping_id:
                await posting.delete(bot, guild_id, game.channel_id, game.ping_id)
            await views.note_ping(bot.core, game, ping_id)


async def refresh(bot: ChatClient, guild_id: int, game_id: int) -> None:
    """New figures are no reason to post a deleted card again, which would ping its players."""
    if (game := await views.find(bot.core, guild_id, game_id)) is None:
        return
    async with bot.outbox.holding(games.card_topic(game.owner), guild_id, game_id):
        view = await views.show(bot.core, guild_id, game_id)
        if view and view.game.phase is Phase.PLAYING and view.game.card_id:
            reply = await cards_of(game).reply(bot.core, view)
            with suppress(discord.NotFound):
                await posting.edit(bot, guild_id, view.game.channel_id, view.game.card_id, reply)


def can_post(bot: ChatClient, game: Game) -> bool:
    return posting.can_post(bot, game.guild_id, game.channel_id)


async def _post(bot: ChatClient, game: Game, reply: Reply, call: Call | None) -> tuple[int, int]:
    """A new message, because a mention in an edit notifies nobody. Returns its channel and its id."""
    try:
        return game.channel_id, await posting.post_once(bot, game.guild_id, game.channel_id, reply)
    except (discord.NotFound, discord.Forbidden):
        if call is None:
            raise
    # An answer to an interaction needs no permission in the channel.
    return call.actor.channel_id or 0, await call.reply(reply, keep_prompt=True)


def _cannot_post(_game_id: int, channel_id: int) -> Text:
    return _(
        "I cannot post or update a game's card in {channel}, so its players may miss their game. "
        "Give me View Channel and Send Messages there.",
        channel=channel_mention(channel_id),
    )
