"""What the API shows, and what it gives away to nobody."""

import asyncio

import httpx
import pytest

from bot.core.context import Actor, Person
from bot.features import privacy
from bot.features.ladders import ladders, listing
from bot.features.web import keys, sites
from bot.web import limits
from tests.support import web
from tests.support.cli import ladderkeep
from tests.support.leagues import add_league
from tests.support.matches import beats, record, report
from tests.support.refereeing import confirmed
from tests.support.seasons import end_season

EVERYTHING = [
    *("ladders", "ladders/1/standings", "ladders/1/standings?sort=wins", "ladders/1/matches", "matches/1"),
    *("leagues", "leagues/1/standings", "players/1", "players/2", "tournaments", "tournaments/1"),
]


def seen(answer):
    return answer.status_code, dict(answer.headers), answer.content


async def test_standings_are_the_terminals(club, api):
    await add_league(club, "Otter, Marten, Stoat")
    await web.agree(club.core, club.guild.id, club.person(club.marten), club.person(club.badger))
    await privacy.set_hidden(club.core, club.guild.id, club.person(club.badger), True)
    for path, command in [("ladders", ["leaderboard", "--at", "2026-01-01"]), ("leagues", ["league", "standings"])]:
        items = (await api.get(f"/-/{path}/1/standings")).json()["items"]
        assert sorted(each.pop("id") for each in items) == [1, 2, 4]
        assert items == ladderkeep(*command, "--json", "--db", club.database).json()
    profile = (await api.get("/-/players/1")).json()
    assert (profile["name"], profile["guest"], profile["ladders"][0]["standing"]["rating"]) == ("Otter", False, 1548)


async def test_pages_follow_on_and_a_new_match_shifts_none(club, api):
    await record(club.core, club.operator, [beats("Stoat", "Vole")] * 3)

    async def pages(path, field):
        found, asked = [], {"limit": 2}
        while True:
            page = (await api.get(path, params=asked)).json()
            found.append([each[field] for each in page["items"]])
            if page["next"] is None:
                return found
            asked["cursor"] = page["next"]
            if field == "number":
                await record(club.core, club.operator, [beats("Stoat", "Vole")])

    assert await pages("/-/ladders/1/matches", "number") == [[5, 4], [3, 2], [1]]
    ids = await pages("/-/ladders/1/standings", "id")
    assert ([*map(len, ids)], sorted(each for page in ids for each in page)) == ([2, 2, 1], [1, 2, 3, 4, 5])
    assert [(await api.get(f"/-/ladders?{each}")).status_code for each in ("limit=501", "cursor=x")] == [422, 422]


async def test_a_past_season_an_open_report_and_a_void(club, api):
    await report(club, club.heron, club.otter)
    await confirmed(club, "referee void", number=2, reason="A private matter")
    assert [(await api.get(f"/-/{each}")).status_code for each in ("matches/3", "players/6")] == [404, 404]
    void = await api.get("/-/matches/2")
    assert (void.json()["status"], void.json()["players"][0][0]["after"]) == ("void", None)
    assert "private" not in void.text
    await end_season(club.core, club.operator, await ladders.get(club.core, club.guild.id, 1), keep=0)
    past, present, unknown = [await api.get(f"/-/ladders/1/standings?season={each}") for each in (1, 2, 3)]
    assert [each.json()["items"][0]["rating"] for each in (past, present)] == [1548, 1500]
    assert unknown.status_code == 404


