"""Sorts words into variables and functions, and refuses the common slips with a hint each."""

from collections.abc import Iterator
from difflib import get_close_matches

from lark import Token
from lark.lark import PostLex

from bot.i18n import Text, _
from bot.scoring.formula.errors import Fault, Span, code
from bot.scoring.formula.functions import FUNCTIONS

VARIABLES = tuple("pnbzmtfckraxwd")
MAX_DEPTH = 50

_KEYWORDS = {"and": "_AND", "or": "_OR", "not": "NOT"}
_CLOSERS = {"LPAR": "RPAR", "LSQB": "RSQB"}
_ENDS_A_VALUE = {"NUMBER", "VARIABLE", "RPAR", "RSQB"}
_LATIN_TWINS = dict(zip("рсахкмтп", "pcaxkmtn", strict=True))
_POWERS = {"²": "^2", "³": "^3"}
_SYNONYMS = {
    "ln": "log",
    "log2": "log(…, 2)",
    "power": "pow",
    "trunc": "fix",
    "players": "p",
    "place": "f",
    "position": "f",
    "rank": "f",
    "buyin": "b",
    "knockouts": "k",
    "ko": "k",
    "rebuys": "r",
}


def span_of(token: Token) -> Span:
    return token.start_pos or 0, token.end_pos or 0


def refuse(token: Token, reason: Text) -> Fault:
    return Fault("syntax", reason, span_of(token))


class Checker(PostLex):
    """Stands between Lark's lexer and its parser."""

    always_accept = ("WORD",)

    def process(self, stream: Iterator[Token]) -> Iterator[Token]:
        # Each open bracket, and whether commas belong in it.
        brackets: list[tuple[Token, bool]] = []
        previous = Token("START", "")
        for token in stream:
            if token.type == "WORD":
                token = token.update(_word_type(token, previous), token.lower())
            _check_neighbours(previous, token)
            _track_brackets(brackets, previous, token)
            yield token
            previous = token
        _check_neighbours(previous, Token("END", ""))
        if brackets:
            raise refuse(brackets[-1][0], _("This bracket is never closed."))


def _word_type(token: Token, previous: Token) -> str:
    word = token.lower()
    if word in VARIABLES:
        return "VARIABLE"
    if word == "mod" and previous.type in _ENDS_A_VALUE:
        return "MODULO"
    if word in FUNCTIONS:
        return "FUNCTION"
    if word in _KEYWORDS:
        return _KEYWORDS[word]
    raise refuse(token, _unknown_word(word))


def _unknown_word(word: str) -> Text:
    name = code(word, limit=30)
    if twin := next((letter for letter in word if letter in _LATIN_TWINS and _is_disguised(word)), None):
        return _(
            "{letter} is a Cyrillic letter. Type the Latin {latin} instead.",
            letter=code(twin),
            latin=code(_LATIN_TWINS[twin]),
        )
    if word in ("if", "then", "else"):
        return _("A condition is written like this: `f == 1 ? 10 : 0`.")
    if guess := _guess(word):
        return _("{name} is not a variable or a function. Did you mean {guess}?", name=name, guess=code(guess))
    return _(
        "{name} is not a variable or a function. The variables are {variables}, and the functions are {functions}.",
        name=name,
        variables=code(" ".join(VARIABLES)),
        functions=code(" ".join(FUNCTIONS)),
    )


def _guess(word: str) -> str | None:
    if word in _SYNONYMS:
        return _SYNONYMS[word]
    if near := get_close_matches(word, FUNCTIONS, n=1, cutoff=0.7):
        return near[0]
    if word[0] in VARIABLES and word[1:] in _POWERS:
        return word[0] + _POWERS[word[1:]]
    if len(word) <= 3 and word[0] in VARIABLES and all(sign in VARIABLES or sign.isdecimal() for sign in word):
        return f"{word[0]} * {word[1:] if word[1:].isdecimal() else ' * '.join(word[1:])}"
    return None


def _is_disguised(word: str) -> bool:
    return all(letter.isascii() or letter in _LATIN_TWINS for letter in word)


def _check_neighbours(previous: Token, token: Token) -> None:
    if previous.type == "FUNCTION" and token.type != "LPAR":
        usage = code(FUNCTIONS[previous.value].usage)
        raise refuse(previous, _("A function needs brackets after it, as in {usage}.", usage=usage))
    if previous.type == "VARIABLE" and token.type == "LPAR":
        raise refuse(
            token,
            _(
                "{name} is not a function. To multiply, write {product}.",
                name=code(previous.value),
                product=code(f"{previous.value} * (…)"),
            ),
        )
    if token.type == "LSQB" and previous.type in _ENDS_A_VALUE - {"RSQB"}:
        raise refuse(token, missing_operator())


def missing_operator() -> Text:
    return _("A sign such as `+` or `*` is missing before this.")


def _track_brackets(brackets: list[tuple[Token, bool]], previous: Token, token: Token) -> None:
    if token.type in _CLOSERS:
        is_table = token.type == "LSQB" and previous.type != "RSQB"
        brackets.append((token, is_table or previous.type == "FUNCTION"))
        if len(brackets) > MAX_DEPTH:
            raise Fault("limit", _("Brackets can be nested {limit} deep at most.", limit=MAX_DEPTH), span_of(token))
    elif token.type in _CLOSERS.values():
        if not brackets:
            raise refuse(token, _("This bracket closes nothing."))
        opener, _takes_commas = brackets.pop()
        if _CLOSERS[opener.type] != token.type:
            raise refuse(opener, _("This bracket is never closed."))
    elif token.type == "_COMMA" and not (brackets and brackets[-1][1]):
        raise refuse(
            token, _("Write decimals with a point, as in `0.82`. Commas belong only in tables and in functions.")
        )
