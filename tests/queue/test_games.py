"""A queue's game, from its teams to its report."""

import pytest

from tests.support.matches import play, ratings, report
from tests.support.queues import card, cards, flag, rate, start


def team(game, index):
    return game.message.embeds[0].fields[index].value


async def doubles(club):
    four = {club.otter: 1800, club.marten: 1700, club.badger: 1400, club.heron: 1200}
    await rate(club, four)
    return await start(club, list(four), team_size=2)


async def test_even_teams_and_their_stakes_lead_to_an_ordinary_report(club):
    game = await doubles(club)
    # 1500 against 1550 is a 42.9% chance, so with K = 32 a win pays 18 and a loss costs 14.
    assert (
        team(game, 0) == "**Otter** 1800 (+18 / −14)\n**Heron** 1200 (+18 / −14)\nAverage: 1500\nChance to win: **43%**"
    )
    assert "Average: 1550\nChance to win: **57%**" in team(game, 1)
    assert "not in this game" in (await club.click(club.member("Wren"), game, "Draw")).refusal

    await club.click(club.marten, game, "🔵 Blue team won")
    assert "Reported as match #1" in game.text
    assert not any("the game is on" in post.text for post in club.posts())
    assert (await ratings(club))["Otter"] == 1800
    await club.click(club.heron, card(club, "Match #1"), "Confirm")
    assert await ratings(club) == {"Otter": 1818.29, "Marten": 1681.71, "Badger": 1381.71, "Heron": 1218.29}

    await club.click(club.otter, game, "Play again")
    assert "**1/4**\n**Otter** 1818" in card(club, "Queue").text


async def test_teams_and_chances_use_shown_ratings_and_stakes_use_earned(club):
    await play(club, club.otter, club.marten)
    await club.advance(days=78)
    game = await start(club, [club.otter, club.badger])
    # 1548 earned less 48 decay. Earned, the chance is 56.9%, and K is 92.8.
    assert team(game, 0) == "1500 (+40 / −53)\nChance to win: **50%**"


async def test_a_game_is_reported_once_however_many_click(club):
    game = await doubles(club)
    clicks = [(club.otter, "🔵 Blue team won"), (club.marten, "🟠 Orange team won"), (club.heron, "Draw")] * 2
    answers = await club.together(*(club.click(member, game, label) for member, label in clicks))
    assert len(cards(club, "Match #")) == 1
    assert sum("already reported, as match #1" in answer.text for answer in answers) == 5


async def test_a_score_says_who_won(club):
    game = await start(club, [club.otter, club.marten])
    form = await club.click(club.marten, game, "Enter a score")
    assert (await club.submit(club.marten, form, score="lots")).refusal
    await club.submit(club.marten, await club.click(club.marten, game, "Enter a score"), score="1-3")
    assert "**Marten** beat **Otter** · 3–1" in card(club, "Match #1").text
    assert "Reported as match #1" in game.text


async def test_a_report_by_command_closes_the_game_but_an_earlier_one_does_not(club):
    await report(club, club.otter, club.marten)
    game = await start(club, [club.otter, club.marten])
    await report(club, club.otter, club.badger)
    await club.click(
        club.otter, await report(club, club.otter, club.marten, "draw", played="yesterday"), "Another game"
    )
    await club.run_jobs()
    assert "Game on" in game.text
    form = await club.click(club.marten, game, "Enter a score")
    await report(club, club.otter, club.marten, "loss")
    assert "already reported, as match #4" in (await club.submit(club.marten, form, score="1-1")).refusal
    assert "Reported as match #4" in game.text


async def test_a_rematch_with_the_same_result_is_another_match(club):
    for _game in range(2):
        await club.click(club.otter, await start(club, [club.otter, club.marten]), "🔵 Otter won")
    assert len(cards(club, "Match #")) == 2


@pytest.mark.parametrize("moved_on", [False, True])
async def test_withdrawing_a_slip_brings_the_buttons_back(club, moved_on):
    game = await start(club, [club.otter, club.marten])
    await club.click(club.otter, game, "Draw")
    if moved_on:
        await club.run(club.marten, "queue join")
    await club.click(club.otter, card(club, "Match #1"), "Withdraw")
    await club.run_jobs()
    if moved_on:
        assert "Its report was withdrawn" in game.text
    else:
        await club.click(club.otter, game, "🔵 Otter won")
        assert "Reported as match #2" in game.text


async def test_correcting_its_match_does_not_reopen_a_game(club):
    game = await start(club, [club.otter, club.marten])
    await club.click(club.otter, game, "Draw")
    await club.click(
        club.mod, await club.run(club.mod, "referee edit", number=1, played="1h ago", reason="x"), "Confirm"
    )
    await club.run_jobs()
    assert "Reported as match #1" in game.text


