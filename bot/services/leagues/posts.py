"""Remembers where events were announced."""

from collections.abc import Sequence

from bot.services.core import Core
from storage import league_posts
from storage.league_posts import Post
from storage.league_results import Event
from storage.leagues import LeagueSeason

# Each is an image to draw and an edit to send.
MAX_REDRAWN = 25


async def note(core: Core, event: Event, channel_id: int, message_id: int) -> None:
    async with core.db.write() as db:
        await league_posts.add(db, event.id, channel_id, message_id)


async def to_redraw(core: Core, season: LeagueSeason, event: Event | None) -> Sequence[Post]:
    return await league_posts.latest(core.db.quick, season.id, event.id if event else None, MAX_REDRAWN)
