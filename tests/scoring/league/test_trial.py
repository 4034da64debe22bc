import pytest

from bot.i18n import ENGLISH
from bot.scoring.formula import parse
from bot.scoring.formula.presets import PRESETS
from bot.scoring.league import trial
from bot.scoring.league.trial import cautions, points_by_place

CLUB_FORMULAS = [
    "1",
    "(p - f + 1) + (2 * k) - r",
    "k + (f == 1 ? 1 : 0)",
    "p >= 20 and f <= 3 ? 10 : 0",
    "f == 1 ? 30 : f == 2 ? 20 : f == 3 ? 15 : 5",
    "p - f + 1 + (f < 4 ? [4, 2, 1][f] : 0)",
    "f < 10 ? [1500, 1200, 900, 700, 600, 500, 400, 300, 200][f] : 100",
    "log(p + 1) / f * 10 + b - c / 4",
    "sqrt(p + 1) / f * z / 500",
    "f == 1 ? round(600 + p * 10) : f == 2 ? round((600 + p * 10) * 0.82) : round((600 + p * 10) * 0.74)",
]


def warned(text):
    return {caution.kind: ENGLISH(caution.text) for caution in cautions(parse(text))}


@pytest.mark.parametrize("text", CLUB_FORMULAS + [preset.formula for preset in PRESETS])
def test_sound_formulas_draw_no_warning(text):
    assert warned(text) == {}


def test_an_unguarded_table_fails_from_the_place_after_its_last():
    assert warned("[100, 85, 70][f]") == {
        "failure": "With 4 players, place 4 gets no points. The table has no entry 4: it runs from 1 to 3. "
        "Guard it: `f < 4 ? … : 0`."
    }


def test_a_weak_guard_fails_only_in_a_large_field():
    [(kind, text)] = warned(
        "30 * k + (f < p / 3 + 1 ? sqrt(p / 10) * [120, 90, 70, 60, 50, 45, 40, 30, 25, 20][f] : 1)"
    ).items()
    assert kind == "failure"
    assert "With 31 players, place 11" in text
    assert "add `and f < 11`" in text


def test_the_last_place_of_the_largest_field_is_tried():
    assert "With 200 players, place 200" in warned("1 / (f < 200)")["failure"]


def test_a_free_event_is_tried():
    assert "no buy-in" in warned("sqrt(p * b * b / c) / (f + 1)")["failure"]


def test_a_worse_place_that_earns_more():
    assert warned("f < 4 ? [10, 5, 7][f] : 0") == {
        "inversion": "With 3 players, place 3 earns more than place 2: 7 against 5."
    }


@pytest.mark.parametrize(
    ("text", "as_read", "as_meant"),
    [
        (
            "30 * k + f < p / 3 + 1 ? 100 : 1",
            "(30 * k + f) < p / 3 + 1 ? 100 : 1",
            "30 * k + (f < p / 3 + 1 ? 100 : 1)",
        ),
        ("2 * (k + f == 1 and p > 5 ? 1 : 0)", "(k + f) == 1 and p > 5 ? 1 : 0", "k + (f == 1 and p > 5 ? 1 : 0)"),
        ("k + (f == 1) ? 5 : 0", "(k + (f == 1)) ? 5 : 0", "k + ((f == 1) ? 5 : 0)"),
        ("f == 1 ? 5 : 0 + k", "f == 1 ? 5 : (0 + k)", "(f == 1 ? 5 : 0) + k"),
    ],
)
def test_a_swallowed_sum_is_shown_both_ways(text, as_read, as_meant):
    misreading = parse(text).misreading
    assert (misreading.as_read, misreading.as_meant) == (as_read, as_meant)
    assert parse(as_read).misreading is parse(as_meant).misreading is None


def test_a_swallowed_sum_is_a_warning():
    assert "`(k + f) == 1 ? 1 : 0`" in warned("k + f == 1 ? 1 : 0")["swallowed_sum"]


@pytest.mark.parametrize("text", ["f + 1 < p ? 1 : 0", "p - f < 3 ? 0 : 1", "f == 1 ? 50 : p - f + 1"])
def test_sums_that_belong_in_a_condition_are_left_alone(text):
    assert parse(text).misreading is None


def test_a_trial_that_is_cut_short_says_so(monkeypatch):
    monkeypatch.setattr(trial, "MAX_STEPS", 150)
    # Three steps for each of the 2 + 3 + … + 10 places.
    assert "above 10 players" in warned("p - f")["unchecked"]


def test_a_long_formula_is_still_tried_on_large_fields(monkeypatch):
    monkeypatch.setattr(trial, "MAX_STEPS", 150)
    assert "With 200 players, place 181" in warned("p / (f <= 180)")["failure"]


@pytest.mark.parametrize(
    ("text", "mend"),
    [("[3, 2, 1][p - f + 1]", "Guard it: `p - f + 1 < 4 ? … : 0`."), ("log(w)", "Guard `log(w)` with a condition.")],
)
def test_the_mend_fits_the_formula(text, mend):
    assert warned(text)["failure"].endswith(mend)


def test_the_sample_event_pays_out_its_whole_pool():
    assert [score.points for score in points_by_place(parse("w"), 6, buy_in=10)] == [40, 20, 0, 0, 0, 0]
