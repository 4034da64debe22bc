import json

import pytest

from bot.core import audit
from bot.core.context import Actor
from tests.support.cli import ladderkeep
from tests.support.leagues import add_league
from tests.support.matches import beats, play, ratings, record, report
from tests.support.privacy import delete
from tests.support.refereeing import confirmed


def on_disk(club):
    return b"".join(path.read_bytes() for path in club.database.parent.glob(f"{club.database.name}*"))


def traces(member, *names):
    spellings = [spelling for name in (member.name, *names) for spelling in (name, name.lower())]
    return [member.id.to_bytes(8), str(member.id).encode(), *(spelling.encode() for spelling in spellings)]


async def second_server(club):
    guild = club.env.create_guild("Other club")
    channel = guild.create_text_channel("games")
    otter, rival = guild.add_member(club.otter.user), club.member("Stoat", guild=guild)
    await club.env.settle()
    await club.click(rival, await report(club, otter, rival, where=channel), "Confirm")
    return guild


async def test_export_holds_ones_own_record_and_nobody_elses(club):
    await play(club, club.otter, club.marten, score="3-1")
    await play(club, club.badger, club.heron)
    other = await second_server(club)
    seen = await club.run(club.otter, "privacy export")
    assert seen.private
    [content] = seen.files.values()
    servers = json.loads(content)["servers"]
    assert servers.keys() == {str(club.guild.id), str(other.id)}
    mine = servers[str(club.guild.id)]
    assert [(player["name"], player["discord_id"]) for player in mine["players"]] == [("Otter", str(club.otter.id))]
    assert [(match["number"], match["score"], match["played_at"][:10]) for match in mine["matches"]] == [
        (1, "3-1", "2026-01-01")
    ]
    assert mine["steps"][0]["earned"] == pytest.approx((await ratings(club))["Otter"], abs=0.01)
    assert not any(trace in content for member in (club.marten, club.badger) for trace in traces(member))


async def test_hiding_is_reversible_and_keeps_the_rating(club):
    await play(club, club.otter, club.marten)
    await play(club, club.marten, club.badger)
    before = await ratings(club)
    hidden = await club.run(club.otter, "privacy hide")
    assert hidden.private
    assert "Otter" not in (await club.run(club.marten, "leaderboard")).text
    assert "private" in (await club.run(club.marten, "profile", player=club.otter)).refusal
    await club.restart()
    assert "visible" in (await club.click(club.otter, hidden, "Show me again")).text
    assert "Otter" in (await club.run(club.marten, "leaderboard")).text
    assert await ratings(club) == before


async def test_hiding_before_a_first_match(club):
    await club.run(club.otter, "privacy hide")
    await play(club, club.otter, club.marten)
    assert "Otter" not in (await club.run(club.marten, "leaderboard")).text
    await club.run(club.otter, "privacy hide", hidden=False)
    assert "Otter" in (await club.run(club.marten, "leaderboard")).text


async def test_deletion_leaves_no_trace_in_the_file_and_moves_no_rating(club):
    otter = club.otter
    await play(club, otter, club.marten)
    await play(club, club.badger, otter)
    await second_server(club)
    form = await club.click(club.marten, await report(club, otter, club.marten, "loss"), "Dispute")
    await club.submit(club.marten, form, reason=f"OTTER (<@{otter.id}>, once Выдра) left early; ask Badger")
    async with club.core.db.write() as db:
        for name in ("Выдра", "Otter"):
            await db.run("UPDATE players SET name = ? WHERE discord_id = ?", name, otter.id)
        noted = audit.Action("test.noted", None)
        await noted.record(db, Actor(club.guild.id), 0, title=["Otter's cup"], was="confirmed")
    before = await ratings(club)
    assert all(trace in on_disk(club) for trace in traces(otter))

    assert "is deleted" in (await delete(club, otter)).text
    assert [trace for trace in [*traces(otter, "Выдра"), b"OTTER"] if trace in on_disk(club)] == []
    after = await ratings(club)
    assert [after[name] for name in ("Marten", "Badger")] == [before[name] for name in ("Marten", "Badger")]
    assert ladderkeep("verify", "--db", club.database).code == 0
    assert await club.core.db.quick.column("SELECT reason FROM matches WHERE status = 'disputed'") == [
        "[…] ([…], once […]) left early; ask Badger"
    ]
    assert "Deleted player 1" in (await club.run(club.marten, "match show", number=1)).text
    assert "Deleted" not in (await club.run(club.marten, "leaderboard")).text
    assert "Nothing is stored" in (await club.run(otter, "privacy export")).refusal


