"""Rules that are set before a ladder's first match, and changes that reach back to its start."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import storage
from bot.core import ledger
from bot.features.ladders import ladders
from storage.ledger import BEGINNING, add_rule_change
from tests.support.matches import beats, play, ratings, record, report
from tests.support.refereeing import confirmed

DAY = 86400
OFFER = "Preview them from the start"


@pytest.fixture
async def ladder(club):
    return await ladders.create(club.core, club.operator, "Main", "elo")


async def test_they_hold_for_a_backdated_report(club, ladder):
    saved = await club.run(club.mod, "ladder rules", start=1000, k_new=40)
    assert "hold from the start" in saved.text
    await play(club, club.otter, club.marten, played="10m ago")
    assert await ratings(club) == {"Otter": 1020, "Marten": 980}
    assert "from now on" in (await club.run(club.mod, "ladder rules", k_new=10)).text
    assert await ratings(club) == {"Otter": 1020, "Marten": 980}
    assert (await club.run(club.mod, "ladder rules")).buttons == []


async def test_they_hold_for_a_dated_sheet(club, ladder):
    await club.run(club.mod, "ladder rules", start=1000, k_new=40, decay=False)
    preview = await club.run(club.mod, "data import", file=("old.csv", b"date,winner,loser\n2020-03-14,Stoat,Wren\n"))
    await club.click(club.mod, preview, "Import")
    assert await ratings(club) == {"Stoat": 1020, "Wren": 980}


async def test_an_open_first_report_takes_the_new_ratings_and_keeps_its_terms(club, ladder):
    first, unanswered = await report(club, club.otter, club.marten), await report(club, club.badger, club.heron)
    await club.advance(minutes=5)
    await club.run(club.mod, "ladder rules", start=1000, k_new=40, auto_confirm=True)
    await club.click(club.marten, first, "Confirm")
    await club.advance(days=3)
    assert await ratings(club) == {"Otter": 1020, "Marten": 980}, unanswered


async def test_a_stored_ladder_keeps_its_figures_until_the_preview_is_accepted(club, ladder):
    now = club.core.now()
    async with club.core.db.write() as db:
        position = await ledger.next_position(db, ladder, now - DAY)
        await add_rule_change(db, ladder.id, position, {"start": 1000, "k_new": 40})
    await record(club.core, club.operator, [beats("Stoat", "Wren")], at=now - 2 * DAY)
    await club.run(club.mod, "ladder rules", k_new=10)
    await play(club, club.otter, club.marten)
    stored = {"Stoat": 1548, "Wren": 1452, "Otter": 1005, "Marten": 995}
    assert await ratings(club) == stored

    card, beside_the_panel = await club.run(club.mod, "ladder rules"), await club.run(club.mod, "ladder settings")
    preview = await club.click(club.mod, card, OFFER)
    assert "`start` 1500 → 1000" in preview.text
    assert "**Stoat** 1548 → 1020" in preview.text
    assert await ratings(club) == stored
    await club.click(club.mod, preview, "Confirm")
    assert await ratings(club) == {"Stoat": 1020, "Wren": 980, "Otter": 1005, "Marten": 995}
    assert "The first rules of Main now hold from its start" in (await club.run(club.mod, "referee log")).text
    assert "nothing changes" in (await club.click(club.mod, beside_the_panel, OFFER)).refusal
    assert (await club.run(club.mod, "ladder rules")).buttons == []


async def test_a_change_can_reach_back_over_closed_seasons(club):
    await play(club, club.otter, club.marten)
    ending = await club.run(club.mod, "season end", reset="none")
    await club.click(club.mod, ending, ending.buttons[0])
    await club.run(club.mod, "ladder rules", k_new=40)
    await confirmed(club, "ladder rules", scope="season")
    assert await ratings(club) == {"Otter": 1548, "Marten": 1452}
    done = await confirmed(club, "ladder rules", scope="all")
    assert "`k_new` 96 → 40" in done.text
    assert await ratings(club) == {"Otter": 1520, "Marten": 1480}
    assert "changed from its start" in (await club.run(club.mod, "referee log")).text
    for scope in ("season", "all"):
        assert "nothing changes" in (await club.run(club.mod, "ladder rules", k_new=40, scope=scope)).refusal


def test_an_upgrade_moves_the_rules_only_of_ladders_that_show_no_figures():
    script = next(Path(storage.__file__).parent.glob("migrations/*_first_rules.sql")).read_text()
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript(
            """CREATE TABLE rule_changes (ladder_id, at, seq);
               INSERT INTO rule_changes VALUES (1, 9, 1), (2, 9, 1), (3, 9, 1);
               CREATE TABLE matches (ladder_id); INSERT INTO matches VALUES (2);
               CREATE TABLE adjustments (ladder_id); INSERT INTO adjustments VALUES (3);"""
        )
        db.executescript(script)
        assert db.execute("SELECT at, seq FROM rule_changes").fetchall() == [BEGINNING, (9, 1), (9, 1)]
