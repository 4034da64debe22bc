"""Reporting and withdrawing over and over."""

from tests.support.matches import play, report
from tests.support.refereeing import role_moderator


def pings_of(club, target):
    return sum(target.id in ids for _content, ids in club.notified())


async def pester(club, times, *presses):
    for _ in range(times):
        card = await report(club, club.otter, club.marten)
        for label in (*presses, "Withdraw"):
            await club.click(club.otter, card, label)


async def test_withdrawn_reports_stop_pinging_and_those_left_open_ping_once(club):
    await pester(club, 15)
    await report(club, club.otter, club.marten)
    await report(club, club.otter, club.marten, "draw")
    await report(club, club.otter, club.badger)
    await club.restart()
    await club.run_jobs()
    assert (pings_of(club, club.marten), pings_of(club, club.badger)) == (4, 0)
    await club.advance(hours=1)
    assert (pings_of(club, club.marten), pings_of(club, club.badger)) == (5, 1)
    assert sum("please confirm" in post.text for post in club.posts()) == 3


async def test_the_moderators_are_spared_too(club):
    _owl, role = await role_moderator(club)
    await pester(club, 10, "Ask a moderator")
    for outcome in ("win", "draw"):
        await club.click(club.otter, await report(club, club.otter, club.marten, outcome), "Ask a moderator")
    await club.run_jobs()
    assert pings_of(club, role) == 4
    await club.advance(hours=1)
    assert pings_of(club, role) == 5
    assert sum("Uphold" in post.buttons for post in club.posts()) == 2


async def test_more_pestering_cannot_keep_a_report_quiet_for_over_an_hour(club):
    await pester(club, 10)
    await report(club, club.otter, club.badger)
    for _ in range(6):
        await pester(club, 2)
        await club.advance(minutes=10)
    assert pings_of(club, club.badger) == 1


async def test_a_match_that_counts_pings_at_once(club):
    await pester(club, 5)
    teams = {"winners": f"{club.otter.mention} {club.heron.mention}", "losers": club.marten.mention}
    card = await club.run(club.otter, "match teams", **teams)
    assert pings_of(club, club.heron) == 0
    await club.click(club.marten, card, "Confirm")
    assert pings_of(club, club.heron) == 1


async def test_honest_play_and_other_reporters_never_wait(club):
    await pester(club, 5)
    for _ in range(10):
        await play(club, club.badger, club.marten)
    assert pings_of(club, club.marten) == 4 + 10


async def test_disputing_many_at_once_calls_the_moderators_once(club):
    _owl, role = await role_moderator(club)
    for outcome in ("win", "draw", "loss"):
        await report(club, club.otter, club.marten, outcome)
    await club.advance(hours=49)
    backlog = await report(club, club.marten, club.badger)
    await club.click(club.marten, backlog, "Dispute all 3 from Otter")
    await club.run_jobs()
    assert sum("Uphold" in post.buttons for post in club.posts()) == 3
    assert pings_of(club, role) == 1