async def test_a_moderator_who_is_playing_has_one_vote(club):
    referees = club.guild.create_role("Referees")
    await club.run(club.mod, "setup", moderator_role=referees)
    referee = club.member("Wren", roles=[referees])
    game = await start(club, [referee, club.otter, club.marten, club.badger], team_size=2)
    await club.click(referee, game, "Call off")
    assert "Call off (1/2)" in game.buttons


async def test_calling_off_takes_half_the_players_or_a_moderator(club):
    game = await doubles(club)
    assert "not in this game" in (await club.click(club.member("Wren"), game, "Call off")).refusal
    await club.click(club.otter, game, "Call off")
    assert "call the game off: 1" in (await club.click(club.otter, game, "Call off (1/2)")).text
    await club.click(club.marten, game, "Call off (1/2)")
    assert "Called off" in game.text

    game = await start(club, [club.otter, club.marten, club.badger, club.heron])
    await club.click(club.mod, game, "Call off")
    assert "Called off" in game.text


async def test_a_player_in_a_game_is_shown_the_way_out_even_if_its_card_was_deleted(club):
    game = await start(club, [club.otter, club.marten])
    await club.bot.http.delete_message(game.channel_id, game.id)
    assert "no result yet" in (await club.run(club.marten, "queue join")).refusal
    held = await club.run(club.otter, "queue leave")
    game = card(club, "Game on")
    assert f"/{game.id}" in held.refusal
    await club.click(club.otter, held, "Call off")
    assert "Called off" in held.text
    assert "Called off" in game.text


async def test_an_abandoned_game_frees_its_players_and_leaves_nothing_behind(club):
    game = await start(club, [club.otter, club.marten])
    await club.advance(hours=4, seconds=1)
    await club.run_jobs()
    assert "No result came in time" in game.text
    assert "**1/2**" in (await club.run(club.otter, "queue join")).text
    await club.advance(days=1)
    for table in ("games", "game_seats", "queue_games", "queue_holds"):
        assert await club.core.db.quick.value(f"SELECT count(*) FROM {table}") == 0


async def test_a_lobby_is_reported_place_by_place(club):
    four = {club.otter: 800, club.marten: 800, club.badger: 800, club.heron: 1200}
    await rate(club, four, ladder="Chess", kind="autochess")
    game = await start(club, list(four), lobby_size=4)
    assert "**Heron** 1200 · Knight-6" in game.text
    assert "Lobby average: 900" in game.text
    assert (await club.click(club.mod, game, "Stakes")).image
    assert "not in this game" in (await club.click(club.member("Wren"), game, "Report the places")).refusal

    async def pick(member, prompt, *names):
        values = [option["value"] for option in prompt.menus[0]["options"] if option["label"] in names]
        await club.choose(member, prompt, values)

    prompt, late = [await club.click(member, game, "Report the places") for member in (club.otter, club.heron)]
    await pick(club.otter, prompt, "Otter")
    await club.click(club.otter, prompt, "Undo")
    await pick(club.otter, prompt, "Badger")
    assert "Done" not in prompt.buttons
    await pick(club.otter, prompt, "Otter", "Heron")
    assert "`1` **Badger**\n`2` **Otter** = **Heron**\n`4` **Marten**" in prompt.text
    await pick(club.heron, late, "Otter", "Heron", "Marten")

    await club.click(club.otter, prompt, "Done")
    assert "**Badger** won a lobby of 4" in card(club, "Match #1").text
    assert "Reported as match #1" in game.text
    assert "already reported" in (await club.click(club.heron, late, "Done")).refusal


async def test_a_hidden_players_rating_cannot_be_worked_out(club):
    await rate(club, {club.otter: 1777, club.marten: 1600})
    await flag(club, club.otter, "hidden")
    assert "1777" not in (await club.run(club.otter, "queue join")).text
    game = await start(club, [club.marten])
    await club.click(club.otter, game, "Ready")
    assert (team(game, 0), team(game, 1)) == ("**Otter**", "**Marten** 1600")


@pytest.mark.parametrize("size", [{"team_size": 12}, {"team_size": 16}, {"lobby_size": 32}])
async def test_the_largest_games_fit_with_the_worst_names(club, size):
    count = size.get("lobby_size") or 2 * size["team_size"]
    crowd = [club.member(f"{number:02}@everyone" + "*_" * 10) for number in range(count)]
    await club.run(club.mod, "setup", language="ru")
    panel = await club.run(club.mod, "queue show", **size)
    await club.together(*(club.click(member, panel, "Встать в очередь") for member in crowd))
    game = card(club, "Проверка готовности")
    await club.together(*(club.click(member, game, "Играю") for member in crowd))
    assert all(f"**{number:02}@\u200beveryone" in game.text for number in range(count))
    if "lobby_size" in size:
        prompt = await club.click(crowd[0], game, "Указать места")
        assert [len(menu["options"]) for menu in prompt.menus] == [25, 7]
    else:
        assert game.text.count("Шансы на победу: **50%**") == 2
