"""What each `--json` prints, as paths and types. A later version may add to them, and do nothing else."""

import json

from tests.support.cli import ladderkeep
from tests.support.pokercraft import export
from tests.support.stored_cups import store_cup

SPOT = ("--stage", "final", "--buy-in", 10, "--stacks", "1500 520", "--blinds", "50/100", "--hands", "AsAh 2s2d")


def json_shapes(database, folder):
    uploads = [folder / "hands.zip", folder / "summaries.zip", folder / "other.txt"]
    for path, data in zip(uploads, [*export(20), b"Poker Hand #RC1: Omaha\n"], strict=True):
        path.write_bytes(data)
    cup = store_cup(folder / "cup.db", ["kestrel", "mox", "juno"], [("mox", "juno", "2-1")])
    arguments = {
        "backtest": ["--ladder", "Blitz", "--db", database],
        "doctor": ["--db", database],
        "formula": ["p / (f - 1)"],
        "leaderboard": ["--ladder", "Auto Chess", "--at", "2026-01-02", "--db", database],
        "league standings": ["--league", "Fridays", "--db", database],
        "poker analyze": uploads,
        "poker equity": ["AsKh", "QQ+", "--board", "Kd 7h 4c"],
        "poker ev": SPOT,
        "poker icm": ["--stacks", "5000 3000 2000", "--payouts", "50 30 20"],
        "tournament show": ["--name", "Cup", "--db", cup],
        "verify": ["--db", database],
        "wheel": ["loyalty"],
    }
    runs = {name: ladderkeep(*name.split(), *rest, "--json") for name, rest in arguments.items()}
    return {name: sorted(set(_shape(json.loads(run.out)))) for name, run in runs.items()}


def _shape(value, path=""):
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _shape(item, f"{path}.{key}")
    elif isinstance(value, list):
        yield f"{path}: list"
        for item in value:
            yield from _shape(item, f"{path}[]")
    else:
        yield f"{path}: {'number' if type(value) in (int, float) else type(value).__name__}"
