"""Remembers where events were announced, and which of those posts have fallen behind."""

from collections.abc import Sequence

from bot.core.context import Core
from bot.features.leagues import directory, results
from bot.features.leagues.results import ScoredEvent
from storage.leagues import league_posts
from storage.leagues.league_posts import Post as Post
from storage.leagues.league_results import Event
from storage.leagues.leagues import LeagueSeason

# Each is an image to draw and an edit to send.
MAX_REDRAWN = 25


async def note(core: Core, event: Event, channel_id: int, message_id: int) -> None:
    async with core.db.write() as db:
        await league_posts.add(db, event.id, channel_id, message_id)


async def to_redraw(core: Core, season: LeagueSeason, event: Event | None) -> Sequence[Post]:
    return await league_posts.latest(core.db.quick, season.id, event.id if event else None, MAX_REDRAWN)


async def stale(core: Core) -> list[tuple[Post, ScoredEvent]]:
    """The posts of events in which someone has hidden, come back or been deleted since."""
    async with core.db.read() as db:
        return [
            (post, await results.read_report(db, await directory.by_id(db, guild_id, league_id), post.event_number))
            for guild_id, league_id, post in await league_posts.stale(db, MAX_REDRAWN)
        ]


async def mark_redrawn(core: Core, post: Post, drawn: ScoredEvent) -> None:
    """The post stays stale if its players changed again while it was being drawn."""
    async with core.db.write() as db:
        if (await results.read_report(db, drawn.league, post.event_number)).players == drawn.players:
            await league_posts.mark_redrawn(db, post)
