"""Numbers as people write them: `1234.5`, `1234,5`, `1,234.50`, `1.234,50`."""

import re

from bot.errors import UserError
from bot.i18n import _

_GROUPED = re.compile(r"-?[1-9]\d{0,2}(?P<mark>[.,])\d{3}(?P<rest>(?:(?P=mark)\d{3})*(?:(?!(?P=mark))[.,]\d*)?)")
_DECIMAL = re.compile(r"[-+]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[eE][-+]?\d{1,2})?")


def read_number(text: str, *, thousands: str = "", doubtful: str = "", typed: str | None = None) -> float:
    """Errors quote `typed`, where the caller has taken something such as a currency sign off it.

    Only the likes of `1,234` and `1.234` can be read two ways. Such a mark is a decimal one, unless it is among
    `thousands`, or among `doubtful`, which is refused.
    """
    if grouped := _GROUPED.fullmatch(text):
        if grouped["rest"] or grouped["mark"] in thousands:
            text = text.replace(grouped["mark"], "")
        elif grouped["mark"] in doubtful:
            raise UserError(
                _("“{text}” could be thousands or a fraction. Write it without a thousands mark.", text=typed or text)
            )
    if not _DECIMAL.fullmatch(text):
        raise not_a_number(typed or text)
    return float(text.replace(",", "."))


def read_amount(typed: str) -> float:
    """A sum of money that is typed by itself, with or without its currency's sign."""
    return read_number("".join(typed.split()).strip("$€£₽"), doubtful=".,", typed=typed)


def not_a_number(typed: str) -> UserError:
    return UserError(_("“{text}” is not a number.", text=typed))
