"""When a ladder's table next changes with no new entry: by decay, by idle players dropping off, or by their ±."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence

from bot.core import ledger
from bot.core.context import off_loop
from bot.features.ladders.standings import LadderTable
from bot.scoring.ratings.decay import DAY, decay_at, idle_for
from bot.scoring.ratings.table import Placing
from storage import ratings
from storage.engine.database import Reader

# On a large ladder something is always about to move. Whatever follows it looks no more often than this.
LEAST_PAUSE_SECONDS = 60
_HORIZON_SECONDS = 1000 * 365 * DAY

Reading = Callable[[int, float], object]
"""What is seen of a player's rating. As the rating falls, it must never come back to an earlier value."""


async def next_change(
    db: Reader, table: LadderTable, seen: Reading, among: Sequence[Placing] | None = None
) -> int | None:
    """The first moment at which a ranked player drops off, or decay changes what is `seen` of them.

    `among` takes the place of the ranked players.
    """
    rules, ranked = table.rules, {placing.player for placing in (table.ranked if among is None else among)}
    players = [
        (player, earned, last_played, carried)
        for player, earned, last_played, carried, *_rest in await ratings.summaries_before(
            db, table.ladder.id, table.before
        )
        if player in ranked and last_played is not None
    ]

    def first_before(limit: int, player: int, earned: float, last_played: int, carried: float) -> int:
        def seen_at(moment: int) -> object:
            return seen(player, earned - decay_at(moment, last_played, carried, rules))

        if rules.max_idle_days:
            limit = min(limit, idle_for(rules.max_idle_days + 1, last_played, rules))
        if seen_at(limit) == (at_first := seen_at(table.at)):
            return limit
        return table.at + bisect_left(range(table.at, limit), True, key=lambda moment: seen_at(moment) != at_first)

    def first() -> int | None:
        never = soonest = table.at + _HORIZON_SECONDS
        for each in players:
            soonest = first_before(soonest, *each)
        return None if soonest == never else soonest

    return await off_loop(len(players), first)


async def next_remark(db: Reader, table: LadderTable, players: Iterable[int]) -> int | None:
    """The first moment at which the rating system says something else of one of a few players."""
    system = table.rules.system
    standings = (await ledger.standings_before(db, table.ladder, table.before, players)).values()

    def said_at(moment: int) -> object:
        return [(system.remark(each, moment), system.is_unsure(each, moment)) for each in standings]

    ahead, at_first = range(table.at, table.at + _HORIZON_SECONDS), said_at(table.at)
    if said_at(ahead[-1]) == at_first:
        return None
    return table.at + bisect_left(ahead, True, key=lambda moment: said_at(moment) != at_first)


def next_look(now: int, *moments: int | None) -> int | None:
    return min((max(moment, now + LEAST_PAUSE_SECONDS) for moment in moments if moment is not None), default=None)
