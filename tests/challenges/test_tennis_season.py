"""A tennis club's winter season, from September to April. `Book` is the club's own arithmetic, from the manual."""

import random
from collections import defaultdict
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import combinations
from statistics import fmean

import pytest

from bot.features.ladders import ladders, standings, verify
from tests.support import queues
from tests.support.challenges import accepted, gathered, pinged, set_rules, teams_on

OPENING = datetime(2026, 9, 7, 9, tzinfo=UTC)
BREAK = datetime(2026, 12, 14, tzinfo=UTC), datetime(2027, 2, 15, tzinfo=UTC)
NAMES = ("Otter", "Marten", "Badger", "Heron", "Рысь", "Old Moose")
WEEKS, WINTER, HOLIDAY, LEAVES = 30, range(14, 23), range(4, 12), 24
GRACE, A_DAY, CAP = 14, 2, 100


@dataclass
class Line:
    earned: float = 1500
    matches: int = 0
    last: datetime | None = None
    carried: float = 0
    lifts: int = 0

    def fresh(self, now):
        if self.last is None:
            return 0
        paused = max(timedelta(), min(now, BREAK[1]) - max(self.last, BREAK[0]))
        return A_DAY * max(0, (now - self.last - paused).days - GRACE)

    def decay(self, now):
        return min(CAP, self.carried + self.fresh(now))

    def play(self, now, surprise):
        self.lifts = 3 if self.fresh(now) else self.lifts
        self.carried = self.decay(now) * (1 - 1 / self.lifts) if self.lifts else 0
        self.lifts = max(0, self.lifts - 1)
        self.earned += (96 - 64 * min(1, self.matches / 20)) * surprise
        self.matches, self.last = self.matches + 1, now


class Book(list):
    """(when, winners, losers) for each match of one ladder."""

    def shown(self, now):
        lines = defaultdict(Line)
        for when, winners, losers in self:
            ours, theirs = (fmean(lines[name].earned for name in side) for side in (winners, losers))
            surprise = 1 - 1 / (1 + 10 ** ((theirs - ours) / 400))
            for name in (*winners, *losers):
                lines[name].play(when, surprise if name in winners else -surprise)
        return {name: line.earned - line.decay(now) for name, line in lines.items()}


async def table(club, name, season=None):
    """(rank, name, rating) of those on the board."""
    ladder = await ladders.pick(club.core, club.operator, name)
    closed = await standings.find_season(club.core, ladder, season) if season else None
    return [(row.rank, row.name, row.rating) for row in (await standings.board(club.core, ladder, season=closed)).rows]


def ranked(shown, gone):
    staying = {name: rating for name, rating in shown.items() if name not in gone}
    return sorted(
        (1 + sum(other > rating + 1e-6 for other in staying.values()), name, int(rating + 0.5))
        for name, rating in staying.items()
    )


