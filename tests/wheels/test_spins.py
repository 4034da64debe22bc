"""Granting, spinning and reversing, through Discord."""

import asyncio
import sys

import discord
import pytest

from bot.features.leagues import directory as leagues
from bot.features.leagues import seasons
from tests.support.seasons import shown_afresh
from tests.support.wheel_league import add_event, add_league, add_wheel, points

SEVEN = {"name": "Seven", "cash": 7}


@pytest.fixture
async def league(club):
    return await add_league(club)


@pytest.fixture
async def wheel(club, league):
    return await add_wheel(club, league, SEVEN)


def grant(club, *members, **options):
    return club.run(club.mod, "wheel-admin grant", players=" ".join(member.mention for member in members), **options)


async def test_a_granted_spin_pays_its_bonus_once(club, league):
    await add_wheel(club, league, SEVEN, bet=2)
    announced = await grant(club, club.otter)
    assert not announced.private
    assert [ids for _content, ids in club.notified()] == [[club.otter.id]]

    spun = await club.run(club.otter, "wheel spin")
    assert "Spin #1: **+14** for Otter in Poker." in spun.text
    assert spun.image
    assert (spun.private, spun.buttons) == (False, [])
    assert await points(club, league) == {"Otter": 14}
    assert "Bonus, spin #1" in (await club.run(club.otter, "league player")).text
    assert "Otter has no spins of Bonus" in (await club.run(club.otter, "wheel spin")).refusal
    assert "#1 · **+14** · Bonus: Seven (100%)" in (await club.run(club.marten, "wheel spins", player="Otter")).text


async def test_a_double_click_spends_one_spin(club, league, wheel):
    announced = await grant(club, club.otter, spins=3)
    both = await club.together(club.click(club.otter, announced, "Spin"), club.click(club.otter, announced, "Spin"))
    won, refused = sorted(both, key=lambda seen: seen.private)
    assert "used already" in refused.refusal
    assert await points(club, league) == {"Otter": 7}

    await club.restart()
    assert "no spin of yours" in (await club.click(club.marten, won, "Spin again (2 left)")).refusal
    assert (await club.click(club.otter, won, "Spin again (2 left)")).buttons == ["Spin again (1 left)"]
    assert "used already" in (await club.click(club.otter, won, "Spin again (2 left)")).refusal
    assert await points(club, league) == {"Otter": 14}


async def test_a_command_sent_twice_at_once_spends_one_spin(club, league, wheel):
    await grant(club, club.otter, spins=2)
    await club.together(club.run(club.otter, "wheel spin"), club.run(club.otter, "wheel spin"))
    assert await points(club, league) == {"Otter": 7}
    assert "1 spin to use" in (await club.run(club.otter, "wheel spins")).text


KILLED_SPIN = """
import asyncio, os, sys
from pathlib import Path
from bot.i18n import ENGLISH
from bot.core.context import Actor, Core, Person
from bot.features.wheels import spins
from storage.engine.database import Database, Writer

path, guild_id, user_id, moment = Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3]), sys.argv[4]
commit = Writer.commit

async def dying(self):
    if moment == "after":
        await commit(self)
    os._exit(9)

async def main():
    async with Database(path) as database:
        core, person, Writer.commit = Core(database), Person("Otter", user_id), dying
        await spins.play(core, Actor(guild_id, person), await spins.next_ticket(core, guild_id, person, None), ENGLISH)

asyncio.run(main())
"""


@pytest.mark.parametrize(("moment", "shown"), [("before", "1 spin to use"), ("after", "**+7**")])
async def test_a_crash_leaves_a_spin_either_unspent_or_paid(club, league, wheel, moment, shown):
    await grant(club, club.otter)
    arguments = map(str, (club.database, club.guild.id, club.otter.id, moment))
    child = await asyncio.create_subprocess_exec(sys.executable, "-c", KILLED_SPIN, *arguments)
    assert await child.wait() == 9
    assert shown in (await club.run(club.otter, "wheel spins")).text
    await club.run(club.otter, "wheel spin")
    assert await points(club, league) == {"Otter": 7}


