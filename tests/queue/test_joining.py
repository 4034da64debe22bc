"""Who may join, no-shows, the role's ping and the panel at the foot of the channel."""

import discord
import pytest

from tests.support import queues
from tests.support.panels import set_in


def panel(club):
    return queues.card(club, "Queue")


async def test_a_role_is_needed_on_every_way_in(club):
    role = club.guild.create_role("Regular")
    await queues.configure(club, role=role.id)
    shown = await club.run(club.otter, "queue show")
    assert f"For <@&{role.id}>" in shown.text
    for refused in (await club.run(club.otter, "queue join"), await club.click(club.otter, shown, "Join")):
        assert f"for members with the role <@&{role.id}>" in refused.refusal
    await club.click(club.member("Wren", roles=[role]), shown, "Join")
    assert "**1/2**\n**Wren**" in shown.text


@pytest.mark.parametrize(("rating", "is_let_in"), [(1399, False), (1400, True), (1600, True), (1601, False)])
async def test_a_range_of_ratings_includes_its_ends(club, rating, is_let_in):
    await queues.rate(club, {club.otter: rating})
    await queues.configure(club, min_rating=1400, max_rating=1600)
    answer = await club.run(club.otter, "queue join")
    if is_let_in:
        assert "Ratings from 1400 to 1600" in answer.text
    else:
        assert f"for ratings from 1400 to 1600, and yours is {rating}" in answer.refusal


async def test_a_hidden_player_is_asked_before_a_range_shows_anything(club):
    await queues.rate(club, {club.otter: 1777, club.marten: 1234})
    await queues.configure(club, min_rating=1500)
    for member in (club.otter, club.marten):
        await queues.flag(club, member, "hidden")
    inside, outside = [await club.run(member, "queue join") for member in (club.otter, club.marten)]
    assert inside.private
    assert inside.text == outside.text
    assert "shows roughly where a hidden rating lies" in inside.text
    assert "yours is 1234" in (await club.click(club.marten, outside, "Go ahead")).refusal
    assert not club.posts()
    await club.click(club.otter, inside, "Go ahead")
    assert "**Otter**" in panel(club).text
    assert "1777" not in panel(club).text


async def test_those_waiting_keep_their_place_when_the_terms_change(club):
    await club.run(club.otter, "queue join")
    await queues.configure(club, min_rating=9000)
    await club.run_jobs()
    assert "**Otter**" in panel(club).text
    assert "Ratings from 9000 up" in panel(club).text


async def test_a_queues_own_channel_means_it_and_takes_no_other(club):
    elsewhere = club.guild.create_text_channel("elsewhere")
    old_panel = await club.run(club.heron, "queue show", team_size=1)
    await club.run(club.marten, "queue join", team_size=3, where=elsewhere)
    await set_in(club, "queue-admin settings", "Who may join", "Own channel", [club.channel], team_size=5)
    assert "5v5" in (await club.run(club.otter, "queue join")).text
    for command in ("queue join", "queue show"):
        assert "only for Main · 5v5" in (await club.run(club.badger, command, team_size=2)).refusal
    assert "only for Main · 5v5" in (await club.click(club.badger, old_panel, "Join")).refusal
    assert "2v2" in (await club.run(club.badger, "queue join", team_size=2, where=elsewhere)).text


async def miss_a_check(club):
    """Marten does not answer."""
    check = await queues.fill(club, [club.otter, club.marten])
    await club.click(club.otter, check, "Ready")
    await club.advance(minutes=5)
    await club.run(club.otter, "queue leave")
    return check


async def sit_out(club, minutes):
    await club.advance(minutes=minutes - 1)
    assert "You have a timeout" in (await club.run(club.marten, "queue join", team_size=2)).refusal
    await club.advance(minutes=1)


