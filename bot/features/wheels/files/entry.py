"""Reads checked values from one table of a wheel's document, and names the place of any fault."""

import difflib
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from bot.errors import UserError
from bot.features.wheels.files.toml import Document
from bot.i18n import Text, _
from bot.scoring.wheel.model import fault
from bot.text.names import checked_name

MAX_NUMBER = 1_000_000_000
# Anything nearer to 0 would vanish from sums of floats.
SMALLEST_NUMBER = 1e-12


@dataclass(frozen=True, slots=True)
class Entry:
    table: Document
    place: Text

    def __contains__(self, key: str) -> bool:
        return key in self.table

    def fault(self, cause: Text) -> UserError:
        return fault(self.place, cause)

    def allow(self, keys: Collection[str]) -> None:
        for key in self.table:
            if key in keys:
                continue
            if near := difflib.get_close_matches(key[:40].lower(), keys, n=1):
                raise self.fault(_("unknown key “{key}”. Did you mean “{near}”?", key=key[:40], near=near[0]))
            raise self.fault(_("unknown key “{key}”. The keys here are {keys}.", key=key[:40], keys=list(keys)))

    def at_most_one(self, first: str, second: str) -> None:
        if first in self and second in self:
            raise self.fault(_("give “{first}” or “{second}”, not both.", first=first, second=second))

    def needs(self, needed: str, *keys: str) -> None:
        for key in keys:
            if key in self and needed not in self:
                raise self.fault(_("“{key}” needs “{needed}” as well.", key=key, needed=needed))

    def number(self, key: str, default: float | None = None, least: float = 0, most: float = MAX_NUMBER) -> float:
        if key in self:
            return self.checked(key, self.table[key], least, most)
        if default is None:
            raise self.fault(_("“{key}” is missing.", key=key))
        return default

    def whole(self, key: str, most: int) -> int:
        number = self.number(key, least=1, most=most)
        if not number.is_integer():
            raise self.fault(_("“{key}” must be a whole number, not {value}.", key=key, value=number))
        return int(number)

    def checked(self, key: str, value: object, least: float = 0, most: float = MAX_NUMBER) -> float:
        if isinstance(value, bool) or not isinstance(value, int | float):
            shown = str(value)[:40] if isinstance(value, str | bool) else "…"
            raise self.fault(_("“{key}” must be a plain number, not the text or list “{value}”.", key=key, value=shown))
        if value < 0:
            raise self.fault(_("“{key}” cannot be negative.", key=key))
        if not least <= value <= most:
            raise self.fault(_("“{key}” must be from {least:,} to {most:,}.", key=key, least=least, most=most))
        if 0 < value < SMALLEST_NUMBER:
            raise self.fault(_("“{key}” is too near to 0. The smallest is {least}.", key=key, least=SMALLEST_NUMBER))
        return float(value)

    def name(self, value: object) -> str:
        if isinstance(value, bool) or not isinstance(value, str | int | float):
            raise self.fault(_("a name must be text in quotes."))
        try:
            return checked_name(value if isinstance(value, str) else f"{self.checked('name', value):g}")
        except UserError as error:
            raise self.fault(error.text) from None

    def items(self, key: str, kind: type | tuple[type, ...], most: int, example: str) -> list[Any]:
        """A list of one to `most` things of a kind."""
        items = self.table.get(key)
        if not isinstance(items, list) or not items or not all(isinstance(item, kind) for item in items):
            raise self.misshapen(key, example)
        if len(items) > most:
            raise self.fault(
                _("“{key}” has {count} entries. The limit is {limit}.", key=key, count=len(items), limit=most)
            )
        return items

    def misshapen(self, key: str, example: str) -> UserError:
        return self.fault(_("write “{key}” like this: {example}", key=key, example=example))
