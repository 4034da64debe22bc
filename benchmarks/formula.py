"""A parsed formula against asteval given the same formula as Python text each time."""

import math
import sys

from asteval import Interpreter

from benchmarks.timing import best_times, report
from bot.scoring.formula import parse

PAIRS = {
    "(p - f + 1) + (2 * k) - r": "(p - f + 1) + (2 * k) - r",
    "log(p + 1) / f * 10": "log(p + 1) / f * 10",
    "c > 0 ? sqrt(p * b * b / c) / (f + 1) : sqrt(p) / (f + 1)": (
        "sqrt(p * b * b / c) / (f + 1) if c > 0 else sqrt(p) / (f + 1)"
    ),
    "f == 1 ? 30 : f == 2 ? 20 : f == 3 ? 15 : 5": "30 if f == 1 else 20 if f == 2 else 15 if f == 3 else 5",
    "30 * k + (f < p / 3 + 1 ? sqrt(p / 10) * [120, 90, 70, 60, 50, 45, 40, 30, 25, 20][f] : 1)": (
        "30 * k + (sqrt(p / 10) * [120, 90, 70, 60, 50, 45, 40, 30, 25, 20][f - 1] if f < p / 3 + 1 else 1)"
    ),
}
PLAYERS = [{"p": 30, "f": place, "k": place % 3, "r": place % 2, "b": 20, "c": 40} for place in range(1, 31)] * 20


def compare(text, python):
    formula = parse(text)
    interpreter = Interpreter(use_numpy=False)

    def parsed():
        return [formula.evaluate(variables) for variables in PLAYERS]

    def from_text():
        values = []
        for variables in PLAYERS:
            interpreter.symtable.update(variables)
            values.append(interpreter.eval(python))
        return values

    assert all(map(math.isclose, parsed(), from_text()))
    ours, theirs = best_times(parsed, from_text, rounds=15)
    print(f"{ours / len(PLAYERS) * 1e6:5.1f} µs against {theirs / len(PLAYERS) * 1e6:5.1f} µs  {text}")
    return ours, theirs


def main():
    times = [compare(text, python) for text, python in PAIRS.items()]
    return all(
        [
            report("speed-up over all five", sum(t for _o, t in times) / sum(o for o, _t in times), at_least=3),
            report("the least speed-up", min(theirs / ours for ours, theirs in times), at_least=3),
        ]
    )


if __name__ == "__main__":
    sys.exit(not main())