async def test_an_open_card_loses_the_name_and_a_return_starts_afresh(club):
    await play(club, club.otter, club.marten)
    card = await report(club, club.badger, club.otter)
    await delete(club, club.otter)
    await club.run_jobs()
    assert "Deleted player 1" in card.text
    assert "Otter" not in card.text
    assert "a moderator has to confirm" in (await club.click(club.otter, card, "Confirm")).refusal
    await club.click(club.mod, await play(club, club.otter, club.heron), "Confirm")
    after = await ratings(club)
    assert after["Heron"] == after["Marten"]


async def test_deleting_on_one_server_only(club):
    await play(club, club.otter, club.marten)
    other = await second_server(club)
    assert "1 other server" in (await club.run(club.otter, "privacy delete")).text
    await delete(club, club.otter, "Only on this server")
    assert await club.core.db.quick.column("SELECT guild_id FROM players WHERE name = 'Otter'") == [other.id]


async def test_confirm_reaches_no_server_that_the_question_left_out(club):
    await play(club, club.otter, club.marten)
    asked = await club.run(club.otter, "privacy delete")
    await second_server(club)
    assert "another server has stored you" in (await club.click(club.otter, asked, "Confirm")).refusal
    assert await club.core.db.quick.value("SELECT count(*) FROM players WHERE name = 'Otter'") == 2


async def test_a_manager_deletes_a_guest_in_the_servers_language(club):
    await record(club.core, club.operator, [beats("Рысь", "Stoat")])
    await club.run(club.mod, "setup", language="ru")
    assert "Manage Server" in (await club.run(club.otter, "privacy delete", player="Рысь")).refusal
    await delete(club, club.mod, player="рысь")
    assert "Рысь".encode() not in on_disk(club)
    assert "Удалённый игрок 1" in (await club.run(club.otter, "match show", number=1)).text
    assert "already been deleted" in (await delete(club, club.mod, player="Удалённый игрок 1")).refusal


async def test_cancelling_and_having_nothing_to_delete(club):
    assert "Nothing is stored" in (await club.run(club.otter, "privacy delete")).refusal
    await play(club, club.otter, club.marten)
    await delete(club, club.otter, "Cancel")
    assert "Otter" in await ratings(club)


async def test_a_server_that_the_bot_is_in_outlasts_restarts_and_time(club):
    await play(club, club.otter, club.marten)
    await club.restart(days=40)
    await club.run_jobs()
    await club.advance(days=40)
    assert "Otter" in await ratings(club)


async def test_deletion_reaches_linked_guests_imports_leagues_and_queues(club):
    sheet = b"winner,loser\nOld Whiskers,Stoat\n"
    await club.click(club.mod, await club.run(club.mod, "data import", file=("club.csv", sheet)), "Import")
    await confirmed(club, "referee link", guest="Old Whiskers", player=club.otter)
    await confirmed(club, "referee adjust", name="Stoat", points=5.0, reason="Old Whiskers cheated")
    await add_league(club)
    event = await club.run(club.mod, "league-admin record", players="Otter, Stoat", name="Otter's birthday")
    await club.click(club.mod, event, "Save")
    await club.run(club.mod, "league-admin bonus", player="Stoat", points=1.0, reason="Drove Otter home")
    await club.run(club.otter, "queue join")
    exported = json.loads(*(await club.run(club.otter, "privacy export")).files.values())["servers"][str(club.guild.id)]
    assert {"league_finishes", "queue_entries", "imported_names"} <= exported.keys()

    assert b"Drove Otter home" in on_disk(club)

    await delete(club, club.otter)
    assert [trace for trace in traces(club.otter, "Old Whiskers") if trace in on_disk(club)] == []
    assert not await club.core.db.quick.all("SELECT 1 FROM queue_entries UNION SELECT 1 FROM former_names")
    assert "cheated" in (await club.run(club.mod, "referee log")).text
    again = await club.run(club.mod, "data import", file=("club.csv", sheet))
    assert "Import" not in again.buttons
