"""Backing out of ready checks over and over pings the others only a few times."""

from tests.support.queues import card, cards, fill


def pings_of(club, member):
    return [text for text, ids in club.notified() if member.id in ids]


async def pester(club, times):
    await club.run(club.otter, "queue join")
    for _time in range(times):
        await club.run(club.marten, "queue join")
        await club.run(club.marten, "queue leave")


async def test_joining_and_leaving_stops_pinging_after_four_times(club):
    await pester(club, 12)
    await club.advance(minutes=6)
    assert len(pings_of(club, club.otter)) == 4

    await club.run(club.badger, "queue join")
    assert len(pings_of(club, club.otter)) == 5


async def test_a_silent_check_that_still_stands_pings_those_who_have_not_answered(club):
    await pester(club, 4)
    await club.run(club.marten, "queue join")
    await club.click(club.marten, card(club, "Ready check"), "Ready")
    await club.restart(seconds=30)
    assert len(pings_of(club, club.otter)) == 4

    await club.advance(minutes=2)
    text, ids = club.notified()[-1]
    assert ids == [club.otter.id]
    assert "Are you ready?" in text
    await club.click(club.otter, card(club, "Ready check"), "Ready")
    assert not cards(club, "Ready check")


async def test_backing_out_now_and_then_delays_nothing(club):
    for number in range(1, 7):
        check = await fill(club, [club.otter, club.marten])
        assert len(pings_of(club, club.otter)) == number
        await club.click(club.marten, check, "Not now")
        await club.run(club.otter, "queue leave")
        await club.advance(minutes=10)
