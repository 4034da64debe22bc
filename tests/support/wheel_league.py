"""A league with a wheel, on the simulated server. Everyone who plays an event earns one point."""

from bot.core.context import Person
from bot.features.leagues import directory as leagues
from bot.features.leagues import events, tables
from bot.features.wheels import directory
from bot.scoring.formula import parse
from bot.scoring.league.event import Finish
from tests.support.wheels import document


async def add_league(club):
    return await leagues.create(club.core, club.operator, "Poker", parse("1"))


async def add_wheel(club, league, *sectors, name="Bonus", bet=1, **top):
    return await directory.create(club.core, club.operator, league, document(*sectors, name=name, **top), bet)


async def add_event(club, league, *places):
    finishers = [(Person(who) if isinstance(who, str) else club.person(who), Finish(place)) for who, place in places]
    await events.record(club.core, club.operator, league, events.Draft(finishers))


async def points(club, league, season=None):
    table = await tables.get(club.core, league, season)
    return {table.players[row.player].name: row.points for row in table.rows}
