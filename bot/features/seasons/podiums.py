"""Who topped a ladder's closed seasons. It is read from the fold's steps, so a correction can leave nothing stale."""

from collections.abc import Iterable
from functools import partial

from bot.core.context import off_loop
from bot.core.ledger import Rulebook
from bot.features.leagues.tables import PODIUM
from bot.scoring.ratings.table import Placing, rank_table
from storage import hiding
from storage.engine.database import Reader
from storage.ladders import Ladder
from storage.ledger import Season
from storage.seasons import contents

FIRST_LOOK = 8


def top_three(table: Iterable[Placing]) -> list[Placing]:
    return [placing for placing in table if placing.rank is not None and placing.rank <= PODIUM]


async def medallists(db: Reader, ladder: Ladder, season: Season, book: Rulebook) -> list[Placing]:
    """Everyone ranked first to third in a closed season."""
    rules, limit = book.before(season.end), FIRST_LOOK
    absent = await hiding.hidden_at_end(db, ladder, season.number)
    while True:
        summaries = await contents.top_earners(db, ladder.id, season.end, rules.min_matches, absent, limit)
        podium = top_three(await off_loop(len(summaries), partial(rank_table, summaries, rules, season.end[0])))
        # Decay only lowers a rating, so whoever earned clearly less than the last medallist shows is out of reach.
        if len(summaries) < limit or (len(podium) >= PODIUM and summaries[-1][1] < podium[-1].rating - 1):
            return podium
        limit *= 8
