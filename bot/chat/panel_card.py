"""What the settings panel says."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from bot.chat.compose import clip
from bot.chat.reply import Card, Colour
from bot.i18n import Markup, Text, Translator, _, join, lines, raw
from bot.scoring.settings import OneOf, Setting, Settings, Typed, Values, sections

# Their buttons fit two rows, and their lines the 4,096 characters of a card.
SETTINGS_ON_A_PAGE = 8
VALUE_ROOM = 80


@dataclass(frozen=True, slots=True)
class Configuration:
    """The settings of one ladder, league or the like, as they are now."""

    name: str
    settings: Settings
    values: Values
    notes: Mapping[Text, Text] = field(default_factory=dict)
    """What follows from the settings, by the heading of the section under which it is said."""


class Page(NamedTuple):
    heading: Text
    settings: list[Setting]


def pages_of(settings: Settings) -> list[Page]:
    """One for each section, or several for a long one."""
    return [
        Page(
            raw("{heading} ({n})", heading=heading, n=number) if first else heading,
            members[first : first + SETTINGS_ON_A_PAGE],
        )
        for heading, members in sections(settings)
        for number, first in enumerate(range(0, len(members), SETTINGS_ON_A_PAGE), 1)
    ]


def page_card(now: Configuration, page: Page, draft: Values, language: str, notice: Text | None = None) -> Card:
    """The notice comes last, next to the controls, since a phone may not show the top of the card."""

    def row(setting: Setting) -> Text:
        value = now.values[setting.name]
        wanted = draft.get(setting.name, value)
        line = change_line(setting, value, wanted, language)
        return lines(raw("✏️ {line}", line=line) if setting.name in draft else line, _hint(setting, wanted, language))

    title = raw("{name} · {section}", name=now.name, section=page.heading)
    body = join("\n\n", [lines(*map(row, page.settings)), now.notes.get(page.heading), notice])
    if not draft:
        return Card(title, body)
    waiting = [now.settings[name].label for name in draft]
    footer = _("Not saved yet: {settings}. Preview shows what that does to the season.", settings=waiting)
    return Card(title, body, footer=footer, colour=Colour.WAITING)


def change_line(setting: Setting, old: Any, new: Any, language: str) -> Text:
    template = "{label}: **{new}**" if old == new else "{label}: {old} → **{new}**"
    return raw(template, label=setting.label, old=_words(setting, old, language), new=_words(setting, new, language))


def _hint(setting: Setting, value: Any, language: str) -> Text:
    """Choices are left to the setting's form, which lists them."""
    takes = setting.takes
    hint = takes.limits if isinstance(takes, Typed) and not isinstance(takes, OneOf) else setting.about
    if value == setting.default:
        return raw("-# {hint}", hint=hint)
    return _("-# {hint} · default {value}", hint=hint, value=_words(setting, setting.default, language))


def _words(setting: Setting, value: Any, language: str) -> Markup:
    return Markup(clip(Translator(language, markdown=True)(setting.takes.words(value)), VALUE_ROOM))
