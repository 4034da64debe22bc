"""Two friends can confirm anything, so `/referee disputes` points out those who meet implausibly often."""

from tests.support.matches import beats, play, record


async def disputes(club):
    return (await club.run(club.mod, "referee disputes")).text


async def test_a_run_of_instant_wins_is_pointed_out_for_a_month(club):
    for _ in range(12):
        await play(club, club.otter, club.marten)
    shown = await disputes(club)
    assert "**Otter** won 12 of 12 against **Marten**" in shown
    assert "12 reported within an hour · latest #12" in shown
    await club.advance(days=31)
    assert await disputes(club) == "No match is waiting for a moderator."


async def test_wins_spread_over_days_are_pointed_out_only_while_they_are_one_sided(club):
    for _ in range(15):
        await play(club, club.otter, club.marten)
        await club.advance(days=1)
    shown = await disputes(club)
    assert "**Otter** won 15 of 15 against **Marten**" in shown
    assert "within an hour" not in shown
    for _ in range(2):
        await play(club, club.marten, club.otter)
    assert "worth a look" not in await disputes(club)


async def test_what_moderators_entered_is_not_suspect(club):
    await record(club.core, club.operator, [beats(club.person(club.otter), club.person(club.marten))] * 20)
    assert "worth a look" not in await disputes(club)
