"""A setting, declared once: its name, the values that it takes, its default and its wording.

Declare it as a dataclass field with `setting`. Checks, cards, options and the settings panel follow from `settings_of`.
"""

import json
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from math import isfinite
from typing import Any, Literal, TypeVar

from bot.errors import UserError
from bot.i18n import Markup, Text, _, join, raw
from bot.text.numbers import read_number

T = TypeVar("T")
Values = Mapping[str, Any]
"""Values by their settings' names."""


class ValueType(ABC):
    """The values that a setting takes: a `Switch`, or something `Typed` or `Picked`."""

    @abstractmethod
    def fits(self, value: Any) -> bool:
        """Whether a value, as JSON holds it, has this type."""

    @abstractmethod
    def words(self, value: Any) -> Text: ...

    def check(self, name: object, value: Any) -> None:  # noqa: B027
        """Refuse a value that has the right type and is still unfit."""


class Typed(ValueType):
    """A value that is typed into a text box."""

    longest = 300

    @property
    @abstractmethod
    def allowed(self) -> Text:
        """What may be typed, in at most 100 characters."""

    @property
    def limits(self) -> Text:
        """The same in a few words."""
        return self.allowed

    @abstractmethod
    def read(self, text: str) -> Any:
        """What the text means, or None if it means nothing."""

    def written(self, value: Any) -> Text:
        """Text that `read` turns back into the value."""
        return self.words(value)


class Switch(ValueType):
    def fits(self, value: Any) -> bool:
        return isinstance(value, bool)

    def words(self, value: bool) -> Text:
        return _("yes") if value else _("no")


PickedKind = Literal["role", "text", "voice", "category"]


@dataclass(frozen=True)
class Picked(ValueType):
    """The id of one of the server's roles or channels, or None. What it names may have been deleted since."""

    kind: PickedKind
    unset: Text
    """What None stands for, such as "anyone"."""

    def fits(self, value: Any) -> bool:
        return value is None or (type(value) is int and 0 < value < 2**63)

    def words(self, value: int | None) -> Text:
        if value is None:
            return self.unset
        return raw("{mention}", mention=Markup(f"<@&{value}>" if self.kind == "role" else f"<#{value}>"))


@dataclass(frozen=True)
class Number(Typed):
    least: int
    most: int
    whole: bool = True
    zero: Text | None = None
    """What 0 stands for, such as "never"."""

    longest = 30

    @property
    def allowed(self) -> Text:
        if self.whole:
            return _("A whole number from {least} to {most}", least=self.least, most=self.most)
        return _("A number from {least} to {most}", least=self.least, most=self.most)

    @property
    def limits(self) -> Text:
        return _("{least:,} to {most:,}", least=self.least, most=self.most)

    def fits(self, value: Any) -> bool:
        return type(value) is int or (type(value) is float and isfinite(value) and not self.whole)

    def check(self, name: object, value: float) -> None:
        if not self.least <= value <= self.most:
            bounds = {"least": self.least, "most": self.most}
            raise UserError(
                _("{name} is {value}, and must be from {least} to {most}.", name=name, value=value, **bounds)
            )

    def read(self, text: str) -> float | None:
        # `1,500` is thousands where no fraction is taken, and nobody writes a fraction as `1,000`.
        thousands = "," if self.whole or text.strip().endswith(",000") else ""
        try:
            number = read_number("".join(text.split()).replace("−", "-"), thousands=thousands)
        except UserError:
            return None
        return int(number) if number.is_integer() else number

    def words(self, value: float) -> Text:
        return self.zero if self.zero and not value else self.written(value)

    def written(self, value: float) -> Text:
        return raw("{value:.10g}", value=value)


@dataclass(frozen=True)
class OneOf(Typed):
    """A value that is picked from a few."""

    labels: Mapping[str, Text]

    @property
    def allowed(self) -> Text:
        return join(", ", self.labels.values())

    def fits(self, value: Any) -> bool:
        return isinstance(value, str) and value in self.labels

    def read(self, text: str) -> str:
        return text

    def words(self, value: str) -> Text:
        return self.labels[value]


@dataclass(frozen=True, slots=True)
class Setting:
    name: str
    default: Any
    takes: Switch | Typed | Picked
    section: Text
    """The heading that it is listed under."""
    label: Text
    """At most 45 characters in every language, which is what a form has room for."""
    about: Text
    """One line, which also describes its option."""

    def checked(self, value: Any) -> Any:
        """A stored value, if it is fit."""
        if not self.takes.fits(value):
            raise UserError(_("{name} cannot be {value}.", name=self.name, value=json.dumps(value)[:100]))
        self.takes.check(self.name, value)
        return tuple(value) if isinstance(value, list) else value

    def read(self, given: Any) -> Any:
        """The value that a user gave, as text or as an option's own type."""
        if not (isinstance(self.takes, Typed) and isinstance(given, str)):
            return self.checked(given)
        value = self.takes.read(given)
        name = raw("“{label}”", label=self.label)
        if not self.takes.fits(value):
            refusal = _("{name} cannot be {value}.", name=name, value=raw("“{given}”", given=given[:100]))
            raise UserError(raw("{refusal} {allowed}.", refusal=refusal, allowed=self.takes.allowed))
        self.takes.check(name, value)
        return value


Settings = Mapping[str, Setting]


def setting(default: T, takes: Switch | Typed | Picked, section: Text, label: Text, about: Text) -> T:
    """A dataclass field that is a setting."""
    return field(default=default, metadata={"setting": (takes, section, label, about)})


def settings_of(*defaults: Any) -> dict[str, Setting]:
    """The settings that some dataclasses declare, with these instances' values as their defaults."""
    return {
        each.name: Setting(each.name, getattr(record, each.name), *each.metadata["setting"])
        for record in defaults
        for each in fields(record)
        if "setting" in each.metadata
    }


def values_of(*records: Any) -> dict[str, Any]:
    return {name: each.default for name, each in settings_of(*records).items()}


def sections(settings: Settings) -> list[tuple[Text, list[Setting]]]:
    grouped: dict[Text, list[Setting]] = {}
    for each in settings.values():
        grouped.setdefault(each.section, []).append(each)
    return list(grouped.items())


def changes_in_words(settings: Settings, was: Values, now: Values) -> Text:
    def difference(name: str) -> Text:
        old, new = (settings[name].takes.words(values[name]) for values in (was, now))
        return raw("{label} {old} → {new}", label=settings[name].label, old=old, new=new)

    return join(", ", map(difference, now))


def check_stored(settings: Settings, values: Values) -> None:
    for name, value in values.items():
        if name not in settings:
            raise UserError(_("There is no setting {name}.", name=name[:100]))
        settings[name].checked(value)
