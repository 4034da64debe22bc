"""Which scores a length allows, against matches that are played out game by game."""

from itertools import product

import pytest

from bot.i18n import LANGUAGES, Translator
from bot.scoring.ratings.lengths import Lengths, read_lengths
from bot.text.score import parse_score


def endings(is_over, games):
    """Every final count up to 16, from 0-0."""
    found, playing = set(), {(0, 0)}
    while playing:
        after = {(a + x, b + y) for a, b in playing for x, y in games if max(a + x, b + y) <= 16}
        found |= (over := {each for each in after if is_over(*each)})
        playing = after - over
    return found


@pytest.mark.parametrize("n", range(2, 12))
def test_a_count_fits_exactly_when_a_match_can_end_on_it(n):
    decisive = [(1, 0), (0, 1)]
    ways = {
        f"best of {n}": endings(lambda a, b: a + b == n or abs(a - b) > n - a - b, [*decisive, (0.5, 0.5)]),
        f"first to {n}": endings(lambda a, b: n in (a, b), decisive),
        f"first to {n}, win by two": endings(lambda a, b: max(a, b) >= n and abs(a - b) > 1, decisive),
    }
    for typed, possible in ways.items():
        [length] = read_lengths(typed)
        counts = product([half / 2 for half in range(33)], repeat=2)
        assert {(a, b) for a, b in counts if not length.fault(parse_score(f"{a:g}-{b:g}"))} == possible, typed


@pytest.mark.parametrize(
    ("typed", "score", "fits"),
    [
        ("bo3", "6-4 6-7(5) 7-5", True),
        ("bo3", "2:1 (6:4, 3:6, 6:2)", True),
        ("bo3", "6-4 3-6", False),
        ("bo3", "6-4 6-4 1-0 ret.", False),
        ("bo3", "6-4 5-2 ret.", True),
        ("bo3", "4-1 DQ", True),
        ("bo5", "9,-7,8,5", True),
        ("bo5", "11-3 11-4", False),
        ("bo2", "3-1 0-1", True),
        ("bo1", "21-15", True),
        ("bo1", "21-15 21-3", False),
        ("ft1", "13-7", True),
        ("ft2", "1-0 1-1 1-0", True),
    ],
)
def test_sets_are_counted_in_order(typed, score, fits):
    [length] = read_lengths(typed)
    assert (length.fault(parse_score(score)) is None) == fits


@pytest.mark.parametrize("language", LANGUAGES)
def test_what_is_shown_reads_back(language):
    stored = ("bo3", "bo5", "ft7", "ft11+2")
    assert Lengths().read(Translator(language)(Lengths().written(stored))) == stored
    assert Lengths().fits(list(stored))


@pytest.mark.parametrize("typed", ["3", "bo0", "bo1000", "bo3 or", "bo3 by 2", "bo1 bo2 bo3 bo4 bo5 bo6", "ft2.5"])
def test_anything_else_is_no_length(typed):
    assert Lengths().read(typed) is None
    assert not Lengths().fits([typed])
