"""`/ladder create`, `rules`, `list`, `rename`, `archive` and `default`."""

from cogs.ladders.commands import Ladders
from tests.support.matches import play, ratings, report


async def create(club, name, kind="elo"):
    return await club.run(club.mod, "ladder create", name=name, kind=kind)


async def test_create_rename_and_list(club):
    assert "no ladder here yet" in (await club.run(club.mod, "ladder list")).refusal
    assert "is ready" in (await create(club, " Table  tennis ")).text
    assert "already a ladder called “Table tennis”" in (await create(club, "TABLE TENNIS")).refusal
    assert "too long" in (await create(club, "x" * 65)).refusal
    await create(club, "Lobbies", "autochess")
    await play(club, club.otter, club.marten)
    assert (
        "already a ladder" in (await club.run(club.mod, "ladder rename", ladder="Lobbies", name="table tennis")).refusal
    )
    await club.run(club.mod, "ladder rename", ladder="table tennis", name="*Pong*")
    listed = (await club.run(club.mod, "ladder list")).text
    assert "**\\*Pong\\***\n-# Elo · 2 players · 1 match\n" in listed
    assert "Auto Chess · 0 players · 0 matches" in listed


async def test_with_several_ladders_a_report_names_one_or_uses_the_channels_default(club):
    await create(club, "Chess")
    await create(club, "Darts")
    assert (await report(club, club.otter, club.marten)).buttons == ["Chess", "Darts", "Cancel"]
    assert [choice["value"] for choice in await club.complete(club.otter, "match report", "ladder", "da")] == ["Darts"]
    await club.run(club.mod, "ladder default", ladder="Darts")
    assert "· Darts" in (await report(club, club.otter, club.marten)).text
    assert "Darts" in (await club.run(club.otter, "leaderboard")).text
    assert "· Chess" in (await report(club, club.otter, club.marten, ladder="chess")).text
    elsewhere = club.guild.create_text_channel("other")
    assert "Which ladder" in (await report(club, club.otter, club.badger, where=elsewhere)).text
    await club.run(club.mod, "ladder default")
    assert "Which ladder" in (await report(club, club.otter, club.badger)).text


async def test_an_archived_ladder_is_readable_and_takes_no_matches(club):
    await play(club, club.otter, club.marten)
    await club.run(club.mod, "ladder archive")
    assert "archived" in (await report(club, club.otter, club.marten)).refusal
    assert "archived" in (await report(club, club.otter, club.marten, ladder="Main")).refusal
    assert "Otter, 1548" in (await club.run(club.otter, "leaderboard")).text
    await club.run(club.mod, "ladder archive", reopen=True)
    assert "Match #2" in (await report(club, club.otter, club.marten)).text


async def test_new_rules_apply_from_now_on(club):
    await play(club, club.otter, club.marten)
    assert "K for a newcomer: **96** `k_new`" in (await club.run(club.mod, "ladder rules")).text
    await club.advance(hours=2)
    assert "K for a newcomer: 96 → **20**" in (await club.run(club.mod, "ladder rules", k_new=20, start=1000)).text
    await play(club, club.badger, club.heron)
    await play(club, club.member("Stoat"), club.member("Wren"), played="1h ago")
    assert await ratings(club) == {
        "Otter": 1548,
        "Stoat": 1548,
        "Marten": 1452,
        "Wren": 1452,
        "Badger": 1010,
        "Heron": 990,
    }


async def test_rules_that_do_not_fit_are_refused(club):
    await create(club, "Lobbies", "autochess")
    for options, cause in [
        ({"margin": True}, "has no margin"),
        ({"place_values": "10 five"}, "whole numbers"),
        ({"place_values": "-10, 10"}, "worse place cannot be worth more"),
    ]:
        assert cause in (await club.run(club.mod, "ladder rules", **options)).refusal
    assert "**100 0 −100**" in (await club.run(club.mod, "ladder rules", place_values="100, 0, −100")).text


async def test_the_moderator_role_works_with_no_further_step(club):
    role = club.guild.create_role("Referees")
    referee = club.member("Stoat", roles=[role])
    club.unhide("ladder", club.guild.default_role)
    assert "Only moderators" in (await club.run(referee, "ladder create", name="Chess", kind="elo")).refusal
    await club.run(club.mod, "setup", moderator_role=role)
    assert "is ready" in (await club.run(referee, "ladder create", name="Chess", kind="elo")).text
    assert await club.complete(club.otter, "ladder rules", "ladder") == []


def test_the_options_have_the_bounds_of_their_settings():
    numeric = [each for each in Ladders.rules.parameters if each.type.name in ("integer", "number")]
    assert {each.name: (each.min_value, each.max_value) for each in numeric} == {
        "start": (0, 100_000),
        "k_new": (1, 1000),
        "k_settled": (1, 1000),
        "k_matches": (0, 1000),
        "scale": (10, 10_000),
        "gap_factor": (0, 1),
        "guarantee": (0, 1000),
        "rank_offset": (-10_000, 10_000),
        "decay_after_days": (0, 3650),
        "decay_per_day": (0, 1000),
        "decay_cap": (0, 10_000),
        "decay_lift_matches": (1, 100),
        "provisional_matches": (0, 1000),
        "min_matches": (0, 1000),
        "max_idle_days": (0, 100_000),
        "reminder_hours": (0, 720),
        "expiry_hours": (1, 720),
        "backdate_days": (0, 365),
        "max_open_reports": (1, 100),
    }
    fractional = [each.name for each in numeric if each.type.name == "number"]
    assert fractional == ["k_new", "k_settled", "gap_factor", "decay_per_day"]
