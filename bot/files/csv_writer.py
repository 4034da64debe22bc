"""CSV that opens properly in Excel, and in which users' text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from datetime import datetime

# What a spreadsheet would run as a formula, or turn into a number or a date ("007", "3-1", a Discord id).
# Leading apostrophes are part of the pattern, so that guarding can always be reversed.
_NOT_LEFT_AS_TEXT = re.compile(r"'*(?:\s*[=+\-@＝＋－＠]|[\t\r\n]|\d[\d\s.,:/eE+%-]*$)")


def guard(text: str) -> str:
    return f"'{text}" if _NOT_LEFT_AS_TEXT.match(text) else text


def unguard(text: str) -> str:
    return text[1:] if text.startswith("'") and _NOT_LEFT_AS_TEXT.match(text) else text


def write_csv(header: Sequence[str], rows: Iterable[Sequence[object]], *, language: str = "en") -> bytes:
    """Strings are guarded; pass numbers and dates as such, and None for an empty cell.

    Where the decimal mark is a comma, Excel expects semicolons between cells, so the language sets both.
    """
    from babel.numbers import get_decimal_symbol

    decimal_mark = get_decimal_symbol(language)
    out = io.StringIO()
    writer = csv.writer(out, delimiter=";" if decimal_mark == "," else ",")
    writer.writerow(map(guard, header))
    writer.writerows([_cell(value, decimal_mark) for value in row] for row in rows)
    # Without a byte-order mark, Excel reads UTF-8 as the system's code page.
    return out.getvalue().encode("utf-8-sig")


def _cell(value: object, decimal_mark: str) -> object:
    match value:
        case str():
            return guard(value)
        case float():
            # Exactly three decimals could be read back as thousands.
            return re.sub(r"\.\d{3}$", r"\g<0>0", repr(value)).removesuffix(".0").replace(".", decimal_mark)
        case datetime():
            return value.isoformat(" ", "seconds")
    return value
