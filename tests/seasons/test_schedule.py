"""Seasons that end by themselves."""

import time
from datetime import UTC, datetime, timedelta

import discord
import pytest

from bot.chat import posting
from bot.core import changes, guilds
from bot.features.leagues import directory
from bot.features.seasons import schedule
from bot.scoring.formula import parse
from tests.support.matches import beats, play, ratings, record
from tests.support.seasons import confirmed


@pytest.fixture(autouse=True)
def host_in_tokyo():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "Asia/Tokyo")
        time.tzset()
        yield
    time.tzset()


@pytest.fixture(autouse=True)
async def ladder(club):
    return await record(club.core, club.operator, [beats("Otter", "Marten")])


def podiums(club, channel=None):
    return [post.text for post in club.posts(channel) if "is over" in post.text]


async def advance_to(club, moment):
    await club.advance(seconds=(moment - club.env.now()).total_seconds())


@pytest.mark.parametrize(
    ("typed", "due"),
    [
        # Berlin's clocks change on 28 March and 31 October 2027.
        ("2027-03-28", datetime(2027, 3, 28, 22, tzinfo=UTC)),
        ("2027-10-31", datetime(2027, 10, 31, 23, tzinfo=UTC)),
    ],
)
async def test_it_ends_on_time_across_a_clock_change(club, typed, due):
    await advance_to(club, due - timedelta(days=10))
    await record(club.core, club.operator, [beats("Otter", "Marten")])
    await guilds.configure(club.core, club.operator, time_zone="Europe/Berlin")
    assert f"<t:{int(due.timestamp())}:f>" in (await confirmed(club, "season end", when=typed, reset="full")).text
    await advance_to(club, due - timedelta(seconds=5))
    assert podiums(club) == []
    await club.advance(seconds=6)
    [podium] = podiums(club)
    assert "1. Otter" in podium
    assert "Full reset" in podium


async def test_after_downtime_it_ends_once_at_the_scheduled_moment(club):
    await confirmed(club, "season end", when="tomorrow")
    await club.restart(days=90)
    await club.run_jobs()
    await club.restart()
    await club.run_jobs()
    # Ninety idle days would have cost 60 points of decay.
    [podium] = podiums(club)
    assert "1. Otter, 1548" in podium


async def test_a_match_that_beats_the_job_moves_to_the_new_season_and_its_card_is_redrawn(club, monkeypatch):
    async def stuck(core, _guild_id):
        return core.now() + 30

    await play(club, club.badger, club.heron)
    await confirmed(club, "season end", when="today", reset="full")
    with monkeypatch.context() as patch:
        patch.setattr(schedule, "end_due", stuck)
        await club.advance(days=1, hours=1)
        card = await play(club, club.heron, club.badger)
    assert "1452 → " in card.text
    # The end, the review of later cards and each card are one step each.
    for _step in range(4):
        await club.run_jobs()
    assert "1500 → 1548" in card.text
    assert "Badger, 1548" in podiums(club)[0]


async def test_an_end_can_be_moved_and_called_off(club):
    later = (club.env.now() + timedelta(days=5)).date().isoformat()
    await confirmed(club, "season end", when="tomorrow", reset="full")
    preview = await club.run(club.mod, "season end", when=later)
    assert "Instead of" in preview.text
    await club.click(club.mod, preview, "Confirm")
    assert "Then: full reset." in (await club.run(club.mod, "season list")).text
    await club.advance(days=3)
    assert "called off" in (await club.run(club.mod, "season cancel")).text
    await club.advance(days=10)
    assert podiums(club) == []
    assert (await ratings(club))["Otter"] == 1548


async def test_ending_now_replaces_the_schedule_and_a_start_can_set_its_own(club):
    await confirmed(club, "season end", when="tomorrow")
    await confirmed(club, "season end")
    await club.advance(days=3)
    assert len(podiums(club)) == 1
    await confirmed(club, "season start", name="Sprint", ends="tomorrow")
    await club.advance(days=3)
    assert "“Sprint” is over" in podiums(club)[1]


async def test_a_league_ends_on_schedule(club):
    await directory.create(club.core, club.operator, "Fridays", parse("1"))
    await confirmed(club, "season end", league="Fridays", when="tomorrow")
    await club.advance(days=3)
    [podium] = podiums(club)
    assert "**Fridays**: “Season 1” is over" in podium


async def test_the_podium_goes_to_the_log_channel_if_its_own_is_gone(club):
    gone, log = club.guild.create_text_channel("gone"), club.guild.create_text_channel("log")
    await guilds.configure(club.core, club.operator, log_channel_id=log.id)
    await confirmed(club, "season end", when="tomorrow", where=gone)
    club.env.backend.delete_channel(gone.id)
    await club.advance(days=3)
    assert len(podiums(club, log)) == 1


async def test_a_podium_outlives_an_outage_and_a_restart(club, monkeypatch):
    async def unavailable(*_arguments, **_options):
        raise discord.DiscordServerError(type("Response", (), {"status": 503, "reason": "Unavailable"}), "")

    await confirmed(club, "season end", when="tomorrow")
    with monkeypatch.context() as patch:
        patch.setattr(posting, "post_once", unavailable)
        await club.advance(days=3)
    assert (await ratings(club))["Otter"] == 1524
    assert podiums(club) == []
    await club.restart()
    await club.advance(minutes=5)
    assert len(podiums(club)) == 1


async def test_a_last_day_is_shown_as_typed_and_not_as_the_midnight_after_it(club):
    assert "Jun 1, 2027, at the end of the day" in (await club.run(club.mod, "season end", when="2027-06-01")).text
    assert "Jun 1, 2027, 20:00" in (await club.run(club.mod, "season end", when="2027-06-01 20:00")).text


async def test_an_end_that_came_with_a_loaded_server_gets_its_timer(club):
    await confirmed(club, "season end", when="tomorrow")
    async with club.core.db.write() as db:
        await changes.departed(db, club.guild.id)
        await changes.arrived(db, club.guild.id)
    await club.run_jobs()
    await club.advance(days=3)
    assert len(podiums(club)) == 1
