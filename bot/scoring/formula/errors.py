"""What is wrong with a formula, and where."""

from typing import Literal

from bot.errors import UserError
from bot.i18n import ENGLISH, Markup, Text, lines

Kind = Literal["syntax", "index", "domain", "limit"]
Span = tuple[int, int]

# A code block wraps on a phone at about twice this, which would part the caret from its place.
_CONTEXT = 18


class Fault(BaseException):
    """A fault on its way out of the parser or the interpreter.

    Lark wraps an `Exception`, and asteval records one and carries on. Both let this through untouched.
    """

    def __init__(self, kind: Kind, reason: Text, span: Span | None = None, table_size: int | None = None) -> None:
        self.kind = kind
        self.reason = reason
        self.span = span
        self.table_size = table_size


class FormulaError(UserError):
    """`reason` is one sentence or two; `text` adds the formula with a caret under the place."""

    def __init__(self, fault: Fault, source: str = "") -> None:
        self.kind = fault.kind
        self.reason = fault.reason
        self.span = fault.span
        self.table_size = fault.table_size
        self._pointer = _pointer(source, fault.span) if fault.span else None
        super().__init__(lines(self.reason, Markup(f"```\n{self._pointer}\n```") if self._pointer else None))

    def __str__(self) -> str:
        return ENGLISH(lines(self.reason, self._pointer))


def code(text: str, limit: int = 200) -> Markup:
    """A piece of a formula as inline code, with its middle cut out if it is long."""
    if len(text) > limit:
        text = f"{text[: limit // 2]} … {text[-limit // 2 :]}"
    return Markup(f"`{_without_backticks(text)}`")


def _without_backticks(text: str) -> str:
    return text.replace("`", "'")


def _pointer(source: str, span: Span) -> str:
    start, end = span[0], min(span[1], span[0] + _CONTEXT)
    first, last = max(0, start - _CONTEXT), end + _CONTEXT
    before = ("…" if first else "") + source[first:start]
    excerpt = before + source[start:last] + ("…" if last < len(source) else "")
    printable = "".join(character if character.isprintable() else "?" for character in excerpt)
    return f"{_without_backticks(printable)}\n{' ' * len(before)}{'^' * max(1, end - start)}"
