"""Scores and dates as people type them, in each command that takes one."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.support import queues, seasons
from tests.support.leagues import add_league
from tests.support.matches import play, ratings, report
from tests.support.refereeing import confirmed

OTTER_WON = {"Otter": 1548, "Marten": 1452}
WINS = {
    "9,-7,8,5": "11–9 7–11 11–8 11–5",
    "6/4 6/3": "6–4 6–3",
    "2:1 (6:4, 3:6, 6:2)": "6–4 3–6 6–2",
    "6-4 3-6 [10-8]": "6–4 3–6 \\[10–8\\]",
    "[10-8]": "10–8",
    "6-4 2-1 ret.": "6–4 2–1 ret.",
    "4-6 1-2 отказ": "4–6 1–2 ret.",
}


def sides(club):
    return {"winners": club.otter.mention, "losers": club.marten.mention}


async def score_form(club, prompt, score):
    answer = await club.submit(club.otter, await club.click(club.otter, prompt, "Enter a score"), score=score)
    return await club.click(club.otter, answer, "The first side won") if "cut short" in answer.text else answer


async def by_report(club, score):
    return await report(club, club.otter, club.marten, score=score)


async def by_teams(club, score):
    return await club.run(club.otter, "match teams", score=score, **sides(club))


async def by_menu(club, score):
    form = await club.context_menu(club.otter, "Report a match", club.marten)
    return await club.amend(club.otter, form, result="win", score=score)


async def by_game(club, score):
    return await score_form(club, await queues.start(club, [club.otter, club.marten]), score)


async def by_referee(club, score):
    return await club.run(club.mod, "referee record", score=score, **sides(club))


async def by_edit(club, score):
    await play(club, club.otter, club.marten)
    return await club.run(club.mod, "referee edit", number=1, score=score, reason="The score")


COMMANDS = [by_report, by_teams, by_menu, by_game, by_referee, by_edit]


@pytest.mark.parametrize(("typed", "shown"), WINS.items())
async def test_each_notation_is_a_win(club, typed, shown):
    assert f"**Otter** beat **Marten** · {shown}\n" in (await play(club, club.otter, club.marten, score=typed)).text
    assert await ratings(club) == OTTER_WON


@pytest.mark.parametrize("typed", ["2:1 (6:4, 3:6, 6:2)", "4-6 1-2 отказ"])
@pytest.mark.parametrize("command", COMMANDS[1:])
async def test_every_command_reads_them(club, command, typed):
    answer = await command(club, typed)
    assert any(
        f"**Otter** beat **Marten** · {WINS[typed]}" in seen.text for seen in [*club.posts(), answer] if seen.exists
    )


@pytest.mark.parametrize("command", COMMANDS)
async def test_a_walkover_moves_no_rating_and_the_reply_says_so(club, command):
    assert "A walkover was not played, so it moves no rating" in (await command(club, "w/o")).refusal
    assert await club.core.db.quick.value("SELECT count(*) FROM matches") == (command is by_edit)


async def test_half_a_point_each_is_a_draw(club):
    assert "drew with **Marten** · 0.5–0.5" in (await report(club, club.otter, club.marten, "draw", score="½-½")).text


@pytest.mark.parametrize("score", ["6-4 6-3", "4-6 3-6"])
async def test_a_loser_may_put_either_side_first(club, score):
    card = await club.run(club.marten, "match teams", score=score, **sides(club))
    assert "**Otter** beat **Marten** · 6–4 6–3" in card.text
    await club.click(club.otter, card, "Confirm")
    assert await ratings(club) == OTTER_WON


async def test_a_slip_in_the_score_is_found_before_the_sides_are_picked(club):
    assert "is not a score" in (await club.run(club.otter, "match teams", score="lots")).refusal
    assert "is not a score" in (await club.run(club.mod, "referee record", score="lots")).refusal


@pytest.fixture
async def monday(club):
    noon = datetime(2027, 3, 15, 12, tzinfo=UTC)
    await club.advance(seconds=(noon - club.env.now()).total_seconds())
    return noon


def stamp(moment):
    return f"<t:{int(moment.timestamp()) // 100}"


@pytest.mark.parametrize(("typed", "hours_ago"), [("в субботу", 48), ("вчера вечером", 16), ("last night", 14)])
async def test_played_takes_days_in_words(club, monday, typed, hours_ago):
    played = monday - timedelta(hours=hours_ago)
    assert stamp(played) in (await report(club, club.otter, club.marten, played=typed)).text
    recorded = await club.run(club.mod, "referee record", winners=club.heron.mention, losers="Otter", played=typed)
    assert stamp(played) in recorded.text
    await add_league(club)
    await club.click(club.mod, await club.run(club.mod, "league-admin record", players="Otter", played=typed), "Save")
    assert 0 <= await club.core.db.quick.value("SELECT played_at FROM league_events") - played.timestamp() < 60


@pytest.mark.parametrize("typed", ["3d", "через 3 дня"])
async def test_a_season_ends_in_three_days(club, monday, typed):
    await confirmed(club, "referee record", **sides(club))
    await seasons.confirmed(club, "season end", when=typed)
    await club.advance(days=3, minutes=-2)
    assert not any("is over" in post.text for post in club.posts())
    await club.advance(minutes=4)
    assert any("is over" in post.text for post in club.posts())
