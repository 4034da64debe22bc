"""Tournaments beside bans, links, deletions and exports."""

import json

from bot.app.client import create_bot
from bot.core import previews
from bot.core.context import Actor
from bot.features.servers import attaching
from bot.features.tournaments import entries, results, running, views
from bot.scoring.tournaments import Format
from tests.support import challenges, cups
from tests.support.cli import ladderkeep
from tests.support.privacy import delete


async def test_a_ban_and_a_deletion_withdraw_at_once_and_leave_no_name(club):
    otter, marten, badger, heron, stoat, vole = cups.field(club, 6)
    live = await cups.admin(club, "create", name="Pairs", format="single", team_size=2)
    for team, pair in (("Otter and co", (otter, marten)), ("Setts", (badger, heron)), ("Burrows", (stoat, vole))):
        await cups.admin(club, "add", players=" ".join(f"<@{each.id}>" for each in pair), team=team)
    await cups.admin(club, "start")

    export = await club.run(otter, "privacy export")
    assert b"Otter and co" in b"".join(export.files.values())
    await club.run(club.mod, "referee ban", player=heron, reason="Cheating")
    assert await cups.ready(club) == [("Otter and co", "Burrows")]
    assert "banned here" in (await cups.admin(club, "add", players="Setts")).refusal
    await delete(club, otter)
    assert (await cups.places(club))["Burrows"] == 1
    await club.run_jobs()
    assert "Deleted player 1 & Marten" in live.text
    assert not any("Otter" in post.text or str(otter.id) in post.text for post in club.posts())
    assert await cups.problems(club) == []


async def test_a_linked_guest_plays_on_as_the_member_and_back(club):
    await cups.admin(club, "create", name="Cup", format="single")
    await club.click(club.mod, await cups.admin(club, "add", players=f"<@{club.otter.id}>, Visitor"), "Add as a guest")
    await cups.admin(club, "start")
    assert (
        "both took part in: Cup"
        in (await club.run(club.mod, "referee link", guest="Visitor", player=club.otter)).refusal
    )

    await cups.refereed(club, "link", guest="Visitor", player=club.marten)
    assert await cups.ready(club) == [("Otter", "Marten")]
    await cups.refereed(club, "link", guest="Visitor", undo=True)
    await club.run_jobs()
    assert "🟠 Visitor won" in cups.card_of(club, club.otter).buttons
    await cups.admin(club, "result", winner="Visitor")
    await cups.refereed(club, "link", guest="Visitor", player=club.badger)
    assert "Cup (#1)" in (await club.run(club.badger, "profile")).text
    assert await cups.problems(club) == []


async def test_a_tournament_goes_on_in_the_server_that_it_is_attached_to(club):
    elsewhere = Actor(7, is_moderator=True, manages_server=True, channel_id=8)
    cup = await running.create(club.core, elsewhere, "Cup", Format.SINGLE)
    await entries.add(club.core, elsewhere, cup, [club.person(each) for each in cups.field(club, 4)])
    await previews.apply(club.core, elsewhere, running.starting(cup))
    state = await views.state_of(club.core, 7, cup)
    await previews.apply(club.core, elsewhere, results.of_duel(state, state.by_seed[1], None, False, None))

    await attaching.attach(club.core, 7, club.guild.id)
    assert await cups.ready(club) == [("Marten", "Badger")]
    await cups.set_in(club, "Channel and league", "Channel", [club.channel])
    await club.run_jobs()
    await cups.win(club, club.marten, club.badger)
    assert await cups.ready(club) == [("Otter", "Marten")]
    assert await cups.problems(club) == []