async def test_no_answer_has_an_unnamed_member_a_hidden_one_or_a_discord_id(club, api, cup):
    await add_league(club, "Otter, Marten, Badger")
    answers = [await api.get(f"/-/{path}") for path in EVERYTHING]
    assert {each.status_code for each in answers} == {200}
    words = "".join(each.text for each in answers)
    assert ("Otter" in words, "Player 2" in words, "Stoat" in words) == (True, True, True)
    assert not [
        each for each in ("Marten", "Badger", club.otter.id, club.marten.id, club.guild.id) if str(each) in words
    ]

    await club.run(club.otter, "privacy hide")
    stale = [{"If-None-Match": each.headers["etag"]} for each in answers]
    after = [await api.get(f"/-/{path}", headers=tag) for path, tag in zip(EVERYTHING, stale, strict=True)]
    assert not [each.url for each in after if "Otter" in each.text or '"id":1,"name":"Hid' in each.text]
    assert [seat for [seat] in (await api.get("/-/matches/1")).json()["players"]] == [
        {"id": None, "name": "Hidden player", "character": None, "leaver": False, "before": None, "after": None},
        {"id": 2, "name": "Player 2", "character": None, "leaver": False, "before": None, "after": None},
    ]
    assert seen(await api.get("/-/players/1")) == seen(await api.get("/-/players/999"))


async def test_a_tournament_follows_a_posted_match_and_names_a_team_once_all_of_it_is_named(club, api, cup):
    [listed] = (await api.get("/-/tournaments")).json()["items"]
    assert listed == {"id": 1, "name": "Cup", "format": "single", "status": "running", "ladder": 1, "entrants": 2}
    await api.post("/-/ladders/1/matches", json={"sides": [["Marten", "Vole"], ["Stoat", "Otter"]]})
    shown = (await api.get("/-/tournaments/1")).json()
    [final] = shown["games"]
    assert (shown["status"], final["sides"][final["winner"]]) == ("finished", ["Player 2", "Vole"])
    winner, loser = (each["name"] for each in shown["standings"])
    assert ("Player 2" in winner, loser) == (True, "River Rats")
    await club.run(club.marten, "privacy web")
    terminal = ladderkeep("tournament", "show", "--name", "Cup", "--json", "--db", club.database).json()
    assert (await api.get("/-/tournaments/1")).json() == terminal
    assert terminal["standings"][0]["name"] == "Marten's Gang"


async def test_an_etag_moves_only_with_what_is_shown(club, api):
    tag = (await api.get("/-/ladders/1/standings")).headers["etag"]
    club.rename(club.marten, "Sable")
    await club.run(club.marten, "help")
    await record(club.core, Actor.operator(99), [beats("Vole", "Shrew")])
    again = await api.get("/-/ladders/1/standings", headers={"If-None-Match": f'"x", W/{tag}'})
    assert (again.status_code, again.content, again.headers["cache-control"]) == (304, b"", "private, no-cache")
    await club.run(club.marten, "privacy web")
    assert "Sable" in (await api.get("/-/ladders/1/standings", headers={"If-None-Match": tag})).text


async def test_an_unpublished_server_and_another_servers_ids_are_like_unknown_ones(club, api, cup):
    await add_league(club, "Otter, Marten")
    await web.publish(club.core, club.guild.id)
    await web.publish(club.core, 99, "other")
    del api.headers["Authorization"]
    assert {(await api.get(f"/club/{path}")).status_code for path in EVERYTHING} == {200}
    tag = {"If-None-Match": (await api.get("/club/ladders")).headers["etag"]}
    foreign = {"Authorization": f"Bearer {await keys.create(club.core, Actor.operator(99), 'Arena')}"}
    unknown = seen(await api.get("/nowhere/ladders"))
    for path in (each for each in EVERYTHING if "/" in each):
        assert seen(await api.get(f"/other/{path}")) == unknown, path
        assert seen(await api.get(f"/-/{path}", headers=foreign)) == unknown, path
    await sites.unpublish(club.core, club.operator)
    for path in EVERYTHING:
        assert seen(await api.get(f"/club/{path}", headers=tag | foreign)) == unknown, path
    assert (unknown[0], (await api.get("/-/ladders")).status_code) == (404, 401)


