"""Makes a game's thread and voice channels, and finds again one whose making a kill cut short."""

from collections.abc import Awaitable, Callable

import discord

from bot.chat import faults, posting
from bot.chat.deliveries import DELIVERY
from bot.features.games import Game
from bot.features.rooms import Booking, Room, plans, records
from bot.features.rooms.plans import Plan
from bot.i18n import Text, Translator, _, join
from cogs.games.card import MARKS
from cogs.games.posts import cards_of
from cogs.rooms import troubles
from cogs.rooms.site import Site
from cogs.rooms.troubles import THREAD_NEEDS, VOICE_NEEDS, ObstacleError

CATEGORY_CHANNELS = 50
SERVER_CHANNELS = 500
MAX_NAME = 100
# How long a request can take with its retries, and how far the host's clock may be from Discord's.
MAKING_SECONDS = 5 * 60
# Players are waiting, so an outage is not sat out.
MAX_ATTEMPTS = 3

Made = discord.Thread | discord.VoiceChannel


def likenesses(guild: discord.Guild, room: Room) -> list[int]:
    """The ids of what its request may have made, oldest first. discord.py repeats a request that got no answer.

    Such a channel has its name, which has its game's number in it, and appeared just after it was asked for.
    """
    candidates: list[Made] = [*guild.voice_channels]
    if not room.is_voice:
        candidates = [each for each in guild.threads if each.owner_id == guild.me.id]
    return sorted(
        each.id
        for each in candidates
        if each.name == room.name
        and room.after_id < each.id <= (room.channel_id or each.id)
        and abs(discord.utils.snowflake_time(each.id).timestamp() - room.asked_at) <= MAKING_SECONDS
    )


async def recover(site: Site, plan: Plan) -> bool:
    """Settles each request whose answer was never stored. Returns whether there was one."""
    unanswered = [room for room in plan.rooms if room.channel_id is None]
    for room in unanswered:
        known = {each.channel_id for each in await plans.all_rooms(site.core, plan.guild_id)}
        if found := [each for each in likenesses(site.guild, room) if each not in known]:
            await records.note_made(site.core, room, found[0])
        else:
            await records.forget(site.core, room)
    return bool(unanswered)


async def make_thread(site: Site, plan: Plan, game: Game, booking: Booking) -> int:
    home = site.guild.get_channel(booking.home_id)
    if not isinstance(home, discord.TextChannel):
        raise ObstacleError("kind", troubles.NO_THREADS_HERE)
    troubles.require(home.permissions_for(site.guild.me), THREAD_NEEDS, home.id)
    naming = cards_of(game).thread_name
    title = await naming(site.core, game) if naming else join(" · ", [game.ladder.name, _number(game)])
    # An announcement channel takes only its own kind. A week keeps a disputed result in sight.
    kind = discord.ChannelType.news_thread if home.is_news() else discord.ChannelType.public_thread
    try:
        return await _make(
            site, plan, None, title, lambda name: home.create_thread(name=name, type=kind, auto_archive_duration=10080)
        )
    except discord.HTTPException as error:
        raise _unless_passing(error, THREAD_NEEDS, home.id) from None


async def make_voice(site: Site, plan: Plan, game: Game, booking: Booking) -> None:
    guild, category = site.guild, _category(site.guild, booking)
    sides = [side for side in plans.voice_sides(game) if all(room.side != side for room in plan.voice)]
    category_id = category.id if category else None
    allowed = category.permissions_for(guild.me) if category else guild.me.guild_permissions
    troubles.require(allowed, VOICE_NEEDS, category_id)
    if len(guild.channels) + len(sides) > SERVER_CHANNELS:
        raise ObstacleError("server_full", troubles.SERVER_IS_FULL)
    if category and len(category.channels) + len(sides) > CATEGORY_CHANNELS:
        raise troubles.category_is_full(category.id)
    for side in sides:
        team = join(" ", [MARKS[side], (_("Blue team"), _("Orange team"))[side]])
        title = join(" · ", [team if plans.has_teams(game) else game.ladder.name, _number(game)])
        try:
            await _make(site, plan, side, title, lambda name: guild.create_voice_channel(name, category=category))
        except discord.HTTPException as error:
            raise _unless_passing(error, VOICE_NEEDS, category_id) from None


async def _make(site: Site, plan: Plan, side: int | None, title: Text, create: Callable[[str], Awaitable[Made]]) -> int:
    guild = site.guild
    worded = Translator(await posting.server_language(site.bot, guild.id))(title)
    # As Discord will store it, so that it can be found by its name.
    name = " ".join(worded[:MAX_NAME].split())
    newest = max((each.id for each in (*guild.channels, *guild.threads)), default=0)
    room = await records.intend(site.core, plan, side, name, newest)
    try:
        made = await create(name)
    except discord.HTTPException as error:
        if error.status < 500:
            # Nothing was made, so a channel that someone now makes by that name must not pass for it.
            await records.forget(site.core, room)
        raise
    await records.note_made(site.core, room, made.id)
    return made.id


def _unless_passing(error: discord.HTTPException, needs: tuple[str, ...], channel_id: int | None) -> Exception:
    delivery = DELIVERY.get()
    has_time = delivery and delivery.entry.attempts + 1 < MAX_ATTEMPTS and not isinstance(error, faults.LongWaitError)
    return error if has_time and faults.will_pass(error) else troubles.of_refusal(error, needs, channel_id)


def _category(guild: discord.Guild, booking: Booking) -> discord.CategoryChannel | None:
    if booking.venue.category_id is None:
        home = guild.get_channel_or_thread(booking.home_id)
        return home.category if home else None
    chosen = guild.get_channel(booking.venue.category_id)
    if not isinstance(chosen, discord.CategoryChannel):
        # Elsewhere they would not have its permissions, and might be open to everyone.
        raise ObstacleError("category_gone", troubles.CATEGORY_IS_GONE)
    return chosen


def _number(game: Game) -> Text:
    """Names are never changed, so they hold no player's."""
    return _("game {number}", number=str(game.id))
