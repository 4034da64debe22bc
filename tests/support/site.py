"""A club with something on every page, and a visitor who reads pages and follows their links."""

import re
from collections import Counter, deque
from html.parser import HTMLParser
from math import inf
from random import Random
from urllib.parse import parse_qsl, urlsplit

from fastapi import FastAPI

from bot.core import people, previews
from bot.core.context import Actor, Person
from bot.features.ladders import ladders
from bot.features.leagues import directory, events
from bot.features.matches import result
from bot.features.tournaments import entries, pairing, results, running, views
from bot.scoring.formula import parse
from bot.scoring.league.event import Finish, Terms
from bot.scoring.league.standings import Counting, Rules
from bot.scoring.tournaments import Format
from bot.web import pages
from tests.support import web
from tests.support.matches import beats, record
from tests.support.seasons import end_season

GUILD, HOME = 7, "/s/club"
OPERATOR = Actor.operator(GUILD)
OTTER, MARTEN, HERON = (Person(name, 10**17 + 4821 + at) for at, name in enumerate(["Otter", "Marten", "Heron"]))
STOAT = Person("Stoat")


async def fill(core, persons=(OTTER, MARTEN, HERON, STOAT), named=lambda name: name):
    """Publishes a club whose players get the ids 1 to 4. `named` changes every other name in it."""
    first, second, third, fourth = persons
    async with core.db.write() as db:
        await people.enrol_all(db, GUILD, persons)
    ladder = await record(core, OPERATOR, [beats(third, first), beats(second, fourth)], ladder=named("Main"))
    core.clock.advance(days=1)
    await end_season(core, OPERATOR, ladder, keep=1)
    core.clock.advance(days=1)
    doubles = result.two_sides([first, third], [second, fourth], 1)
    await record(core, OPERATOR, [beats(first, second), doubles, beats(first, fourth)], ladder=ladder.name)
    await record(core, OPERATOR, [result.lobby([[each] for each in persons])], ladder=named("Lobbies"))
    league = await directory.create(core, OPERATOR, named("Poker"), parse("p - f + 1"), Rules(Counting.BEST, 2))
    for order in (persons, persons[::-1], [second, first, third]):
        core.clock.advance(days=1)
        finishers = [(each, Finish(place)) for place, each in enumerate(order, 1)]
        await events.record(core, OPERATOR, league, events.Draft(finishers, Terms()))
    async with core.db.write() as db:
        cups = await ladders.add(db, OPERATOR, core.now(), named("Cups"), "skill")
    await play_cup(core, OPERATOR, named("Cup"), Format.SINGLE, persons, 2, cups.name)
    await play_cup(core, OPERATOR, named("Group"), Format.ROUND_ROBIN, persons, 1, cups.name, rated=False)
    await play_cup(core, OPERATOR, named("Spring"), Format.SWISS, persons, None, cups.name)
    await web.publish(core, GUILD, title=named("Club"))


async def play_cup(core, actor, name, format_, persons, waves=99, ladder="Main", **options):
    """In each wave every game that is ready is won at random. With no waves at all it stays open for sign-up."""
    cup, random = await running.create(core, actor, name, format_, ladder, options), Random(len(persons))
    await entries.add(core, actor, cup, persons)
    if waves is None:
        return cup
    await previews.apply(core, actor, running.starting(cup))
    for _wave in range(waves):
        await pairing.pair(core, actor.guild_id, cup)
        games = (await views.state_of(core, actor.guild_id, cup)).draw.games
        for game in [each for each in games if each.status == "ready" and not each.queued]:
            state = await views.state_of(core, actor.guild_id, cup)
            order = [state.by_seed[seed] for seed in random.sample(game.entrants, len(game.entrants))]
            if format_ is Format.LOBBIES:
                planner = results.of_lobby(state, [[people.person_of(each.players[0])] for each in order])
            else:
                planner = results.of_duel(state, *order, False, f"2-{random.randrange(2)}")
            await previews.apply(core, actor, planner)
    await pairing.pair(core, actor.guild_id, cup)
    return cup


class Read(HTMLParser):
    """A page's tags, its text, and the cells of its tables' bodies."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.rows, self._pieces, self._cell = [], [], [], None
        self.feed(html)
        self.text = " ".join(" ".join(self._pieces).split())

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))
        if tag == "tr":
            self.rows.append([])
        elif tag in ("td", "th") and ("scope", "col") not in attrs:
            self._cell = len(self._pieces)

    def handle_endtag(self, tag):
        if tag in ("td", "th") and self._cell is not None:
            self.rows[-1].append(" ".join(" ".join(self._pieces[self._cell :]).split()))
            self._cell = None
        elif tag == "tr" and not self.rows[-1]:
            self.rows.pop()

    def handle_data(self, data):
        self._pieces.append(data)

    def meta(self, name):
        return next(found["content"] for _tag, found in self.tags if found.get("property") == name)

    @property
    def addresses(self):
        found = [each[name] for _tag, each in self.tags for name in ("href", "src", "action") if name in each]
        return found + [each["content"] for _tag, each in self.tags if each.get("property") in ("og:image", "og:url")]


async def crawl(client, *starts, most=inf):
    """Answers by address. It stays in one language, and tries each parameter but not every mix of them.

    Of the addresses that differ only in their numbers and values, it takes the first `most`.
    """
    answers, waiting, alike = {}, deque(starts), Counter()
    while waiting:
        parts = urlsplit(waiting.popleft())
        assert parts.netloc in ("", client.base_url.netloc.decode()), parts
        query = [f"{name}={value}" for name, value in parse_qsl(parts.query) if name != "lang"]
        address = "?".join([parts.path, *query])
        shape = re.sub(r"\d+|=.*", "", address)
        if parts.path and len(query) < 2 and address not in answers and alike[shape] < most:
            alike[shape] += 1
            answers[address] = answer = await client.get(address)
            if answer.headers["content-type"].startswith("text/html"):
                waiting += Read(answer.text).addresses
    return answers


def site_routes():
    pages.install(app := FastAPI(openapi_url=None))
    return app.routes


def by_route(addresses):
    """For each route, those of the addresses that it serves."""
    return {
        route.path: [each for each in addresses if route.path_regex.match(each.partition("?")[0])]
        for route in site_routes()
    }
