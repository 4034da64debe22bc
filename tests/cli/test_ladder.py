"""`ladderkeep leaderboard` and `verify`."""

import subprocess
import sys

import pytest

from bot.core.context import Actor
from tests.support.cli import ladderkeep
from tests.support.matches import beats, record

DAY = 86_400


@pytest.fixture
async def db(core):
    await record(core, Actor.operator(7), [beats("Otter", "[bold]Marten")])
    await record(core, Actor.operator(7), [beats("Badger", "Heron")], at=core.now() - 400 * DAY)
    return core.db.path


def test_json_has_everyone_unrounded_at_a_date(db):
    rows = ladderkeep("leaderboard", "--db", db, "--ladder", "main", "--at", "2026-02-10", "--json").json()
    assert rows[0] == {"rank": 1, "name": "Otter", "rating": 1538, "earned": 1548, "decay": 10} | {
        "matches": 1,
        "wins": 1,
        "losses": 0,
        "draws": 0,
    }
    assert [(row["rank"], row["rating"]) for row in rows[1:]] == [(None, 1448), (2, 1442), (None, 1352)]
    earlier = ladderkeep("leaderboard", "--db", db, "--at", "2025-12-31", "--json").json()
    assert [row["name"] for row in earlier] == ["Badger", "Heron"]


def test_the_table_and_the_image(db, tmp_path):
    shown = ladderkeep("leaderboard", "--db", db, "--at", "2026-01-01", "--png", tmp_path / "board.png")
    assert "[bold]Marten" in shown.out
    assert (tmp_path / "board.png").read_bytes().startswith(b"\x89PNG")


async def test_bad_input_gets_one_line(db, core, tmp_path):
    async def refusal(*arguments):
        run = ladderkeep("leaderboard", *arguments)
        assert (run.code, run.out, run.err.count("\n")) == (1, "", 1)
        return run.err

    assert "no ladder called “Darts”" in await refusal("--db", db, "--ladder", "Darts")
    assert "cannot read “never”" in await refusal("--db", db, "--at", "never")
    assert "does not exist" in await refusal("--db", db, "--png", tmp_path / "missing" / "board.png")
    assert "no server 77" in await refusal("--db", db, "--guild", 77)
    assert "no server 77" in ladderkeep("verify", "--db", db, "--guild", 77).err
    assert "no database at" in await refusal("--db", tmp_path / "missing.db")
    await record(core, Actor.operator(7), [beats("Otter", "Heron")], ladder="Darts")
    assert "--ladder: Main, Darts" in await refusal("--db", db)
    await record(core, Actor.operator(8), [beats("Otter", "Heron")])
    assert "--guild" in await refusal("--db", db)


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE standings SET earned = earned + 0.01 WHERE player_id = 1",
        "UPDATE steps SET wins = 5 WHERE player_id = 1",
        "DELETE FROM steps WHERE player_id = 2",
        "UPDATE matches SET status = 'void' WHERE number = 1",
    ],
)
async def test_verify_finds_damage_and_repairs_it(db, core, damage):
    assert ladderkeep("verify", "--db", db).out.startswith("OK")
    async with core.db.write() as writer:
        await writer.run(damage)
    failed = ladderkeep("verify", "--db", db)
    assert failed.code == 1
    assert "Main (server 7)" in failed.out
    assert ladderkeep("verify", "--db", db, "--repair", "--json").json()["ok"]


def test_help_imports_no_heavy_library():
    heavy = ["discord", "matplotlib", "numpy", "asteval", "aiosqlite", "pydantic"]
    script = f"import sys, bot.cli; bot.cli.build_app(); print([name for name in {heavy} if name in sys.modules])"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
