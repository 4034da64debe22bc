"""Whom a match has promoted, and the message that says so."""

from typing import NamedTuple

from bot.core.context import Core
from bot.core.outbox import Topic
from bot.features.matches.views import MatchView
from bot.scoring.ratings.rules import Rules
from bot.scoring.ratings.standing import whole
from bot.scoring.ratings.system import Rank
from storage import promotions
from storage.engine.database import Writer
from storage.matches import Match, Status
from storage.players import Player

PROMOTION = Topic[int]("match.promotion")
"""By the match's number."""


class Post(NamedTuple):
    message_id: int | None


def promoted(view: MatchView) -> list[tuple[Player, Rank]]:
    """Only a rank above the season's best is news, so that a player who hovers at an edge is announced once."""
    found, rules = [], view.rules
    for seat in view.match.participants if view.match.status is Status.CONFIRMED else ():
        if (change := view.changes.get(seat.player.id)) and (rank := rules.rank_of(change.after)):
            before = view.before.get(seat.player.id)
            best = rules.rank_of(max(change.before, whole(before.peak)) if before else change.before)
            if not seat.player.banned and (best is None or rank.step > best.step):
                found.append((seat.player, rank))
    return found


async def expect(db: Writer, match: Match, rules: Rules) -> None:
    """The match has come to count."""
    if rules.promotions and rules.ranks and match.channel_id:
        await promotions.add(db, match.id)
        await PROMOTION.add(db, match.guild_id, match.number)


async def review(db: Writer, match: Match) -> None:
    """What its card states has changed."""
    if await promotions.get(db, match.id):
        await PROMOTION.add(db, match.guild_id, match.number)


async def post_of(core: Core, match: Match) -> Post | None:
    row = await promotions.get(core.db.quick, match.id)
    return Post(*row) if row else None


async def note(core: Core, match: Match, message_id: int | None) -> None:
    """With None, nothing is announced, now or later."""
    async with core.db.write() as db:
        await (promotions.set_message(db, match.id, message_id) if message_id else promotions.delete(db, match.id))
