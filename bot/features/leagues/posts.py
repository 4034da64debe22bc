"""Remembers where events were announced, and has those posts redrawn when they fall behind."""

from collections.abc import Iterable

from bot.core.context import Core
from bot.core.outbox import Topic
from bot.features.leagues import results
from bot.features.leagues.results import ScoredEvent
from bot.scoring.ratings.decay import DAY
from storage.engine.database import Writer
from storage.leagues import league_posts
from storage.leagues.leagues import League

POST = Topic[int]("league.post", background=True)
"""By the message's id, so the newest goes first."""

RECENT_DAYS = 30


async def note(core: Core, drawn: ScoredEvent, channel_id: int, message_id: int) -> None:
    """The event may have changed while its message was being sent."""
    event = drawn.held.event
    async with core.db.write() as db:
        await league_posts.add(db, event.id, channel_id, message_id)
        if await results.read_report(db, drawn.league, event.number) != drawn:
            await POST.add(db, drawn.league.guild_id, message_id)


async def redraw(db: Writer, league: League, event_ids: Iterable[int]) -> None:
    await POST.add_all(db, league.guild_id, await league_posts.of_events(db, event_ids))


async def redraw_recent(db: Writer, guild_id: int, now: int) -> None:
    """After a restore, or in another time zone, nothing tells which posts have fallen behind."""
    await POST.add_all(db, guild_id, await league_posts.since(db, guild_id, now - RECENT_DAYS * DAY))


async def redraw_with_player(core: Core, guild_id: int, player_id: int) -> None:
    async with core.db.write() as db:
        await POST.add_all(db, guild_id, await league_posts.of_player(db, player_id))


async def present(core: Core, guild_id: int, message_id: int) -> tuple[int, ScoredEvent] | None:
    """A post's channel and what it should show, unless its event is gone."""
    async with core.db.read() as db:
        if (post := await league_posts.get(db, guild_id, message_id)) is None:
            return None
        return post.channel_id, await results.read_report(db, post.league, post.event_number)