async def test_top_finishers_are_rewarded_once_with_ties_included(club, league, wheel):
    assert "no events yet" in (await club.run(club.mod, "wheel-admin grant", top=2)).refusal
    await add_event(club, league, (club.otter, 1), (club.marten, 2), ("Stoat", 2), (club.badger, 4))
    assert [choice["value"] for choice in await club.complete(club.mod, "wheel-admin grant", "event")] == [1]
    announced = await club.run(club.mod, "wheel-admin grant", top=2)
    assert f"{club.otter.mention}, {club.marten.mention}, Stoat" in announced.text
    assert "still owed" in (await club.run(club.mod, "wheel-admin grant", event=1)).refusal
    assert "no spin of yours" in (await club.click(club.badger, announced, "Spin")).refusal

    assert "Only moderators" in (await club.run(club.otter, "wheel spin", player="Stoat")).refusal
    await club.run(club.mod, "wheel spin", player="Stoat")
    await club.click(club.marten, announced, "Spin")
    assert await points(club, league) == {"Otter": 1, "Marten": 8, "Stoat": 8, "Badger": 1}


async def test_tokens_are_the_events_attended_and_the_odds_are_recorded(club, league):
    await add_wheel(club, league, {"name": "A", "cash": 1}, {"name": "B", "cash": 1, "weight": 0, "per_token": 0.5})
    for _event in range(2):
        await add_event(club, league, (club.otter, 1), (club.marten, 2))
    assert "B: chance 50%" in (await club.run(club.otter, "wheel odds")).text
    assert "B: chance 0%" in (await club.run(club.heron, "wheel odds")).text
    await grant(club, club.otter)
    await club.run(club.otter, "wheel spin")
    await club.click(club.mod, await club.run(club.mod, "wheel-admin delete"), "Delete")
    assert "(50%)" in (await club.run(club.otter, "wheel spins")).text


async def test_a_spin_is_reversed_in_its_own_season(club, league, wheel):
    await add_event(club, league, (club.otter, 1), (club.marten, 2))
    await grant(club, club.otter)
    await club.run(club.otter, "wheel spin")
    async with club.core.db.write() as db:
        ended = await seasons.end(db, club.operator, club.core.now(), league)
    assert [choice["value"] for choice in await club.complete(club.mod, "wheel-admin reverse", "spin", "ott")] == [1]

    first, second = [
        await club.run(club.mod, "wheel-admin reverse", spin=1, reason="Slip", again=True) for _twice in range(2)
    ]
    assert await points(club, league, ended) == {"Otter": 8, "Marten": 1}
    assert "Spin #1 reversed: Slip" in (await club.click(club.mod, first, "Confirm")).text
    assert "reversed already" in (await club.click(club.mod, second, "Confirm")).refusal
    assert (await points(club, league, ended), await points(club, league)) == ({"Otter": 1, "Marten": 1}, {})
    listed = (await club.run(club.otter, "wheel spins")).text
    assert "1 spin to use" in listed
    assert "~~+7~~ reversed" in listed
    assert "no spin #9" in (await club.run(club.mod, "wheel-admin reverse", spin=9, reason="Slip")).refusal


async def test_granting_from_a_menu_and_taking_back(club, wheel):
    asked = await club.run(club.mod, "wheel-admin grant", spins=2)
    await club.choose(club.mod, asked, [club.otter, club.heron])
    assert club.heron.mention in club.posts()[-1].text
    asked = await club.run(club.mod, "wheel-admin revoke", player="Heron")
    assert "2 spins of Bonus taken back" in (await club.click(club.mod, asked, "Confirm")).text
    assert "no spins" in (await club.run(club.heron, "wheel spin")).refusal
    assert "no spins" in (await club.run(club.mod, "wheel-admin revoke", player="Heron")).refusal
    assert "2 spins to use" in (await club.run(club.otter, "wheel spins")).text


async def test_a_wheel_that_is_not_fully_defined_keeps_its_spins(club, wheel):
    await grant(club, club.otter)
    vague = ("w.toml", b'[[sector]]\nname = "Bonus game"\nweight = 1\nbase = 12')
    await club.click(club.mod, await club.run(club.mod, "wheel-admin edit", file=vague), "Confirm")
    for refused in (await club.run(club.otter, "wheel spin"), await grant(club, club.marten)):
        assert "Sector “Bonus game”: only its average is known" in refused.refusal
    assert "1 spin to use" in (await club.run(club.otter, "wheel spins")).text


async def test_an_archived_league_takes_no_bonus_and_no_spin(club, league, wheel):
    await grant(club, club.otter)
    await leagues.manage(club.core, club.operator, league, archived=True)
    assert "archived" in (await club.run(club.otter, "wheel spin")).refusal
    assert "1 spin to use" in (await club.run(club.otter, "wheel spins")).text


