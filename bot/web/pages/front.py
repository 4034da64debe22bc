"""The club's front page."""

from bot.drawing import Heading, Stat, theme
from bot.features.ladders import ladders, standings
from bot.features.ladders.pictures.leaderboard import LeaderboardPicture
from bot.features.leagues import directory, tables
from bot.features.leagues.pictures import building
from bot.features.matches import history
from bot.features.tournaments import LIVE
from bot.features.tournaments import views as tournaments
from bot.i18n import _, _n, join, raw
from bot.web.pages.page import Link, Page, Route
from bot.web.visits import Visiting

TABLES = 4
"""Of ladders, and as many of leagues. The others are links."""
LEADERS, LEADERS_OF_FEW = 5, 15
RESULTS = 8


async def front(visit: Visiting) -> Page:
    core, guild_id = visit.core, visit.guild.id
    all_ladders, all_leagues = await ladders.of_guild(core, guild_id), await directory.of_guild(core, guild_id)
    open_ladders = [each for each in all_ladders if not each.archived][:TABLES]
    open_leagues = [each for each in all_leagues if not each.archived][:TABLES]
    size = LEADERS if len(open_ladders) + len(open_leagues) > 2 else LEADERS_OF_FEW
    boards = {
        ladder: LeaderboardPicture(visit.say.language, await standings.board(core, ladder, size=size))
        for ladder in open_ladders
    }
    seasons = {league: await tables.get(core, league) for league in open_leagues}
    leagues = {league: building.standings(table, size=size) for league, table in seasons.items()}
    others = [Link(each.name, f"/ladders/{each.id}") for each in all_ladders if each not in boards]
    others += [Link(each.name, f"/leagues/{each.id}") for each in all_leagues if each not in leagues]
    leaders = [(ladder.name, row.name) for ladder, shown in boards.items() for row in shown.board.rows[:1]]
    leaders += [(league.name, row.name) for league, shown in leagues.items() for row in shown.rows[:1]]
    highlights = [Stat(raw("{name}", name=name), leader, theme.GOLD) for name, leader in leaders]
    all_tournaments = await tournaments.listing(core, guild_id)
    counts = [
        _n("{n:,} ladder", "{n:,} ladders", len(all_ladders)) if all_ladders else None,
        _n("{n:,} league", "{n:,} leagues", len(all_leagues)) if all_leagues else None,
        _n("{n:,} tournament", "{n:,} tournaments", len(all_tournaments)) if all_tournaments else None,
    ]
    heading = Heading(_("Standings and results"), visit.site.title, join(" · ", counts) if any(counts) else None)
    values = {"boards": boards, "leagues": leagues, "seasons": seasons, "others": others}
    values["tournaments"] = [each for each in all_tournaments if each.status in LIVE][:TABLES]
    return Page("front.html", heading, {**values, "results": await history.latest(core, guild_id, RESULTS)}, highlights)


PAGES = (Route("", front),)
