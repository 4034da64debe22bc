"""What starting ratings bring with them, when they apply, and the offer to move the start."""

import pytest

from bot.cli import asking, importing
from bot.core import people
from bot.features import imports
from bot.features.imports.sheets import SheetOptions
from bot.features.ladders import ladders, rules
from bot.features.stats import profiles
from tests.imports.importing import AT_START, bring, earned, saying, undo
from tests.support.cli import ladderkeep
from tests.support.linking import board, check_whole
from tests.support.matches import play, report
from tests.support.refereeing import confirmed
from tests.support.seasons import end_season

TABLE = "name,rating,matches,wins,losses,peak\nOtter,1600,20,12,7,1710\nMarten,1600,10,5,5,\nStoat,1400,,,,"
LOW = "name,rating\nAsh,900\nBirch,980\nCedar,1020\nElm,1200"


async def upload(club, text, **options):
    return await club.run(club.mod, "data import", file=("table.csv", text.encode()), **{"ladder": "Main", **options})


async def answer(club, seen, label):
    if label in seen.buttons:
        return await club.click(club.mod, seen, label)
    return await club.pick(club.mod, seen, label)


async def main(club):
    return await ladders.pick(club.core, club.operator, "Main")


async def profile(club, name):
    return await profiles.profile(club.core, await main(club), await people.by_name(club.core, club.guild.id, name))


async def test_they_are_on_the_board_at_once_with_their_record(club):
    await club.click(club.mod, await upload(club, TABLE), "Import")
    assert await board(club) == {"Otter": 1600, "Marten": 1600, "Stoat": 1400}
    assert "Stoat" in (await club.run(club.heron, "leaderboard")).text
    assert (await club.run(club.heron, "profile", name="Stoat")).image
    await confirmed(club, "referee link")
    await play(club, club.otter, club.marten)
    # An even game: K is 32 after 20 matches, and 64 after 10.
    assert await board(club) == {"Otter": 1616, "Marten": 1568, "Stoat": 1400}
    otter = await profile(club, "Otter")
    assert (otter.peak, otter.results.wins, otter.results.losses, otter.results.draws) == (1710, 13, 7, 1)
    await confirmed(club, "referee void", number=1, reason="A friendly")
    assert (await profile(club, "Otter")).results.wins == 12
    await check_whole(club)


async def test_a_count_is_held_to_the_ladders_minimum_and_a_season_starts_afresh(club):
    await club.run(club.mod, "ladder create", name="Main", kind="elo")
    await club.run(club.mod, "ladder rules", min_matches=15)
    await bring(club.core, TABLE, actor=club.operator)
    assert await board(club) == {"Otter": 1600, "Stoat": 1400}
    await end_season(club.core, club.operator, await main(club), keep=1)
    assert await board(club) == {}
    assert [title.place for title in (await profile(club, "Stoat")).titles] == [2]
    await check_whole(club)


async def test_idleness_counts_from_the_import(club):
    await bring(club.core, TABLE, actor=club.operator)
    await club.advance(days=40)
    assert (await board(club))["Otter"] == 1590


async def test_a_corrected_rating_leaves_no_false_peak(club):
    for rating in (16000, 1600):
        await bring(club.core, f"name,rating,matches\nStoat,{rating},20", actor=club.operator)
    assert (await profile(club, "Stoat")).peak == 1600


async def test_a_record_that_cannot_be_is_a_bad_row(club):
    seen = await upload(club, TABLE + "\nVole,1500,3,4,1,")
    assert "Line 5: Wins, losses and draws add up to 5" in seen.text


@pytest.mark.parametrize(
    ("label", "expected"),
    [
        ("As of now", {"Otter": 1700, "Marten": 1700}),
        # K is 32. Otter wins one even game, or that and then one in which 32 points give him 54.6%.
        ("As of the last imported match", {"Otter": 1716, "Marten": 1684}),
        ("As of the start of the season", {"Otter": 1731, "Marten": 1669}),
    ],
)
async def test_a_ladder_with_matches_asks_as_of_when(club, label, expected):
    await bring(club.core, "date,winner,loser\n2025-12-20,Otter,Marten", actor=club.operator)
    await confirmed(club, "referee link")
    await play(club, club.otter, club.marten)
    before, table = await board(club), "name,rating,matches\nOtter,1700,20\nMarten,1700,20"
    seen = await upload(club, table)
    assert "Main already has 2 matches this season" in seen.text
    await answer(club, seen, label)
    assert f"1. Otter — {expected['Otter']}" in seen.text
    await club.click(club.mod, seen, "Import")
    assert await board(club) == expected
    assert "Nothing new" in (await upload(club, table)).text
    await check_whole(club)
    await undo(club.core, club.operator, 2)
    assert await board(club) == before


