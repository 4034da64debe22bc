"""One club with every feature of a season turned on at once."""

import json
import re

import discord
import pytest

from bot.core.context import Core
from bot.features import exports
from bot.features.exports import server
from bot.features.ladders.model import Sort
from storage.engine.database import Database
from tests.support.challenges import accepted, set_rules
from tests.support.leagues import add_league
from tests.support.linking import check_whole
from tests.support.lobbies import allow, order
from tests.support.matches import beats, play, record
from tests.support.panels import set_ranks, set_repeat, set_template
from tests.support.picks import stored_picks, with_lists
from tests.support.refereeing import confirmed


@pytest.fixture
async def busy(club):
    """Each of five members has beaten Vole often. Marten is away, Badger retired, Heron banned and Stoat hidden."""
    club.stoat = club.member("Stoat")
    members = [club.otter, club.marten, club.badger, club.heron, club.stoat]
    await with_lists(club)
    await set_rules(club, lengths="bo3, bo5", score_required=True, challenge_reach=3, breaks="20 Dec - 10 Jan")
    await record(club.core, club.operator, [beats(club.person(each), "Vole") for each in members] * 5)
    await set_repeat(club, "monthly")
    await set_ranks(club, "Bronze, Silver 1400")
    await set_template(club, "{name} · {rank}")
    admin = club.member("Admin", permissions=discord.Permissions(manage_guild=True, manage_roles=True))
    club.silver = club.guild.create_role("Silver")
    await club.run(admin, "roles add", role=club.silver, rank="Silver")
    for member in members:
        await club.run(member, "privacy nickname")
    await club.run_jobs()
    assert decorated(club) == ({member.name for member in members},) * 2
    await play(club, club.otter, club.marten, score="2-1", map="Mirage", character="Ryu", opponent_character="Ken")
    await play(club, club.marten, club.otter, score="3-0")
    await play(club, club.otter, club.heron, score="2-0")
    await record(club.core, club.operator, [beats(club.person(club.heron), "Vole")])
    await club.run(club.marten, "away", until="10d")
    await club.run(club.mod, "referee retire", player=club.badger)
    await club.run(club.mod, "referee ban", player=club.heron, reason="Rude")
    await club.run(club.stoat, "privacy hide")


def decorated(club):
    """Who has the rank role, and who has a rank in their nickname."""
    stored = {each.name: club.env.backend.get_member(club.guild.id, each.id) for each in club.members.values()}
    return (
        {name for name, member in stored.items() if club.silver.id in member.role_ids},
        {name for name, member in stored.items() if member.nick},
    )


def named_in(seen):
    return {name for name in ("Otter", "Marten", "Badger", "Heron", "Stoat") if name in seen.text}


async def test_every_order_and_the_podium_have_the_away_and_nobody_else_who_is_absent(club, busy):
    await club.run_jobs()
    assert decorated(club) == ({"Otter", "Marten"},) * 2
    for sort in Sort:
        assert named_in(await club.run(club.otter, "leaderboard", sort=sort.value)) == {"Otter", "Marten"}, sort
    assert named_in(await club.run(club.otter, "opponents")) == set()
    for member in (club.marten, club.badger, club.heron):
        assert member.name in (await club.run(club.otter, "challenge", opponent=member)).refusal
    assert "Ryu" in (await club.run(club.badger, "stats", player=club.otter)).text
    assert (await club.run(club.otter, "stats", player=club.stoat)).refusal

    await club.advance(days=32)
    await club.run_jobs()
    [podium] = [post for post in club.posts() if "Congratulations" in post.text]
    assert named_in(podium) == {"Otter", "Marten"}
    assert re.search(r"1\. Otter, \d+ · Silver\.", podium.text)
    assert decorated(club) == ({"Otter", "Marten"},) * 2
    await check_whole(club)


