"""JSON and JSON Lines, within limits."""

import json
import re
from typing import Any

from bot.errors import UserError
from bot.i18n import _

MAX_DEPTH = 32
MAX_CONTAINERS = 3_000_000

_START = re.compile(r'\s*(?:\[\s*)*(?:\{\s*["}]|\[\s*\]\s*$|\[\s*\[)')
# The fence of a pasted code block, or a remark on a line of its own.
_SPACE = re.compile(r"(?:\s|(?:```|//|# )[^\r\n]*)*+")
# Text that was pasted into a string may have raw tabs and line ends.
_DECODER = json.JSONDecoder(strict=False)


def is_json(text: str) -> bool:
    return bool(_START.match(text[:2000], _after_space(text[:2000], 0)))


def read_json(text: str) -> list[Any]:
    """The values that follow one another in the text: one, or several as in JSON Lines or pages joined end to end."""
    if text.count("{") + text.count("[") > MAX_CONTAINERS:
        raise UserError(
            _("The JSON has more than {limit:,} objects and lists. Split it into parts.", limit=MAX_CONTAINERS)
        )
    values, at = [], 0
    try:
        while (at := _after_space(text, at)) < len(text):
            value, at = _DECODER.raw_decode(text, at)
            values.append(value)
    except json.JSONDecodeError as error:
        raise UserError(
            _(
                "The JSON is broken or cut short at line {line}, column {column}. Download it again.",
                line=error.lineno,
                column=error.colno,
            )
        ) from None
    except RecursionError:
        raise _too_deep() from None
    except ValueError:
        raise UserError(_("The JSON has a number with thousands of digits.")) from None
    _check_depth(values)
    return values


def whole_characters(text: str) -> str:
    """JSON can spell half of an emoji, which cannot be stored or sent."""
    return text if text.isascii() else text.encode(errors="ignore").decode()


def _after_space(text: str, at: int) -> int:
    return found.end() if (found := _SPACE.match(text, at)) else at


def _check_depth(level: list[Any]) -> None:
    for _depth in range(MAX_DEPTH + 1):
        level = [value for value in level if isinstance(value, dict | list)]
        if not level:
            return
        level = [inner for value in level for inner in (value.values() if isinstance(value, dict) else value)]
    raise _too_deep()


def _too_deep() -> UserError:
    return UserError(_("The JSON is nested more than {limit} levels deep.", limit=MAX_DEPTH))