class Courts:
    """Plays matches through Discord, and writes each into the club's own books."""

    def __init__(self, club):
        self.club, self.books, self.dice = club, {"Singles": Book(), "Doubles": Book()}, random.Random(7)
        self.members = dict(zip(NAMES, [club.otter, club.marten, club.badger, club.heron], strict=False))
        self.members |= {name: club.member(name) for name in NAMES[4:]}

    def now(self):
        return self.club.env.now().replace(microsecond=0)

    async def go_to(self, moment):
        await self.club.advance(seconds=(moment - self.now()).total_seconds())

    async def finish(self, card, ladder, sides):
        winner = self.dice.randrange(2)
        reporter, other = (self.members[min(side)] for side in sides)
        form = await self.club.click(reporter, card, "Enter a score")
        self.books[ladder].append((self.now(), sides[winner], sides[1 - winner]))
        await self.club.submit(reporter, form, score=["6-4 3-6 7-5", "4-6 2-6"][winner])
        await self.club.click(other, queues.card(self.club, "Match #"), "Confirm")
        assert "Reported as match" in card.text

    async def singles(self, free):
        """The first pair that has not met within ten days. Any pair that has is refused."""
        lately = [{*won, *lost} for when, won, lost in self.books["Singles"] if self.now() - when < timedelta(days=10)]
        for pair in lately[-1:]:
            first, second = (self.members[name] for name in sorted(pair))
            assert (await self.club.run(first, "challenge", opponent=second, ladder="Singles")).refusal
        first, second = self.dice.choice([pair for pair in combinations(free, 2) if set(pair) not in lately])
        card = await accepted(self.club, self.members[first], self.members[second], best_of=3)
        await self.club.advance(days=2)
        await self.finish(card, "Singles", [{first}, {second}])

    async def doubles(self, free, saturday):
        four = self.dice.sample(free, 4)
        shown = defaultdict(lambda: 1500, self.books["Doubles"].shown(self.now()))
        card = await gathered(self.club, [self.members[name] for name in four], when="Saturday 10:00")
        sides = teams_on(card)

        def gap(pair):
            return abs(sum(shown[name] if name in pair else -shown[name] for name in four))

        assert gap(sides[0]) == pytest.approx(min(map(gap, combinations(four, 2))), abs=1e-6)
        await self.go_to(saturday - timedelta(hours=2))
        assert pinged(self.club, "starts")[-1] == {self.members[name].id for name in four}
        await self.club.advance(hours=4)
        await self.finish(card, "Doubles", sides)


async def test_a_whole_season(club):
    courts, gone = Courts(club), set()
    books = courts.books
    await courts.go_to(OPENING)
    for name, size in (("Singles", "1v1"), ("Doubles", "2v2")):
        await club.run(club.mod, "ladder create", name=name, kind="elo")
        terms = {"team_sizes": size, "lengths": "best of 3", "draws": False, "challenge_rest_days": 10}
        await set_rules(club, name, **terms, decay_after_days=GRACE, decay_per_day=A_DAY, breaks="14 Dec - 14 Feb")

    for week in range(WEEKS):
        monday = OPENING + timedelta(weeks=week)
        await courts.go_to(monday)
        if week == HOLIDAY[0]:
            await club.run(club.otter, "away", until="29 November")
        if week in (HOLIDAY[-1], HOLIDAY.stop):
            board = await club.run(club.marten, "leaderboard", ladder="Doubles")
            assert board.text.count("away") == (week in HOLIDAY)
        if week == WINTER[3]:
            await club.restart(days=1)
        if week == LEAVES:
            await club.run(club.mod, "referee retire", name="Old Moose")
            gone.add("Old Moose")
            # Match 1 was the first of the singles, and everything after it is worked out again.
            await club.click(club.mod, await club.run(club.mod, "referee void", number=1, reason="Friendly"), "Confirm")
            del books["Singles"][0]
        if week not in WINTER:
            free = [name for name in NAMES if name not in gone and not (name == "Otter" and week in HOLIDAY)]
            await courts.singles(free)
            if week % 2 == 0:
                await courts.doubles(free, monday + timedelta(days=5, hours=1))
        for name, book in books.items():
            assert sorted(await table(club, name)) == ranked(book.shown(courts.now()), gone), (week, name)

    assert (len(books["Singles"]), len(books["Doubles"])) == (20, 10)
    await club.advance(days=1)
    final = {name: ranked(book.shown(courts.now()), gone) for name, book in books.items()}
    for name in books:
        await club.click(club.mod, await club.run(club.mod, "season end", ladder=name), "Confirm")
    await club.advance(days=40)
    await club.run(club.mod, "referee retire", name="Old Moose", back=True)
    assert {name: sorted(await table(club, name, "1")) for name in books} == final
    assert [each.problems for each in await verify.verify(club.core, club.guild.id, lambda *_done: None)] == [[], []]
    assert not queues.cards(club, "Game on")
