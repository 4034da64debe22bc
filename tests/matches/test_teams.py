from bot.core import people
from bot.features.ladders import ladders
from bot.features.matches import result
from bot.features.stats import profiles
from tests.support.matches import ratings, record, side


async def doubles(club, reporter=None, **options):
    sides = {"winners": side(club.otter, club.marten), "losers": side(club.badger, club.heron)}
    return await club.run(reporter or club.otter, "match teams", **sides | options)


async def test_anyone_on_the_other_side_confirms(club):
    card = await doubles(club, score="10-7")
    assert "**Otter** and **Marten** beat **Badger** and **Heron** · 10–7" in card.text
    assert club.notified()[0][1] == [club.badger.id, club.heron.id, club.marten.id]
    assert "other side has to confirm" in (await club.click(club.marten, card, "Confirm")).refusal
    await club.click(club.heron, card, "Confirm")
    assert await ratings(club) == {"Otter": 1548, "Marten": 1548, "Badger": 1452, "Heron": 1452}


async def test_the_score_reads_the_reporters_side_first(club):
    assert "a loss for Badger, but the score 7-7 is a draw" in (await doubles(club, club.badger, score="7-7")).refusal
    assert "**Heron** · 10–7" in (await doubles(club, club.badger, score="7-10")).text


async def test_an_uneven_draw_with_a_guest(club):
    question = await doubles(club, losers=f"{side(club.badger, club.heron)} Visitor", draw=True)
    card = await club.click(club.otter, question, "Add as a guest")
    assert "drew with **Badger**, **Heron**, and **Visitor**" in card.text
    await club.click(club.badger, card, "Confirm")
    assert set((await ratings(club)).values()) == {1500}


async def test_against_guests_alone_a_moderator_confirms(club):
    card = await club.click(club.otter, await doubles(club, losers="Visitor"), "Add as a guest")
    assert "a moderator has to confirm" in (await club.click(club.marten, card, "Confirm")).refusal
    assert "Confirmed" in (await club.click(club.mod, card, "Confirm")).text


async def test_sides_that_are_left_out_come_from_menus(club):
    menus = await club.run(club.otter, "match teams")
    await club.choose(club.otter, menus, [club.badger, club.heron], menu=1)
    assert "Done" not in menus.buttons
    await club.choose(club.otter, menus, [club.otter], menu=0)
    assert "**Otter** beat **Badger** and **Heron**" in (await club.click(club.otter, menus, "Done")).text
    assert len((await club.run(club.otter, "match teams", winners=side(club.otter, club.marten))).menus) == 1


async def test_sixteen_a_side_is_the_limit_and_fits(club):
    crowd = [club.member(f"{number:02}" + "_" * 30) for number in range(32)]
    assert "one here has 17" in (await doubles(club, crowd[0], winners=side(*crowd[:17]))).refusal
    card = await doubles(club, crowd[0], winners=side(*crowd[:16]), losers=side(*crowd[16:]))
    assert "and 14 others beat" in card.text
    for seen in (card, await club.run(club.otter, "match show", number=1)):
        assert seen.text.count("1500 → ") == 32


async def test_nobody_plays_on_both_sides(club):
    assert "Marten is named twice" in (await doubles(club, losers=side(club.marten, club.heron))).refusal


async def test_the_profile_shows_the_best_partners(club):
    otter, marten, badger, heron = map(club.person, [club.otter, club.marten, club.badger, club.heron])
    wins = [result.two_sides([otter, badger], [marten, heron], 1)] * 3
    await record(club.core, club.operator, [result.two_sides([otter, marten], [badger, heron], -1), *wins])
    player = await people.by_discord_id(club.core, club.guild.id, club.otter.id)
    picture = await profiles.profile(club.core, await ladders.pick(club.core, club.operator, None), player)
    assert [(each.name, each.record.wins, each.record.losses) for each in picture.partners] == [
        ("Badger", 3, 0),
        ("Marten", 0, 1),
    ]
    assert (await club.run(club.otter, "profile")).image