async def test_picks_follow_a_move_a_link_and_its_undo(club):
    await with_lists(club)
    await with_lists(club, "Side", maps="Nuke")
    await record(club.core, club.operator, [beats("Ash", "Elm")])
    await club.run_jobs()
    card = await club.run(club.mod, "match show", number=1)
    form = await club.click(club.mod, card, "Map and characters")
    await club.submit(club.mod, form, map=["Mirage"], character0=["Ryu"], character1=["Ken"])

    await confirmed(club, "referee edit", number=1, ladder="Side", reason="Wrong ladder")
    await confirmed(club, "referee link", guest="Ash", player=club.otter)
    assert await stored_picks(club) == {1: ("Mirage", {"Otter": "Ryu", "Elm": "Ken"})}
    assert "Mirage" in (await club.run(club.otter, "stats")).text
    await confirmed(club, "referee link", guest="Ash", undo=True)
    assert await stored_picks(club) == {1: ("Mirage", {"Ash": "Ryu", "Elm": "Ken"})}
    await check_whole(club)


async def test_a_challenge_outlasts_a_seasons_end_and_a_night_of_results_closes_it(club, busy):
    await club.advance(days=25)
    card = await accepted(club, club.otter, club.marten, best_of=5)
    await club.advance(days=8)
    assert "Enter a score" in card.buttons
    form = await club.run(club.mod, "referee night")
    [box] = form.inputs
    await club.click(club.mod, await club.submit(club.mod, form, **{box: "Otter 3-1 Marten"}), "Confirm")
    await club.run_jobs()
    assert "match #30" in card.text
    assert "Enter a score" not in card.buttons


async def test_the_whole_server_comes_back_from_its_json(club, busy, tmp_path):
    await accepted(club, club.otter, club.marten, best_of=3, when="20 January 10:00")
    await add_league(club, "Otter, Marten, Vole")
    await set_repeat(club, "quarterly", command="league-admin settings")
    await club.run(club.mod, "league-admin open", final=True)
    await club.run_jobs()
    sent = (await exports.export(club.core, club.operator, exports.What.SERVER, None, None)).content
    tables = json.loads(sent)["tables"]
    assert all(
        tables[name]["rows"] for name in ("challenges", "absences", "retirements", "season_repeats", "nicknames")
    )
    assert "Silver" not in json.dumps([tables["players"], tables["former_names"]])

    for guild_id in (club.guild.id, 99):
        async with Database(tmp_path / f"{guild_id}.db") as database:
            core = Core(database, club.core.clock)
            await server.load_server(core, sent, guild_id)
            back = json.loads(await server.dump_server(core, guild_id))["tables"]
        if guild_id == club.guild.id:
            assert back == tables
        assert [back[name] for name in ("absences", "retirements", "participants")] == [
            tables[name] for name in ("absences", "retirements", "participants")
        ]


async def test_a_lobby_keeps_its_picks_and_its_leaver_through_a_correction(club):
    await with_lists(club, "Chess", "autochess")
    await allow(club)
    listed = f"{club.otter.mention}, {club.marten.mention}, {club.badger.mention}, bot, {club.heron.mention} (left)"
    card = await club.run(club.otter, "match lobby", players=listed, map="Mirage", character="Ryu")
    await club.click(club.marten, card, "Confirm")
    await confirmed(club, "referee edit", number=1, players="bot, Marten, Otter, Badger, Heron (left)", reason="Slip")
    assert await stored_picks(club) == {1: ("Mirage", {"Otter": "Ryu"})}
    await confirmed(club, "referee edit", number=1, played="yesterday", reason="Slip")
    shown = await club.run(club.otter, "match show", number=1)
    assert order(shown) == ["2 Marten", "3 Otter", "4 Badger", "5 Heron 🚪"]
    assert "A stranger won a lobby of 5" in shown.text
    assert "Mirage" in shown.text
    assert "Ryu" in shown.text
    assert "Marten, 0" in (await club.run(club.marten, "leaderboard", sort="wins")).text
    assert "First places: 0, Average place: 2.0. By map: Mirage" in (await club.run(club.marten, "stats")).text
    await check_whole(club)
