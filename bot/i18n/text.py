"""Messages that have not been given a language yet."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime


class Markup(str):
    """A string that is Discord markup on purpose, such as a mention. Every other string is escaped."""


@dataclass(frozen=True, slots=True)
class Ago:
    """A moment shown relative to now ("in 2 days") where Discord can do that, and as a date elsewhere."""

    moment: datetime


@dataclass(frozen=True, slots=True)
class Text:
    """An English `str.format` template and its values. Hashable, so it can sit in an image's cache key."""

    template: str
    values: tuple[tuple[str, object], ...] = ()
    plural: str | None = None
    context: str | None = None
    translatable: bool = True


@dataclass(frozen=True, slots=True)
class Term:
    """Something that a terminal shows as it is typed there, and a Discord message in plain words."""

    typed: Text
    words: Text


def _freeze(values: dict[str, object]) -> tuple[tuple[str, object], ...]:
    return tuple((name, tuple(value) if isinstance(value, list) else value) for name, value in values.items())


def _(template: str, /, **values: object) -> Text:
    """A message from the catalogue. A list among the values reads "a, b and c"."""
    return Text(template, _freeze(values))


def _n(singular: str, plural: str, n: int, /, **values: object) -> Text:
    """A message whose form depends on `n`, which it can show as `{n}`."""
    return Text(singular, _freeze({"n": n, **values}), plural=plural)


def _p(context: str, template: str, /, **values: object) -> Text:
    """A message whose English is ambiguous without a context, such as "Draw"."""
    return Text(template, _freeze(values), context=context)


def raw(template: str, /, **values: object) -> Text:
    """Layout with no words of its own, such as `"**{name}** {change:+.0f}"`."""
    return Text(template, _freeze(values), translatable=False)


def join(separator: str, parts: Iterable[object]) -> Text:
    """The parts with a separator between them, leaving out any that are None."""
    values = {f"p{index}": part for index, part in enumerate(parts) if part is not None}
    return raw(separator.join(f"{{{name}}}" for name in values), **values)


def lines(*parts: object) -> Text:
    return join("\n", parts)