async def test_no_shows_cost_more_each_time_until_they_are_forgotten(club):
    await queues.configure(club, no_show_minutes=500, no_show_days=3)
    for minutes in (500, 1000, 1440):
        await miss_a_check(club)
        await sit_out(club, minutes)
    await club.restart(days=3)
    await miss_a_check(club)
    await sit_out(club, 500)
    assert "**Marten**" in (await club.run(club.marten, "queue join")).text
    log = (await club.run(club.mod, "referee log", player=club.marten)).text
    assert "missed a ready check (no-show 3), timeout of 1440 min" in log
    assert log.count("(no-show 1), timeout of 500 min") == 2
    assert "no-show" not in (await club.run(club.mod, "referee log", player=club.otter)).text


async def test_the_check_warns_of_the_timeout_and_declining_costs_nothing(club):
    await queues.configure(club, no_show_minutes=10)
    check = await queues.fill(club, [club.otter, club.marten])
    assert "cannot queue for 10 min or more" in check.text
    await club.click(club.marten, check, "Not now")
    assert not (await club.run(club.marten, "queue join")).private


async def test_nobody_is_blamed_by_default_or_for_the_bots_absence(club):
    await miss_a_check(club)
    await queues.configure(club, no_show_minutes=10)
    await queues.fill(club, [club.otter, club.marten])
    await club.restart(minutes=4)
    await club.advance(minutes=1)
    assert not (await club.run(club.marten, "queue join")).private


def calls(club, role):
    return [text for text, ids in club.notified() if ids == [role.id]]


async def test_the_role_is_pinged_when_nearly_full_and_only_so_often(club):
    role = club.guild.create_role("Pickup", mentionable=True)
    await set_in(club, "queue-admin settings", "Results and pings", "Role to ping", [role], team_size=2)
    await club.run(club.otter, "queue join", team_size=2)
    await club.run_jobs()
    assert calls(club, role) == []
    await club.run(club.marten, "queue join")
    await club.restart(minutes=1)
    assert calls(club, role) == [f"<@&{role.id}>, Main · 2v2 needs 2 more players."]
    await club.click(club.badger, club.posts()[-1], "Join")
    await club.advance(minutes=58)
    await club.run(club.marten, "queue join")
    await club.advance(minutes=3)
    assert len(calls(club, role)) == 1
    await club.run(club.heron, "queue join")
    await club.run_jobs()
    assert len(calls(club, role)) == 2


async def test_a_queue_that_fills_or_empties_by_itself_pings_nobody(club):
    role = club.guild.create_role("Pickup", mentionable=True)
    await queues.configure(club, ping_role=role.id)
    await queues.fill(club, [club.otter, club.marten])
    await club.run(club.badger, "queue join")
    await club.run(club.badger, "queue leave")
    await club.run_jobs()
    assert calls(club, role) == []


async def test_a_role_or_a_channel_that_the_bot_cannot_reach_is_refused(club):
    closed = club.guild.create_text_channel(
        "closed", overwrites={club.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    )
    for label, value in (("Role to ping", club.guild.default_role), ("Results channel", closed)):
        shown = await set_in(club, "queue-admin settings", "Results and pings", label, [value])
        assert f"{label}: **none**" in shown.text


@pytest.mark.parametrize("reposts", [True, False])
async def test_the_panel_returns_to_the_foot_of_its_channel_after_a_game(club, reposts):
    await queues.configure(club, reposts_panel=reposts)
    game = await queues.start(club, [club.otter, club.marten])
    await club.click(club.otter, game, "Draw")
    await club.restart(minutes=1)
    [only] = queues.cards(club, "Queue")
    assert (only.id == club.posts()[-1].id) is reposts
    await club.click(club.badger, only, "Join")
    assert "**Badger**" in only.text


async def test_a_panel_that_a_player_has_just_brought_down_stays(club):
    game = await queues.start(club, [club.otter, club.marten])
    await club.click(club.otter, game, "Call off")
    brought = await club.run(club.otter, "queue join")
    await club.run_jobs()
    assert brought.exists
