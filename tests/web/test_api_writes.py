"""A game server records matches."""

import asyncio
from dataclasses import replace

import discord
import pytest

from bot.core.context import Actor
from bot.features.ladders import ladders, rules
from bot.features.web import keys
from bot.web import backend
from storage.engine.database import Database
from tests.support import queues, web
from tests.support.matches import beats, record
from tests.support.picks import with_lists

MATCHES = "/-/ladders/1/matches"
WIN = {"sides": [["Otter"], ["Marten"]], "places": [1, 2], "score": "3-1"}


async def count(club):
    return await club.core.db.quick.value("SELECT count(*) FROM matches")


async def test_a_match_counts_at_once_and_the_log_names_its_key(club, api):
    posted = await api.post(MATCHES, json={"sides": [["Heron"], ["Vole"]], "score": "3-1", "guests": True})
    assert posted.status_code == 201
    match = posted.json()
    assert (match["number"], match["status"], match["score"]) == (3, "confirmed", "3-1")
    assert (match["sides"], match["places"]) == ([["Heron"], ["Vole"]], [1, 2])
    # Equals, with a newcomer's K of 96.
    assert [(seat["before"], seat["after"]) for [seat] in match["players"]] == [(1500, 1548), (1500, 1452)]
    assert (await api.get(web.PUBLIC_URL + posted.headers["location"])).json() == match
    assert "Match sent with the API key Arena" in (await club.run(club.mod, "referee log")).text
    assert "last match" in (await club.run(club.mod, "web key list")).text


@pytest.mark.parametrize(
    ("places", "score", "stored"),
    [([2, 1], "1-3", (["Stoat"], [1, 2], "3-1")), ([1, 1], "2-2", (["Otter"], [1, 1], "2-2"))],
)
async def test_a_score_is_read_first_side_first(api, places, score, stored):
    match = (await api.post(MATCHES, json={"sides": [["otter"], ["STOAT"]], "places": places, "score": score})).json()
    assert (match["sides"][0], match["places"], match["score"]) == stored


async def test_a_discord_id_finds_a_member_or_adds_one_and_is_never_shown(club, api):
    posted = await api.post(MATCHES, json={"sides": [[club.marten.id], [str(club.heron.id)]]})
    assert posted.json()["sides"] == [["Player 2"], ["Player 5"]]
    assert "Heron" in (await club.run(club.heron, "profile")).text
    refused = await api.post(MATCHES, json={"sides": [[club.marten.id], ["Otter"]], "score": "0-3"})
    assert refused.status_code == 422
    assert "Marten" not in refused.text


BAD = [
    ({"sides": [["Otter"], ["Martn"]]}, 'No player here is called “Martn”. To add them as a guest, send "guests"'),
    ({"sides": [["Otter"], ["otter"]]}, "named twice"),
    ({"sides": [["Otter"], ["Otter"]]}, "named twice"),
    ({"sides": [["Otter"], ["\u200b"]], "guests": True}, "cannot be empty"),
    ({"sides": [["Otter"], ["Vole"]], "guests": True, "score": "1-3"}, "is a loss"),
    ({"sides": [["Otter"], ["Marten"], ["Stoat"]], "places": None}, "exactly two sides"),
    ({"places": [2, 2]}, "a winner"),
    ({"places": [1, 2, 3]}, "a place for each side"),
    ({"played_at": "2099-01-01T00:00:00Z"}, "future"),
    ({"played_at": "0001-01-01T00:00:00Z"}, "before this season"),
    ({"map": "Mirage"}, "no list of maps"),
    ({"characters": {"Vole": "Ryu"}}, "not in `sides`"),
    ({"winner": "Otter"}, "body.winner"),
]


@pytest.mark.parametrize(
    ("kind", "cause"),
    [("application/json", "cannot be read as JSON"), ("text/plain", "Content-Type: application/json")],
)
async def test_a_body_that_is_not_json_is_told_so(api, kind, cause):
    answer = await api.post(MATCHES, content='{"sides": [', headers={"Content-Type": kind})
    assert (answer.status_code, cause in answer.json()["error"]) == (400, True)


