"""Where a match's messages are, and which posted cards a change elsewhere has made untrue."""

import hashlib
from collections.abc import Sequence

from bot.core import games, restores
from bot.core.cards import ALERT, OLD_CARD, OLD_RESULT
from bot.core.context import Core
from bot.errors import UserError
from bot.features.matches import promotions, views
from bot.features.matches.views import MatchView
from bot.i18n import _
from bot.scoring.ratings.decay import DAY
from storage import games as stored_games
from storage import matches, result_posts
from storage.engine.database import Writer
from storage.matches import Match, Status
from storage.result_posts import ResultPost

# Older cards keep the ratings that they show. `/match show` has the present ones.
REDRAWN_DAYS = 30
BATCH_SIZE = 200


def digest(view: MatchView) -> int:
    """Of what its card states. A new nickname alone is no reason to edit an old card."""
    match, rank_of = view.match, view.rules.rank_of
    seats = [(s.player.id, s.player.hidden, s.player.is_guest, s.side, s.place) for s in match.participants]
    shown = sorted(view.changes.items()) if view.is_open or view.is_lapsed or match.status is Status.CONFIRMED else []
    moves = [(change.before, change.after, change.lifted) for _player, change in shown]
    steps = [rank.step for before, after, _lifted in moves for rank in map(rank_of, (before, after)) if rank]
    ranks = [*steps, *view.rules.own_ranks]
    verdict = (match.status.value, match.reason, bool(view.decider and view.decider.is_deleted))
    waiting = (match.expires_at, match.closes_at, match.is_contested, [seat.player.id for seat in view.awaited])
    facts = (verdict, waiting, match.played_at, match.score, view.confirmations, seats, moves, ranks)
    # Left out where there are none, so that older digests still hold.
    picks = [match.map, *(seat.character for seat in match.participants)]
    return int.from_bytes(hashlib.sha256(ascii((facts, picks) if any(picks) else facts).encode()).digest()[:6])


def is_true(view: MatchView) -> bool:
    """Whether its card, as last drawn, still states it."""
    return view.match.card_digest == digest(view)


async def find(core: Core, guild_id: int, number: int) -> MatchView | None:
    async with core.db.read() as db:
        match = await matches.by_number(db, guild_id, number)
        return await views.view_of(db, match, core.now()) if match else None


async def check_not_lost(core: Core, guild_id: int, number: int, message_id: int, drawn_at: float) -> None:
    """A message that was last drawn before a restore cannot show a match that was reported after it."""
    since = [moment for moment in await restores.moments(core.db.quick) if moment > drawn_at]
    match = await matches.by_number(core.db.quick, guild_id, number) if since else None
    # A match's own messages are known by their ids, however far the host's clock is from Discord's.
    if match and match.reported_at >= min(since) and message_id not in (match.card_id, match.alert_id):
        lost = _(
            "Restoring a backup took this match back, and #{number} is now another one. "
            "If it was played, report it again.",
            number=number,
        )
        raise UserError(lost)


async def note_card(core: Core, view: MatchView, **message_ids: object) -> None:
    """Its card now shows this view."""

    async def write(db: Writer) -> None:
        await matches.update(db, view.match.id, card_digest=digest(view), **message_ids)
        if view.match.status is Status.CONFIRMED and view.match.card_id is None:
            # A moderator's record counts before it has a card.
            await promotions.expect(db, view.match, view.rules)
        elif not is_true(view):
            await promotions.review(db, view.match)

    await core.db.note(write)


async def note_messages(core: Core, match: Match, **message_ids: object) -> None:
    """Remember where a match's ping or alert is, by the names of those fields."""
    await core.db.note(lambda db: matches.update(db, match.id, **message_ids))


async def result_post(core: Core, match: Match) -> ResultPost | None:
    return await result_posts.get(core.db.quick, match.id)


async def note_result(core: Core, view: MatchView, message_id: int) -> None:
    """Its copy in a results channel now shows this view."""
    async with core.db.write() as db:
        await result_posts.set_message(db, view.match.id, message_id, digest(view))


async def recheck_later(core: Core, guild_id: int, ladder_id: int, since: int) -> None:
    """After a ladder's ratings changed from a moment on."""
    now = core.now()
    async with core.db.read() as db:
        numbers = await matches.posted_since(db, guild_id, ladder_id, since, now - REDRAWN_DAYS * DAY)
    await _recheck(core, guild_id, numbers)


async def recheck_player(core: Core, guild_id: int, player_id: int) -> None:
    """After someone hid, came back, was deleted or took over a guest's results."""
    async with core.db.write() as db:
        numbers = await matches.posted_with(db, player_id)
        for game in await stored_games.of_player(db, player_id):
            await games.redraw(db, game)
    await _recheck(core, guild_id, numbers)


async def _recheck(core: Core, guild_id: int, numbers: Sequence[int]) -> None:
    for start in range(0, len(numbers), BATCH_SIZE):
        async with core.db.read() as db:
            found = await matches.by_numbers(db, guild_id, numbers[start : start + BATCH_SIZE])
            present = await views.views_of(db, found, core.now(), None)
            copied = await result_posts.digests(db, (match.id for match in found))
        untrue = [view.match for view in present if not is_true(view)]
        stale = [view.match for view in present if view.match.id in copied and copied[view.match.id] != digest(view)]
        if untrue or stale:
            async with core.db.write() as db:
                await result_posts.forget_digests(db, [match.id for match in stale])
                await OLD_RESULT.add_all(db, guild_id, [match.number for match in stale])
                # Discord may refuse the edit, and a digest must not outlive figures that someone has since hidden.
                await matches.forget_digests(db, [match.id for match in untrue])
                await OLD_CARD.add_all(db, guild_id, [match.number for match in untrue if match.channel_id])
                await ALERT.add_all(db, guild_id, [match.number for match in untrue if match.alert_id])
                for match in untrue:
                    await promotions.review(db, match)
