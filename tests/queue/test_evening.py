"""A whole drafted 5v5 with no moderator, and the same evening with something in its way."""

import re
from collections import Counter

import pytest

from bot.app.client import PERMISSIONS
from tests.support import drafts, rooms
from tests.support.evening import STAGES, Evening

# Bee is the weaker captain, so the picks go Cat, Dog and Eel, Fox and Gnu, Hen and Ibis, Jay.
BLUE, ORANGE = {"Bee", "Cat", "Fox", "Gnu", "Jay"}, {"Ant", "Dog", "Eel", "Hen", "Ibis"}
RESULT = [("Temple", BLUE - {"Jay"} | {"Kite"}, ORANGE)]


@pytest.fixture
async def evening(club):
    return await Evening().prepare(club)


def in_voice(evening):
    """The names in each voice channel."""
    found = {}
    for name, where in zip(evening.everyone, rooms.whereabouts(evening.club, evening.everyone.values()), strict=True):
        found.setdefault(where and where.partition(" ·")[0], set()).add(name)
    return found


async def test_the_whole_evening_and_the_requests_that_the_manual_gives_for_it(club, evening):
    start = len(club.env.http_requests)
    await evening.play(["join"])
    assert "Whoever has not answered by then loses their place" in evening.card("Ready check").text
    await evening.play(["check_in"])
    [thread], game = rooms.threads(club), evening.card("Draft")
    assert game.channel_id == thread.id
    assert re.search("Bee's turn.*I then make the pick that keeps the teams most even", game.text, re.DOTALL)
    await evening.play(["draft"])
    assert re.search("Ant's turn.*I then ban one at random", game.text, re.DOTALL)
    assert [*in_voice(evening)] == ["Waiting room"]
    await evening.play(["ban_maps"])
    assert (drafts.teams(game), "Temple" in game.text) == ([BLUE, ORANGE], True)
    assert in_voice(evening) == {"🔵 Blue team": BLUE, "🟠 Orange team": ORANGE, "Waiting room": {"Kite"}}
    await evening.play(["substitute"])
    assert in_voice(evening) == {"🔵 Blue team": RESULT[0][1], "🟠 Orange team": ORANGE, "Waiting room": {"Jay"}}
    await evening.play(["report"])
    assert re.search("1 of the 6 it needs.*With no answer, it expires", evening.card("Match #").text, re.DOTALL)
    assert club.posts(evening.results) == []
    await evening.play(["confirm"])
    await evening.check_tidy()

    assert await evening.record() == RESULT
    [result] = club.posts(evening.results)
    assert ("Temple" in result.text, "**Kite** 1500 →" in result.text, "Jay" in result.text) == (True, True, False)
    assert [*in_voice(evening)] == ["Waiting room"]
    assert club.posts()[-1].buttons == ["Join", "Leave"]
    assert evening.warnings == []
    made = Counter(f"{r.method} {re.sub('/[^/]*[0-9][^/]*', '/…', r.path)}" for r in club.env.http_requests[start:])
    # Answers to interactions do not count against the bot's rate limit.
    answers = sum(made.pop(each) for each in [*made] if re.search("interactions|webhooks", each))
    # Two changes to a card that come close together can take one edit or two.
    assert made.pop("PATCH /channels/…/messages/…") == pytest.approx(8, abs=2)
    assert answers == pytest.approx(85, abs=2)
    assert made == {
        "PATCH /guilds/…/members/…": 22,
        "POST /guilds/…/channels": 2,
        "DELETE /channels/…": 2,
        "POST /channels/…/threads": 1,
        "PATCH /channels/…": 1,
        "POST /channels/…/messages": 7,
        "DELETE /channels/…/messages/…": 2,
    }


async def test_a_restart_at_every_stage(club, evening):
    async def restart(stage):
        await club.restart(seconds=5)
        if step := {"check_in": evening.pick, "draft": evening.ban}.get(stage):
            await step()
            await club.restart(seconds=5)

    await evening.play(after=restart)
    await evening.check_tidy()
    assert await evening.record() == RESULT
    assert (len(rooms.threads(club)), len(club.posts(evening.results)), evening.warnings) == (1, 1, [])
    assert [*in_voice(evening)] == ["Waiting room"]


@pytest.mark.parametrize(
    ("permission", "stage"),
    [
        *((name, "join") for name, is_asked in PERMISSIONS if is_asked),
        *((name, "ban_maps") for name in ("send_messages_in_threads", "manage_channels")),
    ],
)
async def test_each_permission_taken_away(club, evening, permission, stage):
    async def take_away(over):
        if over == stage:
            await rooms.allow_bot(club, **{permission: False})

    await evening.play(after=take_away)
    # discord.py's name for View Channel.
    if permission == "read_messages":
        assert "I cannot post in this queue's channel" in evening.asked.refusal
        assert await evening.record() == [("Temple", BLUE, ORANGE)]
    else:
        assert await evening.record() == RESULT
    await rooms.allow_bot(club, **{permission: True})
    await evening.check_tidy()
    assert len(club.posts(evening.results)) == 1


@pytest.mark.parametrize(
    ("stage", "lost", "said"),
    [
        ("check_in", "thread", "thread was deleted"),
        ("ban_maps", "voice", "voice channel of a game"),
        ("report", "thread", "thread was deleted"),
    ],
)
async def test_a_made_channel_is_deleted_by_hand(club, evening, stage, lost, said):
    async def delete(over):
        if over == stage:
            made = rooms.threads(club)[0] if lost == "thread" else rooms.voice_channels(club)["🔵 Blue team · game 1"]
            club.env.backend.delete_channel(made.id)

    await evening.play(after=delete)
    await evening.check_tidy()
    assert (await evening.record(), len(club.posts(evening.results))) == (RESULT, 1)
    [warning] = evening.warnings
    assert said in warning


async def test_the_category_fills_during_the_draft(club, evening):
    await evening.play(STAGES[:2])
    evening.before |= {club.guild.create_text_channel(f"t{n}", category=evening.category).id for n in range(48)}
    await evening.play(STAGES[2:4])
    assert [*in_voice(evening)] == ["Waiting room"]
    await evening.play(STAGES[4:])
    await evening.check_tidy()
    assert await evening.record() == RESULT
    [warning] = evening.warnings
    assert "limit of 50 channels" in warning


async def leave_mid_draft(evening):
    """Ant, the captain of Orange, leaves the server on their turn."""
    await evening.play(STAGES[:2])
    await evening.pick()
    ant = evening.everyone["Ant"]
    await ant.leave_voice()
    evening.club.guild.remove_member(ant)
    evening.gone.add(ant)
    await evening.pick()
    assert "Time ran out on the last turn, so I picked" in evening.card("Draft").text
    await evening.play(STAGES[2:4])
    return [sorted(team - {"Ant"}) for team in drafts.teams(evening.card("Game on"))]


async def test_a_captain_leaves_the_server_mid_draft_and_is_replaced(club, evening):
    blue, orange = await leave_mid_draft(evening)
    await club.run(evening.everyone[orange[0]], "queue sub", name="Ant")
    await evening.replace(judge="Bee")
    await club.advance(minutes=2)
    await evening.report()
    await evening.confirm(["Bee", *orange])
    await evening.check_tidy()
    [(_map, *teams)] = await evening.record()
    assert teams == [{*blue}, {*orange, "Kite"}]


async def test_a_captain_leaves_the_server_mid_draft_and_nobody_does_anything(club, evening):
    await leave_mid_draft(evening)
    game = evening.card("Game on")
    await club.advance(hours=4)
    await evening.check_tidy()
    assert "No result came in time" in game.text
    assert await evening.record() == []
