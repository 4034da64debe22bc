"""`/leaderboard` and `/profile`. An image's alt text carries its figures."""

import threading

import discord
import pytest

from bot.core import people
from bot.core.context import Person
from bot.features.ladders import ladders, standings
from bot.features.ladders.pictures.leaderboard import LeaderboardPicture
from bot.features.matches import result
from bot.features.stats import profiles
from tests.support.matches import beats, play, record, report


async def fill(club, count):
    """One winner, and `count - 1` guests who each lost to them."""
    await record(club.core, club.operator, [beats(club.person(club.otter), f"Guest {n:02}") for n in range(1, count)])


async def board(club, **options):
    return await standings.board(club.core, await ladders.pick(club.core, club.operator, None), **options)


async def test_an_empty_ladder_has_a_board(club):
    await club.run(club.mod, "ladder create", name="Chess", kind="elo")
    empty = await club.run(club.otter, "leaderboard")
    assert empty.image
    assert empty.buttons == []


@pytest.mark.parametrize(("count", "pages"), [(2, 1), (10, 1), (11, 2), (21, 3)])
async def test_paging_reaches_every_player_even_after_a_restart(club, count, pages):
    await fill(club, count)
    seen = await club.run(club.marten, "leaderboard")
    texts = [seen.text]
    await club.restart()
    while "Next ▶" in seen.buttons:
        await club.click(club.badger, seen, "Next ▶")
        texts.append(seen.text)
    assert len(texts) == pages
    assert sum(text.count("Guest ") for text in texts) == count - 1
    assert (await club.run(club.marten, "leaderboard", page=99)).text == texts[-1]


async def test_a_board_of_one(club):
    await fill(club, 3)
    await club.run(club.mod, "ladder rules", min_matches=2)
    assert [row.name for row in (await board(club)).rows] == ["Otter"]
    assert (await club.run(club.otter, "leaderboard")).image


async def test_ties_share_a_rank_across_pages(club):
    await record(club.core, club.operator, [beats(f"Winner {n}", f"Loser {n}") for n in range(11)])
    assert [row.rank for row in (await board(club, page=2)).rows] == [1, *[12] * 9]


async def test_find_me_is_private_and_on_the_right_page(club):
    await record(club.core, club.operator, [beats(f"Winner {n}", club.person(club.otter)) for n in range(12)])
    seen = await club.run(club.marten, "leaderboard")
    found = await club.click(club.otter, seen, "Find me")
    assert found.private
    assert "13. Otter" in found.text
    assert "page 1 of 2" in seen.text
    assert "not played here yet" in (await club.click(club.marten, seen, "Find me")).refusal


async def test_movement_is_since_a_week_ago(club):
    await play(club, club.otter, club.marten)
    await club.advance(days=8)
    await play(club, club.marten, club.otter)
    await play(club, club.marten, club.badger)
    assert [(row.name, row.movement) for row in (await board(club)).rows] == [
        ("Marten", 1),
        ("Otter", -1),
        ("Badger", "new"),
    ]


async def test_moving_only_the_clock_decays_board_profile_and_card_alike(club):
    await play(club, club.otter, club.marten)
    await club.restart(days=120)
    assert "Otter, 1458" in (await club.run(club.badger, "leaderboard")).text
    assert "1458" in (await club.run(club.otter, "profile")).text
    # K is 92.8, and 1548 is expected to score 0.5686 against a newcomer.
    assert "**Otter** 1458 → 1528 (+40, decay lifted +30)" in (await play(club, club.otter, club.badger)).text
    assert (
        "1458 → 1528 (+40, decay lifted +30)" in (await club.run(club.otter, "match history", player=club.otter)).text
    )
    assert "Otter, 1528" in (await club.run(club.badger, "leaderboard")).text


async def test_the_graph_shows_where_decay_begins_and_stops_growing(club):
    await play(club, club.otter, club.marten)
    await club.advance(days=200)
    ladder, otter = (
        await ladders.pick(club.core, club.operator, None),
        await people.by_name(club.core, club.guild.id, "Otter"),
    )
    history = (await profiles.profile(club.core, ladder, otter)).history
    assert [((at - history[0][0]).days, earned, shown) for at, earned, shown in history] == [
        (0, 1500, 1500),
        (0, 1548, 1548),
        (30, 1548, 1548),
        (130, 1548, 1448),
        (200, 1548, 1448),
    ]


