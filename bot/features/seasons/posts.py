"""Remembers where podiums are posted, and finds those that no longer show the truth."""

from dataclasses import dataclass, replace
from hashlib import sha256

from bot.core import competitions
from bot.core.context import Actor, Core
from bot.core.outbox import SOON, Topic
from bot.errors import UserError
from bot.features.seasons import calendars
from bot.features.seasons.model import Calendar, Period, Podium
from bot.i18n import _
from storage.engine.database import Writer
from storage.seasons import podium_posts
from storage.seasons.podium_posts import PodiumPost as PodiumPost

PODIUM = Topic[int]("season.podium")
"""By the post's id."""

# A command answers with its own podium. If it has not by then, it was cut short.
ANSWER_SECONDS = 30


@dataclass(frozen=True, slots=True)
class Ending:
    """All that a podium's post says."""

    podium: Podium
    following: Period
    open_reports: int


async def expect(
    db: Writer,
    calendar: Calendar,
    number: int,
    channel_id: int | None,
    asked_at: int,
    *,
    is_scheduled: bool = False,
    announces_end: bool = True,
) -> PodiumPost:
    """Have an ended season's podium posted, unless a message from `asked_at` on shows it by then.

    That is a command's answer, or the post of a scheduled end that a restore has brought round again.
    """
    guild_id, ids = calendar.owner.guild_id, competitions.ids_of(calendar.owner)
    post = await podium_posts.add(db, PodiumPost(0, guild_id, *ids, number, announces_end, channel_id or 0, asked_at))
    await PODIUM.add(db, guild_id, post.id, SOON if is_scheduled else asked_at + ANSWER_SECONDS)
    return post


async def again(core: Core, actor: Actor, calendar: Calendar, number: int) -> PodiumPost:
    actor.require_moderator()
    async with core.db.write() as db:
        if not 1 <= number < len(await calendar.periods(db)):
            raise UserError(_("{ladder} has no season called “{name}”.", ladder=calendar.owner.name, name=number))
        return await expect(db, calendar, number, actor.channel_id, asked_at=core.now(), announces_end=False)


async def ending_of(core: Core, post: PodiumPost) -> Ending:
    async with core.db.read() as db:
        calendar, number = calendars.of(await competitions.followed_by(db, post)), post.season_number
        podium, activity = await calendar.podium(db, number, core.now()), await calendar.activity(db, number)
        return Ending(podium, (await calendar.periods(db))[number], activity.open_reports)


async def review(core: Core, guild_id: int) -> None:
    """Have every post redrawn whose podium has changed."""
    present: dict[tuple[int | None, int | None, int], str] = {}
    changed = []
    async with core.db.read() as db:
        for post in await podium_posts.of_guild(db, guild_id):
            season = post.ladder_id, post.league_id, post.season_number
            if season not in present:
                calendar = calendars.of(await competitions.followed_by(db, post))
                present[season] = _digest(await calendar.podium(db, post.season_number, core.now()))
            if post.digest != present[season]:
                changed.append(post.id)
    if changed:
        async with core.db.write() as db:
            await PODIUM.add_all(db, guild_id, changed)


async def doubt_all(db: Writer, guild_id: int, _now: int) -> None:
    """A restored database does not know what was redrawn after its backup, so the next review redraws every post."""
    await podium_posts.forget_digests(db, guild_id)


async def start_drawing(core: Core, guild_id: int, post_id: int) -> PodiumPost | None:
    """The post, unless it is gone or up to date.

    Its digest is unknown until `note`, so that a review in between cannot take the old picture for the present one.
    """
    if (post := await podium_posts.get(core.db.quick, guild_id, post_id)) and post.digest:
        if post.digest == _digest((await ending_of(core, post)).podium):
            return None
        async with core.db.write() as db:
            await podium_posts.save(db, replace(post, digest=None))
    return post


async def note(core: Core, post: PodiumPost, channel_id: int, message_id: int, drawn: Podium) -> None:
    async with core.db.write() as db:
        await podium_posts.save(db, replace(post, channel_id=channel_id, message_id=message_id, digest=_digest(drawn)))


async def forget(core: Core, post: PodiumPost) -> None:
    async with core.db.write() as db:
        await podium_posts.delete(db, post)


def _digest(podium: Podium) -> str:
    return sha256(ascii(podium).encode()).hexdigest()
