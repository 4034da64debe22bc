"""A rating system is one module, and nothing outside it asks which system it is."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

from bot.scoring.ratings import kinds, systems

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
# A process of its own, because the systems are found, and the commands' choices made, on import.
WITH_TOY = f"""
import pytest
from bot.scoring.ratings import systems
systems.__path__.append({str(HERE / "toy")!r})
raise SystemExit(pytest.main([{str(HERE / "with_toy_system.py")!r}, "-n0", "--tb=short", "-pno:cacheprovider"]))
"""


def test_a_new_module_is_all_that_a_system_takes():
    run = subprocess.run([sys.executable, "-c", WITH_TOY], cwd=ROOT, capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stdout + run.stderr
    assert "3 passed" in run.stdout


def lines_that_know_a_system(source):
    """Those that import one, spell its name, also in SQL, or compare the name of one."""
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Import() | ast.ImportFrom():
                names = [f"{getattr(node, 'module', '')}.{alias.name}" for alias in node.names]
                knows = any(f"{systems.__name__}." in name for name in names)
            case ast.Constant(value=str(text)):
                knows = any(text == kind or f"'{kind}'" in text for kind in kinds.KINDS)
            case ast.Compare():
                knows = any(ast.unparse(side).endswith("system.name") for side in (node.left, *node.comparators))
            case _:
                knows = False
        if knows:
            yield node.lineno


@pytest.mark.parametrize(
    "source",
    [
        "from bot.scoring.ratings.systems import elo",
        "import bot.scoring.ratings.systems.autochess",
        "ladder.kind == 'elo'",
        "db.all(\"SELECT 1 FROM ladders WHERE kind = 'autochess'\")",
        "rules.system.name in wanted",
    ],
)
def test_the_check_sees_each_way_of_asking(source):
    assert list(lines_that_know_a_system(source)) == [1]


def test_nothing_outside_a_system_knows_which_it_is():
    found = [
        f"{path.relative_to(ROOT)}:{line}"
        for package in ("bot", "cogs", "storage")
        for path in (ROOT / package).rglob("*.py")
        if path.parent != Path(systems.__file__).parent
        for line in lines_that_know_a_system(path.read_text("utf-8"))
    ]
    assert found == []