async def test_only_a_confirmed_match_on_that_ladder_stops_decay(club):
    await play(club, club.otter, club.marten)
    await play(club, club.badger, club.heron)
    await club.advance(days=29)
    await report(club, club.otter, club.marten)
    await record(club.core, club.operator, [beats(club.person(club.otter), "Visitor")], ladder="Other")
    team = result.two_sides([club.person(club.badger), Person("Visitor")], [Person("Stranger")], 1)
    ladder = await record(club.core, club.operator, [team])
    await club.advance(days=11)
    decay = {player.name: placing.decay for placing, player, _standing in await standings.everyone(club.core, ladder)}
    assert (decay["Otter"], decay["Badger"]) == (10, 0)


async def test_a_leader_who_left_stays_and_a_new_nickname_is_picked_up(club):
    await play(club, club.otter, club.marten)
    club.guild.remove_member(club.otter)
    club.rename(club.marten, "Pine Marten")
    await club.run(club.marten, "help")
    assert "1. Otter, 1548. 2. Pine Marten, 1452" in (await club.run(club.badger, "leaderboard")).text


@pytest.mark.parametrize("language", ["en", "ru"])
async def test_text_stands_in_where_files_cannot_be_attached(club, language):
    await club.run(club.mod, "setup", language=language)
    await record(club.core, club.operator, [beats(f"{n}@everyone`" + "*" * 52, f"{n}" + "_" * 62) for n in range(10)])
    closed = {club.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    seen = await club.run(club.otter, "leaderboard", where=club.guild.create_text_channel("plain", overwrites=closed))
    assert seen.files == {}
    assert seen.text.count("1548") == 10
    assert "@everyone" not in seen.text


async def test_drawing_is_off_the_event_loop_and_an_unchanged_board_is_drawn_once(club, monkeypatch):
    threads, draw = [], LeaderboardPicture.draw
    monkeypatch.setattr(
        LeaderboardPicture, "draw", lambda self: (threads.append(threading.current_thread()), draw(self))[1]
    )
    await fill(club, 3)
    first = await club.run(club.otter, "leaderboard")
    await club.advance(minutes=5)
    assert (await club.run(club.marten, "leaderboard")).image == first.image
    assert len(threads) == 1
    assert threads[0] is not threading.main_thread()


async def test_menus_switch_between_ladders(club):
    await play(club, club.otter, club.marten)
    await club.advance(hours=1)
    other = await record(club.core, club.operator, [beats("Visitor", club.person(club.otter))], ladder="Darts")
    seen = await club.run(club.otter, "leaderboard")
    assert "Main" in seen.text
    assert "Darts" in (await club.choose(club.marten, seen, [str(other.id)])).text
    profile = await club.run(club.otter, "profile")
    assert "Darts" in profile.text
    assert "1548" in (await club.choose(club.marten, profile, [profile.menus[0]["options"][0]["value"]])).text


async def test_profiles_of_others_and_their_refusals(club):
    await fill(club, 2)
    assert "Guest 01" in (await club.run(club.marten, "profile", name="guest 01")).text
    assert "Otter" in (await club.run(club.marten, "profile", player=club.otter)).text
    assert "You have not played" in (await club.run(club.marten, "profile")).refusal
    assert "Badger has not played" in (await club.run(club.marten, "profile", player=club.badger)).refusal
    assert "Similar names: Guest 01" in (await club.run(club.marten, "profile", name="Guest 1")).refusal
    await report(club, club.marten, club.badger)
    assert "no confirmed matches on Main" in (await club.run(club.marten, "profile")).refusal
    assert "no season called" in (await club.run(club.marten, "leaderboard", season="Spring")).refusal
    assert [choice["value"] for choice in await club.complete(club.otter, "profile", "name", "gue")] == ["Guest 01"]
    assert all(post.text != "…" for post in club.posts())
