"""Whatever the text, the outcome is a finite number or a FormulaError, quickly and in little memory."""

import ast
import math
import operator
import tracemalloc
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.i18n import Translator
from bot.scoring.formula import MAX_LENGTH, VARIABLES, FormulaError, parse
from bot.scoring.formula.functions import FUNCTIONS
from bot.scoring.formula.sandbox import Sandbox

ONES = dict.fromkeys(VARIABLES, 1)
SIGNS = ["+", "-", "*", "/", "%", "^", "<", "<=", "==", "!=", ">", ">=", "and", "or"]
numbers = st.floats(0, allow_infinity=False).map(abs) | st.integers(0, 9)
variables = st.lists(numbers, min_size=14, max_size=14).map(lambda values: dict(zip(VARIABLES, values, strict=True)))


def grow(inner):
    return st.one_of(
        st.builds("({} {} {})".format, inner, st.sampled_from(SIGNS), inner),
        st.builds("({} {})".format, st.sampled_from(["-", "+", "not"]), inner),
        st.builds("({} ? {} : {})".format, inner, inner, inner),
        st.builds("({})({})".format, inner, inner),
        st.builds("[{}, {}][{}]".format, inner, inner, inner),
        st.builds("{}({})".format, st.sampled_from([n for n, f in FUNCTIONS.items() if f.fewest == 1]), inner),
        st.builds("{}({}, {})".format, st.sampled_from([n for n, f in FUNCTIONS.items() if f.most > 1]), inner, inner),
    )


formulas = st.recursive(numbers.map(repr) | st.sampled_from(VARIABLES), grow, max_leaves=12)
fragments = st.sampled_from([*SIGNS, *FUNCTIONS, *"pf()[],?:. 019e_`'\"", "not", "**", "__class__", "lambda", "\n"])


def outcome(text, values=ONES):
    try:
        value = parse(text).evaluate(values)
    except FormulaError as error:
        assert 0 < len(Translator("ru", markdown=True)(error.text)) < 1000  # noqa: PT017
        return error.kind
    assert type(value) is float
    assert math.isfinite(value)
    return value


@settings(max_examples=200)
@given(formulas, variables)
def test_whatever_the_grammar_allows_is_read(text, values):
    assert outcome(text, values) not in ("syntax", "limit")


@settings(max_examples=300)
@given(st.text() | st.lists(fragments, max_size=12).map("".join))
def test_any_text_gives_a_number_or_a_formula_error(text):
    result = outcome(text)
    assert isinstance(result, float) or result in ("syntax", "index", "domain", "limit")


@given(st.integers(1, 9), st.lists(st.tuples(st.sampled_from("+-*/"), st.integers(1, 9)), max_size=70))
def test_arithmetic_of_any_length_agrees_with_exact_fractions(first, rest):
    terms = [Fraction(first)]
    for sign, number in rest:
        if sign in "+-":
            terms.append(Fraction(f"{sign}{number}"))
        else:
            terms[-1] = {"*": operator.mul, "/": operator.truediv}[sign](terms[-1], number)
    text = str(first) + "".join(f"{sign}{number}" for sign, number in rest)
    assert outcome(text) == pytest.approx(float(sum(terms)), abs=1e-6)


@pytest.mark.parametrize(
    "text",
    [
        "__import__('os')",
        "open('x')",
        "print(1)",
        "p.__class__",
        "p.real",
        "(1).real",
        "sqrt.__globals__",
        "sqrt",
        "[x for x in [1]][1]",
        "(lambda: 1)()",
        "p := 1",
        "p = 1; p",
        "f'{p}'",
        "'a' * 9",
        "[1] * 9",
        "[[1]][1]",
        "1 if p else 2",
        "True",
        "nan",
        "inf",
        "0x10",
        "1_000",
        "1j",
        "p # note",
        "\0",
    ],
)
def test_python_is_not_spoken(text):
    assert outcome(text) == "syntax"


@pytest.mark.parametrize("source", ["open", "print", "p.real", "[x for x in [1]]", "lambda: 1", "{1: 2}", "(1, 2)"])
def test_the_interpreter_itself_refuses_what_the_grammar_never_builds(source):
    sandbox = Sandbox()
    with pytest.raises((NameError, NotImplementedError)):
        sandbox.run([ast.parse(source, mode="eval").body], ("p",), ONES)
    assert sandbox.run([ast.parse("p", mode="eval").body], ("p",), ONES) == 1


def nested(opening, closing, depth=50):
    return opening * depth + "1" + closing * depth


LARGEST = {
    "a sum of 1,000 terms": ("+".join(["f"] * 1000), 1000),
    "a chain of 100 conditions": ("".join(f"f=={n}?{2 * n}:" for n in range(100, 0, -1)) + "0", 2),
    "a chain of 499 conditions": ("0?0:" * 499 + "7", 7),
    "conditions inside conditions": ("1?" * 499 + "7" + ":0" * 499, 7),
    "1,999 minus signs": ("-" * 1999 + "1", -1),
    "a tower of powers": ("^".join(["1"] * 1000), 1),
    "values side by side": (" ".join(["p"] * 1000), 1),
    "a long table": ("[" + ",".join(["p"] * 990) + "][990]", 1),
    "50 brackets": (nested("(", ")"), 1),
    "50 tables": (nested("[", "][1]"), 1),
    "every level in 50 brackets": (nested("0 or 1 and 0<1+1*1 p^-abs(", ")?1:0"), 1),
    "a fault in a long branch not taken": ("1 ? 5 : 1/0" + "+1" * 900, 5),
    "a fault in a long branch taken": ("0 ? 5 : [1][2]" + "+1" * 900 + "+1/0", "index"),
    "huge powers": ("(9**9999)**9999", "domain"),
    "a huge number": ("9" * 2000, "domain"),
    "51 brackets": (nested("(", ")", 51), "limit"),
    "2,001 characters": ("1" + "+1" * (MAX_LENGTH // 2), "limit"),
}


@pytest.mark.parametrize("name", LARGEST)
def test_the_largest_formulas_work_in_a_few_megabytes(name):
    text, expected = LARGEST[name]
    parse("1")
    tracemalloc.start()
    try:
        result = outcome(text)
        _now, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert result == expected
    assert peak < 4 << 20
