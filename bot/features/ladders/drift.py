"""When a ladder's table next changes with no new entry: by decay, by idle players dropping off, or by their ±."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence

from bot.core import ledger
from bot.core.context import off_loop
from bot.features.ladders.standings import LadderTable
from bot.scoring.ratings.decay import DAY, decay_at, idle_for
from bot.scoring.ratings.table import Placing
from storage.engine.database import Reader

# On a large ladder something is always about to move. Whatever follows it looks no more often than this.
LEAST_PAUSE_SECONDS = 60
_HORIZON_SECONDS = 1000 * 365 * DAY

Reading = Callable[[int, float], object]
"""What is seen of a player's rating. As the rating falls, it must never come back to an earlier value."""


async def next_change(table: LadderTable, seen: Reading, among: Sequence[Placing]) -> int | None:
    """The first moment at which one of some players drops off, or decay changes what is `seen` of them."""
    rules, columns = table.rules, table.ranking.columns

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
        for player, earned, last_played, carried in columns.figures(columns.find(each.player for each in among)):
            if last_played is not None:
                soonest = first_before(soonest, player, earned, last_played, carried)
        return None if soonest == never else soonest

    return await off_loop(len(among), first)


def next_drop(table: LadderTable) -> int | None:
    """The first moment at which any ranked player drops off."""
    days = table.rules.max_idle_days
    earliest = table.ranking.ranked(table.hidden).earliest_last_match() if days else None
    return None if earliest is None else idle_for(days + 1, earliest, table.rules)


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
