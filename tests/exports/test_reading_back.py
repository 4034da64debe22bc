"""A random history as CSV gives the same ratings and points on another server, and adds nothing to its own."""

import random

import pytest

from bot.core import competitions, guilds, ledger, people
from bot.core.context import Actor, Person
from bot.features import exports, imports
from bot.features.exports import What
from bot.features.ladders import ladders
from bot.features.leagues import directory, events, tables
from bot.scoring.formula import parse
from bot.scoring.league.event import Finish, Terms
from storage import matches
from tests.imports.importing import OPERATOR, bring, earned

ELSEWHERE = Actor.operator(2)
PEOPLE = [
    *(Person(name, 123456789012345678 + n) for n, name in enumerate(["Otter", "=Marten", "Ёж", "Night, Heron"])),
    *map(Person, ["007", "Sable", "draw", "O'Stoat", "Рысь"]),
]
FORMULA = parse("p + 2 * n + b + z / 7 + 3 * m + 5 * t - f + c / 3 + k + 4 * r + 6 * a + x + w / 9 + 8 * d")
SCORES = [None, "3-1", "11-9 8-11 11-4", "6-4 3-6 7-6(5)", "1.5-0.5"]
pytestmark = [pytest.mark.parametrize("seed", range(3)), pytest.mark.parametrize("language", ["en", "ru"])]


def moment(core, chance):
    """Often at one midnight, as imported rows are."""
    return core.now() - 86_400 * chance.choice([2, 2, 3, 60]) - chance.choice([15 * 3600, chance.randrange(86_400)])


async def in_moscow(core):
    for actor in (OPERATOR, ELSEWHERE):
        await guilds.configure(core, actor, time_zone="Europe/Moscow")


def random_sides(chance, ids, kind):
    if kind == "autochess":
        return [([player], place) for place, player in enumerate(chance.sample(ids, chance.randint(3, 8)), 1)], None
    first, second = chance.choice([(1, 1), (1, 1), (2, 2), (1, 2)])
    chosen, places = chance.sample(ids, first + second), chance.choice([(1, 2), (1, 2), (2, 1), (1, 1)])
    score = chance.choice(SCORES) if places == (1, 2) else None
    return [(chosen[:first], places[0]), (chosen[first:], places[1])], score


@pytest.mark.parametrize("kind", ["elo", "autochess"])
async def test_a_ladders_matches(core, kind, seed, language):
    chance = random.Random(f"{seed}{language}")
    await in_moscow(core)
    ladder = await ladders.create(core, OPERATOR, "Main", kind)
    async with core.db.write() as db:
        ids = [player.id for player in await people.enrol_all(db, 1, PEOPLE)]
        played = [matches.NewMatch(moment(core, chance), *random_sides(chance, ids, kind)) for _ in range(30)]
        await matches.add(db, ladder, played, matches.Status.CONFIRMED, core.now(), None)
        await ledger.replay(db, ladder, (0, 0))
    content = (await exports.export(core, OPERATOR, What.MATCHES, "Main", None, language)).content
    await bring(core, content, imports.Request("Main", kind), actor=ELSEWHERE)
    assert await earned(core, guild_id=2) == await earned(core)
    assert not (await bring(core, content)).has_work


def random_event(core, chance):
    def some(**figures):
        return {name: value for name, value in figures.items() if chance.random() < 0.5}

    def count():
        return chance.randrange(1, 4)

    finishers = [
        (
            person,
            Finish(
                place - (place == 3 and chance.random() < 0.3),
                **some(knockouts=count() / 2, rebuys=count(), addons=count(), reentries=count(), round=count()),
                **some(winnings=count() * 12.125, bullets=count(), spent=count() * 1000.5),
            ),
        )
        for place, person in enumerate(chance.sample(PEOPLE, chance.randint(2, 7)), 1)
    ]
    terms = Terms(
        chance.choice([0, 10, 2.125]),
        **some(rebuy_price=count() * 2.5, addon_price=count(), prize_pool=count() * 1000, paid_places=count()),
        **some(field_size=10 + count(), entries=20 + count(), format=count(), multiplier=count() / 2),
    )
    name = chance.choice([None, "Open", "Финал, стол 2", f"Week {chance.randrange(99)}"])
    return events.Draft(finishers, terms, name, moment(core, chance))


async def points(core, actor):
    table = await tables.get(core, await competitions.pick_league(core, actor, "Fridays"))
    return {table.players[row.player].name: (row.points, row.events, row.wins) for row in table.rows}


async def test_a_leagues_events(core, seed, language):
    chance = random.Random(f"{seed}{language}")
    await in_moscow(core)
    league = await directory.create(core, OPERATOR, "Fridays", FORMULA)
    async with core.db.write() as db:
        for _ in range(12):
            await events.add(db, league, random_event(core, chance), core.now())
    content = (await exports.export(core, OPERATOR, What.MATCHES, None, "Fridays", language)).content
    request = imports.LeagueRequest("Fridays", FORMULA)
    await bring(core, content, request, actor=ELSEWHERE)
    assert await points(core, ELSEWHERE) == await points(core, OPERATOR)
    assert not (await bring(core, content, request)).has_work
