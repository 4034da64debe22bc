"""Who topped a ladder's closed seasons. It is read from the fold's steps, so a correction can leave nothing stale."""

from functools import partial

from bot.i18n import join
from bot.images.profile import Title
from bot.scoring.ladder.table import Placing, rank_table
from bot.services import standings
from bot.services.core import off_loop
from bot.services.leagues import seasons as league_seasons
from bot.services.leagues import tables
from bot.services.leagues.tables import PODIUM
from bot.services.ledger import Rulebook, rulebook
from storage import ledger, seasons
from storage.database import Reader
from storage.ladders import Ladder
from storage.ledger import Season

FIRST_LOOK = 8


def top_three(table: list[Placing]) -> list[Placing]:
    return [placing for placing in table if placing.rank is not None and placing.rank <= PODIUM]


async def medallists(db: Reader, ladder: Ladder, season: Season, book: Rulebook) -> list[Placing]:
    """Everyone ranked first to third in a closed season."""
    rules, limit = book.before(season.end), FIRST_LOOK
    while True:
        summaries = await seasons.top_earners(db, ladder.id, season.end, rules.min_matches, limit)
        podium = top_three(await off_loop(len(summaries), partial(rank_table, summaries, rules, season.end[0])))
        # Decay only lowers a rating, so whoever earned clearly less than the last medallist shows is out of reach.
        if len(summaries) < limit or (len(podium) >= PODIUM and summaries[-1][1] < podium[-1].rating - 1):
            return podium
        limit *= 8


async def titles(db: Reader, ladder: Ladder, player_id: int) -> tuple[Title, ...]:
    """A player's podium places on this ladder and in the server's leagues: the best first, then the latest."""
    closed, book = (await ledger.seasons(db, ladder.id))[:-1], await rulebook(db, ladder)
    played = await seasons.matches_of_player(db, ladder.id, player_id, (season.end for season in closed))
    won = [
        (season.end[0], Title(placing.rank, standings.season_label(season)))
        for season, matches in zip(closed, played, strict=True)
        if matches is not None and matches >= book.before(season.end).min_matches
        for placing in await medallists(db, ladder, season, book)
        if placing.player == player_id and placing.rank
    ]
    won += [
        (
            each.season.ended_at or 0,
            Title(each.rank, join(" · ", [each.league.name, league_seasons.label(each.season)])),
        )
        for each in await tables.titles(db, ladder.guild_id, player_id)
    ]
    return tuple(title for _at, title in sorted(won, key=lambda each: (each[1].place, -each[0])))
