"""A poker season from its first week to its podium, by commands alone, against a calculation that shares no code."""

import math
import random
import re
from functools import partial

from bot.features.ladders import verify

GUESTS = ["Grey Seal", "Дядя Жаба", "Vole"]
WEEKS, BEST, QUALIFIERS, BUY_IN = 14, 10, 6, 20


def linear(players, place, knockouts):
    return players - place + 1 + 2 * knockouts


def square_root(players, place, knockouts):
    return 10 * math.sqrt(players / place) + knockouts


class Sheet:
    """The organiser's own spreadsheet. A night is its names in finishing order, their knockouts and its formula."""

    def __init__(self):
        self.nights, self.bonuses, self.final = [], {}, None

    @staticmethod
    def result(night, name, times=1):
        order, knockouts, formula = night
        place = order.index(name) + 1
        return times * formula(len(order), place, knockouts.get(name, 0)), place

    def results(self, name):
        """Best first."""
        return sorted((self.result(each, name) for each in self.nights if name in each[0]), key=lambda r: (-r[0], r[1]))

    def table(self):
        rows = []
        for name in {name for order, *_rest in self.nights for name in order}:
            counted = self.results(name)[:BEST]
            if self.final and name in self.final[0]:
                counted.append(self.result(self.final, name, times=2))
            total = round(sum(points for points, _place in counted) + self.bonuses.get(name, 0), 2)
            countback = [-sum(place == each for _points, place in counted) for each in range(1, 20)]
            rows.append((name, total, [not self.final or name != self.final[0][0], -total, countback]))
        return {name: (1 + sum(other < merit for *_who, other in rows), total) for name, total, merit in rows}

    def rename(self, old, new):
        for order, knockouts, _formula in self.nights:
            if old in order:
                order[order.index(old)], knockouts[new] = new, knockouts[old]

    def money(self, name):
        """Buy-ins and winnings. The winner takes the pool."""
        played = [order for order, *_rest in [*self.nights, self.final] if name in order]
        return BUY_IN * len(played), sum(BUY_IN * len(order) for order in played if order[0] == name)


def shown_table(seen):
    rows = re.findall(
        r"(\d+)\. ([^,.]+), (\d+(?:\.\d\d)?)(?=\.)", seen.text.replace("\u2068", "").replace("\u2069", "")
    )
    return {name: (int(rank), float(points)) for rank, name, points in rows}


async def moderate(club, command, then="Save", **options):
    asked = await club.run(club.mod, command if " " in command else f"league-admin {command}", **options)
    while then and then not in asked.buttons:
        asked = await club.click(club.mod, asked, next(each for each in reversed(asked.buttons) if "guest" in each))
    return await club.click(club.mod, asked, then) if then else asked


async def test_best_ten_of_fourteen_with_guests_a_new_formula_and_a_final(club):
    chance, sheet, guests = random.Random(19), Sheet(), [*GUESTS]
    members = [club.otter, club.marten, club.badger, club.heron, *map(club.member, ["Lynx", "Sable", "Ibex", "Raven"])]
    mentions = {member.name: member.mention for member in members}

    admin = partial(moderate, club)

    async def play(order, formula, **options):
        hunters = [order[chance.randrange(place)] for place in range(1, len(order))]
        knockouts = {name: hunters.count(name) for name in order}
        typed = [f"{mentions.get(name, name)} k{knockouts[name]}" for name in order]
        typed[0] += f" w{BUY_IN * len(order)}"
        await admin("record", players=", ".join(typed), **options)
        return order, knockouts, formula

    async def check(**options):
        seen = await club.run(club.otter, "league standings", **options)
        assert shown_table(seen) == sheet.table()
        return seen

    await admin("create", name="Fridays", formula="p - f + 1 + 2 * k")
    await admin("rules", counting="best", count=BEST)
    panel = await admin("settings", then=None)
    panel = await club.submit(club.mod, await club.click(club.mod, panel, "Buy-in…"), value=str(BUY_IN))
    panel = await club.choose(club.mod, panel, ["1"])
    panel = await club.submit(
        club.mod, await club.click(club.mod, panel, "Players who qualify…"), value=str(QUALIFIERS)
    )
    await club.click(club.mod, panel, "✕ The final decides the champion")

    for week in range(1, WEEKS + 1):
        await club.advance(days=7)
        if week == 4:
            await play(["Raven", "Otter"], linear, name="Week 4")
            await admin("void", then="Confirm", number=4, reason="Half a table")
        if week == 6:
            await admin("referee rename", then=None, guest="Vole", name="Water Vole")
            guests[-1] = "Water Vole"
            sheet.rename("Vole", "Water Vole")
        if week == 8:
            await admin("formula", formula="10 * sqrt(p / f) + k", scope="now")
            await club.restart(hours=3)
        present = [name for name in mentions if chance.random() < 0.9]
        present += [name for name in guests if week == 1 or chance.random() < 0.6]
        order = chance.sample(present, len(present))
        sheet.nights.append(await play(order, linear if week < 8 else square_root, name=f"Week {week}"))
        if week == 10:
            await admin("bonus", then=None, player="Badger, Grey Seal", points=7.5, reason="Hosts")
            sheet.bonuses = {"Badger": 7.5, "Grey Seal": 7.5}
        if week == 12:
            # A slip in the second week, which keeps that week's formula.
            order = sheet.nights[1][0]
            order[1], order[2] = order[2], order[1]
            await admin("edit", number=2, players=f"2. {order[1]}")
        seen = await check()

    ranked = sorted(sheet.table(), key=sheet.table().get)
    finalists, outsider = ranked[:QUALIFIERS], ranked[QUALIFIERS]
    assert re.search(rf"The top 6 qualify for the final\. 7\. \W?{outsider}", seen.text)
    regular = max(ranked, key=lambda name: len(sheet.results(name)))
    results, own = sheet.results(regular), (await club.run(club.otter, "league player", player=regular)).text
    assert f"Dropped results: {len(results) - BEST}:" in own
    assert float(re.search(r"more than \*\*([\d.]+)", own)[1]) == round(results[BEST - 1][0], 2)
    assert sorted(map(float, re.findall(r": ([\d.]+) \(place", own))) == sorted(round(r[0], 2) for r in results[BEST:])

    await club.advance(days=7)
    champion = finalists[-1]
    sheet.final = await play([champion, *finalists[:-1]], square_root, name="Grand Final", multiplier=2.0, final=True)
    assert sheet.table()[champion][0] == 1
    assert sheet.table()[champion][1] < max(total for _rank, total in sheet.table().values())
    await check()
    seen = (await club.run(club.otter, "league stats")).text
    for name in finalists:
        spent, won = sheet.money(name)
        assert re.search(rf"{name}\W?: Events {spent // BUY_IN},[^:]* Buy-ins {spent}, Winnings {won},", seen)

    await club.advance(days=1)
    asked = await club.run(club.mod, "season end")
    await club.click(club.mod, asked, asked.buttons[0])
    await club.run_jobs()
    podium = club.posts()[-1].text
    assert sorted(ranked, key=lambda name: (podium + name).index(name))[:3] == sorted(ranked, key=sheet.table().get)[:3]
    await check(season="1")
    assert shown_table(await club.run(club.otter, "league standings")) == {}
    assert not any(verdict.problems for verdict in await verify.verify(club.core, None, lambda _done, _total: None))
