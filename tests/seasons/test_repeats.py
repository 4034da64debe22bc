"""Seasons that repeat. The clock starts on 1 January 2026."""

import random
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.core import guilds
from bot.features.ladders import verify
from bot.features.seasons import calendars
from bot.features.seasons.cycle import Cycle, in_zone
from tests.support.matches import beats, ratings, record
from tests.support.panels import section, set_repeat
from tests.support.seasons import confirmed
from tests.support.upkeep import deny_bot, hold_event, open_log


def utc(*parts):
    return int(datetime(*parts, tzinfo=UTC).timestamp())


@pytest.fixture
async def ladder(club):
    return await record(club.core, club.operator, [beats("Otter", "Marten")])


async def advance_to(club, moment):
    await club.advance(seconds=moment - club.core.now())
    await club.run_jobs()


async def ends(club, ladder=None, league=None):
    """Of every season, the running one's last."""
    calendar = await calendars.pick(club.core, club.operator, ladder, league)
    return [each.ended_at or each.ends_at for each in await calendar.periods(club.core.db.quick)]


def said(club, words, channel=None):
    return [post.text for post in club.posts(channel) if words in post.text]


@pytest.mark.parametrize(
    ("repeat", "zone", "moment", "end"),
    [
        ("monthly", "Europe/Berlin", utc(2026, 3, 10), utc(2026, 3, 31, 22)),
        ("monthly", "Europe/Berlin", utc(2026, 10, 10), utc(2026, 10, 31, 23)),
        ("monthly", "UTC", utc(2028, 2, 29, 23, 59), utc(2028, 3, 1)),
        ("monthly", "UTC", utc(2026, 12, 1), utc(2027, 1, 1)),
        ("quarterly", "America/New_York", utc(2026, 4, 1, 3), utc(2026, 4, 1, 4)),
        ("quarterly", "America/New_York", utc(2026, 11, 5), utc(2027, 1, 1, 5)),
        ("yearly", "Asia/Bishkek", utc(2026, 1, 5), utc(2026, 12, 31, 18)),
        # Paraguay had no midnight on 1 October 2023, and Cuba has two on 1 November 2026.
        ("monthly", "America/Asuncion", utc(2023, 9, 10), utc(2023, 10, 1, 4)),
        ("monthly", "America/Havana", utc(2026, 10, 10), utc(2026, 11, 1, 4)),
    ],
)
def test_regular_ends(repeat, zone, moment, end):
    assert Cycle(repeat).end_after(moment, None, ZoneInfo(zone)) == end


