"""Stored databases, and the tables that they showed when they were made."""

from pathlib import Path

from bot.core import guilds
from bot.features.ladders import ladders, standings
from bot.features.leagues import directory, seasons, tables

DATA = Path(__file__).parent / "data"


async def shown_tables(core):
    """Every season's table of every ladder and league, as [rank, name, figure] rows."""
    [guild_id] = await guilds.ids(core)
    shown = {}
    for ladder in await ladders.of_guild(core, guild_id):
        for season in await standings.seasons_of(core, ladder):
            rows = (await standings.board(core, ladder, season=season)).rows
            shown[f"{ladder.name}, season {season.number}"] = [[row.rank, row.name, row.rating] for row in rows]
    for league in await directory.of_guild(core, guild_id):
        for season in await seasons.of_league(core, league):
            table = await tables.get(core, league, season)
            rows = [[row.rank, table.players[row.player].name, round(row.points, 2)] for row in table.rows]
            shown[f"{league.name}, season {season.number}"] = rows
    return shown
