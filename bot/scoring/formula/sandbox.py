"""Runs a formula's tree in an asteval interpreter that knows nothing but arithmetic."""

import ast
import operator
import threading
from collections.abc import Callable, Mapping
from math import isfinite
from typing import Any

from asteval import Interpreter

from bot.i18n import _
from bot.scoring.formula.builder import span
from bot.scoring.formula.errors import Fault, code
from bot.scoring.formula.functions import FUNCTIONS, close, division_by_zero, look_up, too_large

# asteval recurses, up to four frames a level, and 2,000 characters can make a tree 2,000 levels high.
_MAX_HEIGHT = 40

_STOCK_HANDLERS = ("constant", "ifexp", "list", "name")
_CALLABLES = {name: function.call for name, function in FUNCTIONS.items()}
# Each comparison's answer for two values that are as good as equal, and its test for any others.
_COMPARISONS: dict[type[ast.cmpop], tuple[bool, Callable[[float, float], bool]]] = {
    ast.Eq: (True, operator.eq),
    ast.NotEq: (False, operator.ne),
    ast.Lt: (False, operator.lt),
    ast.LtE: (True, operator.le),
    ast.Gt: (False, operator.gt),
    ast.GtE: (True, operator.ge),
}


class Earlier(ast.expr):
    """Stands for the outcome of an earlier step."""

    step: int


def into_steps(tree: ast.expr) -> list[ast.expr]:
    """Cut a tree into low ones, each of which may use those before it. The last gives the result."""
    steps: list[ast.expr] = []
    heights: dict[ast.AST, int] = {}

    def lowered(child: Any) -> Any:
        if not isinstance(child, ast.expr) or heights[child] < _MAX_HEIGHT or isinstance(child, ast.List):
            return child
        stand_in = ast.copy_location(Earlier(), child)
        stand_in.step = len(steps)
        steps.append(child)
        return stand_in

    for node in reversed(list(ast.walk(tree))):
        if not isinstance(node, ast.Constant):
            for name, value in ast.iter_fields(node):
                setattr(node, name, [*map(lowered, value)] if isinstance(value, list) else lowered(value))
        heights[node] = 1 + max((heights.get(child, 0) for child in ast.iter_child_nodes(node)), default=0)
    return [*steps, tree]


class Sandbox(threading.local):
    """One interpreter for each thread: a shared one mixes up their variables."""

    def __init__(self) -> None:
        self.interpreter = Interpreter(symtable={}, use_numpy=False, minimal=True, config={"ifexp": True})
        stock = self.interpreter.node_handlers
        handlers = _Handlers(self.interpreter)
        self.outcomes = handlers.outcomes
        self.interpreter.node_handlers = {name: stock[name] for name in _STOCK_HANDLERS} | {
            "binop": handlers.binop,
            "boolop": handlers.boolop,
            "call": handlers.call,
            "compare": handlers.compare,
            "earlier": handlers.earlier,
            "subscript": handlers.subscript,
            "unaryop": handlers.unaryop,
        }
        # With no expression to blame, asteval would swallow an unforeseen error and carry on.
        self.interpreter.expr = "formula"

    def run(self, steps: list[ast.expr], names: tuple[str, ...], variables: Mapping[str, float]) -> float:
        interpreter, outcomes = self.interpreter, self.outcomes
        interpreter.symtable = _symbols(names, variables)
        interpreter.error, interpreter.error_msg = [], None
        outcomes.clear()
        for step in steps[:-1]:
            # A step may lie in a branch that is not taken, so its fault waits until its value is asked for.
            try:
                outcomes.append(interpreter.run(step))
            except Fault as fault:
                outcomes.append(fault)
        # Adding zero turns -0 into 0.
        return float(interpreter.run(steps[-1])) + 0.0


def _symbols(names: tuple[str, ...], variables: Mapping[str, float]) -> dict[str, float]:
    symbols = {}
    for name in names:
        try:
            symbols[name] = value = float(variables[name])
        except (KeyError, OverflowError):
            value = float("nan")
        if not isfinite(value):
            raise Fault("domain", _("{name} has no value here.", name=code(name)))
    return symbols


class _Handlers:
    """Where the language differs from Python: faults have a place, truth is 1 or 0, and tables count from 1."""

    def __init__(self, interpreter: Any) -> None:
        self._interpreter = interpreter
        self._run: Callable[[ast.expr], Any] = interpreter.run
        self.outcomes: list[float | Fault] = []

    def binop(self, node: ast.BinOp) -> float:
        try:
            value: float = self._interpreter.on_binop(node)
        except ZeroDivisionError:
            raise _at(node.right, division_by_zero()) from None
        if not isfinite(value):
            raise _at(node, too_large())
        return value

    def unaryop(self, node: ast.UnaryOp) -> float:
        return float(self._interpreter.on_unaryop(node))

    def boolop(self, node: ast.BoolOp) -> float:
        return 1.0 if self._interpreter.on_boolop(node) else 0.0

    def compare(self, node: ast.Compare) -> float:
        left = self._run(node.left)
        for sign, operand in zip(node.ops, node.comparators, strict=True):
            right = self._run(operand)
            when_close, test = _COMPARISONS[type(sign)]
            if not (when_close if close(left, right) else test(left, right)):
                return 0.0
            left = right
        return 1.0

    def call(self, node: Any) -> float:
        arguments = [*map(self._run, node.args)]
        try:
            value = _CALLABLES[node.func.id](*arguments)
        except Fault as fault:
            raise _at(node, fault) from None
        if not isfinite(value):
            raise _at(node, too_large())
        return value

    def subscript(self, node: ast.Subscript) -> float:
        table, index = self._run(node.value), self._run(node.slice)
        try:
            return look_up(table, index)
        except Fault as fault:
            raise _at(node.slice, fault) from None

    def earlier(self, node: Earlier) -> float:
        outcome = self.outcomes[node.step]
        if isinstance(outcome, Fault):
            raise outcome
        return outcome


def _at(node: ast.expr, fault: Fault) -> Fault:
    fault.span = span(node)
    return fault
