import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from bot.i18n import Translator
from bot.scoring.formula import FormulaError, parse
from bot.scoring.formula.presets import read_formula

# Computed by math.js 15.3.
CASES = [json.loads(line) for line in (Path(__file__).parent / "data/formula_cases.jsonl").read_text().splitlines()]
VALUES = {"p": 12, "f": 3, "k": 2, "b": 20, "c": 40, "r": 1}


def outcome(text, variables=VALUES):
    try:
        return parse(text).evaluate(variables)
    except FormulaError as error:
        return error.kind


def test_agrees_with_mathjs():
    def expected(case):
        return case["error"] if "error" in case else pytest.approx(case["value"], rel=1e-9, abs=1e-9)

    assert len(CASES) == 399
    assert [case for case in CASES if outcome(case["formula"], case["vars"]) != expected(case)] == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("5. + .5 + 010 + 1e3", 1015.5),
        ("p/2k", 3),
        ("1/2p", 6),
        ("-1/2p", -6),
        ("12/3/2p", 12 / 18),
        ("(1)/2p", 1 / 24),
        ("1/(2)p", 1 / 24),
        ("2^2/2k", 1),
        ("k 2", 4),
        ("7 mod 4", 3),
        ("round(0.285 * 100)", 29),
        ("round(1e300, 15)", 1e300),
        ("P × 2 − F", 21),
        ("f ≤ 3 && p ≥ 12", 1),
        ("f ≠ 3 || 2**3 == 8", 1),
        ("`SQRT(p +\r\n 4)`", 4),
        ("```\np\u00a0-\u200b f\n```", 9),
        ("1 / (1e308 * 10)", "domain"),
        ("min(1e308 + 1e308, 1)", "domain"),
        ("1e999", "domain"),
        ("1/0 ? 5 : 7", "domain"),
        ("[1][2] + 1/0", "index"),
        ("1/0 + [1][2]", "domain"),
        ("log(8, 1)", "domain"),
        ("round(1, 0.5)", "domain"),
        ("round(1, 16)", "domain"),
        ("w", "domain"),
    ],
)
def test_rules(text, expected):
    assert outcome(text) == (expected if isinstance(expected, str) else pytest.approx(expected))


@pytest.mark.parametrize(
    ("text", "place", "hint"),
    [
        ("f = 1 ? 5 : 0", "=", "write `==`"),
        ("f => 1", "=", "`>=`"),
        ("=p-f", "=", "Leave out"),
        ("p * 0,82", ",", "with a point"),
        ("max((0,82), 1)", ",", "with a point"),
        ("р - f", "р", "Latin `p`"),
        ("2 * К", "К", "Latin `k`"),
        ("sqr(p)", "sqr", "Did you mean `sqrt`"),
        ("ln(p)", "ln", "Did you mean `log`"),
        ("log2(p)", "log2", "`log(…, 2)`"),
        ("p² - f", "p²", "`p^2`"),
        ("√p", "√", "`sqrt(p)`"),
        ("f <> 1", ">", "`!=`"),
        ("pf", "pf", "`p * f`"),
        ("место", "место", "The variables are"),
        ("if(f == 1, 5, 0)", "if", "A condition is written"),
        ("p(f)", "(", "`p * (…)`"),
        ("2 3", "3", "is missing before"),
        ("2[1][f]", "[", "is missing before"),
        ("sqrt p", "sqrt", "needs brackets"),
        ("1 + pow(p)", "pow(p)", "`pow(p, 2)`"),
        ("2 * (p - f", "(", "never closed"),
        ("(p - f]", "(", "never closed"),
        ("p - f)", ")", "closes nothing"),
        ("[3, 2, 1] + 1", "+", "number of the entry"),
        ("[3; 2][f]", ";", "with commas"),
        ("10% * z", "*", "percentage"),
        ("p : f", ":", "To divide"),
        ("f == 1 ? 5", "", "needs a `:`"),
        ("p -", "", "is missing here"),
        ("f & k", "&", "`and`"),
        ("p $ f", "$", "cannot contain “$”"),
    ],
)
def test_a_slip_is_pointed_at_with_a_hint(text, place, hint):
    with pytest.raises(FormulaError) as caught:
        parse(text)
    assert caught.value.kind == "syntax"
    assert text[slice(*caught.value.span)] == place
    assert hint in str(caught.value)


def test_the_caret_stays_under_its_place_in_a_long_formula():
    with pytest.raises(FormulaError) as caught:
        parse("1 + " * 100 + "p / (f - 3)" + " + 1" * 100).evaluate(VALUES)
    reason, excerpt, caret = str(caught.value).splitlines()
    assert reason == "This divides by zero."
    assert excerpt[caret.index("^") : len(caret)] == "(f - 3)"
    assert len(excerpt) < 60


def test_a_backtick_cannot_break_out_of_the_code_block():
    with pytest.raises(FormulaError) as caught:
        parse("1 + ``` @everyone")
    assert Translator(markdown=True)(caught.value.text).count("```") == 2


def test_threads_do_not_see_each_others_variables():
    formula = parse("+".join(["f"] * 300))
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda f: formula.evaluate({"f": f}), range(200))) == [300 * f for f in range(200)]


@pytest.mark.parametrize(
    ("typed", "formula"),
    [
        ("Linear", "p - f + 1"),
        ("линейная", "p - f + 1"),
        ("log", "log(p + 1) / f * 10"),
        ("square-root", "sqrt(p + 1) / f * 10"),
        ("Dr. Neau", "c > 0 ? sqrt(p * b * b / c) / (f + 1) : sqrt(p) / (f + 1)"),
        ("10, 7, 5", "f <= 3 ? [10, 7, 5][f] : 0"),
        ("fixed 10,7.5 else 1", "f <= 2 ? [10, 7.5][f] : 1"),
        ("1", "1"),
    ],
)
def test_presets_and_lists_become_formulas(typed, formula):
    assert read_formula(typed).text == formula


def test_a_decimal_comma_is_not_read_as_a_list():
    with pytest.raises(FormulaError, match="with a point"):
        read_formula("0,82")
