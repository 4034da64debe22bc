"""Runs the examples in the formula guide."""

import doctest
import re
from pathlib import Path

import pytest

from bot.i18n import ENGLISH
from bot.scoring.formula import VARIABLES, FormulaError, parse
from bot.scoring.formula.functions import FUNCTIONS
from bot.scoring.formula.presets import read_formula
from bot.scoring.league.trial import cautions, points_by_place

PATH = Path(__file__).parents[3] / "docs/formulas.md"
GUIDE = PATH.read_text(encoding="utf-8")


def table(first_heading):
    _heading, _rule, *rows = (
        re.search(rf"^\| {first_heading} \|.*?\n\n", GUIDE, re.MULTILINE | re.DOTALL)[0].strip().splitlines()
    )
    return [[cell.strip(" `") for cell in row.split("|")[1:-1]] for row in rows]


@pytest.mark.parametrize("row", table("Preset"), ids=lambda row: row[0])
def test_presets(row):
    name, formula, *points, _suits = row
    assert read_formula(name).text == read_formula(formula).text
    scores = points_by_place(read_formula(name), 10)
    assert [round(scores[place - 1].points, 2) for place in (1, 2, 3, 10)] == [float(value) for value in points]


@pytest.mark.parametrize(("purpose", "formula", "when", "value"), table("To get") + table("Rule"))
def test_worked_examples(purpose, formula, when, value):
    variables = {name: float(number) for name, number in re.findall(r"(\w)=(\S+)", when)}
    assert parse(formula).evaluate(variables) == pytest.approx(float(value.replace("−", "-")))


@pytest.mark.parametrize(("formula", "warning", "mended"), table("Formula"))
def test_warnings_and_their_mends(formula, warning, mended):
    assert warning in ENGLISH(cautions(parse(formula))[0].text)
    assert cautions(parse(mended)) == []


@pytest.mark.parametrize(("slip", "hint", "mended"), table("Slip"))
def test_slips_and_their_mends(slip, hint, mended):
    with pytest.raises(FormulaError, match=hint):
        parse(slip)
    assert parse(mended).evaluate(dict.fromkeys(VARIABLES, 3)) >= 0


def test_the_steps_of_building_a_formula():
    steps = re.search(r"## Build your own(.*?)\n\|", GUIDE, re.DOTALL)[1]
    values = [parse(text).evaluate({"p": 10, "f": 1, "k": 2}) for text in re.findall("`(.+?)`", steps)]
    assert values == [14, 10, 30, 4, 4, 12]


def test_every_variable_and_function_is_listed():
    assert {cell for row in table("The same for everyone") for cell in row[::2]} - {""} == set(VARIABLES)
    assert f"`{' '.join(FUNCTIONS)}`" in GUIDE


def test_the_python_example():
    assert doctest.testfile(str(PATH), module_relative=False, encoding="utf-8") == (0, 2)
