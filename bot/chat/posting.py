"""Messages that the bot posts, edits and deletes by itself, in the server's language and never outside that server."""

import hashlib
import secrets
from collections.abc import Callable
from contextlib import suppress

import discord

from bot.chat import reach, threads
from bot.chat.client import ChatClient
from bot.chat.compose import Composed, compose
from bot.chat.deliveries import DELIVERY
from bot.chat.faults import THREAD_ARCHIVED, TOO_MANY_THREADS, UNKNOWN_CHANNEL, LongWaitError, response, will_pass
from bot.chat.reply import Reply
from bot.core import changes, guilds
from bot.i18n import DEFAULT_LANGUAGE, language_of
from bot.text.moments import moment_at
from storage import outbox

# How many messages are searched for a post, and how far the host's clock may be ahead of Discord's.
MESSAGES_SEARCHED = 100
CLOCK_SLACK_SECONDS = 5
FULL_SERVER_SECONDS = 30 * 60


async def server_language(bot: ChatClient, guild_id: int) -> str:
    guild = bot.get_guild(guild_id)
    chosen = (await guilds.settings(bot.core, guild_id)).language
    return chosen or (language_of(guild.preferred_locale.value) if guild else DEFAULT_LANGUAGE)


def permissions_in(bot: ChatClient, guild_id: int, channel_id: int) -> discord.Permissions:
    """A channel that is not cached, such as an archived thread, is given the benefit of the doubt."""
    channel = bot.channel_in(guild_id, channel_id)
    return channel.permissions_for(channel.guild.me) if channel else discord.Permissions.all()


def can_post(bot: ChatClient, guild_id: int, channel_id: int) -> bool:
    """Asked before a request, because Discord bans an address that is refused too often."""
    return not reach.lacking(permissions_in(bot, guild_id, channel_id), bot.channel_in(guild_id, channel_id))


async def post(bot: ChatClient, guild_id: int, channel_id: int, reply: Reply) -> int:
    """Returns the message's id, or raises `discord.HTTPException`."""
    channel = await _own_channel(bot, guild_id, channel_id)
    message = await _compose(bot, guild_id, channel_id, reply)
    return (await channel.send(**message.to_send())).id


async def post_once(
    bot: ChatClient, guild_id: int, channel_id: int, reply: Reply, name: str = "", *, answered_since: int | None = None
) -> int:
    """`post` for a handler of the outbox. If an earlier attempt at its row got this far, that message is taken over.

    The intent is stored first, with a nonce, which Discord honours for a few minutes, and with the message's likeness,
    which finds it after that. `name` tells apart the posts that one handler makes in one channel. With
    `answered_since`, the answer to a command of that moment may be this message already.
    """
    delivery = DELIVERY.get()
    if delivery is None:
        return await post(bot, guild_id, channel_id, reply)
    channel = await _own_channel(bot, guild_id, channel_id)
    message = await _compose(bot, guild_id, channel_id, reply)
    posts, name = delivery.entry.posts, f"{channel_id}:{name}"
    first_try = secrets.token_hex(12), answered_since or bot.core.now(), [_likeness(message)] if answered_since else []
    nonce, since, tried = posts.get(name) or first_try
    if tried and (found := await find(bot, guild_id, channel_id, since, lambda seen: _likeness(seen) in tried)):
        await channel.get_partial_message(found).edit(**message.to_edit())
        return found
    posts[name] = nonce, since, sorted({*tried, _likeness(message)})
    async with bot.core.db.write() as db:
        await outbox.save_posts(db, delivery.entry)
    return (await channel.send(**message.to_send(), nonce=nonce)).id


async def find(
    bot: ChatClient, guild_id: int, channel_id: int, since: int, is_it: Callable[[discord.Message], bool]
) -> int | None:
    """The id of the bot's first such message from a moment on, which may be the answer to a command.

    It is for a message whose id was never stored, because the bot was killed. It takes Read Message History.
    """
    if permissions_in(bot, guild_id, channel_id).read_message_history:
        channel = await _own_channel(bot, guild_id, channel_id)
        with suppress(discord.Forbidden):
            async for message in channel.history(limit=MESSAGES_SEARCHED, after=moment_at(since - CLOCK_SLACK_SECONDS)):
                if message.author == bot.user and is_it(message):
                    return message.id
    return None


