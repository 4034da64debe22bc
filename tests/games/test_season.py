"""Four weeks of nightly eight-player lobbies, against a table worked out with nothing from the product."""

import csv
import io
from collections import Counter
from fractions import Fraction
from math import trunc
from random import Random

import discord

from bot.features import exports
from bot.features.ladders import verify
from tests.support.lobbies import NAMES, allow
from tests.support.queues import card
from tests.support.seasons import confirmed
from tests.support.upkeep import holders

NIGHTS = 28
PAYS = (127, 102, 77, 51, -51, -77, -102, -127)
KNIGHT = 800
"""Ranks are 80 wide from 80, and Pawn has nine."""
BOT = "bot"


def table_after(lobbies):
    """Each lobby is eight names, best first, and its leaver."""
    mmr, played, left = {}, Counter(), Counter()
    for names, leaver in lobbies:
        before = {name: mmr.get(name, 800) for name in names if name != BOT}
        average = Fraction(sum(before.values()), len(before))
        for place, name in enumerate(names):
            if name != BOT:
                change = trunc((average - before[name]) * Fraction(1725, 10_000) + PAYS[place])
                mmr[name] = before[name] + {0: max(change, 15), 7: min(change, -15)}.get(place, change)
        played.update(before.keys())
        left.update([leaver] if leaver else [])
    return mmr, played, left


async def typed(club, members, names, leaver):
    """The leaver is named wherever they came to mind."""
    listed = [name if name == BOT else f"<@{members[name].id}>" for name in names]
    if leaver:
        listed.insert(2, f"{listed.pop()} (left)")
    reporter, *others = (members[name] for name in names if name != BOT)
    report = await club.run(reporter, "match lobby", players=", ".join(listed))
    assert not report.private, report.text
    for member in others[:3]:
        await club.click(member, report, "Confirm")


async def queued(club, members, names, leaver):
    """Short-handed if there are bots. The players go out from last to first, and say so if they outlasted one."""
    present = [members[name] for name in names if name != BOT]
    for member in present:
        await club.run(member, "queue join", lobby_size=8)
    voters = present[: len(present) // 2 + 1] if BOT in names else []
    for member in voters:
        panel = card(club, "Queue")
        await club.click(member, panel, next(label for label in panel.buttons if label.startswith("Start with")))
    game = card(club, "Ready check")
    for member in present[len(voters) :]:
        await club.click(member, game, "Ready")
    for place, name in reversed(list(enumerate(names, 1))):
        if name == leaver:
            await club.pick(present[0], await club.click(present[0], game, "Someone left"), name, 0)
        elif name != BOT and "I'm out" in game.buttons:
            answer = await club.click(members[name], game, "I'm out")
            if f"Place {place}" in answer.buttons:
                await club.click(members[name], answer, f"Place {place}")
    for member in present[:4]:
        await club.click(member, game, "Confirm")


async def test_a_season_of_nightly_lobbies(club):
    random = Random(19)
    everyone = [club.otter, club.marten, club.badger, club.heron, *map(club.member, [*NAMES, "Рысь", "Сокол"])]
    members = {member.name: member for member in everyone}
    admin = club.member("Admin", permissions=discord.Permissions(manage_guild=True, manage_roles=True))
    await club.run(club.mod, "ladder create", name="Chess", kind="autochess")
    await allow(club, strangers=3, lobby_sizes=("8",))
    pawns, leader = (club.guild.create_role(name) for name in ("Pawns", "Leader"))
    await club.run(admin, "roles add", role=pawns, rank="Pawn")
    await club.run(admin, "roles add", role=leader, top=1)

    lobbies = {}
    for night in range(1, NIGHTS + 1):
        bots = random.choice([0, 0, 1, 2, 3])
        names = [*random.sample(sorted(members), 8 - bots), *[BOT] * bots]
        random.shuffle(names)
        leaver = names[-1] if names[-1] != BOT and random.random() < 0.5 else None
        await (typed if night % 7 else queued)(club, members, names, leaver)
        lobbies[night] = names, leaver
        if night == 12:
            # A week on, it turns out that a lobby was typed upside down, with a leaver who had not left.
            lobbies[5] = lobbies[5][0][::-1], None
            await confirmed(club, "referee edit", number=5, reason="Upside down", players=", ".join(lobbies[5][0]))
        if night == 20:
            await confirmed(club, "referee void", number=16, reason="The server crashed")
            del lobbies[16]
        await (club.restart(days=1) if night == 15 else club.advance(days=1))
        await club.run_jobs()
        mmr, played, left = table_after(lobbies.values())
        assert holders(club, pawns) == {name for name in mmr if mmr[name] < KNIGHT}, night
        assert holders(club, leader) == {name for name in mmr if mmr[name] == max(mmr.values())}, night

    assert left.total() >= 5
    assert sum(BOT in names for names, _leaver in lobbies.values()) >= 10
    exported = await exports.export(club.core, club.operator, exports.What.STANDINGS, "Chess", None)
    rows = csv.DictReader(io.StringIO(exported.content.decode("utf-8-sig")))
    shown = {row["name"]: (float(row["rating"]), int(row["matches"])) for row in rows}
    assert shown == {name: (mmr[name], played[name]) for name in members}
    for name, member in members.items():
        assert f"Left: {left[name]}" in (await club.run(member, "profile")).text

    podium = await confirmed(club, "season end", reset="full")
    first, second, third = sorted(mmr, key=mmr.get, reverse=True)[:3]
    await club.run_jobs()
    told = "\n".join(post.text for post in club.posts() if post.id >= podium.id)
    assert told.index(first) < told.index(second) < told.index(third)
    assert holders(club, leader) == holders(club, pawns) == set()
    assert not any(each.problems for each in await verify.verify(club.core, club.guild.id, lambda *_: None))