async def test_as_of_now_keeps_an_open_report_and_covers_older_history(club):
    await play(club, club.otter, club.marten)
    await club.advance(hours=1)
    card = await report(club, club.marten, club.otter)
    await club.advance(hours=1)
    name = (await ladders.pick(club.core, club.operator, None)).name
    now = imports.Request(name, options=SheetOptions(answers={"as-of": "now"}))
    await bring(club.core, "name,rating,matches\nOtter,1700,20\nMarten,1700,20", now, actor=club.operator)
    await club.click(club.otter, card, "Confirm")
    await bring(club.core, "date,winner,loser\n2020-03-05,Otter,Marten", now, actor=club.operator)
    assert await earned(club.core, name, club.guild.id) == {"Marten": 1716, "Otter": 1684}


def test_an_exported_table_does_not_count_the_season_twice(tmp_path):
    db, games, table = ("--db", tmp_path / "club.db"), tmp_path / "games.csv", tmp_path / "table.csv"
    games.write_text("winner,loser\nOtter,Marten\nOtter,Stoat\nStoat,Marten")
    ladderkeep("import", games, *db)
    ladderkeep("export", table, "--what", "standings", *db)
    asked = ladderkeep("import", table, *db)
    assert (asked.code, "--answer as-of=now" in asked.err) == (1, True)
    assert "Nothing new" in ladderkeep("import", table, "--answer", "as-of=now", *db).out

    def figures(*db):
        rows = ladderkeep("leaderboard", "--json", *db).json()
        return [(row["name"], round(row["rating"], 2), row["matches"]) for row in rows]

    ladderkeep("import", table, "--db", tmp_path / "new.db")
    assert figures("--db", tmp_path / "new.db") == figures(*db)
    ladderkeep("export", tmp_path / "server.json", "--db", tmp_path / "new.db")
    ladderkeep("import", tmp_path / "server.json", "--db", tmp_path / "third.db")
    assert figures("--db", tmp_path / "third.db") == figures(*db)


async def test_the_offer_to_move_the_start_and_its_undo(club):
    await club.run(club.mod, "ladder create", name="Main", kind="elo")
    seen = await upload(club, LOW)
    assert "centred on 1000, but newcomers start at 1500" in seen.text
    await club.click(club.mod, seen, "Start newcomers at 1000")
    assert "Newcomers will start at 1000 instead of 1500" in seen.text
    await club.click(club.mod, seen, "Import")
    await play(club, club.otter, club.marten)
    assert (await board(club))["Otter"] == 1048
    await check_whole(club)
    await undo(club.core, club.operator, 1)
    assert await board(club) == {"Otter": 1548, "Marten": 1452}


async def test_the_offer_can_be_passed_over_and_its_preview_is_right(club):
    await bring(club.core, "winner,loser\nOtter,Marten", actor=club.operator)
    moved = await bring(club.core, LOW, saying(AT_START, **AT_START.options.answers, start="move"), actor=club.operator)
    assert {row.name: round(row.figure) for row in moved.top} == await board(club)
    await undo(club.core, club.operator, 2)
    await bring(club.core, LOW, AT_START, actor=club.operator)
    assert (await rules.current(club.core, await main(club))).start == 1500


def test_a_script_is_told_of_the_offer_and_a_person_is_asked(tmp_path, monkeypatch):
    (table := tmp_path / "table.csv").write_text(LOW)
    assert "--answer start=move" in ladderkeep("import", table, "--db", tmp_path / "a.db").out
    for module in (asking, importing):
        monkeypatch.setattr(module, "is_attended", lambda: True)
    monkeypatch.setattr("typer.prompt", lambda *_args, **_options: "1")
    assert "will start at 1000" in ladderkeep("import", table, "--db", tmp_path / "b.db").out


async def test_imported_lobbies_do_not_dilute_the_average_place(club):
    table = "name,rating,matches\nAsh,1200,30\nBirch,900,10\nCedar,800,"
    await bring(club.core, table, imports.Request("Main", "autochess"), actor=club.operator)
    assert list(await board(club)) == ["Ash", "Birch", "Cedar"]
    assert (await club.run(club.heron, "profile", name="Ash")).image
    assert "average place" not in (await club.run(club.heron, "leaderboard")).text
    await confirmed(club, "referee record", players="Birch, Ash, Cedar")
    assert (await profile(club, "Ash")).results.average_place == 2
