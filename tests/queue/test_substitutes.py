"""`/queue sub` and `/queue-admin sub`."""

import pytest

from tests.support import queues


@pytest.fixture
async def game(club):
    """Otter and Heron against Marten and Badger. Wren is free."""
    club.wren = club.member("Wren")
    await queues.rate(club, {club.otter: 1800, club.marten: 1600, club.badger: 1400, club.heron: 1200})
    return await queues.start(club, [club.otter, club.marten, club.badger, club.heron], team_size=2)


async def ask(club, member, **options):
    assert "I have asked" in (await club.run(member, "queue sub", **options)).text
    return queues.card(club, "Substitute wanted")


async def test_with_the_other_sides_consent_those_who_finish_are_rated(club, game):
    panel = await club.run(club.wren, "queue join", team_size=3)
    wanted = await ask(club, club.heron)
    assert sorted(club.notified()[-1][1]) == [club.marten.id, club.badger.id]
    assert "**Heron** then stays in the game, and takes its result" in wanted.text
    assert "already in a game" in (await club.click(club.marten, wanted, "Step in")).refusal
    await club.click(club.wren, wanted, "Step in")
    for member in (club.heron, club.otter):
        assert "for the other side" in (await club.click(member, wanted, "Allow")).refusal
    assert "not in this game" in (await club.click(club.wren, wanted, "Allow")).refusal
    assert "Wren" not in game.text
    await club.restart()
    await club.click(club.badger, wanted, "Allow")
    assert ("A substitute came in" in wanted.text, wanted.buttons) == (True, [])
    assert club.notified()[-1][1] == [club.wren.id]
    assert "Wren" not in panel.text
    assert "no result yet" in (await club.run(club.wren, "queue join")).refusal
    assert "not in this game" in (await club.click(club.heron, game, "Draw")).refusal
    assert not (await club.run(club.heron, "queue join")).private
    await club.click(club.wren, game, "Draw")
    report = queues.card(club, "Match #")
    assert "**Otter** and **Wren**" in report.text
    assert "Heron" not in report.text
    assert "Wren came in for Heron" in (await club.run(club.mod, "referee log")).text


@pytest.mark.parametrize("is_refused", [True, False])
async def test_without_consent_the_leaver_takes_the_result(club, game, is_refused):
    wanted = await ask(club, club.heron)
    await club.click(club.wren, wanted, "Step in")
    await (club.click(club.marten, wanted, "No") if is_refused else club.restart(minutes=10))
    assert "whoever leaves still takes the result" in wanted.text
    assert "no result yet" in (await club.run(club.heron, "queue join")).refusal
    await club.click(club.marten, game, "Draw")
    assert "**Heron** 1200 →" in queues.card(club, "Match #").text


@pytest.mark.parametrize(("answer", "is_replaced"), [("No", False), ("Allow", True), (None, True)])
async def test_a_player_whom_a_teammate_wants_replaced_has_two_minutes(club, game, answer, is_replaced):
    wanted = await ask(club, club.otter, player=club.heron)
    assert club.heron.id in club.notified()[-1][1]
    await club.click(club.marten, wanted, "Allow")
    await club.click(club.wren, wanted, "Step in")
    await club.advance(seconds=119)
    assert "Heron" in game.text
    await (club.click(club.heron, wanted, answer) if answer else club.advance(seconds=1))
    assert ("Wren" in game.text, "Heron" in game.text) == (is_replaced, not is_replaced)


async def test_who_cannot_ask(club, game):
    async def refusal(member, **options):
        return (await club.run(member, "queue sub", **options)).refusal

    assert "Wren is not in a game" in await refusal(club.wren)
    assert "not in this game" in await refusal(club.wren, player=club.otter)
    assert "yourself or a teammate" in await refusal(club.marten, player=club.otter)
    for _time in range(3):
        wanted = await ask(club, club.heron)
        assert "asked for already" in await refusal(club.otter, player=club.heron)
        assert "does not need your consent" in (await club.click(club.otter, wanted, "No")).refusal
        await club.click(club.heron, wanted, "No")
    assert "the limit" in await refusal(club.heron)
    await queues.fill(club, [club.wren, club.mod], team_size=1)
    assert "Not now" in await refusal(club.wren)


