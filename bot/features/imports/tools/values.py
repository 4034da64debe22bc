"""Takes values out of another tool's JSON, in which anything may be missing or of another type."""

import json
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any

from bot.errors import UserError
from bot.features.imports.sheets.cells import shown
from bot.files.json_reader import whole_characters
from bot.i18n import _
from bot.text.moments import moment_at

# As seconds this is in the year 5138, and as milliseconds in 1973.
FIRST_MILLISECOND = 10**11


def at(value: object, *path: str) -> Any:
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def list_at(value: object, *path: str) -> list[Any]:
    found = at(value, *path)
    return found if isinstance(found, list) else []


def text_at(value: object, *path: str) -> str:
    """Ids are numbers in one answer and strings in the next."""
    found = at(value, *path)
    return whole_characters(str(found)).strip() if isinstance(found, str | int | float) else ""


def whole_at(value: object, *path: str) -> int | None:
    text = text_at(value, *path).removesuffix(".0")
    return int(text) if text.removeprefix("-").isdecimal() and len(text) < 20 else None


def has(value: object, *keys: str) -> bool:
    return isinstance(value, dict) and all(key in value for key in keys)


def records_in(pages: Iterable[Any], key: str) -> list[Any]:
    """Those under `key` on each page. A page without it is taken for a record that was saved with no wrapping."""
    return [record for page in pages for record in (list_at(page, key) if has(page, key) else [page])]


def moment_in(record: object, *keys: str) -> datetime | None:
    """From the first of these keys that has a value: Unix time, or ISO 8601, in UTC unless it has an offset."""
    for key in keys:
        if not (text := text_at(record, key)):
            continue
        try:
            if text.replace(".", "", 1).isdecimal():
                number = int(float(text))
                moment = moment_at(number // 1000 if number >= FIRST_MILLISECOND else number)
            else:
                moment = datetime.fromisoformat(text.removesuffix(" UTC"))
            moment = moment.replace(tzinfo=moment.tzinfo or UTC, microsecond=0).astimezone(UTC)
        except (ValueError, OverflowError):
            raise not_understood(record, key) from None
        if moment.year <= 1970:
            raise not_understood(record, key)
        return moment
    return None


def not_understood(record: object, key: str) -> UserError:
    value = shown(whole_characters(json.dumps(at(record, key), ensure_ascii=False)))
    return UserError(_("The value of {key} is not understood: {value}.", key=key, value=value))
