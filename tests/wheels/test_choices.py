"""Where a wheel offers a choice, the player picks. After five minutes the best is taken."""

import json
from datetime import timedelta
from random import Random

import pytest

from bot.core.context import Actor, Core
from bot.features.exports import exporting, load_server
from bot.features.leagues import seasons
from bot.features.wheels import choices
from bot.features.wheels.files import build_wheel
from bot.i18n import ENGLISH
from bot.scoring.wheel import Offer
from bot.scoring.wheel.resuming import Progress, resume
from storage.engine.database import Database
from tests.support.restores import back_up, restore
from tests.support.seasons import end_season
from tests.support.wheel_league import add_event, add_league, add_wheel, points
from tests.support.wheels import document

SAFE, BOLD = {"name": "Safe", "cash": 4}, {"name": "Bold", "cash": 9}
PACK = {"name": "Pack", "choice": [SAFE, BOLD]}


async def spun(club, *sectors, **top):
    league = await add_league(club)
    await add_wheel(club, league, *(sectors or [PACK]), **top)
    await club.run(club.mod, "wheel-admin grant", players=club.otter.mention)
    return league, await club.run(club.otter, "wheel spin")


async def waiting(club):
    return await club.core.db.quick.value("SELECT count(*) FROM wheel_choices")


async def test_the_player_picks_and_may_pick_the_worse(club):
    coin = {"name": "Coin", "multiplier": 1, "base_table": [[0, 0.5], [10, 0.5]]}
    league, asked = await spun(club, {"name": "Pack", "choice": [SAFE, coin]}, bet=2)
    assert "**Safe**: worth 8\n-# pays 8\n**Coin**: worth 10 · swing 10 · the best pick" in asked.text
    assert asked.buttons == ["Safe", "Coin"]
    assert await points(club, league) == {}
    assert "waiting for a pick" in (await club.run(club.otter, "wheel spins")).text
    assert "no spins" in (await club.run(club.otter, "wheel spin")).refusal
    for other in (club.marten, club.mod):
        assert "someone else's spin" in (await club.click(other, asked, "Coin")).refusal
    await club.restart(minutes=1)
    await club.click(club.otter, asked, "Safe")
    assert "Spin #1: **+8** for Otter" in asked.text
    assert asked.image
    assert not asked.message.embeds
    await club.advance(minutes=10)
    assert await points(club, league) == {"Otter": 8}
    assert await waiting(club) == 0


async def test_after_the_timeout_the_best_is_taken_on_the_wheel_as_it_was_spun(club):
    league, asked = await spun(club)
    await club.click(club.mod, await club.run(club.mod, "wheel-admin delete"), "Delete")
    await club.advance(minutes=4)
    assert await points(club, league) == {}
    await club.restart(minutes=2)
    await club.run_jobs()
    assert await points(club, league) == {"Otter": 9}
    assert "**+9** for Otter" in asked.text
    assert (asked.buttons, await waiting(club)) == ([], 0)


async def test_the_buttons_of_a_spin_that_a_restore_took_back_pick_for_no_other(club):
    league = await add_league(club)
    await add_wheel(club, league, PACK)
    backup = back_up(club, "backup.db")
    await club.run(club.mod, "wheel-admin grant", players=club.otter.mention)
    lost = await club.run(club.otter, "wheel spin")
    await restore(club, backup)

    await club.run(club.mod, "wheel-admin grant", players=club.otter.mention)
    asked = await club.run(club.otter, "wheel spin")
    assert (await club.click(club.otter, lost, "Safe")).refusal
    await club.click(club.otter, asked, "Bold")
    assert "Spin #1: **+9** for Otter" in asked.text


async def test_two_picks_at_once_pay_once(club):
    league, asked = await spun(club)
    safe, bold = await club.together(club.click(club.otter, asked, "Safe"), club.click(club.otter, asked, "Bold"))
    refused, paid = (safe, 9) if safe.private else (bold, 4)
    assert "made already" in refused.refusal
    assert await points(club, league) == {"Otter": paid}


