"""A player's places on past podiums, for their profile."""

import asyncio
from hashlib import sha256

from cachetools import LRUCache

from bot.core.context import Core
from bot.core.ledger import rulebook
from bot.features.ladders import standings
from bot.features.leagues import tables
from bot.features.leagues.seasons import label, rules_of
from bot.features.seasons.podiums import medallists
from bot.features.stats.model import Title
from bot.i18n import join
from storage import hiding, ledger, tournaments
from storage.engine.database import Reader
from storage.ladders import Ladder
from storage.leagues import leagues
from storage.leagues.leagues import League, LeagueSeason
from storage.seasons import contents

DatedTitle = tuple[int, Title]

# Ranks by player. The key is a digest of all that they are made from, so no correction can leave one stale.
_league_podiums = LRUCache[bytes, dict[int, int]](4 << 20, lambda ranks: 400 + 100 * len(ranks))


async def of_player(db: Reader, ladder: Ladder, player_id: int) -> tuple[Title, ...]:
    """On this ladder, and in the server's leagues and tournaments: the best first, then the latest."""
    won = await _on_ladder(db, ladder, player_id) + await _in_leagues(db, ladder.guild_id, player_id)
    won += [(each.ended_at or 0, Title(1, each.name)) for each in await tournaments.won_by(db, player_id)]
    return tuple(title for _at, title in sorted(won, key=lambda each: (each[1].place, -each[0])))


async def cups_of(core: Core, player_id: int) -> list[str]:
    """For a player with no rating to show: the tournaments that they won, the latest first."""
    return [each.name for each in await tournaments.won_by(core.db.quick, player_id)]


async def _on_ladder(db: Reader, ladder: Ladder, player_id: int) -> list[DatedTitle]:
    if not (closed := (await ledger.seasons(db, ladder.id))[:-1]):
        return []
    book = await rulebook(db, ladder)
    played = await contents.matches_of_player(db, ladder.id, player_id, (season.end for season in closed))
    qualified = [
        season
        for season, matches in zip(closed, played, strict=True)
        if matches is not None and matches >= book.before(season.end).min_matches
    ]
    # Asked together, since most of each query's time goes on waking the database's thread.
    podiums = await asyncio.gather(*(medallists(db, ladder, season, book) for season in qualified))
    return [
        (season.end[0], Title(placing.rank, standings.season_label(season)))
        for season, podium in zip(qualified, podiums, strict=True)
        for placing in podium
        if placing.player == player_id and placing.rank
    ]


async def _in_leagues(db: Reader, guild_id: int, player_id: int) -> list[DatedTitle]:
    if not (played := await leagues.seasons_of_player(db, player_id)):
        return []
    return [
        (season.ended_at, Title(rank, join(" · ", [league.name, label(season)])))
        for league in await leagues.of_guild(db, guild_id)
        for season in await leagues.seasons(db, league.id)
        if season.id in played and season.ended_at is not None
        if (rank := (await _league_podium(db, league, season)).get(player_id))
    ]


async def _league_podium(db: Reader, league: League, season: LeagueSeason) -> dict[int, int]:
    absent = sorted(await hiding.hidden_at_end(db, league, season.number))
    key = sha256(f"{rules_of(season)} {absent} {await contents.league_contents(db, season.id)}".encode()).digest()
    if (ranks := _league_podiums.get(key)) is None:
        ranks = {place.player.id: place.rank for place in (await tables.read(db, league, season)).podium}
        _league_podiums[key] = ranks
    return ranks
