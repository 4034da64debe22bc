"""Finds conditions that take in more of a sum than their author is likely to have meant."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass

from bot.scoring.formula.builder import span


@dataclass(frozen=True, slots=True)
class Misreading:
    as_read: str
    """The choice, with brackets that show how it is read."""
    as_meant: str
    """The choice, with brackets that keep the sum out of it."""


def misreadings(tree: ast.expr, text: str, bracketed: set[ast.expr]) -> Iterator[Misreading]:
    for choice in ast.walk(tree):
        if not isinstance(choice, ast.IfExp):
            continue
        start, end = span(choice.test)[0], span(choice.orelse)[1]
        if swallowed := _sum_before(choice.test, bracketed):
            yield Misreading(
                _with_brackets(text, start, end, *span(swallowed)),
                _with_brackets(text, start, end, swallowed.right.col_offset, end),
            )
        elif zero := _zero_with_a_tail(choice.orelse, bracketed):
            yield Misreading(
                _with_brackets(text, start, end, *span(choice.orelse)),
                _with_brackets(text, start, end, start, span(zero)[1]),
            )


def _with_brackets(text: str, start: int, end: int, opening: int, closing: int) -> str:
    return f"{text[start:opening]}({text[opening:closing]}){text[closing:end]}"


def _bare_sum(node: ast.expr, bracketed: set[ast.expr]) -> ast.BinOp | None:
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub) and node not in bracketed:
        return node
    return None


def _sum_before(test: ast.expr, bracketed: set[ast.expr]) -> ast.BinOp | None:
    """The sum in `k + f == 1 ? …`. Neither `f + 1 < p` nor `p - f < 3` looks like a slip."""
    while isinstance(test, ast.BoolOp | ast.Compare) and test not in bracketed:
        test = test.values[0] if isinstance(test, ast.BoolOp) else test.left
    total = _bare_sum(test, bracketed)
    if total is None or isinstance(total.right, ast.Constant):
        return None
    return total if isinstance(total.op, ast.Add) or _bare_sum(total.left, bracketed) else None


def _zero_with_a_tail(otherwise: ast.expr, bracketed: set[ast.expr]) -> ast.expr | None:
    """The zero in `… ? 10 : 0 + k`. Nobody adds to zero on purpose."""
    first = otherwise
    while total := _bare_sum(first, bracketed):
        first = total.left
    return first if first is not otherwise and isinstance(first, ast.Constant) and first.value == 0 else None