async def test_worth_allows_for_the_multiplier_and_the_max_win_and_each_choice_has_its_own_time(club):
    first = {**PACK, "next": "gold", "next_multiplier": 2}
    league, asked = await spun(club, first, stages={"gold": [PACK]}, max_win=15)
    await club.advance(minutes=4)
    both = await club.together(club.click(club.otter, asked, "Safe"), club.click(club.otter, asked, "Safe"))
    [twice] = [each for each in both if each.private]
    assert "made already" in twice.refusal
    assert "**Safe**: worth 8\n-# pays 8\n**Bold**: worth 11 · the best pick" in asked.text
    assert "Won on earlier turns: +4." in asked.text
    await club.advance(minutes=4)
    assert asked.buttons == ["Safe", "Bold"]
    await club.advance(minutes=2)
    assert await points(club, league) == {"Otter": 15}


@pytest.mark.parametrize("sector", [{"choice": [BOLD]}, {**PACK, "cash": 9, "cap": 9}])
async def test_a_choice_that_changes_nothing_is_not_asked(club, sector):
    _league, paid = await spun(club, sector)
    assert "**+9**" in paid.text


async def test_a_moderator_picks_for_a_guest_and_a_void_meanwhile_pays_nothing(club):
    league = await add_league(club)
    await add_wheel(club, league, PACK)
    await add_event(club, league, ("Vole", 1))
    await club.run(club.mod, "wheel-admin grant", top=1)
    asked = await club.run(club.mod, "wheel spin", player="Vole")
    assert "someone else's spin" in (await club.click(club.otter, asked, "Bold")).refusal
    await club.click(club.mod, await club.run(club.mod, "league-admin void", number=1, reason="Misdeal"), "Confirm")
    await club.click(club.mod, asked, "Bold")
    assert "does not count" in asked.text
    assert await points(club, league) == {"Vole": 0}
    await club.click(club.mod, await club.run(club.mod, "league-admin restore", number=1), "Confirm")
    assert await points(club, league) == {"Vole": 10}


async def test_the_points_go_to_the_season_of_the_spin(club):
    league, asked = await spun(club)
    await end_season(club.core, club.operator, league)
    await club.run(club.mod, "league-admin manage", archived=True)
    await club.click(club.otter, asked, "Safe")
    assert [await points(club, league, each) for each in await seasons.of_league(club.core, league)] == [
        {"Otter": 4},
        {},
    ]


@pytest.mark.parametrize("picks", [True, False])
async def test_whoever_hides_meanwhile_has_no_result_in_public(club, picks):
    _league, asked = await spun(club)
    await club.run(club.otter, "privacy hide")
    if picks:
        paid = await club.click(club.otter, asked, "Bold")
        assert paid.private
        assert "+9" in paid.text
    await club.advance(minutes=6)
    await club.run_jobs()
    assert (asked.exists, await waiting(club)) == (False, 0)
    assert "+9" in (await club.run(club.otter, "wheel spins")).text


async def test_a_waiting_choice_moves_with_its_server(club, tmp_path):
    await spun(club)
    exported = await exporting.export(club.core, Actor.operator(club.guild.id), exporting.What.SERVER, None, None)
    assert len(json.loads(exported.content)["tables"]["wheel_choices"]["rows"]) == 1
    async with Database(tmp_path / "moved.db") as database:
        core = Core(database, lambda: club.env.now() + timedelta(hours=1))
        await load_server(core, exported.content, 99)
        async with database.write() as db:
            await choices.plan(db, 99, core.now())
        [(spin_id,)] = await database.quick.all("SELECT spin_id FROM wheel_choices")
        assert await database.quick.value("SELECT count(*) FROM outbox WHERE topic = 'wheel.choice_due'") == 1
        await choices.take_best(core, 99, spin_id, ENGLISH)
        assert await database.quick.column("SELECT points FROM league_bonuses") == [9]


def test_a_resumed_spin_repeats_its_past_and_draws_its_future_afresh():
    wheel = build_wheel(document({"cash": [0, 1], "choice": [{"name": "A", "cash": [10, 11]}, SAFE]}))
    progress, offer = resume(wheel, Progress(), Random(1))
    assert isinstance(offer, Offer)
    stored = Progress.load(progress.dump())
    assert len({resume(wheel, stored.picking(1), Random(seed))[1].total for seed in range(5)}) == 1
    assert len({resume(wheel, stored.picking(0), Random(seed))[1].total for seed in range(5)}) == 5