def test_an_end_is_the_first_second_of_a_period_in_any_zone():
    dice = random.Random(3)
    zones = [
        ZoneInfo(name) for name in ("Pacific/Kiritimati", "Pacific/Pago_Pago", "Australia/Lord_Howe", "Europe/Kyiv")
    ]
    for _ in range(2000):
        (repeat, months), zone = dice.choice([("monthly", 1), ("quarterly", 3), ("yearly", 12)]), dice.choice(zones)
        moment = dice.randrange(utc(2020, 1, 1), utc(2040, 1, 1))
        end = Cycle(repeat).end_after(moment, None, zone)
        first, last, then = (datetime.fromtimestamp(each, zone) for each in (end, end - 1, moment))
        assert (first.day, (first.month - 1) % months) == (1, 0)
        assert last.month != first.month
        assert (last.year, (last.month - 1) // months) == (then.year, (then.month - 1) // months)
        assert in_zone(in_zone(end, dice.choice(zones)), zone) == end


async def test_monthly_seasons_with_their_notices_across_a_clock_change(club, ladder):
    await guilds.configure(club.core, club.operator, time_zone="Europe/Berlin")
    expected = [utc(2026, 1, 31, 23), utc(2026, 2, 28, 23), utc(2026, 3, 31, 22), utc(2026, 4, 30, 22)]
    panel = await set_repeat(club, "monthly")
    assert f"“Season 1” ends on <t:{expected[0]}:f>" in panel.text
    assert panel.text.endswith("Saved. Seasons repeat: never → **monthly**")
    for number, end in enumerate(expected[:3], 1):
        await advance_to(club, end - 3 * 86400 - 600)
        assert len(said(club, "⏳")) == number - 1
        await advance_to(club, end - 3 * 86400 + 5)
        await club.restart()
        await advance_to(club, end - 600)
        assert len(said(club, "⏳")) == number
        assert f"“Season {number}” ends on <t:{end}:f>" in said(club, "⏳")[-1]
        assert len(said(club, "is over")) == number - 1
        await advance_to(club, end + 5)
        assert f"It ends on <t:{expected[number]}:f>" in said(club, "is over")[number - 1]
        if number == 1:
            assert await ratings(club) == {"Otter": 1524, "Marten": 1476}
        await record(club.core, club.operator, [beats("Otter", "Marten")])
    assert await ends(club) == expected
    assert not any(each.problems for each in await verify.verify(club.core, None, lambda *_: None))


async def test_downtime_of_several_periods_resets_once_and_gives_no_late_notice(club, ladder):
    await set_repeat(club, "monthly")
    await club.restart(days=135)
    await club.run_jobs()
    assert await ends(club) == [utc(2026, 2, 1), utc(2026, 6, 1)]
    assert (len(said(club, "is over")), said(club, "⏳")) == (1, [])
    assert await club.core.db.quick.value("SELECT max(earned) FROM standings") == 1524


async def test_results_entered_while_the_timer_was_late_fall_into_their_own_months(club, ladder):
    await set_repeat(club, "monthly")
    now = club.core.now()

    for days in (70, 100):
        then = replace(club.core, clock=lambda days=days: datetime.fromtimestamp(now, UTC) + timedelta(days=days))
        await record(then, club.operator, [beats("Marten", "Otter")])
    await club.restart(days=135)
    await club.run_jobs()
    assert await ends(club) == [utc(2026, 2, 1), utc(2026, 4, 1), utc(2026, 5, 1), utc(2026, 6, 1)]
    assert len(said(club, "is over")) == 3
    past = await calendars.history(club.core, calendars.of(ladder), 1)
    assert [each.activity.results for each in past.rows] == [0, 1, 1, 1]


async def test_an_empty_season_gets_its_notice_with_its_first_result(club):
    await club.run(club.mod, "ladder create", name="Main", kind="elo")
    await set_repeat(club, "monthly")
    await advance_to(club, utc(2026, 1, 30))
    assert said(club, "⏳") == []
    await record(club.core, club.operator, [beats("Otter", "Marten")])
    await club.advance(hours=2)
    assert len(said(club, "⏳")) == 1


@pytest.mark.parametrize(("day", "end"), [(15, utc(2026, 2, 1)), (30, utc(2026, 3, 1))])
async def test_an_end_by_hand_keeps_the_rhythm_and_leaves_no_stub(club, ladder, day, end):
    await set_repeat(club, "0", "Percent of a rating kept")
    await set_repeat(club, "monthly")
    await advance_to(club, utc(2026, 1, day))
    preview = await club.run(club.mod, "season end")
    assert f"Seasons repeat here, so it will end on <t:{end}:f>" in preview.text
    assert "Full reset" in preview.text
    await club.click(club.mod, preview, "Confirm")
    assert (await ends(club))[1:] == [end]


async def test_an_end_scheduled_by_hand_wins_and_cancelling_goes_back_to_the_rhythm(club, ladder):
    await confirmed(club, "season end", when="2026-02-14")
    await set_repeat(club, "monthly")
    await set_repeat(club, "quarterly")
    assert await ends(club) == [utc(2026, 2, 15)]
    assert f"will end on <t:{utc(2026, 4, 1)}:f>" in (await club.run(club.mod, "season cancel")).text
    assert f"will end on <t:{utc(2026, 7, 1)}:f>" in (await club.run(club.mod, "season cancel")).text
    await confirmed(club, "season end", when="2026-02-14")
    await advance_to(club, utc(2026, 2, 16))
    assert await ends(club) == [utc(2026, 2, 15), utc(2026, 4, 1)]


async def test_changing_the_settings_moves_the_end_and_turning_them_off_removes_it(club, ladder):
    await set_repeat(club, "monthly")
    await set_repeat(club, "yearly")
    assert "Main: Seasons repeat monthly → yearly" in (await club.run(club.mod, "referee log")).text
    assert await ends(club) == [utc(2027, 1, 1)]
    await set_repeat(club, "100", "Percent of a rating kept")
    assert await club.core.db.quick.value("SELECT keep FROM season_ends") == 1
    await set_repeat(club, "never")
    await club.advance(days=400)
    assert (await ends(club), club.posts()) == ([None], [])


async def test_another_time_zone_moves_the_end_and_loses_none(club, ladder):
    await set_repeat(club, "monthly")
    await guilds.configure(club.core, club.operator, time_zone="America/Los_Angeles")
    await club.run_jobs()
    assert await ends(club) == [utc(2026, 2, 1, 8)]
    await advance_to(club, utc(2026, 1, 31, 20))
    await guilds.configure(club.core, club.operator, time_zone="Asia/Tokyo")
    await club.run_jobs()
    await club.advance(minutes=5)
    first, second = await ends(club)
    assert 0 < first - utc(2026, 1, 31, 20) <= 120
    assert second == utc(2026, 2, 28, 15)


async def test_a_league_repeats_too(club):
    await hold_event(club, club.otter, club.marten)
    panel = await set_repeat(club, "quarterly", command="league-admin settings")
    assert "Percent of a rating kept" not in panel.text
    await set_repeat(club, "10", "Days of notice before the end", "league-admin settings")
    await advance_to(club, utc(2026, 3, 22, 0, 1))
    assert "Everyone starts from zero points" in said(club, "⏳")[0]
    await advance_to(club, utc(2026, 8, 1))
    assert await ends(club, league="Cup") == [utc(2026, 4, 1), utc(2026, 10, 1)]
    assert len(said(club, "Congratulations, **Otter**")) == len(said(club, "⏳")) == 1


async def test_a_notice_goes_to_the_log_channel_when_its_own_is_closed(club, ladder):
    log = await open_log(club)
    await set_repeat(club, "monthly")
    deny_bot(club, club.channel, send_messages=True)
    await advance_to(club, utc(2026, 1, 30))
    assert len(said(club, "⏳", log)) == 1


async def test_it_is_saved_at_once_whatever_the_scope(club, ladder):
    panel = await club.run(club.mod, "ladder settings")
    await club.choose(club.mod, panel, ["season"], len(panel.menus) - 1)
    await club.pick(club.mod, panel, "Repeating seasons")
    await club.submit(club.mod, await club.click(club.mod, panel, "Seasons repeat…"), value="monthly")
    assert await ends(club) == [utc(2026, 2, 1)]


async def test_refusals(club, ladder):
    assert "must be from 0 to 27" in (await set_repeat(club, "40", "Days of notice before the end")).text
    panel = await section(club, "ladder settings", "Repeating seasons")
    await club.run(club.mod, "ladder archive")
    refused = await club.submit(club.mod, await club.click(club.mod, panel, "Seasons repeat…"), value="monthly")
    assert "Main is archived" in refused.text
    assert await ends(club, "Main") == [None]


async def test_an_archived_ladder_keeps_its_table_until_it_is_reopened(club, ladder):
    await set_repeat(club, "monthly")
    await club.run(club.mod, "ladder archive")
    await advance_to(club, utc(2026, 1, 30))
    await advance_to(club, utc(2026, 2, 10))
    assert said(club, "⏳") == said(club, "Congratulations") == []
    assert "1. Otter" in (await club.run(club.otter, "leaderboard", ladder="Main")).text

    await club.run(club.mod, "ladder archive", ladder="Main", reopen=True)
    await advance_to(club, utc(2026, 2, 27))
    await advance_to(club, utc(2026, 3, 2))
    assert len(said(club, "⏳")) == len(said(club, "Congratulations")) == 1
