"""A league that moves in mid-season: opening totals, and a sheet's own points."""

import pytest

from bot.core import competitions
from bot.features.leagues import tables
from tests.imports.importing import undo
from tests.imports.test_starting_ratings import answer
from tests.support.cli import ladderkeep
from tests.support.linking import check_whole
from tests.support.refereeing import confirmed
from tests.support.seasons import end_season

TABLE = "rank,name,points,events,wins\n1,Otter,40,5,2\n2,Stoat,38.5,6,1\n3,Vole,12,2,0"
EVENT = (
    "event,date,player,place,points\nOpen,2025-12-05,Otter,1,25\nOpen,2025-12-05,Stoat,2,18\nOpen,2025-12-05,Vole,3,1"
)
EVENTS = EVENT + "\nCup,2025-12-12,Stoat,1,25\nCup,2025-12-12,Vole,2,18"


@pytest.fixture
async def league(club):
    made = await club.run(club.mod, "league-admin create", name="Fridays", formula="p - f + 1")
    await club.click(club.mod, made, made.buttons[0])
    return await competitions.pick_league(club.core, club.operator, "Fridays")


async def upload(club, text, *labels):
    seen = await club.run(club.mod, "data import", file=("sheet.csv", text.encode()), league="Fridays")
    for label in labels:
        await answer(club, seen, label)
    return seen


async def save(club, command, **options):
    await club.click(club.mod, await club.run(club.mod, f"league-admin {command}", **options), "Save")


async def totals(club, league):
    table = await tables.get(club.core, league)
    return {table.players[row.player].name: (row.points, row.events, row.wins) for row in table.rows}


async def points(club, league):
    return {name: figures[0] for name, figures in (await totals(club, league)).items()}


async def test_a_table_opens_the_season_and_events_count_on_top(club, league):
    seen = await upload(club, TABLE)
    assert "3 opening totals for Fridays" in seen.text
    assert "2. Stoat — 38.50" in seen.text
    await answer(club, seen, "Import")
    assert "opening totals" in (await club.run(club.heron, "league standings")).text
    await save(club, "record", players="Stoat, Vole, Otter")
    assert await totals(club, league) == {"Stoat": (41.5, 7, 2), "Otter": (41, 6, 2), "Vole": (14, 3, 0)}
    assert [row.previous_rank for row in (await tables.get(club.core, league)).rows] == [2, 1, 3]
    shown = (await club.run(club.heron, "league player", player="Stoat")).text
    assert all(each in shown for each in ("41.50", "Events: 7", "Wins: 2"))
    assert "Nothing new" in (await upload(club, TABLE)).text
    await undo(club.core, club.operator, 1)
    assert await points(club, league) == {"Stoat": 3, "Vole": 2, "Otter": 1}


async def test_a_corrected_table_replaces_the_totals_and_undo_goes_back(club, league):
    await upload(club, TABLE, "Import")
    assert "1 opening total" in (await upload(club, TABLE.replace("12,2", "15,2"), "Import")).text
    assert await points(club, league) == {"Otter": 40, "Stoat": 38.5, "Vole": 15}
    await undo(club.core, club.operator, 2)
    assert (await points(club, league))["Vole"] == 12
    await upload(club, TABLE.replace("12,2", "16,2"), "Import")
    await undo(club.core, club.operator, 1)
    assert await points(club, league) == {"Otter": 40, "Stoat": 38.5, "Vole": 16}


@pytest.mark.parametrize(
    ("label", "otter"), [("Yes, it is the table as of now", (40, 5, 2)), ("No, it is from before them", (42, 6, 3))]
)
async def test_a_season_with_events_asks_whether_the_table_includes_them(club, league, label, otter):
    await upload(club, "event,player,place\nOpen,Otter,1\nOpen,Stoat,2", "Import")
    await upload(club, TABLE, label, "Import")
    assert (await totals(club, league))["Otter"] == otter


