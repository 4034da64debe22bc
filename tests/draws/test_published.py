"""Agreement with published tables and worked examples."""

import re

import pytest

from bot.scoring.tournaments import Forfeit, Format, History, Plan, Result, derive
from bot.scoring.tournaments.tables import Outcome, group_rows
from tests.support.draws import start

# FIDE's Berger tables, as printed at c.w.fox.tripod.com/chess/berger.html.
BERGER = {
    4: "1-4 2-3, 4-3 1-2, 2-4 3-1",
    6: "1-6 2-5 3-4, 6-4 5-3 1-2, 2-6 3-1 4-5, 6-5 1-4 2-3, 3-6 4-2 5-1",
    8: "1-8 2-7 3-6 4-5, 8-5 6-4 7-3 1-2, 2-8 3-1 4-7 5-6, 8-6 7-5 1-4 2-3, 3-8 4-2 5-1 6-7, 8-7 1-6 2-5 3-4, "
    "4-8 5-3 6-2 7-1",
    10: "1-10 2-9 3-8 4-7 5-6, 10-6 7-5 8-4 9-3 1-2, 2-10 3-1 4-9 5-8 6-7, 10-7 8-6 9-5 1-4 2-3, "
    "3-10 4-2 5-1 6-9 7-8, 10-8 9-7 1-6 2-5 3-4, 4-10 5-3 6-2 7-1 8-9, 10-9 1-8 2-7 3-6 4-5, 5-10 6-4 7-3 8-2 9-1",
}


@pytest.mark.parametrize("size", range(3, 11))
def test_berger_tables(size):
    rounds = [
        [tuple(map(int, pair.split("-"))) for pair in each.split()] for each in BERGER[size + size % 2].split(",")
    ]
    expected = [(number, pair) for number, pairs in enumerate(rounds, 1) for pair in pairs if max(pair) <= size]
    assert [(game.round.number, game.sides) for game in derive(start(Plan(Format.ROUND_ROBIN), size)).games] == expected


@pytest.mark.parametrize(
    "order", [[1, 4, 2, 3], [1, 8, 4, 5, 2, 7, 3, 6], [1, 16, 8, 9, 4, 13, 5, 12, 2, 15, 7, 10, 3, 14, 6, 11]]
)
def test_standard_seeding(order):
    games = derive(start(Plan(Format.SINGLE), len(order))).games
    assert [side for game in games if game.round.number == 1 for side in game.sides] == order


# The Swiss of FIDE's "Exercises in tie-breaking" (tec.fide.com, March 2024), with the crosstable and answers as quoted
# in the tests of github.com/marceljuenemann/tiebreak. `>` is a win, `=` a draw, `!` a win by forfeit, and one alone a
# bye. Players 4 and 9 take half-point byes, which we lack: here they draw with 0, and their own answers are left out.
EXERCISE = [
    "1>9 2>10 3=11 4>12 13>5 14>6 7>15 8=16",
    "1=13 2>7 3>6 4=0 15>5 8>14 10>9 16>11 12",
    "1=2 3>8 4>13 5>11 16>7 9=0 15>10 12!14 6",
    "1>15 2>16 3=4 5=7 6>10 8>13 11!9",
    "1=4 2=3 5>10 6>8 11>7 14>13 16>15 9",
]


def test_buchholz_with_byes_forfeits_and_a_withdrawal():
    pairings, results, forfeits = [], [], []
    for number, line in enumerate(EXERCISE, 1):
        pairings.append([tuple(map(int, re.findall(r"\d+", game))) for game in line.split()])
        for board, (game, sides) in enumerate(zip(line.split(), pairings[-1], strict=True), 1):
            if "!" in game:
                forfeits.append(Forfeit(f"S{number}.{board}", sides, sides[1:]))
            elif len(sides) == 2:
                results.append(Result(f"S{number}.{board}", sides, (1, 1 if "=" in game else 2)))
    draw = derive(History(Plan(Format.SWISS, rounds=5), range(17), pairings, results, forfeits, {12: 0}))
    found = {row.entrant: row.tie_breaks for row in draw.tables[0].rows}
    buchholz = {1: 12.5, 2: 13, 3: 15.5, 5: 8.5, 8: 13.5, 11: 13.5, 16: 12.5}
    cut = {1: 11, 3: 13, 5: 7.5, 7: 12.5, 8: 12, 11: 12, 12: 9.5, 13: 12, 14: 9, 15: 11, 16: 11}
    assert {player: found[player]["buchholz"] for player in buchholz} == buchholz
    assert {player: found[player]["buchholz_cut_1"] for player in cut} == cut
    assert [place.entrant for place in draw.places if place.entrant in (1, 2, 3, 16)] == [2, 3, 1, 16]


def test_sonneborn_berger():
    """The second-placed player at Lippstadt 2003, as worked out at stmintz.com/ccc/index.php?id=311435."""
    met = [(1, 10), (1, 9), (1, 4), (0.5, 14), (0.5, 12), (0.5, 11), (0.5, 9), (0.5, 3)]
    outcomes = {other: [Outcome(None, 1, points)] for other, (_share, points) in enumerate(met, 1)}
    outcomes[0] = [Outcome(other, share, 3 if share == 1 else 1) for other, (share, _points) in enumerate(met, 1)]
    row = next(row for row in group_rows(range(9), outcomes, ()) if row.entrant == 0)
    assert (row.points, row.tie_breaks["sonneborn_berger"]) == (14, 47.5)
