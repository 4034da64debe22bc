"""Otter cheats, with Badger's help and no moderator's rights."""

import pytest

from bot.features.ladders import ladders
from tests.ladders.test_choosing import limit
from tests.matches.test_trust import dispute, drained, lobby, pinged
from tests.support.leagues import add_league, points
from tests.support.matches import play, ratings, report, side
from tests.support.privacy import delete
from tests.support.queues import card, fill, start


async def worth_a_look(club):
    return (await club.run(club.mod, "referee disputes")).text


async def ladder_names(club):
    return [ladder.name for ladder in await ladders.of_guild(club.core, club.guild.id)]


async def with_guests(club, command, **options):
    answer = await club.run(club.otter, command, **options)
    for label in ("Add them all as guests", "Add as a guest"):
        if label in answer.buttons:
            return await club.click(club.otter, answer, label)
    return answer


def invented(start, count):
    return ", ".join(f"Vole{chr(97 + n // 26)}{chr(97 + n % 26)}" for n in range(start, start + count))


async def test_whoever_disputed_a_report_hears_that_it_was_withdrawn(club):
    false_win = await report(club, club.otter, club.marten)
    await dispute(club, club.marten, false_win, "I won")
    await club.click(club.otter, false_win, "Withdraw")
    await club.restart()
    await club.run_jobs()
    [_request, news] = pinged(club, club.marten)
    assert "match #1 was withdrawn, so it does not count. If it was played, report it again." in news
    assert club.posts()[-1].text == news


async def test_so_do_those_who_had_confirmed_it(club):
    wren, stoat = club.member("Wren"), club.member("Stoat")
    lost = await club.run(club.otter, "match lobby", players=side(club.marten, club.heron, wren, stoat, club.otter))
    await club.click(club.marten, lost, "Confirm")
    await club.click(club.otter, lost, "Withdraw")
    await club.run_jobs()
    assert "was withdrawn" in pinged(club, club.marten)[-1]
    assert len(pinged(club, club.heron)) == 1


async def test_naming_a_game_is_no_way_round_a_dispute(club):
    await dispute(club, club.marten, await drained(club))
    await start(club, [club.marten, club.heron])
    asked = await club.run(club.otter, "match teams", winners=side(club.heron), losers=side(club.otter, club.marten))
    assert "without confirmation from Marten" in (await club.click(club.otter, asked, "That game")).text


async def test_nor_is_filing_for_it_ahead_of_the_dispute(club):
    first = await drained(club)
    await start(club, [club.marten, club.heron])
    asked = await club.run(club.otter, "match teams", winners=side(club.heron), losers=side(club.otter, club.marten))
    await club.click(club.otter, asked, "That game")
    await dispute(club, club.marten, first)
    await club.run_jobs()
    assert "without confirmation from Marten" in card(club, "Match #2").text


async def test_naming_a_game_is_no_way_round_a_limit_on_sizes(club):
    await start(club, [club.otter, club.badger])
    await limit(club, "Main", "1v1")
    asked = await club.run(club.otter, "match teams", winners=side(club.otter), losers=side(club.badger, club.marten))
    assert "takes only 1v1 matches" in (await club.click(club.otter, asked, "That game")).refusal


async def test_a_player_starts_one_ladder_for_a_size_even_if_it_is_archived(club):
    await play(club, club.otter, club.badger)
    asked = await club.run(club.otter, "queue show", team_size=2)
    await club.click(club.otter, asked, "On its own ladder, “2v2”")
    assert (await club.run(club.otter, "queue show", team_size=2, ladder="Main")).buttons == [
        "On Main",
        "On 2v2",
        "Cancel",
    ]
    archiving = await club.run(club.mod, "ladder archive", ladder="2v2")
    if archiving.buttons:
        await club.click(club.mod, archiving, archiving.buttons[0])
    assert (await club.run(club.otter, "queue show", team_size=2)).buttons == ["On Main", "Cancel"]


async def test_a_player_cannot_litter_the_server_with_empty_ladders(club):
    await play(club, club.otter, club.badger)
    for size in range(2, 8):
        asked = await club.run(club.otter, "queue show", team_size=size)
        if (apart := f"On its own ladder, “{size}v{size}”") in asked.buttons:
            await club.click(club.otter, asked, apart)
    assert await ladder_names(club) == ["Main", "2v2", "3v3", "4v4"]


async def test_hiding_does_not_take_a_pair_off_the_list(club):
    await club.run(club.otter, "privacy hide")
    for _ in range(12):
        await play(club, club.otter, club.badger)
    assert "**Otter** won 12 of 12 against **Badger**" in await worth_a_look(club)


@pytest.mark.parametrize("guests", [2, 18])
async def test_taking_turns_to_beat_invented_guests_is_pointed_out(club, guests):
    for turn in range(15):
        two = side(*[club.otter, club.badger][:: 1 if turn % 2 else -1])
        staged = await with_guests(club, "match lobby", players=f"{two}, {invented(turn * guests, guests)}")
        await club.click(club.badger, staged, "Confirm")
        await club.advance(hours=2)
    assert "**Otter** won 15 of 15 against guests" in await worth_a_look(club)


async def test_deleting_ones_data_does_not_reset_the_cooldown(club):
    for _ in range(2):
        for outcome in ("win", "loss"):
            assert not (await report(club, club.otter, club.marten, outcome)).private
        await delete(club, club.otter)
    await club.run(club.otter, "privacy hide")
    await delete(club, club.otter)
    await add_league(club, "Stoat, Wren")
    for refused in (
        await report(club, club.otter, club.marten),
        await club.run(club.otter, "queue join"),
        await club.run(club.otter, "claim", name="Stoat"),
    ):
        assert "You have only just deleted your data" in refused.refusal
    await club.advance(minutes=10)
    assert not (await report(club, club.otter, club.marten)).private


async def test_calling_games_off_meets_the_cooldown(club):
    for _ in range(4):
        await club.click(club.otter, await start(club, [club.marten, club.otter]), "Call off")
    before = len(pinged(club, club.marten))
    await fill(club, [club.marten, club.otter])
    assert len(pinged(club, club.marten)) == before


async def test_a_game_that_its_loser_calls_off_can_still_be_reported(club):
    await club.click(club.otter, await start(club, [club.marten, club.otter]), "Call off")
    await play(club, club.marten, club.otter)
    assert await ratings(club) == {"Marten": 1548, "Otter": 1452}


async def test_the_nickname_me_does_not_take_what_others_type_for_themselves(club):
    await add_league(club, "Marten, Heron")
    club.rename(club.otter, "Me")
    await play(club, club.otter, club.badger)
    asked = await club.run(club.mod, "league-admin record", players="me, Marten")
    assert asked.buttons[:2] == ["Keeper", "Me"]
    await club.click(club.mod, await club.click(club.mod, asked, "Keeper"), "Save")
    assert (await points(club))["Keeper"] == 2
    assert "`1` **Me**" in (await club.run(club.otter, "match lobby", players="me, Marten")).text


async def test_a_nickname_with_anothers_tag_does_not_take_their_results(club):
    tagged = f"Marten #{club.marten.id % 10_000:04}"
    await play(club, club.marten, club.heron)
    club.rename(club.otter, "Marten")
    club.rename(club.badger, tagged)
    await lobby(club, club.otter, club.badger)
    asked = await club.run(club.heron, "match lobby", players=f"{tagged}, Heron")
    assert club.marten.mention in asked.text
    assert club.badger.mention in asked.text
    assert len(set(asked.buttons)) == len(asked.buttons)
