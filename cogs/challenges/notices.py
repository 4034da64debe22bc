"""A challenge's pings. It has one at a time, and news that is no longer true is not sent."""

from bot.chat import posting
from bot.chat.client import ChatClient
from bot.core import games
from bot.core.records import Player
from bot.features.challenges import Challenge, flow, views
from bot.features.challenges.flow import News
from bot.features.games import LIVE, Answer, Phase
from bot.features.games import views as game_views
from bot.i18n import Ago, Text, _
from bot.text.moments import moment_at
from cogs.games.card import bold_name, bold_names
from cogs.games.posts import can_post
from cogs.matches.notices import ping
from cogs.matches.wording import card_link

# A ping links to the card, and waits this long for one that is still being posted.
CARD_WAIT_SECONDS = 5


async def tell(bot: ChatClient, guild_id: int, subject: tuple[int, str, int]) -> int | None:
    game_id, news, cause_id = subject
    async with bot.outbox.holding(games.card_topic(flow.OWNER), guild_id, game_id):
        challenge, now = await views.find(bot.core, guild_id, game_id), bot.core.now()
        if challenge is None or not can_post(bot, game := challenge.game):
            return None
        if game.card_id is None:
            return now + CARD_WAIT_SECONDS if game.phase in LIVE else None
        audience, words = _news(challenge, News(news), now)
        if words is None:
            return None
        told = [player for player in audience if player.id != cause_id and not player.is_guest]
        ping_id = await posting.post_once(bot, guild_id, game.channel_id, ping(told, words)) if told else None
        await game_views.note_ping(bot.core, game, ping_id)
        if game.ping_id and game.ping_id != ping_id:
            await posting.delete(bot, guild_id, game.channel_id, game.ping_id)
        return None


def _news(challenge: Challenge, news: News, now: int) -> tuple[list[Player], Text | None]:
    game, link = challenge.game, card_link(challenge.game)
    agreed, invited = game.answered(Answer.READY), game.answered(None)
    match news, game.phase:
        case News.INVITED, Phase.CHECKING if invited:
            return invited, _("{name} has [challenged you]({link}).", name=bold_name(challenge.challenger), link=link)
        case News.ARRANGED, Phase.PLAYING:
            return agreed, _("[your game]({link}) is arranged.", link=link)
        case News.SOON, Phase.PLAYING if challenge.is_ahead(now):
            when = Ago(moment_at(challenge.starts_at or now))
            return agreed, _("[your game]({link}) starts {when}.", link=link, when=when)
        case News.SHORT | News.SOON, Phase.CHECKING:
            return agreed, _("[your game]({link}) is short of players again.", link=link)
        case News.OFF, Phase.DECLINED if declined := game.answered(Answer.OUT):
            return agreed, _("{names} declined [your challenge]({link}).", names=bold_names(declined), link=link)
        case News.OFF, Phase.UNANSWERED:
            return agreed, _("[your challenge]({link}) was not taken up in time.", link=link)
        case News.OFF, Phase.DECLINED | Phase.CALLED_OFF:
            return agreed, _("[your game]({link}) is off.", link=link)
    return [], None