async def test_a_bad_match_is_refused_with_its_cause_and_leaves_nothing(club, api):
    for change, cause in BAD:
        refused = await api.post(MATCHES, json=WIN | change)
        assert refused.status_code == 422
        assert cause in refused.json()["error"]
    assert await count(club) == 2
    assert await club.core.db.quick.value("SELECT count(*) FROM players") == 4


async def test_namesakes_and_the_deleted_are_not_guessed_at(club, api):
    await record(club.core, club.operator, [beats(club.person(club.member("Otter")), "Stoat")])
    assert "Give a Discord id" in (await api.post(MATCHES, json=WIN)).text
    await club.click(club.marten, await club.run(club.marten, "privacy delete"), "Confirm")
    for who in ("Marten", club.marten.id):
        assert (
            "deleted their data" in (await api.post(MATCHES, json={"sides": [[who], ["Stoat"]], "guests": True})).text
        )
    assert await count(club) == 3


async def test_a_lobby_with_a_tie_and_a_leaver(club, api):
    ladder = await ladders.create(club.core, club.operator, "Chess", "autochess")
    await rules.change(club.core, club.operator, ladder, {"leavers": True})
    sent = {"sides": [["Stoat"], ["Otter"], ["Marten"], ["Badger"]], "places": [4, 1, 2, 2], "leavers": ["Stoat"]}
    match = (await api.post(f"/-/ladders/{ladder.id}/matches", json=sent)).json()
    assert (match["sides"], match["places"]) == ([["Otter"], ["Player 2"], ["Player 3"], ["Stoat"]], [1, 2, 2, 4])
    assert [seat["leaver"] for [seat] in match["players"]] == [False, False, False, True]
    await ladders.set_archived(club.core, club.operator, ladder, True)
    assert "archived" in (await api.post(f"/-/ladders/{ladder.id}/matches", json=sent)).text


async def test_a_map_characters_and_a_date(club, api):
    await with_lists(club)
    sent = WIN | {"map": "mirage", "characters": {"Marten": "Ken"}, "played_at": "2025-06-01T21:00:00+02:00"}
    match = (await api.post(MATCHES, json=sent)).json()
    assert (match["map"], match["played_at"]) == ("Mirage", "2025-06-01T19:00:00Z")
    assert [seat["character"] for [seat] in match["players"]] == [None, "Ken"]


async def test_only_the_servers_own_key_writes(club, api):
    await web.publish(club.core, club.guild.id)
    foreign = await keys.create(club.core, Actor.operator(99), "Arena")
    own = api.headers.pop("Authorization")

    async def status(address, authorization):
        headers = {"Authorization": authorization} if authorization else {}
        return (await api.post(f"/{address}/ladders/1/matches", json=WIN, headers=headers)).status_code

    for address in ("club", "-", "nowhere"):
        assert [await status(address, each) for each in (None, own[:-1], "Basic eDp5")] == [401] * 3
    assert [await status(address, f"Bearer {foreign}") for address in ("club", "-")] == [403, 404]
    assert await count(club) == 2
    assert await status("club", own) == 201
    await club.run(club.mod, "web key revoke", name="arena")
    assert await status("club", own) == 401


async def test_one_idempotency_key_counts_once(club, api):
    once = {"Idempotency-Key": "game-17"}
    answers = await asyncio.gather(*(api.post(MATCHES, json=WIN, headers=once) for _each in range(20)))
    assert {(each.status_code, each.json()["number"]) for each in answers} == {(201, 3)}
    assert sum("idempotent-replayed" in each.headers for each in answers) == 19
    assert (await api.post(MATCHES, json=dict(reversed(WIN.items())), headers=once)).json()["number"] == 3
    assert (await api.post(MATCHES, json=WIN | {"score": "3-2"}, headers=once)).status_code == 409
    assert await count(club) == 3
    other = {"Authorization": f"Bearer {await keys.create(club.core, club.operator, 'Second')}"}
    assert (await api.post(MATCHES, json=WIN, headers=once | other)).json()["number"] == 4


