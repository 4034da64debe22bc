"""The formula language: `parse("p - f + 1").evaluate({"p": 9, "f": 1})`."""

from bot.scoring.formula.errors import FormulaError, code
from bot.scoring.formula.formula import MAX_LENGTH, Formula, parse
from bot.scoring.formula.functions import round_half_away
from bot.scoring.formula.tokens import MAX_DEPTH, VARIABLES

__all__ = ["MAX_DEPTH", "MAX_LENGTH", "VARIABLES", "Formula", "FormulaError", "code", "parse", "round_half_away"]
