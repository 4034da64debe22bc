"""Leagues on the simulated server."""

from bot.core import competitions
from bot.core.context import Person
from bot.features.leagues import directory, events, tables
from bot.scoring.formula import parse
from bot.scoring.league.event import Terms
from bot.scoring.league.typed import finish_of
from bot.text.roster import Purpose, read_roster


def read_finishers(text):
    """Each mention or name with its finish, where nobody is known and nothing can be asked."""
    entries = read_roster(text, Purpose.EVENT)
    return [(each.who if isinstance(each.who, str) else f"<@{each.who}>", finish_of(each)) for each in entries]


async def add_league(club, *results, name="Poker", formula="p - f + 1 + k"):
    """A league with an event for each typed list. The club's members are members, and other names are guests."""
    members = {member.name: club.person(member) for member in (club.otter, club.marten, club.badger, club.heron)}
    league = await directory.create(club.core, club.operator, name, parse(formula))
    for text in results:
        finishers = [(members.get(who, Person(who)), finish) for who, finish in read_finishers(text)]
        await events.record(club.core, club.operator, league, events.Draft(finishers, Terms()))
    return league


async def points(club, name=None):
    table = await tables.get(club.core, await competitions.pick_league(club.core, club.operator, name))
    return {table.players[row.player].name: row.points for row in table.rows}


async def audit_trail(club):
    return await club.core.db.quick.all("SELECT action, reason FROM audit_log WHERE actor_id IS NOT NULL ORDER BY id")


def form_text(shown):
    """What a modal's one box holds when it opens."""
    [label] = [each for each in shown.result.modal["components"] if "component" in each]
    return label["component"].get("value")
