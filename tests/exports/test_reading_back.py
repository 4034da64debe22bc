"""A random history as CSV gives the same ratings and points on another server, and adds nothing to its own."""

import random

import pytest

from bot.core import competitions, guilds, ledger, people, previews
from bot.core.context import Actor, Person
from bot.features import exports, imports
from bot.features.exports import What
from bot.features.ladders import ladders, standings
from bot.features.leagues import bonuses, directory, events, tables
from bot.features.referee.players import adjust
from bot.i18n import ENGLISH
from bot.scoring.formula import parse
from bot.scoring.league.event import Finish, Terms
from storage import matches
from tests.imports.importing import OPERATOR, bring, count, saying, undo
from tests.support.seasons import end_season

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
    await bring(core, random_table(chance, "rating,matches,peak", 1400))
    core.clock.advance(days=90)
    async with core.db.write() as db:
        ids = [player.id for player in await people.enrol_all(db, 1, PEOPLE)]
        played = [matches.NewMatch(moment(core, chance), *random_sides(chance, ids, kind)) for _ in range(30)]
        await matches.add(db, ladder, played, matches.Status.CONFIRMED, core.now(), None)
        await ledger.replay(db, ladder, (0, 0))
    await bring(core, random_table(chance, "rating,wins,losses", 1600), saying(**{"as-of": "now"}))
    # All in one second, so that only the file's order tells which came first.
    for person in chance.sample(PEOPLE, 4):
        change = adjust(ladder, person, chance.choice([-25, 1200]), "Why not", absolute=chance.random() < 0.5)
        await previews.apply(core, OPERATOR, change)
        async with core.db.write() as db:
            late = matches.NewMatch(core.now(), *random_sides(chance, ids, kind))
            await matches.add(db, ladder, [late], matches.Status.CONFIRMED, core.now(), None)
            await ledger.replay(db, ladder, (0, 0))
    core.clock.advance(days=40)
    _name, content, note = await exports.export(core, OPERATOR, What.MATCHES, "Main", None, language)
    done = await bring(core, content, imports.Request("Main", kind), actor=ELSEWHERE)
    assert (note, await figures(core, 2)) == (None, await figures(core, 1))
    assert done.top[0].figure == max(rating for rating, _standing in (await figures(core, 1)).values())
    for actor in (OPERATOR, ELSEWHERE):
        assert not (await bring(core, content, actor=actor)).has_work
    await undo(core, ELSEWHERE, done.number)
    assert await ladders.find(core.db.quick, 2, "Main") is None

    table = await exports.export(core, OPERATOR, What.STANDINGS, "Main", None, language)
    await bring(core, table.content, imports.Request("Main", kind), actor=ELSEWHERE)
    theirs, ours = await figures(core, 2), await figures(core, 1)
    assert bool(table.note) == any(standing.carried_decay for _rating, standing in ours.values())
    for name, (rating, standing) in ours.items():
        assert theirs[name][1].earned == pytest.approx(standing.earned, abs=0.005)
        assert standing.carried_decay or theirs[name][0] == pytest.approx(rating, abs=0.005)


def random_table(chance, columns, around):
    rows = [
        f'"{person.name}",{person.discord_id or ""},{around + chance.randrange(99)},{chance.randrange(9)},{last}'
        for person, last in zip(chance.sample(PEOPLE, 3), chance.sample(range(3), 3), strict=True)
    ]
    return "\n".join([f"name,discord_id,{columns}", *rows])


async def figures(core, guild_id):
    everyone = await standings.everyone(core, await ladders.find(core.db.quick, guild_id, "Main"))
    return {player.name: (placing.rating, standing) for placing, player, standing in everyone}


async def test_the_reply_says_what_the_file_cannot_hold(core, seed, language):
    await bring(core, "date,winner,loser\n2025-03-05,Otter,Marten\n2025-12-05,Otter,Marten")
    assert "decay" in ENGLISH((await exports.export(core, OPERATOR, What.STANDINGS, "Main", None, language)).note)
    await end_season(core, OPERATOR, await ladders.pick(core, OPERATOR, "Main"), seed / 4)
    note = ENGLISH((await exports.export(core, OPERATOR, What.MATCHES, "Main", None, language)).note)
    assert "cannot hold seasons" in note
    assert "whole server has everything" in note


def random_event(core, chance):
    def some(**figures):
        return {name: value for name, value in figures.items() if chance.random() < 0.5}

    def few():
        return chance.randrange(1, 4)

    finishers = [
        (
            person,
            Finish(
                place - (place == 3 and chance.random() < 0.3),
                **some(knockouts=few() / 2, rebuys=few(), addons=few(), reentries=few(), round=few()),
                **some(winnings=few() * 12.125, bullets=few(), spent=few() * 1000.5),
            ),
        )
        for place, person in enumerate(chance.sample(PEOPLE, chance.randint(2, 7)), 1)
    ]
    terms = Terms(
        chance.choice([0, 10, 2.125]),
        **some(rebuy_price=few() * 2.5, addon_price=few(), prize_pool=few() * 1000, paid_places=few()),
        **some(field_size=10 + few(), entries=20 + few(), format=few(), multiplier=few() / 2),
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
    request = imports.LeagueRequest("Fridays", FORMULA)
    await bring(core, random_table(chance, "points,events,wins", 10), request)
    for person in chance.choices(PEOPLE, k=4):
        await bonuses.give(core, OPERATOR, league, [person], chance.choice([-2.125, 5]), "=Late; again")
    async with core.db.write() as db:
        for _ in range(12):
            await events.add(db, league, random_event(core, chance), core.now())
    content = (await exports.export(core, OPERATOR, What.MATCHES, None, "Fridays", language)).content
    done = await bring(core, content, request, actor=ELSEWHERE)
    assert await points(core, ELSEWHERE) == await points(core, OPERATOR)
    assert done.top[0].figure == max((await points(core, OPERATOR)).values())[0]
    for actor in (OPERATOR, ELSEWHERE):
        assert not (await bring(core, content, request, actor=actor)).has_work
    await undo(core, ELSEWHERE, done.number)
    assert (await count(core, "league_bonuses"), await count(core, "league_openings")) == (4, 3)
