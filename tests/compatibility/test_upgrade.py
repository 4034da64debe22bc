"""Today's bot takes over a server in the middle of its day, from the first release's database or export."""

import logging

import pytest

from bot.features.servers import attaching
from tests.compatibility.stored import SERVERS, load_export, reopened, shown_tables, unpack
from tests.support.club import Seen

BUSY = "schema-9-busy"
EXPIRED = "has expired or was already used"

# Who presses what, in this order, and something that the answer says.
PRESSES = [
    ("Otter", "leaderboard.page:3:0:2", "Blitz"),
    ("Otter", "leaderboard.me:1:0", "Otter"),
    ("Otter", "leaderboard.ladder", "Auto Chess"),
    ("Otter", "profile.ladder:5", "Otter"),
    ("Otter", "versus.ladder:5:6", "Marten"),
    ("Otter", "league.table:1:2", "Fridays"),
    ("Otter", "league.me:1:2", "Otter"),
    ("Otter", "league.page:2:3:2", "Sundays"),
    ("Otter", "league.events:2:3:2", "Night 1"),
    ("Otter", "league.event:2:17:2", "Night 17"),
    ("Marten", "wheel-spin:1:3:3", "Marten"),
    ("Heron", "match.ask:154", "moderator"),
    ("Badger", "match.confirm:155", "Confirmed"),
    ("Heron", "match.dispute:156", None),
    ("Otter", "match.withdraw:156", "Withdrawn"),
    ("Keeper", "referee.correct:157", None),
    ("Keeper", "referee.uphold:157", "#157"),
    ("Keeper", "referee.void:158", "#158"),
    ("Newt", "queue.leave:1", "Main"),
    ("Toad", "queue.join:2", "Toad"),
    ("Vole", "queue.rejoin:1", "Main"),
    ("Crane", "queue.ready:4", "Game on"),
    ("Wren", "queue.stakes:3", "Finch"),
    ("Wren", "queue.places:3", "place"),
    ("Wren", "queue.call-off:3", "Votes still needed"),
    ("Weasel", "queue.score:2", None),
    ("Weasel", "queue.result:2:1", "Weasel"),
]


@pytest.fixture(params=["database", "export"])
async def server(request, tmp_path, caplog):
    path = unpack(BUSY, tmp_path) if request.param == "database" else await load_export(BUSY, tmp_path)
    async with reopened(BUSY, path) as opened:
        yield opened
    records = [*caplog.get_records("setup"), *caplog.get_records("call")]
    errors = [logging.Formatter().format(record) for record in records if record.levelno >= logging.ERROR]
    assert not errors, errors[0]


def new_posts(server):
    old = {post["id"] for post in server.then["posts"]}
    return [post for post in server.club.posts() if post.id not in old]


def route_of(custom_id):
    return custom_id.partition(":")[0]


async def test_what_was_owed_is_delivered_once_and_the_timers_run(server):
    club = server.club
    await club.run_jobs()
    assert "Void" in server.post("Match #159 · Main").text
    [podium] = new_posts(server)
    assert "Blitz" in podium.text
    assert "Crane" in server.post("Ready check: Main · 1v1").text
    assert "Ready" in server.post("Ready check: Main · 1v1").buttons

    await club.advance(minutes=6)
    check = server.post("Ready check: Main · 1v1")
    assert not check.exists or "Ready" not in check.buttons

    for _day in range(2):
        await club.advance(days=1, minutes=1)
        await club.run_jobs()
    assert [text for text, ids in club.notified() if server.members["Badger"].id in ids], "no reminder"
    assert "Expired" in server.post("Match #155 · Main").text
    assert "Draw" not in server.post("Game on: Main · 1v1").buttons

    await club.advance(days=90)
    await club.run_jobs()
    assert len([post for post in new_posts(server) if "Blitz" in post.text]) == 1
    assert [post for post in new_posts(server) if "Main" in post.text and "Spring" in post.text], "no scheduled end"


async def test_open_games_are_reported_and_confirmed_and_boards_follow(server):
    club, members = server.club, server.members
    await server.press("Shrew", "match.confirm:160")
    assert "Confirmed" in server.post("Match #160 · Main").text

    await server.press("Weasel", "queue.result:2:1")
    [report] = [post for post in club.posts() if "Match #161" in post.text and "Confirm" in post.buttons]
    assert "already" in (await server.press("Mink", "queue.result:2:-1")).refusal
    await club.click(members["Mink"], report, "Confirm")
    assert "Confirmed" in report.text

    await club.run(members["Wren"], "match lobby", players="Lark, Wren, Finch", ladder="Auto Chess")
    await club.run_jobs()
    assert "Report the places" not in server.post("Game on: Auto Chess · lobby of 3").buttons
    board, _button = server.controls["leaderboard.me:1:0"]
    assert "Weasel" in next(post for post in club.posts() if post.id == board["id"]).text
    [champion] = [key for key, role in server.roles.items() if role.name == "Champion"]
    leader = (await shown_tables(club.core))["Main, season 2"][0][1]
    holders = club.env.backend.get_guild(club.guild.id).members
    assert [name for name, member in members.items() if champion in holders[member.id].role_ids] == [leader]

    await server.press("Crane", "queue.decline:4")
    for name in ("Wren", "Weasel"):
        assert not (await club.run(members[name], "queue join", ladder="Blitz")).text.startswith("⚠️")


async def test_every_posted_button_does_its_job(server):
    assert {route_of(each) for _who, each, _said in PRESSES} | {"queue.decline"} == set(map(route_of, server.controls))
    wrong = []
    for who, custom_id, said in PRESSES:
        seen = await server.press(who, custom_id)
        if said is None:
            assert seen.result.modal, custom_id
            continue
        # A press that only changes its own message has no other answer.
        post, _control = server.controls[custom_id]
        text = (seen if seen.id else Seen(server.club, post["channel"], post["id"])).text
        if text.startswith("⚠️") or said not in text:
            wrong.append(f"{custom_id}: {text}")
    assert not wrong, "\n".join(wrong)


@pytest.mark.parametrize("name", [name for name in SERVERS if name != BUSY])
async def test_no_posted_button_of_a_later_version_is_forgotten(name, tmp_path, caplog):
    async with reopened(name, unpack(name, tmp_path)) as server:
        for custom_id in {route_of(each): each for each in server.controls}.values():
            seen = await server.press("Keeper", custom_id)
            assert not seen.id or EXPIRED not in seen.text, custom_id
    assert not [record for record in caplog.records if record.levelno >= logging.ERROR]


async def test_a_server_that_moved_gets_its_timers(tmp_path):
    async with reopened(BUSY, await load_export(BUSY, tmp_path, guild_id=0)) as server:
        club = server.club
        await attaching.attach(club.core, 0, club.guild.id)
        await club.advance(days=90)
        await club.run_jobs()
        assert "Season 3" in (await club.run(server.members["Keeper"], "season list", ladder="Main")).text
        assert "Expired" in (await club.run(server.members["Otter"], "match show", number=155)).text