async def test_a_refusal_does_not_use_up_its_idempotency_key(api):
    sent, once = {"sides": [["Otter"], ["Vole"]]}, {"Idempotency-Key": "1"}
    assert (await api.post(MATCHES, json=sent, headers=once)).status_code == 422
    assert (await api.post(MATCHES, json=sent | {"guests": True}, headers=once)).status_code == 201


async def test_the_board_the_roles_and_the_game_follow(club, api):
    admin = club.member("Admin", permissions=discord.Permissions(administrator=True))
    role = club.guild.create_role("Leader")
    await rules.change(club.core, club.operator, await ladders.get(club.core, club.guild.id, 1), {"min_matches": 1})
    await club.run(admin, "roles add", role=role, top=1)
    await club.run(club.mod, "board pin")
    board = club.posts()[-1]
    await queues.start(club, [club.marten, club.badger])
    game = queues.card(club, "Game on")
    for _each in range(3):
        await api.post(MATCHES, json={"sides": [["Marten"], ["Badger"]]})
    await club.run_jobs()
    assert "1. Marten" in board.text
    assert role.id in club.env.backend.get_guild(club.guild.id).members[club.marten.id].role_ids
    assert "Game on" not in game.text
    assert await club.core.db.quick.column("SELECT match_id FROM games") == [3]


async def test_the_bot_soon_notices_another_processs_matches_and_still_gathers_a_burst(club, api):
    await club.run(club.mod, "board pin")
    board = club.posts()[-1]
    async with Database(club.database) as database, web.open_web(replace(club.core, db=database)) as apart:

        async def post(winner, loser):
            await apart.post(f"/api/v1{MATCHES}", json={"sides": [[winner], [loser]]}, headers=api.headers)

        await post("Otter", "Stoat")
        await club.run_jobs()
        await queues.start(club, [club.marten, club.badger])
        game, before = queues.card(club, "Game on"), board.text
        await post("Marten", "Badger")
        await club.advance(seconds=2)
        assert ("Game on" in game.text, board.text) == (False, before)
        await club.advance(seconds=8)
        assert board.text != before


async def test_a_game_with_another_line_up_is_not_guessed_at(club, api):
    ladder = await ladders.create(club.core, club.operator, "Doubles", "elo")
    await queues.start(club, [club.otter, club.marten, club.badger, club.heron], ladder="Doubles", team_size=2)
    where, sent = f"/-/ladders/{ladder.id}/matches", {"sides": [["Otter", "Marten"], ["Badger", "Stoat"]]}
    asked = await api.post(where, json=sent)
    assert (asked.status_code, '"scheduled": true' in asked.json()["error"]) == (409, True)
    assert (await api.post(where, json=sent | {"scheduled": False})).status_code == 201
    assert await club.core.db.quick.column("SELECT match_id FROM games") == [None]
    assert (await api.post(where, json=sent | {"scheduled": True})).status_code == 201
    assert await club.core.db.quick.column("SELECT match_id FROM games") == [4]


async def test_a_servers_writes_have_a_rate(club, monkeypatch):
    monkeypatch.setattr(backend, "WRITE_BURST", 2)
    monkeypatch.setattr(backend, "WRITES_PER_SECOND", 0.125)
    await record(club.core, club.operator, [beats("Otter", "Marten")])
    headers = {"Authorization": f"Bearer {await keys.create(club.core, club.operator, 'Arena')}"}
    async with web.open_web(club.core) as client:
        answers = [await client.post(f"/api/v1{MATCHES}", json=WIN, headers=headers) for _each in range(3)]
    assert [each.status_code for each in answers] == [201, 201, 429]
    assert 1 <= int(answers[-1].headers["retry-after"]) <= 8
