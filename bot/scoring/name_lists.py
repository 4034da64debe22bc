"""A setting that is a list of names, such as a ladder's maps, and finding the name that someone means."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from typing import Any

from bot.i18n import Text, _, _n, lines, raw
from bot.scoring.settings import Typed
from bot.text.names import MAX_NAME_LENGTH, clean_name, is_blank, name_key

MAX_NAMES = 300
_WORDS_ROOM = 200


class Names(Typed):
    longest = 4000

    @property
    def allowed(self) -> Text:
        return _(
            "Up to {limit} names of up to {length} characters, on lines or with commas between",
            limit=MAX_NAMES,
            length=MAX_NAME_LENGTH,
        )

    @property
    def limits(self) -> Text:
        return _("Up to {limit} names", limit=MAX_NAMES)

    def fits(self, value: Any) -> bool:
        if not (isinstance(value, list | tuple) and all(isinstance(each, str) for each in value)):
            return False
        text, is_short = "\n".join(value), all(len(each) <= MAX_NAME_LENGTH for each in value)
        return is_short and len(value) <= MAX_NAMES and len(text) <= self.longest and self.read(text) == tuple(value)

    def read(self, text: str) -> tuple[str, ...]:
        names: dict[str, str] = {}
        for name in map(clean_name, re.split(r"[\n,;]", text)):
            if not is_blank(name):
                names.setdefault(name_key(name), name)
        return tuple(names.values())

    def words(self, value: Sequence[str]) -> Text:
        text = ", ".join(value)
        if len(text) <= _WORDS_ROOM:
            return raw("{names}", names=text) if value else _("no list")
        first = text[:_WORDS_ROOM].rpartition(", ")[0]
        return _n("{n} name: {first}…", "{n} names: {first}…", len(value), first=first)

    def written(self, value: Sequence[str]) -> Text:
        return lines(*value) if value else raw("")


def spelling_key(name: str) -> str:
    """Equal for `Chun-Li` and `chunli`."""
    key = name_key(name)
    return "".join(filter(str.isalnum, key)) or key


def like(typed: str, names: Sequence[str]) -> list[str]:
    """Those that have the text in them, and first those that begin with it."""
    key = spelling_key(typed)
    return sorted(
        (name for name in names if key in spelling_key(name)), key=lambda n: not spelling_key(n).startswith(key)
    )


def same_as(typed: str, names: Sequence[str]) -> list[str]:
    exact = [name for name in names if name_key(name) == name_key(typed)]
    return exact or [name for name in names if spelling_key(name) == spelling_key(typed)]


def meant(typed: str, names: Sequence[str]) -> list[str]:
    """The name itself, or else every name that it is a part of. One is an answer."""
    return same_as(typed, names) or like(typed, names)


def nearest(typed: str, names: Sequence[str]) -> list[str]:
    by_key = {spelling_key(name): name for name in names}
    return [by_key[key] for key in get_close_matches(spelling_key(typed), by_key)]