async def test_through_linking_hiding_seasons_and_deletion(club, league):
    await upload(club, TABLE, "Import")
    await confirmed(club, "referee link", guest="Vole", name="Stoat")
    assert (await totals(club, league))["Stoat"] == (50.5, 8, 1)
    await confirmed(club, "referee link", undo=True)
    await confirmed(club, "referee link")
    await club.run(club.otter, "privacy hide")
    assert await points(club, league) == {"Stoat": 38.5, "Vole": 12}
    await club.run(club.otter, "privacy hide", hidden=False)
    await end_season(club.core, club.operator, league)
    assert await points(club, league) == {}
    assert "1. Otter, 40" in (await club.run(club.heron, "league standings", season="1")).text
    await confirmed(club, "privacy delete", by=club.otter)
    assert "Otter" not in (await club.run(club.heron, "league standings", season="1")).text
    await check_whole(club)


async def test_an_average_cannot_go_on_from_a_total(club, league):
    await save(club, "rules", counting="average", count=3)
    assert "Import its events instead" in (await upload(club, TABLE)).refusal


@pytest.mark.parametrize(
    ("label", "expected"),
    [
        ("The sheet's points", {"Stoat": 43, "Otter": 25, "Vole": 19}),
        ("The formula's points", {"Stoat": 4, "Otter": 3, "Vole": 2}),
    ],
)
async def test_points_that_differ_from_the_formula_ask_which_count(club, league, label, expected):
    seen = await upload(club, EVENTS)
    assert "In 4 results" in seen.text
    assert "Line 2: Otter has 25 in the sheet, and 3 by the formula." in seen.text
    await answer(club, seen, label)
    assert f"1. Stoat — {expected['Stoat']}" in seen.text
    await answer(club, seen, "Import")
    assert await points(club, league) == expected
    assert "Nothing new" in (await upload(club, EVENTS)).text


async def test_points_that_agree_ask_nothing(club, league):
    assert "Import" in (await upload(club, "event,player,place,points\nOpen,Otter,1,2\nOpen,Vole,2,1")).buttons


async def test_a_sheets_points_through_corrections_and_a_new_formula(club, league):
    seen = await club.run(club.mod, "league-admin record", sheet=("night.csv", EVENT.encode()))
    await answer(club, seen, "The sheet's points")
    await club.click(club.mod, seen, "Save")
    await save(club, "edit", number=1, players="Stoat, Otter, Vole")
    assert await points(club, league) == {"Stoat": 25, "Otter": 18, "Vole": 1}
    await save(club, "edit", number=1, multiplier=2.0)
    preview = await club.run(club.mod, "league-admin formula", formula="100")
    assert "keep the points from their sheet: 3" in preview.text
    await club.click(club.mod, preview, "Save")
    assert await points(club, league) == {"Stoat": 50, "Otter": 36, "Vole": 2}


def test_in_a_terminal_and_every_export_reads_back(tmp_path):
    def run(db, *arguments):
        return ladderkeep(*arguments, "--db", tmp_path / db)

    def bring(db, file, *answers):
        options = [each for given in answers for each in ("--answer", given)]
        return run(db, "league", "import", tmp_path / file, "--league", "Fridays", *options)

    def table(db):
        return {row["name"]: (row["points"], row["events"]) for row in run(db, "league", "standings", "--json").json()}

    for name, text in {"table.csv": TABLE, "events.csv": EVENTS, "mended.csv": EVENTS.replace("3,1", "3,15")}.items():
        (tmp_path / name).write_text(text)
    bring("a.db", "table.csv")
    assert "--answer points=sheet" in bring("a.db", "events.csv").err
    assert "--answer as-of=start" in bring("a.db", "events.csv", "points=sheet").err
    bring("a.db", "events.csv", "points=sheet", "as-of=start")
    expected = {"Stoat": (81.5, 8), "Otter": (65, 6), "Vole": (31, 4)}
    assert table("a.db") == expected
    assert "Opening" in run("a.db", "league", "standings").out

    run("a.db", "export", tmp_path / "standings.csv", "--league", "Fridays", "--what", "standings")
    run("a.db", "export", tmp_path / "results.csv", "--league", "Fridays")
    run("a.db", "export", tmp_path / "server.json")
    assert "Nothing new" in bring("a.db", "standings.csv", "as-of=now").out
    bring("b.db", "standings.csv")
    bring("c.db", "results.csv", "points=sheet")
    run("d.db", "import", tmp_path / "server.json")
    assert [table(db) for db in ("b.db", "c.db", "d.db")] == [expected] * 3

    assert bring("a.db", "mended.csv", "changed=replace").code == 0
    assert table("a.db")["Vole"] == (45, 4)
    run("a.db", "undo-import")
    assert table("a.db") == expected
