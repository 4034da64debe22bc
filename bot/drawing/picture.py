"""What every image is, and the wording of its two stand-ins."""

from collections.abc import Sequence
from typing import Protocol

from bot.drawing.card import Heading
from bot.i18n import Text, Translator

MAX_ALT_TEXT = 1024
MAX_STAND_IN = 1900


class Picture(Protocol):
    """A frozen dataclass of plain data. Equal pictures draw the same image, so a picture is its own cache key."""

    @property
    def language(self) -> str: ...

    def __hash__(self) -> int: ...

    def draw(self) -> bytes:
        """The PNG. Slow and not thread-safe: the bot calls it only through a `Renderer`."""

    def alt_text(self) -> str:
        """A description for screen readers."""

    def as_text(self) -> str:
        """Discord markdown, for where the bot may not attach files."""


class _HasFacts(Protocol):
    @property
    def language(self) -> str: ...

    @property
    def heading(self) -> Heading: ...

    def facts(self) -> Sequence[Text | None]: ...


class ToldByFacts:
    """A base for pictures whose two stand-ins say the same: their `heading`, then their `facts`."""

    __slots__ = ()

    def alt_text(self: _HasFacts) -> str:
        return describe(self.language, self.heading.sentence, *self.facts())

    def as_text(self: _HasFacts) -> str:
        return stand_in(self.language, self.heading.markdown, *self.facts())


def describe(language: str, *sentences: Text | None) -> str:
    """Alt text: as many of the sentences as fit."""
    say = Translator(language)
    said = [say(part) for part in sentences if part]
    return _within(MAX_ALT_TEXT, " ", [each if each.endswith((".", "!")) else f"{each}." for each in said])


def stand_in(language: str, *lines: Text | None) -> str:
    """A message with users' text escaped: as many of the lines as fit."""
    say = Translator(language, markdown=True)
    return _within(MAX_STAND_IN, "\n", [say(line) for line in lines if line])


def _within(limit: int, separator: str, parts: list[str]) -> str:
    text = separator.join(parts)
    # Discord counts UTF-16 units, so an emoji is two.
    while len(text.encode("utf-16-le", "replace")) > 2 * limit:
        if len(parts) > 1:
            parts.pop()
        else:
            parts[0] = parts[0][: limit // 2 - 2]
        text = separator.join([*parts, "…"])
    return text