async def test_a_half_played_tournament_travels_in_the_servers_json_and_in_backups(club, tmp_path):
    await cups.started(club, "swiss", cups.field(club, 5), rated=False)
    await cups.admin(club, "result", winner="Otter")
    document, copy = tmp_path / "server.json", tmp_path / "copy.db"
    assert ladderkeep("export", document, "--what", "server", "--db", club.database).code == 0
    loaded = ladderkeep("import", document, "--db", copy)
    assert loaded.code == 0, loaded.err

    here, there = (
        ladderkeep("tournament", "show", "--name", "Cup", "--json", "--db", db) for db in (club.database, copy)
    )
    assert json.loads(here.out) == json.loads(there.out)
    assert [game["status"] for game in json.loads(there.out)["games"]] == ["done", "ready"]
    assert ladderkeep("verify", "--db", copy).code == 0
    assert ladderkeep("backup", backup := tmp_path / "backup.db", "--db", club.database).code == 0
    assert ladderkeep("tournament", "show", "--name", "Cup", "--json", "--db", backup).out == here.out

    document.write_text(document.read_text().replace("[[1, 3]", "[[1, 9]"))
    assert "a seed that it lacks" in ladderkeep("import", document, "--db", tmp_path / "other.db").err


async def test_what_is_kept_of_a_large_draw_follows_a_link_and_a_withdrawal(club, monkeypatch):
    monkeypatch.setattr("bot.features.tournaments.memo.INLINE_ITEMS", 0)
    await cups.admin(club, "create", name="Cup", format="round_robin", groups=2)
    await club.click(club.mod, await cups.admin(club, "add", players="ace, bolt, cove, dune"), "Add them all as guests")
    await cups.admin(club, "start")
    await cups.admin(club, "result", winner="dune")
    await cups.refereed(club, "link", guest="dune", player=club.otter)
    assert await cups.ready(club) == [("bolt", "cove")]
    await cups.confirmed(club, "remove", player="bolt")
    # Of the groups' two winners, cove has the better seed, and so the bye.
    assert await cups.ready(club) == [("Otter", "ace")]
    assert await cups.problems(club) == []


async def test_undoing_a_link_says_which_games_of_the_member_it_opens_again(club):
    await cups.admin(club, "create", name="Cup", format="single")
    players = f"{club.otter.mention}, {club.badger.mention}, {club.heron.mention}, Visitor"
    await club.click(club.mod, await cups.admin(club, "add", players=players), "Add as a guest")
    await cups.admin(club, "start")
    for winner in ("Visitor", "Badger"):
        await cups.admin(club, "result", winner=winner)
    await cups.refereed(club, "link", guest="Visitor", player=club.marten)
    await cups.admin(club, "result", winner="Marten")

    preview = await cups.refereed(club, "link", guest="Visitor", undo=True)
    assert "To be played again: Final, Marten – Badger (#3)\nMarten is no longer its winner" in preview
    assert await cups.ready(club) == [("Visitor", "Badger")]
    assert await cups.problems(club) == []


async def test_a_restore_gives_open_games_their_buttons_back_and_a_lost_games_report_nothing(club, tmp_path):
    otter, marten, badger, heron = everyone = cups.field(club, 4)
    await cups.started(club, "single", everyone)
    semi, duel = cups.card_of(club, otter, heron), await challenges.accepted(club, badger, heron)
    assert ladderkeep("backup", backup := tmp_path / "backup.db", "--db", club.database).code == 0
    await club.click(badger, duel, next(label for label in duel.buttons if "Badger won" in label))
    await cups.win(club, otter, heron)
    await cups.win(club, marten, badger)
    await club.run_jobs()
    final = cups.card_of(club, otter, marten)
    lost = await cups.admin(club, "create", name="Lost", format="single")
    assert not semi.buttons + duel.buttons

    await club.bot.close()
    assert ladderkeep("restore", backup, "--db", club.database).code == 0
    await club.env.restart_bot(create_bot(club.database))
    await club.run_jobs()
    assert "Enter a score" in semi.buttons
    assert "Enter a score" in duel.buttons
    await challenges.accepted(club, marten, otter)
    assert "That game is over" in (await club.click(otter, final, final.buttons[0])).refusal
    await cups.win(club, otter, heron)
    assert await cups.ready(club, "Cup") == [("Marten", "Badger")]
    await cups.admin(club, "create", name="New", format="single")
    assert (await club.click(heron, lost, "Sign up")).refusal