async def test_banned_players_get_nothing_and_hidden_ones_are_not_named(club, league, wheel):
    await add_event(club, league, (club.otter, 1), (club.marten, 2), (club.badger, 3))
    await grant(club, club.otter)
    async with club.core.db.write() as db:
        await db.run("UPDATE players SET banned = name = 'Otter', hidden = name = 'Marten'")
    assert f": {club.badger.mention}, and 1 more" in (await club.run(club.mod, "wheel-admin grant", top=3)).text
    assert "Banned players" in (await grant(club, club.otter)).refusal
    assert "Banned players" in (await club.run(club.otter, "wheel spin")).refusal
    assert "private" in (await club.run(club.badger, "wheel spins", player="Marten")).refusal


async def test_refused_grants(club, wheel):
    assert "not both" in (await grant(club, club.otter, top=3)).refusal
    crowd = ", ".join(f"Guest {number}" for number in range(101))
    assert "at most 100 players" in (await club.run(club.mod, "wheel-admin grant", players=crowd)).refusal
    for _batch in range(5):
        await grant(club, club.otter, spins=20)
    assert "more than 100 unused" in (await grant(club, club.marten, club.otter)).refusal
    assert "No spins to use" in (await club.run(club.marten, "wheel spins")).text


async def test_another_server_sees_nothing(club, wheel):
    await grant(club, club.otter)
    await club.run(club.otter, "wheel spin")
    other = club.env.create_guild("Other")
    stranger = club.member("Stranger", guild=other, permissions=discord.Permissions(manage_guild=True))
    where = other.create_text_channel("games")
    assert "no wheel here" in (await club.run(stranger, "wheel odds", where=where, wheel="Bonus")).refusal
    assert "no spin #1" in (await club.run(stranger, "wheel-admin reverse", where=where, spin=1, reason="x")).refusal


async def test_spins_granted_after_a_preview_are_not_taken_unseen(club, wheel):
    await grant(club, club.heron)
    revoking = await club.run(club.mod, "wheel-admin revoke", player="Heron")
    deleting = await club.run(club.mod, "wheel-admin delete")
    await grant(club, club.heron)
    assert "Take back 2 unused spins" in (await shown_afresh(club, revoking)).text
    assert "2 unused spins go with it" in (await shown_afresh(club, deleting, "Delete")).text


async def test_a_live_board_follows_a_spin_and_its_reversal(club, league, wheel):
    await club.run(club.mod, "board pin", league="Poker")
    await grant(club, club.otter)
    await club.run_jobs()
    [board] = [post for post in club.posts() if "League standings" in post.text]
    await club.run(club.otter, "wheel spin")
    await club.run_jobs()
    assert "1. Otter, 7" in board.text
    await club.click(club.mod, await club.run(club.mod, "wheel-admin reverse", spin=1, reason="Twice"), "Confirm")
    await club.run_jobs()
    assert "1. Otter, 0" in board.text


async def test_a_file_does_not_replace_a_wheel_that_changed_since_its_preview(club, wheel):
    def upload(cash):
        file = ("wheel.toml", f'[[sector]]\nname = "Cash"\nweight = 1\ncash = {cash}'.encode())
        return club.run(club.mod, "wheel-admin edit", file=file)

    slow = await upload(9)
    await club.click(club.mod, await upload(8), "Confirm")
    assert "from 8 to 9" in (await shown_afresh(club, slow)).text
    assert "Saved" in (await club.click(club.mod, slow, "Confirm")).text


async def test_a_spin_that_a_late_end_hands_on_is_reversed_in_its_new_season(club, league, wheel):
    await add_event(club, league, (club.otter, 1), (club.marten, 2))
    await grant(club, club.otter)
    due = club.core.now() + 60
    await club.advance(minutes=2)
    await club.run(club.otter, "wheel spin")
    async with club.core.db.write() as db:
        ended = await seasons.end(db, club.operator, club.core.now(), league, due_at=due)
    await club.click(club.mod, await club.run(club.mod, "wheel-admin reverse", spin=1, reason="Slip"), "Confirm")
    assert (await points(club, league, ended), await points(club, league)) == ({"Otter": 1, "Marten": 1}, {"Otter": 0})
