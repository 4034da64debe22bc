"""Lists of stacks and prizes as people type them: `1,500 2.5k 1000x7`, `$40/$30/$20`, `50,30,20`."""

import re

from bot.errors import UserError
from bot.i18n import _

MAX_AMOUNTS = 200

_SIGNS = str.maketrans("×х*км", "xxxkm", "$€£₽%[]()\u00a0\u202f")
_AMOUNT = re.compile(
    r"(?:(?P<grouped>[1-9]\d{0,2}(?:,\d{3}){1,3}(?:\.\d{1,6})?)"
    r"|(?P<plain>(?:0|[1-9]\d{0,11})(?:\.\d{1,6}|,\d{1,2})?|\.\d{1,6}))"
    r"(?P<unit>[km]?)(?:x(?P<copies>[1-9]\d{0,3}))?"
)
_UNITS = {"": 1, "k": 1_000, "m": 1_000_000}


def parse_amounts(text: str) -> list[float]:
    cleaned = re.sub(r" ?x ?", "x", text.lower().replace("(", " ").translate(_SIGNS))
    words = [word for part in re.split(r"[\s;/]+", cleaned) if (word := part.strip(","))]
    if len(words) == 1 and not re.fullmatch(r"\d{1,2},\d{3}|0,\d+", words[0]):
        # Bare commas part the amounts, unless one of them could as well mark thousands.
        if re.search(r"(?<![\d.x])\d{1,2},\d{3}(?!\d)", words[0]):
            raise UserError(
                _("The commas in “{text}” can be read two ways. Put spaces between amounts.", text=text[:40])
            )
        words = words[0].split(",")
    amounts: list[float] = []
    for word in words:
        found = _AMOUNT.fullmatch(word)
        if not found:
            raise UserError(
                _("“{text}” is not an amount. Write amounts like 1500 2,000 2.5k, with spaces between.", text=word[:20])
            )
        number = found["grouped"].replace(",", "") if found["grouped"] else found["plain"].replace(",", ".")
        amounts += [round(float(number) * _UNITS[found["unit"]], 6)] * int(found["copies"] or 1)
        if len(amounts) > MAX_AMOUNTS:
            raise UserError(_("A list can hold up to {limit} amounts.", limit=MAX_AMOUNTS))
    return amounts


def parse_payouts(text: str) -> tuple[float, ...]:
    payouts = parse_amounts(text)
    if not any(payouts) or payouts != sorted(payouts, reverse=True):
        raise UserError(_("List the prizes from first place down, such as 40 30 20."))
    return tuple(payouts)
