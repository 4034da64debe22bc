"""Builds a Python `ast` from the parse tree. The user's text never reaches Python's own parser."""

import ast
import math
from functools import reduce
from itertools import pairwise
from typing import Any, TypeVar

from lark import Token, v_args
from lark.visitors import Transformer_NonRecursive

from bot.i18n import _
from bot.scoring.formula.errors import Fault, Span, code
from bot.scoring.formula.functions import FUNCTIONS, too_large
from bot.scoring.formula.tokens import missing_operator, span_of

Node = TypeVar("Node", bound=ast.expr)

_NUMERALS = "0123456789."
_ARITHMETIC: dict[str, ast.operator] = {"PLUS": ast.Add(), "MINUS": ast.Sub(), "TIMES": ast.Mult(), "OVER": ast.Div()}
_PREFIXES: dict[str, ast.unaryop] = {"PLUS": ast.UAdd(), "MINUS": ast.USub(), "NOT": ast.Not()}
_COMPARISONS: dict[str, ast.cmpop] = {
    "==": ast.Eq(),
    "<": ast.Lt(),
    ">": ast.Gt(),
    **dict.fromkeys(("!=", "≠"), ast.NotEq()),
    **dict.fromkeys(("<=", "≤"), ast.LtE()),
    **dict.fromkeys((">=", "≥"), ast.GtE()),
}


def span(part: ast.expr | Token) -> Span:
    return span_of(part) if isinstance(part, Token) else (part.col_offset, part.end_col_offset or 0)


def _placed(node: Node, first: ast.expr | Token, last: ast.expr | Token) -> Node:
    node.col_offset, node.end_col_offset = span(first)[0], span(last)[1]
    return node


def _call(name: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(name, ast.Load()), list(arguments), [])


def _operation(left: ast.expr, sign: str, right: ast.expr) -> ast.expr:
    node = _call("mod", left, right) if sign == "MODULO" else ast.BinOp(left, _ARITHMETIC[sign], right)
    return _placed(node, left, right)


@v_args(inline=True)
class Builder(Transformer_NonRecursive[Token, ast.expr]):
    """One method for each rule of the grammar. Every node knows its place in the text, brackets included."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self._text = text
        self.bracketed: set[ast.expr] = set()

    def number(self, token: Token) -> ast.expr:
        if not math.isfinite(value := float(token)):
            raise Fault("domain", too_large().reason, span(token))
        return _placed(ast.Constant(value), token, token)

    def variable(self, token: Token) -> ast.expr:
        return _placed(ast.Name(token.value, ast.Load()), token, token)

    def brackets(self, opener: Token, inner: ast.expr, closer: Token) -> ast.expr:
        self.bracketed.add(inner)
        return _placed(inner, opener, closer)

    def values(self, *values: ast.expr) -> list[ast.expr]:
        return list(values)

    def call(self, name: Token, _opener: Token, arguments: list[ast.expr] | None, closer: Token) -> ast.expr:
        function = FUNCTIONS[name.value]
        node = _placed(_call(name.value, *arguments or ()), name, closer)
        if not function.fewest <= len(node.args) <= function.most:
            reason = _(
                "{name} has the wrong number of values. It is used like this: {usage}.",
                name=code(name.value),
                usage=code(function.usage),
            )
            raise Fault("syntax", reason, span(node))
        return node

    def table(self, opener: Token, entries: list[ast.expr], *rest: Any) -> ast.expr:
        *_brackets, index, closer = rest
        numbers: Any = [entry.value for entry in entries if isinstance(entry, ast.Constant)]
        table = ast.Constant(numbers) if len(numbers) == len(entries) else ast.List(entries, ast.Load())
        return _placed(ast.Subscript(table, index, ast.Load()), opener, closer)

    def power(self, base: ast.expr, exponent: ast.expr) -> ast.expr:
        return _placed(_call("pow", base, exponent), base, exponent)

    def prefixed(self, sign: Token, operand: ast.expr) -> ast.expr:
        return _placed(ast.UnaryOp(_PREFIXES[sign.type], operand), sign, operand)

    def factors(self, *factors: ast.expr) -> list[ast.expr]:
        """Values side by side, as in `2k`. A number may follow only a variable or a closing bracket."""
        for left, right in pairwise(factors):
            before, after = self._text[span(left)[1] - 1], self._text[right.col_offset]
            if after == "[" or (before in _NUMERALS and after in _NUMERALS):
                raise Fault("syntax", missing_operator(), span(right))
        return list(factors)

    def product(self, first: list[ast.expr], *rest: Any) -> ast.expr:
        runs, signs = [first], []
        for sign, run in zip(rest[::2], rest[1::2], strict=True):
            if sign.type == "OVER" and len(run) > 1 and self._is_fraction(runs[-1][-1], run[0]):
                runs[-1][-1:] = [_operation(runs[-1][-1], "OVER", run[0]), *run[1:]]
            else:
                runs.append(run)
                signs.append(sign.type)
        node, *others = (reduce(lambda left, right: _operation(left, "TIMES", right), run) for run in runs)
        for sign, other in zip(signs, others, strict=True):
            node = _operation(node, sign, other)
        return node

    def _is_fraction(self, above: ast.expr, below: ast.expr) -> bool:
        """`1/2p` is half of p: a bare number over a bare number binds before the values beside it."""
        if isinstance(above, ast.UnaryOp) and not isinstance(above.op, ast.Not) and above not in self.bracketed:
            above = above.operand
        return all(isinstance(node, ast.Constant) and node not in self.bracketed for node in (above, below))

    def sum(self, left: ast.expr, sign: Token, right: ast.expr) -> ast.expr:
        return _operation(left, sign.type, right)

    def comparison(self, first: ast.expr, *rest: Any) -> ast.expr:
        node = ast.Compare(first, [_COMPARISONS[sign.value] for sign in rest[::2]], list(rest[1::2]))
        return _placed(node, first, rest[-1])

    def both(self, *values: ast.expr) -> ast.expr:
        return _placed(ast.BoolOp(ast.And(), list(values)), values[0], values[-1])

    def either(self, *values: ast.expr) -> ast.expr:
        return _placed(ast.BoolOp(ast.Or(), list(values)), values[0], values[-1])

    def choice(self, test: ast.expr, then: ast.expr, otherwise: ast.expr) -> ast.expr:
        return _placed(ast.IfExp(test, then, otherwise), test, otherwise)
