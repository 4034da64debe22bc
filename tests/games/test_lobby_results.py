"""However a lobby's places were recorded, its match is the one that a typed list gives."""

from random import Random

import pytest

from tests.support.lobbies import go_out, held, move, open_lobby, places
from tests.support.queues import card, rate


async def stored(club, number):
    """Everything that the match says and does, by name."""
    return await club.core.db.quick.all(
        """SELECT name, side, place, confirmed, required, status, score, referral, reporter_id, closes_at NOT NULL,
                  (SELECT earned FROM standings WHERE player_id = players.id AND ladder_id = matches.ladder_id)
           FROM matches JOIN participants ON match_id = matches.id JOIN players ON players.id = player_id
           WHERE number = ? ORDER BY name""",
        number,
    )


@pytest.mark.parametrize("seed", range(3))
async def test_slips_changes_and_restarts_end_in_the_typed_match(club, seed):
    random = Random(seed)
    members, game = await open_lobby(club, [8, 5, 3][seed])
    ratings = {member: 1000 + 40 * index for index, member in enumerate(members)}
    await rate(club, ratings, ladder="Typed", kind="autochess")
    truth = random.sample(members, len(members))

    async def perhaps_restart():
        if random.random() < 0.15:
            await club.restart(minutes=random.randrange(10))

    slips = {member: random.gauss(0, 1.5) for member in truth}
    for member in sorted(truth, key=lambda each: slips[each] - truth.index(each)):
        left = [each for each in members if each.name not in places(game)]
        if len(left) > 2 and random.random() < 0.3:
            undo = await go_out(club, game, [hasty := random.choice(left)])
            await perhaps_restart()
            await club.click(hasty, undo, "I'm still in")
        if places(game) and random.random() < 0.3:
            await move(club, member, game, random.choice(members).name, random.randint(1, len(members)))
        if "I'm out" in game.buttons:
            await go_out(club, game, [member])
        await perhaps_restart()
    while "I'm out" in game.buttons:
        await go_out(club, game, [next(each for each in members if each.name not in places(game))])
    for place, member in enumerate(truth, 1):
        if places(game)[member.name] != place:
            await move(club, random.choice(members), game, member.name, place)
            await perhaps_restart()
    reporter, *others = random.sample(members, max(2, (len(members) + 1) // 2))
    for member in (reporter, *others):
        await club.click(member, game, random.choice(["Confirm", "Play again"]))
        await perhaps_restart()

    typed = await club.run(reporter, "match lobby", players=", ".join(each.name for each in truth), ladder="Typed")
    for member in others:
        await club.click(member, typed, "Confirm")
    assert "Confirmed" in typed.text
    assert len(await stored(club, 1)) == len(members)
    assert await stored(club, 1) == await stored(club, 2)


async def test_a_restart_after_every_action_loses_nothing(club):
    members, game = await open_lobby(club, 3)

    async def restarted(action):
        seen = await action
        await club.restart(seconds=30)
        return seen

    undo = await restarted(go_out(club, game, [club.otter]))
    await restarted(club.click(club.otter, undo, "I'm still in"))
    for member in (club.marten, club.badger):
        await restarted(go_out(club, game, [member]))
    prompt = await restarted(club.click(club.otter, game, "Change places"))
    await restarted(club.pick(club.otter, prompt, "Badger", 0))
    await restarted(club.pick(club.otter, prompt, "Place 3", 1))
    for member in members:
        await restarted(club.click(member, game, "Play again"))
    assert places(card(club, "Match #1")) == {"Otter": 1, "Marten": 2, "Badger": 3}
    assert "Confirmed" in card(club, "Match #1").text
    assert "I'm out" in card(club, "Game on").buttons
    assert await held(club) == {"Otter", "Marten", "Badger"}