def has_control(action: str) -> Callable[[discord.Message], bool]:
    """For `find`: a message with a button or menu for this `Route.to`."""
    return lambda message: any(
        getattr(control, "custom_id", None) == action
        for row in message.components
        for control in getattr(row, "children", ())
    )


async def edit(bot: ChatClient, guild_id: int, channel_id: int, message_id: int, reply: Reply) -> None:
    channel = await _own_channel(bot, guild_id, channel_id)
    message, was_own = channel.get_partial_message(message_id), threads.is_own(bot.channel_in(guild_id, channel_id))
    try:
        await message.edit(**(await _compose(bot, guild_id, channel_id, reply)).to_edit())
    except discord.HTTPException as error:
        # It was archived a moment ago, and the news of that was still on its way.
        if error.code != THREAD_ARCHIVED or not was_own:
            raise
        await threads.reopen(bot, guild_id, await bot.http.get_channel(channel_id))
        await message.edit(**(await _compose(bot, guild_id, channel_id, reply)).to_edit())


async def delete(bot: ChatClient, guild_id: int, channel_id: int, message_id: int) -> None:
    """If Discord cannot do it now, it is left to the outbox, so the caller may forget the message."""
    try:
        await take_down(bot, guild_id, (channel_id, message_id))
    except discord.HTTPException:
        async with bot.core.db.write() as db:
            await changes.TAKE_DOWN.add(db, guild_id, (channel_id, message_id))


async def take_down(bot: ChatClient, guild_id: int, message: tuple[int, int]) -> None:
    """A message that is gone already, or out of reach, is no error."""
    channel_id, message_id = message
    try:
        await (await _own_channel(bot, guild_id, channel_id)).get_partial_message(message_id).delete()
    except discord.HTTPException as error:
        if will_pass(error):
            raise


async def _own_channel(bot: ChatClient, guild_id: int, channel_id: int) -> discord.PartialMessageable:
    """Discord takes a channel's id alone, so a stored one is checked here. Another server's counts as deleted.

    A game's thread is reopened.
    """
    if delivery := DELIVERY.get():
        delivery.channel_id = channel_id
    guild = bot.get_guild(guild_id)
    if not (guild and guild.get_channel_or_thread(channel_id)):
        # Archived threads are not cached.
        found = await bot.http.get_channel(channel_id)
        if found.get("guild_id") != str(guild_id):
            refusal = {"code": UNKNOWN_CHANNEL, "message": "The channel is in another server"}
            raise discord.NotFound(response(404, "Not Found"), refusal)
        try:
            await threads.reopen(bot, guild_id, found)
        except discord.HTTPException as error:
            # Other threads will be archived, and the edit may be one that hides a player's figures.
            raise (LongWaitError(FULL_SERVER_SECONDS) if error.code == TOO_MANY_THREADS else error) from None
    return bot.get_partial_messageable(channel_id)


async def _compose(bot: ChatClient, guild_id: int, channel_id: int, reply: Reply) -> Composed:
    language = await server_language(bot, guild_id)
    return await compose(reply, language, bot.renderer, permissions_in(bot, guild_id, channel_id))


def _likeness(message: Composed | discord.Message) -> str:
    """A digest of its words, the same before and after it is sent. Discord trims them, and adds previews of links."""
    files = message.files if isinstance(message, Composed) else message.attachments
    cards = [embed for embed in message.embeds if embed.type == "rich"]
    words = [message.content, *(file.description for file in files), *(card.title for card in cards)]
    words += [card.description for card in cards]
    return hashlib.sha256(ascii("".join("".join(filter(None, words)).split())).encode()).hexdigest()[:16]
