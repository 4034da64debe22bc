"""A formula, parsed once and evaluated many times."""

import ast
import re
from collections.abc import Mapping
from functools import lru_cache

from bot.i18n import _
from bot.scoring.formula.builder import Builder, span
from bot.scoring.formula.errors import Fault, FormulaError
from bot.scoring.formula.grammar import read
from bot.scoring.formula.misreadings import misreadings
from bot.scoring.formula.sandbox import Sandbox, into_steps
from bot.scoring.formula.tokens import VARIABLES
from bot.text.names import clean_name

MAX_LENGTH = 2000

_SANDBOX = Sandbox()


class Formula:
    """Made by `parse`. Safe to share between threads."""

    def __init__(self, text: str) -> None:
        builder = Builder(text)
        tree = builder.transform(read(text))
        nodes = [node for node in ast.walk(tree) if isinstance(node, ast.expr)]
        names = {node.id for node in nodes if isinstance(node, ast.Name)}

        self.text = text
        self.variables = tuple(name for name in VARIABLES if name in names)
        self.size = len(nodes)
        """The most steps that one evaluation can take."""
        self.misreading = next(misreadings(tree, text, builder.bracketed), None)
        self._tables = {span(node.slice): span(node) for node in nodes if isinstance(node, ast.Subscript)}
        self._steps = into_steps(tree)

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return parse, (self.text,)

    def guarded(self, error: FormulaError) -> str | None:
        """The text with a condition round the table that ran out, which then gives 0."""
        if error.table_size is None or error.span not in self._tables:
            return None
        start, end = self._tables[error.span]
        index = self.text[slice(*error.span)]
        index = f"({index})" if re.search(r"[<>=≤≥≠?&|]|and|or|not", index) else index
        guard = f"{index} < {error.table_size + 1} ? {self.text[start:end]} : 0"
        return guard if (start, end) == (0, len(self.text)) else f"{self.text[:start]}({guard}){self.text[end:]}"

    def evaluate(self, variables: Mapping[str, float]) -> float:
        """A finite number, or a `FormulaError`."""
        try:
            return _SANDBOX.run(self._steps, self.variables, variables)
        except Fault as fault:
            raise FormulaError(fault, self.text) from None


@lru_cache(maxsize=64)
def parse(text: str) -> Formula:
    text = text.strip().strip("`")
    if len(text) > MAX_LENGTH:
        reason = _(
            "A formula can have {limit:,} characters, and this has {length:,}.", limit=MAX_LENGTH, length=len(text)
        )
        raise FormulaError(Fault("limit", reason))
    text = clean_name(text)
    if not text:
        raise FormulaError(Fault("syntax", _("The formula is empty. A simple one is `p - f + 1`.")))
    try:
        return Formula(text)
    except Fault as fault:
        raise FormulaError(fault, text) from None
