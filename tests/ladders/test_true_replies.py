"""Replies and log entries say what happened, and claim nothing else."""

import discord
import pytest

from bot.features.ladders import ladders
from tests.support.leagues import add_league
from tests.support.matches import play, report
from tests.support.queues import rate, start
from tests.support.refereeing import confirmed
from tests.support.seasons import end_season


async def log(club):
    return (await club.run(club.mod, "referee log")).text


async def entries(club):
    return await club.core.db.quick.value("SELECT count(*) FROM audit_log")


async def test_an_archived_ladder_cannot_take_the_place_of_the_default(club):
    for name in ("Main", "Blitz", "Old"):
        await club.run(club.mod, "ladder create", name=name, kind="elo")
    await club.run(club.mod, "ladder default", ladder="Main")
    await club.run(club.mod, "ladder default", ladder="Blitz")
    assert f"The default ladder of <#{club.channel.id}>: Main → Blitz" in await log(club)
    await club.run(club.mod, "ladder archive", ladder="Old")
    assert "Old is archived" in (await club.run(club.mod, "ladder default", ladder="Old")).refusal
    assert "Blitz" in (await report(club, club.otter, club.marten)).text


@pytest.mark.parametrize(
    ("command", "options", "answer"),
    [
        ("ladder archive", {}, "Main is already archived"),
        ("ladder archive", {"reopen": True}, "Main is not archived"),
        ("ladder rename", {"name": "Blitz"}, "already called “Blitz”"),
        ("ladder default", {"ladder": "Main"}, "already the default"),
        ("ladder default", {}, "no default ladder to clear"),
        ("ladder rules", {"k_new": 40}, "nothing has changed"),
        ("ladder rules", {"k_new": 40, "scope": "season"}, "nothing changes"),
        ("setup", {"time_zone": "Berlin"}, "nothing has changed"),
        ("season rename", {"name": "Spring"}, "nothing changes"),
        ("season end", {"when": "30d", "reset": "full"}, "nothing changes"),
    ],
)
async def test_doing_it_twice_claims_no_second_change(club, command, options, answer):
    await play(club, club.otter, club.marten)
    if "when" in options:
        options = options | {"when": f"{club.env.now().year + 1}-06-30"}
    first = await club.run(club.mod, command, **options)
    if "Confirm" in first.buttons:
        await club.click(club.mod, first, "Confirm")
    before = await entries(club)
    second = await club.run(club.mod, command, **options)
    assert answer in second.text
    assert "saved" not in second.text.lower()
    assert await entries(club) == before


async def test_the_panel_does_not_claim_to_save_the_same_value(club):
    await play(club, club.otter, club.marten)
    panel = await club.run(club.mod, "ladder settings")
    await club.submit(club.mod, await club.click(club.mod, panel, "Starting rating…"), value="1500")
    assert panel.text.endswith("Nothing has changed. Starting rating: **1500**")


async def test_the_log_says_which_server_settings_changed(club):
    await club.run(club.mod, "setup", time_zone="Berlin", log_channel=club.channel)
    await club.run(club.mod, "setup", clear="log channel", time_zone="Berlin")
    newer, older = (await log(club)).split("\n\n")
    assert older.endswith(f"Log channel: none → <#{club.channel.id}>\nTime zone: UTC → Europe/Berlin")
    assert newer.endswith(f"Server settings changed\nLog channel: <#{club.channel.id}> → none")


async def test_the_log_has_the_moments_of_a_scheduled_end(club):
    ladder = await rate(club, {club.otter: 1500})
    first, second = club.core.now() + 5000, club.core.now() + 9000
    await end_season(club.core, club.operator, ladder, 0, first)
    await end_season(club.core, club.operator, ladder, 0.5, second)
    await club.run(club.mod, "season cancel")
    text = await log(club)
    assert f"Main: the season ends on <t:{first}:f> · full reset" in text
    assert f"ends on <t:{first}:f> → <t:{second}:f> · soft reset, keeping 50%" in text
    assert f"called off · <t:{second}:f>" in text


async def test_the_log_has_the_terms_of_a_rank_role(club):
    admin = club.member("Admin", permissions=discord.Permissions(manage_guild=True, manage_roles=True))
    role = club.guild.create_role("Strong")
    await rate(club, {club.otter: 1500})
    await club.run(admin, "roles add", role=role, top=3)
    await club.run(admin, "roles add", role=role, min_rating=1600)
    before = await entries(club)
    assert "already has these terms" in (await club.run(admin, "roles add", role=role, min_rating=1600)).text
    assert await entries(club) == before
    removal = await club.run(admin, "roles remove", role=role)
    if removal.buttons:
        await club.click(admin, removal, removal.buttons[0])
    text = await log(club)
    assert "Rank role Strong tied to Main: the top 3" in text
    assert "changed: Main: the top 3 → Main: a rating of 1600 or more" in text
    assert "removed · Main: a rating of 1600 or more · taken back from its holders" in text


