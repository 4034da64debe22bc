"""What follows a game: who confirms its report, where its result is posted, and its queue's panel."""

from dataclasses import replace

from bot.core import rooms
from bot.core.cards import RESULT
from bot.core.outbox import Topic
from bot.features.queue import no_shows, settings
from storage import matches, result_posts
from storage.engine.database import Writer
from storage.games import Game, Phase
from storage.matches import OPEN, Quorum
from storage.queue import queues, subs
from storage.queue.queues import Queue

# Long enough for the report and its ping to be posted first.
FOOT_SECONDS = 15

FOOT = Topic[tuple[int, int]]("queue.panel_foot")
"""By queue and channel: its panel there is posted again."""
SUB_REVIEW = Topic[int]("queue.sub_review", gather_seconds=0, needs_discord=False)
"""By the id of a request for a substitute: what time, or the end of its game, does to it."""


async def sides_made(db: Writer, game: Game) -> None:
    """Whoever allowed a substitute before may now be the leaver's teammate, so the other side is asked afresh."""
    for request in await subs.of_game(db, game.id):
        if request.state is subs.State.OPEN:
            await subs.save(db, replace(request, allowed=False))
            await SUB_REVIEW.add(db, game.guild_id, request.id)


async def ended(db: Writer, game: Game, queue: Queue, phase: Phase, now: int) -> None:
    """It has just let its players go, and is now in that phase."""
    if phase is Phase.UNANSWERED:
        await no_shows.count(db, game, queue, now)
    if game.phase is Phase.CHECKING:
        return
    requests = [each.id for each in await subs.of_game(db, game.id) if each.state is subs.State.OPEN]
    await SUB_REVIEW.add_all(db, game.guild_id, requests)
    channel_id = await rooms.home_of(db, game)
    if (await settings.of_queue(db, queue)).reposts_panel and await queues.panel(db, queue.id, channel_id):
        await FOOT.add(db, game.guild_id, (queue.id, channel_id), now + FOOT_SECONDS)


async def reported(db: Writer, game: Game) -> None:
    """The match takes over the game's terms, since it may wait for longer than the game is kept."""
    terms = await settings.of_game(db, game)
    if not (terms.results_channel or terms.confirmed_by in list(Quorum)):
        return
    match = await matches.by_number(db, game.guild_id, game.match.number) if game.match else None
    if match is None:
        return
    if terms.results_channel:
        await result_posts.add(db, match.id, terms.results_channel)
        await RESULT.add(db, game.guild_id, match.number)
    if terms.confirmed_by in list(Quorum) and match.status in OPEN and match.quorum is None:
        sides = {seat.player.id: seat.side for seat in match.participants if not seat.player.is_guest}
        captains = [player.id for player in game.captains if player.id in sides]
        # A report cannot get round the captains by leaving one out, or by putting both on one side.
        is_for_captains = terms.confirmed_by == Quorum.CAPTAINS and len({sides[each] for each in captains}) == 2
        await matches.update(db, match.id, quorum=Quorum.CAPTAINS if is_for_captains else Quorum.MAJORITY)
        # Nor round the majority by naming fewer members, of whom fewer would be one.
        is_thinned = len(sides) < len(game.seats)
        await matches.require(db, match.id, captains if is_for_captains else sides if is_thinned else [])
