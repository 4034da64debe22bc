"""The notation, which is that of math.js, and the wording of its syntax errors."""

from functools import cache

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken

from bot.i18n import Text, _
from bot.scoring.formula.errors import Fault
from bot.scoring.formula.tokens import Checker, missing_operator, span_of

_GRAMMAR = r"""
?formula: either | either _THEN formula _ELSE formula -> choice
?either: both (_OR both)*
?both: comparison (_AND comparison)*
?comparison: sum (COMPARE sum)*
?sum: product | sum (PLUS | MINUS) product
product: factors ((TIMES | OVER | MODULO) factors)*
factors: unary power*
?unary: power | (PLUS | MINUS | NOT) unary -> prefixed
?power: atom | atom _POWER unary
?atom: NUMBER -> number
     | VARIABLE -> variable
     | LPAR formula RPAR -> brackets
     | FUNCTION LPAR [values] RPAR -> call
     | LSQB values RSQB LSQB formula RSQB -> table
values: formula (_COMMA formula)*

NUMBER: /([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?/
WORD: /[^\W\d]\w*/
COMPARE: "==" | "!=" | "<=" | ">=" | "<" | ">" | "≤" | "≥" | "≠"
PLUS: "+"
MINUS: "-" | "−" | "–" | "—"
TIMES: "*" | "×" | "·" | "⋅"
OVER: "/" | "÷"
MODULO: "%"
_POWER.2: "^" | "**"
_AND: "&&"
_OR: "||"
_THEN: "?"
_ELSE: ":"
_COMMA: ","
LPAR: "("
RPAR: ")"
LSQB: "["
RSQB: "]"
%declare VARIABLE FUNCTION NOT
%ignore " "
"""


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start="formula", parser="lalr", lexer="basic", postlex=Checker())


def read(text: str) -> Tree[Token]:
    try:
        return _parser().parse(text)
    except UnexpectedCharacters as error:
        at = error.pos_in_stream or 0
        raise Fault("syntax", _stray_character(text, at), (at, at + 1)) from None
    except UnexpectedToken as error:
        span = (len(text), len(text) + 1) if error.token.type == "$END" else span_of(error.token)
        raise Fault("syntax", _stray_token(error, text[: span[0]].rstrip()), span) from None


def _stray_character(text: str, at: int) -> Text:
    match text[at]:
        case "=" if at == 0:
            return _("Leave out the `=` at the start.")
        case "=" if text[at + 1 : at + 2] in ("<", ">"):
            return _("Write `<=` for “at most” and `>=` for “at least”.")
        case "=":
            return _("To compare, write `==`, as in `f == 1 ? 10 : 0`.")
        case "&" | "|" | "!":
            return _("Join conditions with `and`, `or` and `not`.")
        case "√":
            return _("Write a square root like this: `sqrt(p)`.")
        case ";":
            return _("Separate values with commas, as in `[10, 7, 5][f]`.")
    return _("A formula cannot contain “{character}”.", character=text[at] if text[at].isprintable() else "?")


def _stray_token(error: UnexpectedToken, before: str) -> Text:
    if error.expected == {"LSQB"}:
        return _("A table needs the number of the entry after it, as in `[10, 7, 5][f]`.")
    if before.endswith("%"):
        return _("`%` is the remainder of a division. For a percentage, write `0.1` in place of `10%`.")
    if before.endswith("<") and error.token == ">":
        return _("Write `!=` for “is not”.")
    if "NOT" in error.expected:
        return _("A number, a variable or a bracket is missing here.")
    if error.token.type == "_ELSE":
        return _("This `:` has no `?` before it. To divide, write `/`.")
    if error.token.type == "NOT":
        return missing_operator()
    return _("A `?` needs a `:` and the value for everyone else, as in `f == 1 ? 10 : 0`.")