async def test_a_ban_says_what_it_does_to_past_tables(club):
    await play(club, club.otter, club.marten)
    await end_season(club.core, club.operator, await ladders.pick(club.core, club.operator, None))
    assert "past seasons and their podiums" in (await club.run(club.mod, "referee ban", name="Otter", reason="x")).text
    assert "1. Marten" in (await club.run(club.mod, "leaderboard", season="1")).text
    assert "past ones too" in (await club.run(club.mod, "referee unban", name="Otter")).text
    assert "1. Otter" in (await club.run(club.mod, "leaderboard", season="1")).text


async def test_previews_tell_earned_ratings_from_shown_ones(club):
    await play(club, club.otter, club.marten)
    assert "earned 1548" not in (await club.run(club.mod, "season end")).text
    await club.advance(days=70)
    ending = await club.run(club.mod, "season end", reset="soft")
    assert "Otter: shown 1508 → **1484**, earned 1548 → 1524" in ending.text
    done = await confirmed(club, "referee adjust", name="Otter", points=1600, mode="set", reason="Seeded")
    assert "Set the earned rating of Otter to 1600" in done.text
    assert "Earned rating: 1548 → 1600. The ratings below are those shown" in done.text
    assert "**Otter** 1508 → 1560 (+52)" in done.text


async def test_a_change_that_rounds_to_nothing_keeps_its_direction(club):
    # A gap of 800 is a chance of 100 in 101, so K = 32 pays 0.32.
    await rate(club, {club.otter: 2300, club.marten: 1500, club.badger: 1500, club.heron: 1500})
    assert "Otter: +0.3 for a win" in (await club.run(club.otter, "match stakes", players="Marten")).text
    assert "For a loss: −32 / −0.3" in (await club.run(club.otter, "versus", player=club.marten)).text
    game = await start(club, [club.otter, club.marten])
    assert "1500 (+32 / −0.3)" in game.text
    card = await play(club, club.otter, club.marten)
    assert "2300 → 2300 (+0.3)" in card.text
    assert "1500 → 1500 (−0.3)" in card.text
    assert "1500 → 1500 (0)" in (await report(club, club.badger, club.heron, "draw")).text


async def test_a_server_with_only_leagues_shows_them(club):
    await add_league(club, name="Darts")
    await add_league(club, "Otter, Marten, Badger")
    profile = await club.run(club.marten, "profile")
    assert not profile.private
    assert profile.text == (await club.run(club.marten, "league player", league="Poker")).text
    await club.run(club.mod, "league-admin manage", league="Poker", default_here=True)
    assert (await club.run(club.otter, "leaderboard")).text == (await club.run(club.otter, "league standings")).text
    assert "only leagues" in (await club.run(club.otter, "versus", player=club.marten)).refusal
    await club.run(club.marten, "privacy hide")
    assert "hidden" in (await club.run(club.marten, "profile")).refusal
    assert (await club.run(club.otter, "profile", player=club.marten)).refusal


async def test_in_russian_decay_is_no_fine_and_a_ladder_no_slang(club):
    await play(club, club.otter, club.marten)
    club.set_locale(club.mod, "ru")
    await club.run(club.mod, "setup", language="ru")
    rules = (await club.run(club.mod, "ladder rules")).text.lower()
    assert "затухание" in rules
    assert "штраф" not in rules
    assert "ладдер" not in rules + (await club.run(club.mod, "ladder list")).text.lower()


async def test_an_imports_preview_marks_those_whom_the_board_will_leave_out(club):
    sheet = b"date,winner,loser\n2019-03-14,Stoat,Wren\n2025-12-20,Vole,Hare\n"
    preview = await club.run(club.mod, "data import", file=("old.csv", sheet))
    marked = [line for line in preview.text.splitlines() if line.endswith("†")]
    assert [line.split()[1] for line in marked] == ["Stoat", "Wren"]
    assert "† Idle too long to be on the board" in preview.text
    await club.click(club.mod, preview, "Import")
    board = (await club.run(club.otter, "leaderboard")).text
    assert "Vole" in board
    assert "Stoat" not in board
