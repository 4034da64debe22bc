"""A random night gives the event that its organiser would have typed from a sheet of paper."""

import random
from copy import deepcopy
from fractions import Fraction

import pytest

from bot.core import previews
from bot.core.context import Actor, Person
from bot.features.leagues import directory, events, usual
from bot.features.nights import Kind, board, entries, play, running, state
from bot.scoring.formula import parse
from bot.scoring.league.event import Terms
from tests.support.leagues import read_finishers

FORMULA = parse("sqrt(z) * n / f + 3 * k - r - a / 2 - c / b + (f <= m)")
MODERATOR = Actor.operator(1)


class Paper:
    def __init__(self):
        self.left, self.out, self.marks = [], [], {}

    def mark(self, name, letter, amount=1):
        self.marks[name][letter] += amount

    def typed(self):
        def written(name):
            marks = (f"{letter}{float(n):.2f}".removesuffix(".00") for letter, n in self.marks[name].items())
            return " ".join([name, *marks])

        return "\n".join(" = ".join(map(written, tied)) for tied in [self.left, *reversed(self.out)] if tied)


async def random_night(core, chance, night_id):
    paper, earlier = Paper(), []
    unseated = [first + second for first in ("Ash", "Elm", "Fir", "Oak", "Yew") for second in "bcdfghjlm"]
    for turn in range(chance.randint(2, 45)):
        now = await state.get(core, MODERATOR, night_id)
        seats = {player.name: seat for seat, player in now.seats.items()}
        what = chance.choice(["out"] * 5 + ["rebuy", "rebuy", "addon", "entry", "undo"]) if turn else "entry"
        if what == "undo":
            if len(earlier) > 1:
                await play.undo(core, MODERATOR, night_id, now.last_move_id)
                paper = earlier.pop()
            continue
        if what == "entry" or len(paper.left) < 2:
            if unseated:
                earlier.append(deepcopy(paper))
                names = [unseated.pop() for _each in range(1 if turn else chance.randint(2, 30))]
                await entries.add(core, MODERATOR, night_id, [Person(name) for name in names])
                paper.left += names
                paper.marks |= {name: dict.fromkeys("kra", 0) for name in names}
            continue
        earlier.append(deepcopy(paper))
        among = list(paper.marks) if what == "rebuy" else paper.left
        names = chance.sample(among, min(chance.choice([1, 1, 1, 2]), len(paper.left) - 1))
        now = await play.record(core, MODERATOR, night_id, Kind(what), [seats[n] for n in names], now.last_move_id)
        others = [name for name in paper.left if name not in names]
        if what != "addon" and set(names) <= set(paper.left):
            hunters = chance.sample(others, min(chance.choice([0, 1, 1, 2, 3]), len(others)))
            await play.credit(core, MODERATOR, night_id, now.last_move_id, [seats[name] for name in hunters])
            for name in hunters:
                paper.mark(name, "k", Fraction(len(names), len(hunters)))
        if what == "out":
            paper.left, paper.out = others, [*paper.out, names]
            continue
        for name in names:
            paper.mark(name, what[0])
        if what == "rebuy":
            paper.left, paper.out = others + names, [[n for n in tied if n not in names] for tied in paper.out]
    return paper


@pytest.mark.parametrize("seed", range(25))
async def test_a_night_gives_the_event_of_its_typed_list(core, seed):
    chance = random.Random(seed)
    league = await directory.create(core, MODERATOR, "Poker", FORMULA)
    await usual.change(core, MODERATOR, league, {"buy_in": 20, "rebuy_price": 15, "paid_places": 3})
    night, _is_new = await running.open_night(core, MODERATOR, league, terms={"rebuy_price": 10, "multiplier": 2})
    paper = await random_night(core, chance, night.id)

    on_the_card = await board.show(core, 1, night.id)
    seen = running.result_of(await state.get(core, MODERATOR, night.id))
    closed = await previews.apply(core, MODERATOR, running.closing(league, seen, seen.draft))
    finishers = [(Person(name), finish) for name, finish in read_finishers(paper.typed())]
    terms = Terms(buy_in=20, rebuy_price=10, paid_places=3, multiplier=2)
    typed = await events.record(core, MODERATOR, league, events.Draft(finishers, terms))

    expected = {line.player_id: line for line in typed.held.lines}
    assert {line.player_id: line for line in closed.held.lines} == expected
    assert (closed.held.terms, closed.prize_pool) == (terms, on_the_card.prize_pool)
    assert all(row.points == pytest.approx(expected[row.player.id].points) for row in on_the_card.out)