async def test_a_volunteer_has_to_qualify_and_to_be_free_still(club, game):
    await queues.configure(club, team_size=2, min_rating=1600)
    wanted = await ask(club, club.heron)
    assert "for ratings from 1600 up" in (await club.click(club.wren, wanted, "Step in")).refusal
    await queues.configure(club, team_size=2, min_rating=0)
    for label in ("Step in", "No", "Step in"):
        await club.click(club.wren, wanted, label)
    await queues.fill(club, [club.wren, club.mod], team_size=1)
    await club.click(club.marten, wanted, "Allow")
    assert "Wren" not in game.text + wanted.text
    await queues.configure(club, team_size=2, max_rating=1600)
    await queues.flag(club, stoat := club.member("Stoat"), "hidden")
    await club.click(stoat, await club.click(stoat, wanted, "Step in"), "Go ahead")
    assert "Stoat" in game.text
    assert wanted.buttons == []


async def test_of_two_volunteers_at_once_one_comes_in(club, game):
    wanted = await ask(club, club.heron)
    await club.click(club.marten, wanted, "Allow")
    answers = await club.together(*(club.click(member, wanted, "Step in") for member in (club.wren, club.mod)))
    [late] = [each for each in answers if each.private]
    assert "is closed" in late.refusal
    assert ("Wren" in game.text) != ("Keeper" in game.text)


async def test_a_report_closes_the_request(club, game):
    wanted = await ask(club, club.heron)
    await club.click(club.marten, game, "Draw")
    assert ("too late" in wanted.text, wanted.buttons) == (True, [])


async def test_a_moderator_needs_no_consent(club, game):
    async def sub(player, substitute):
        return await club.run(club.mod, "queue-admin sub", player=player, substitute=substitute)

    wanted = await ask(club, club.heron)
    await club.click(club.heron, game, "Call off")
    assert "Wren is not in a game" in (await sub(club.wren, club.mod)).refusal
    assert "Otter is already in a game" in (await sub(club.heron, club.otter)).refusal
    assert "**Wren** is in for **Heron**" in (await sub(club.heron, club.wren)).text
    assert "Wren" in game.text
    assert "Call off" in game.buttons
    assert "A substitute came in" in wanted.text


async def test_a_lobby_takes_a_substitute_until_someone_is_out(club):
    await queues.rate(club, {club.otter: 1000}, ladder="Chess", kind="autochess")
    lobby = await queues.start(club, [club.otter, club.marten, club.badger], lobby_size=3)
    wanted = await ask(club, club.badger)
    await club.click(club.heron, wanted, "Step in")
    await club.click(club.otter, wanted, "Allow")
    await club.click(club.heron, lobby, "I'm out")
    assert "`3` **Heron**" in lobby.text
    assert "already out of this lobby" in (await club.run(club.otter, "queue sub")).refusal


async def test_before_the_game_a_captain_hands_over_the_draft_with_no_consent(club):
    await queues.rate(club, {club.otter: 1800, club.marten: 1600, club.badger: 1400, club.heron: 1200})
    await queues.configure(club, team_size=2, ready_minutes=0, teams="draft")
    for member in (club.otter, club.marten, club.badger, club.heron):
        await club.run(member, "queue join", team_size=2)
    draft, wanted = queues.card(club, "Draft"), await ask(club, club.marten)
    assert wanted.buttons == ["Step in", "No"]
    await club.click(club.mod, wanted, "Step in")
    assert "Marten" not in draft.text
    await club.choose(club.mod, draft, [draft.menus[0]["options"][0]["value"]])
    assert "Game on" in draft.text
