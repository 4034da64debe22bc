"""Decay that is paused for everyone."""

from datetime import UTC, date, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import UserError
from bot.features.ladders import ladders, standings, verify
from bot.i18n import ENGLISH
from bot.scoring.ratings.decay import DAY, idle_days, idle_for
from bot.scoring.ratings.kinds import KINDS
from tests.support.challenges import set_rules
from tests.support.matches import beats, play, ratings, record

RULES = KINDS["elo"]
BREAKS = RULES.settings["breaks"]
FIRST = date(2026, 1, 1)
START = int(datetime(2026, 1, 1, tzinfo=UTC).timestamp())
WINTER = "Dec 20, 2026 – Jan 10, 2027"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("20 Dec 2026 - 10 Jan 2027", WINTER),
        ("2026-12-20 – 2027-01-10", WINTER),
        ("from Dec 20, 2026 to Jan 10, 2027", WINTER),
        ("20 Dec - 10 Jan 2027", WINTER),
        ("20.12.2026-10.01.2027", WINTER),
        ("с 20 декабря 2026 по 10 января", WINTER),
        ("20 Dec–10 Jan", "Dec 20 – Jan 10 every year"),
        ("1.08 - 29.02, 20 Dec 2026 - 10 Jan 2027", f"Aug 1 – Feb 29 every year; {WINTER}"),
    ],
)
def test_breaks_are_read_as_typed_and_as_written(typed, meant):
    value = BREAKS.read(typed)
    assert ENGLISH(BREAKS.takes.words(value)) == meant
    assert BREAKS.read(ENGLISH(BREAKS.takes.written(value))) == value == BREAKS.checked(list(value))


@pytest.mark.parametrize(
    "typed",
    [
        *("winter", "20 Dec", "10 Jan 2027 - 20 Dec 2026", "30 Feb - 1 Mar", "1/2/2027 - 3/4/2027"),
        *("0001-01-01 - 9999-12-31", ";".join(f"{day} May - 30 May" for day in range(1, 12))),
    ],
)
def test_what_is_no_break_is_refused(typed):
    with pytest.raises(UserError):
        BREAKS.read(typed)


@given(st.lists(st.tuples(st.integers(0, 99), st.integers(0, 30)), max_size=4), st.integers(0, 99), st.integers(0, 99))
def test_idle_days_are_the_days_outside_any_break(breaks, played, days):
    spans = [f"{FIRST + timedelta(first)}/{FIRST + timedelta(first + more)}" for first, more in breaks]
    rules, last = RULES.changed({"breaks": spans}), START + played * DAY
    paused = {day for first, more in breaks for day in range(first, first + more + 1)}
    assert idle_days(last, last + days * DAY, rules) == len(set(range(played, played + days)) - paused)
    moment = idle_for(days + 1, last, rules)
    assert (idle_days(last, moment - 1, rules), idle_days(last, moment, rules)) == (days, days + 1)


def test_a_yearly_break_comes_every_year():
    rules = RULES.changed({"breaks": BREAKS.read("20 Dec - 10 Jan")})
    assert idle_days(START, START + 730 * DAY, rules) == 730 - 2 * 22


async def test_a_break_from_the_panel_halts_decay_and_the_drop_off(club):
    await play(club, club.otter, club.marten)
    await set_rules(club, max_idle_days=50)
    panel = await club.run(club.mod, "ladder settings")
    panel = await club.pick(club.mod, panel, "Breaks")
    form = await club.click(club.mod, panel, "Decay is paused…")
    assert "Saved" in (await club.submit(club.mod, form, value="10 Feb 2026 - 31 March 2026")).text
    # 40 days before it, of which 30 are free.
    for days, rating in [(41, 1538), (48, 1538), (6, 1533)]:
        await club.advance(days=days)
        assert (await ratings(club))["Otter"] == rating
    assert "1. Otter" in (await club.run(club.otter, "leaderboard")).text
    assert (await club.run(club.otter, "profile")).image
    assert "decay lifted +5" in (await play(club, club.otter, club.marten)).text


async def test_a_break_set_afterwards_reaches_earlier_matches_only_for_the_whole_season(club):
    async def decay_after(ladder, scope):
        panel = await club.run(club.mod, "ladder settings", ladder=ladder)
        panel = await club.choose(club.mod, await club.pick(club.mod, panel, "Breaks"), [scope], menu=-1)
        form = await club.click(club.mod, panel, "Decay is paused…")
        panel = await club.submit(club.mod, form, value="1 Feb 2026 - 2 March 2026")
        if scope == "season":
            await club.click(club.mod, await club.click(club.mod, panel, "Preview"), "Confirm")
        found = await ladders.pick(club.core, club.operator, ladder)
        return [(await standings.everyone(club.core, found, at))[0][0].decay for at in (START + 89 * DAY, None)]

    for days in (90, 1):
        for ladder in ("Clay", "Grass"):
            await record(club.core, club.operator, [beats("Stoat", "Vole")], ladder=ladder)
        await club.advance(days=days)
    # 90 idle days cost 60, or 30 with the break. One match lifts a third.
    assert await decay_after("Clay", "now") == [59, 40]
    assert await decay_after("Grass", "season") == [29, 20]
    assert [each.problems for each in await verify.verify(club.core, club.guild.id, lambda *_done: None)] == [[], []]
