"""Work that Discord forbade. It is set aside, and done once the bot's permissions in that channel have changed."""

from bot.chat import posting
from bot.chat.client import ChatClient
from bot.chat.deliveries import Delivery
from bot.core.outbox import SOON, Topic
from storage import outbox

KEPT_SECONDS = 30 * 24 * 60 * 60
SET_ASIDE = Topic[tuple[int, int, str, int | str]]("outbox.set_aside", needs_discord=False)
"""By the channel, the bot's permissions there at the time, and the row's topic and stored subject."""


async def set_aside(bot: ChatClient, delivery: Delivery) -> None:
    (guild_id, topic, subject), channel_id = delivery.entry.key, delivery.channel_id
    if channel_id and bot.outbox.topics[topic].resumes:
        allowed = posting.permissions_in(bot, guild_id, channel_id).value
        about = channel_id, allowed, topic, outbox.stored_subject(subject)
        async with bot.core.db.write() as db:
            await SET_ASIDE.add(db, guild_id, about, bot.core.now() + KEPT_SECONDS)


async def review(bot: ChatClient, guild_id: int) -> None:
    """Nothing is asked again on the same terms, because Discord bans an address that is refused too often."""
    kept = await SET_ASIDE.subjects(bot.core.db.quick, guild_id)
    now = {channel_id: posting.permissions_in(bot, guild_id, channel_id).value for channel_id in {k[0] for k in kept}}
    if changed := [about for about in kept if about[1] != now[about[0]]]:
        async with bot.core.db.write() as db:
            for about in changed:
                _channel_id, _allowed, topic, subject = about
                await outbox.add(db, guild_id, topic, [outbox.read_subject(subject)], SOON)
                await SET_ASIDE.cancel(db, guild_id, about)
