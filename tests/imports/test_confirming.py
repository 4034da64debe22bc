"""What happens between the preview of an import, or of its undo, and Confirm."""

import sqlite3
from contextlib import closing

import pytest

from bot.core import marks, people
from bot.features import imports
from bot.features.ladders import ladders
from bot.features.leagues import directory
from bot.scoring.formula import parse
from storage.engine.migrate import migration_files
from storage.ledger import seasons
from storage.marks import Kind, Mark, put
from tests.imports.importing import MAIN, OPERATOR, bring, count, foresee, undo
from tests.support.matches import beats, record

GAMES = "games.csv", b"winner,loser\nStoat,Weasel"


async def test_an_import_whose_table_has_changed_is_shown_afresh(club):
    await record(club.core, club.operator, [beats("Mink", "Sable")])
    preview = await club.run(club.mod, "data import", file=GAMES)
    await record(club.core, club.operator, [beats("Stoat", "Mink")])
    await club.click(club.mod, preview, "Import")
    assert "has changed since that preview" in preview.text
    assert "Matched to known players: 1." in preview.text
    assert await count(club.core, "imports") == 0
    await club.click(club.mod, preview, "Import")
    assert "Import #1 is done" in preview.text


async def test_time_and_another_servers_import_let_it_through(club):
    preview = await club.run(club.mod, "data import", file=GAMES)
    await bring(club.core, GAMES[1])
    await club.advance(minutes=50)
    await club.click(club.mod, preview, "Import")
    assert "Import #1 is done" in preview.text


async def test_two_previews_of_one_file_count_once(club):
    first, second = [await club.run(club.mod, "data import", file=GAMES) for _each in "12"]
    for preview in first, second:
        await club.click(club.mod, preview, "Import")
    assert ("Nothing new for Main" in second.text, second.buttons) == (True, ["Read it another way"])
    assert await count(club.core, "matches") == 1


async def test_an_undo_takes_back_the_import_that_it_named_as_it_named_it(club):
    await bring(club.core, GAMES[1], actor=club.operator)
    question = await club.run(club.mod, "data undo")
    await bring(club.core, "winner,loser\nMink,Sable", actor=club.operator)
    await ladders.rename(club.core, club.operator, await ladders.pick(club.core, club.operator, None), "Singles")
    await club.click(club.mod, question, "Undo this import")
    assert "has changed since that preview" in question.text
    assert "Undo import #1 into Singles?" in question.text
    await club.click(club.mod, question, "Undo this import")
    assert [each.number for each in await imports.undoable(club.core, club.guild.id, 5)] == [2]


async def test_a_previewed_seasons_end_does_not_reach_a_later_ladder(club):
    await bring(club.core, GAMES[1], actor=club.operator)
    preview = await club.run(club.mod, "season end")
    await undo(club.core, club.operator, 1)
    later = await record(club.core, club.operator, [beats("Mink", "Sable")], ladder="Later")
    assert "no longer exists" in (await club.click(club.mod, preview, preview.buttons[0])).refusal
    assert len(await seasons(club.core.db.quick, later.id)) == 1


async def test_a_league_that_went_with_its_import_keeps_its_id(core):
    await bring(core, "date,player,place\n2025-03-07,A,1\n2025-03-07,B,2", imports.LeagueRequest("Old", parse("p")))
    old = await directory.find(core.db.quick, 1, "Old")
    await undo(core, OPERATOR, 1)
    assert await count(core, "leagues") == 0
    assert (await directory.create(core, OPERATOR, "New", parse("p"))).id > old.id


def test_ids_that_were_given_up_before_the_upgrade_are_not_given_again():
    with closing(sqlite3.connect(":memory:")) as db:
        for number, file in migration_files().items():
            db.executescript(file.read_text("utf-8"))
            if number == 9:
                db.executescript(
                    """INSERT INTO guilds (id) VALUES (1);
                       INSERT INTO ladders (id, guild_id, name, name_key, kind) VALUES (1, 1, 'Kept', 'kept', 'elo');
                       INSERT INTO audit_log (guild_id, at, action, details) VALUES
                           (1, 0, 'ladder.created', '{"ladder_id": 2}'), (1, 0, 'league.created', '{"league_id": 4}')"""
                )
        db.execute("INSERT INTO ladders (guild_id, name, name_key, kind) VALUES (1, 'New', 'new', 'elo')")
        db.execute("INSERT INTO leagues (guild_id, name, name_key) VALUES (1, 'New', 'new')")
        assert db.execute("SELECT id FROM ladders UNION ALL SELECT id FROM leagues").fetchall() == [(1,), (3,), (5,)]


@pytest.mark.parametrize(
    ("sheet", "asked"),
    [
        ("winner,winner_id,loser\nOtter,{id},Stoat", MAIN),
        ("player,discord_id,place\nOtter,{id},1\nStoat,,2", imports.LeagueRequest("Cup", parse("p"))),
    ],
)
async def test_a_preview_leaves_out_a_newcomer_who_hid_before_a_restore(core, sheet, asked):
    otter = 123456789012345678
    await record(core, OPERATOR, [beats("Mink", "Sable")], ladder="Other")
    async with core.db.write() as db:
        hashed = (await marks.Hasher.for_writing(db)).one(marks.account(otter))
        await put(db, 1, Kind.HIDDEN, [hashed], Mark("otter", core.now()))
    assert [row.name for row in (await foresee(core, sheet.format(id=otter), asked)).top] == ["Stoat"]
    await bring(core, sheet.format(id=otter), asked)
    assert (await people.by_discord_id(core, 1, otter)).hidden