async def test_a_member_who_is_called_by_their_id_stays_unnamed(core):
    nameless = Person(str(10**17), 10**17)
    await record(core, Actor.operator(1), [beats(nameless, "Stoat")])
    await web.agree(core, 1, nameless)
    await web.publish(core, 1)
    async with web.open_web(core) as client:
        assert (await client.get("/api/v1/club/matches/1")).json()["sides"] == [["Player 1"], ["Stoat"]]


async def test_every_answer_has_the_security_headers(core, monkeypatch):
    await web.publish(core, 1)
    monkeypatch.setattr(listing, "ladders_of", lambda *_arguments: 1 / 0)
    async with (
        web.open_app(core) as app,
        httpx.AsyncClient(transport=httpx.ASGITransport(app, False), base_url=web.PUBLIC_URL) as client,
    ):
        answers = [
            await client.head("/api/v1/club/leagues"),
            await client.get("/s/nowhere"),
            await client.delete("/api/v1/club/leagues"),
            await client.post("/api/v1/club/ladders/1/matches", content=b" " * (limits.MAX_BODY_BYTES + 1)),
            await client.get("/api/v1/club/ladders"),
        ]
    assert [each.status_code for each in answers] == [200, 404, 405, 413, 500]
    assert "Zero" not in answers[-1].text
    for each in answers:
        policy = each.headers["content-security-policy"]
        assert ("default-src 'none'" in policy, "frame-ancestors 'none'" in policy, "script" in policy) == (1, 1, 0)
        assert (each.headers["x-content-type-options"], each.headers["x-robots-tag"]) == (
            "nosniff",
            "noindex, nofollow",
        )


@pytest.mark.parametrize(
    ("flooder", "alike", "other"),
    [("192.0.2.1", "::ffff:192.0.2.1", "192.0.2.2"), ("2001:db8::1", "2001:db8::2", "2001:db8:0:1::1")],
)
async def test_one_visitors_flood_is_refused_and_the_next_is_served(core, flooder, alike, other):
    async with web.open_app(core, rate=0.25) as app:

        async def ask(host):
            async with httpx.AsyncClient(transport=httpx.ASGITransport(app, client=(host, 1))) as client:
                return await client.get(f"{web.PUBLIC_URL}/api/v1/openapi.json")

        answers = [await ask(host) for host in (*[flooder] * 4, alike, other)]
    assert [each.status_code for each in answers] == [200, 200, 200, 429, 429, 200]
    assert 1 <= int(answers[3].headers["retry-after"]) <= 4


async def test_too_many_reads_in_hand_keep_no_write_out(api, monkeypatch):
    monkeypatch.setattr(limits, "MAX_IN_HAND", 1)
    began, ended = asyncio.Event(), asyncio.Event()

    async def slowly(*_arguments):
        began.set()
        await ended.wait()
        return []

    monkeypatch.setattr(listing, "ladders_of", slowly)
    slow = asyncio.create_task(api.get("/-/ladders"))
    await began.wait()
    assert (await api.get("/-/leagues")).status_code == 429
    assert (await api.post("/-/ladders/1/matches", json={"sides": [["Otter"], ["Stoat"]]})).status_code == 201
    ended.set()
    assert [(await slow).status_code, (await api.get("/-/leagues")).status_code] == [200, 200]


async def test_a_body_that_never_ends_or_is_no_json_is_refused(api, monkeypatch):
    monkeypatch.setattr(limits, "BODY_SECONDS", 0)

    async def endless():
        yield b"{"
        await asyncio.Event().wait()

    assert (await api.post("/-/ladders/1/matches", content=endless())).status_code == 408
    for body in (b"{", b"[" * 30_000, b"\xff", b'{"sides": [["\\ud800"], ["a"]], "guests": true}', b'{"\\ud800": 1}'):
        refused = await api.post("/-/ladders/1/matches", content=body, headers={"Content-Type": "application/json"})
        assert refused.status_code in (400, 422), body
        assert refused.json()["error"]
