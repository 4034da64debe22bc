"""Lists of stacks and prizes as people type them: `1,500 2.5k 1000x7`, `$40/$30/$20`, `50,30,20`."""

import re

from bot.errors import UserError
from bot.i18n import _, _n, raw
from bot.questions import Answers, Choice, Question
from bot.text.numbers import read_number

MAX_AMOUNTS = 200

_SIGNS = str.maketrans("×х*км", "xxxkm", "$€£₽%[]()\u00a0\u202f")
_AMOUNT = re.compile(
    r"(?P<number>[1-9]\d{0,2}(?:,\d{3}){1,3}(?:\.\d{1,6})?|(?:0|[1-9]\d{0,11})(?:\.\d{1,6}|,\d{1,2})?|\.\d{1,6})"
    r"(?P<unit>[km]?)(?:x(?P<copies>[1-9]\d{0,3}))?"
)
_SPACED_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?: \d{3})+")
_LONE_AMOUNT = re.compile(r"\d{1,2},\d{3}|\d{1,3}(?:,\d{3})?,0\d\d|0,\d+")
# `12 500` and `120 000` may be one amount each, but nobody means one by `500 300`.
_MAYBE_THOUSANDS = re.compile(r"(?<![^\s$€£₽])(?:[1-9]\d? \d{3}|\d{3} 0\d\d)(?![\d.kкmм])")
_THOUSANDS = re.compile(r"(?<![^\s$€£₽])[1-9]\d{0,2} \d{3}(?: 0\d\d)?(?![\d.kкmм])")
_UNITS = {"": 1, "k": 1_000, "m": 1_000_000}


def parse_amounts(text: str) -> list[float]:
    amounts: list[float] = []
    for word in _words(text):
        found = _AMOUNT.fullmatch(word)
        if not found:
            raise UserError(
                _("“{text}” is not an amount. Write amounts like 1500 2,000 2.5k, with spaces between.", text=word[:20])
            )
        number = read_number(found["number"], thousands=",", doubtful="." if found["number"] == word else "")
        amounts += [round(number * _UNITS[found["unit"]], 6)] * int(found["copies"] or 1)
        if len(amounts) > MAX_AMOUNTS:
            raise UserError(_("A list can hold up to {limit} amounts.", limit=MAX_AMOUNTS))
    return amounts


def parse_stacks(text: str, answers: Answers) -> list[float]:
    if (grouped := _with_thousands(text)) is None:
        return parse_amounts(text)
    if re.search(r"(?<!\S)0\d\d", text):
        return grouped
    readings = {"thousands": grouped, "apart": parse_amounts(text)}
    choices = tuple(
        Choice(
            key,
            _n("{n} stack", "{n} stacks", len(stacks)),
            raw("{stacks}", stacks=(listed := ", ".join(f"{stack:.15g}" for stack in stacks))),
            f"--stacks '{listed}'",
        )
        for key, stacks in readings.items()
    )
    question = Question("stacks", _("Do the spaces in “{text}” mark thousands?", text=text[:200]), choices)
    return readings[question.answer(answers)]


def _with_thousands(text: str) -> list[float] | None:
    """The other reading of a list that only spaces part, if it has one."""
    if re.search(r",\s|[;/\n]", text.strip()) or not _MAYBE_THOUSANDS.search(text):
        return None
    return parse_amounts(_THOUSANDS.sub(lambda amount: amount[0].replace(" ", ""), text))


def parse_payouts(text: str) -> tuple[float, ...]:
    # Prizes never rise, so `1 500` can only be one.
    payouts = _with_thousands(text) or parse_amounts(text)
    if not any(payouts) or payouts != sorted(payouts, reverse=True):
        raise UserError(_("List the prizes from first place down, such as 40 30 20."))
    return tuple(payouts)


def _words(text: str) -> list[str]:
    cleaned = re.sub(r" ?x ?", "x", text.lower().replace("(", " ").translate(_SIGNS))
    parts = [part for piece in re.split(r",\s|[;/\n]", cleaned) if (part := piece.strip(", \t\r"))]
    if len(parts) > 1 and all(" " not in part or _SPACED_THOUSANDS.fullmatch(part) for part in parts):
        return [part.replace(" ", "") for part in parts]
    words = [word for part in parts for piece in part.split() if (word := piece.strip(","))]
    if len(words) != 1 or _LONE_AMOUNT.fullmatch(words[0]):
        return words
    # Bare commas part the amounts, unless one of them could as well mark thousands.
    if re.search(r"(?<![\d.x])\d{1,2},\d{3}(?!\d)", words[0]):
        raise UserError(_("The commas in “{text}” can be read two ways. Put spaces between amounts.", text=text[:40]))
    return words[0].split(",")
