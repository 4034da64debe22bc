"""What a user typed into a form: reading it, and giving it back when it could not be used."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, cast

import discord

from bot.chat.reply import Reply, Upload
from bot.i18n import Markup, Text, _, lines

# In UTF-16 units, leaving room in the message for the cause.
MAX_QUOTED = 1400
_FENCE = "```"
_TEXT_BOX = discord.ComponentType.text_input.value


def typed_in(interaction: discord.Interaction) -> dict[str, str]:
    """By the name of each text box; empty for anything but a form."""
    return {each["custom_id"]: each["value"] or "" for each in _inputs(interaction) if each["type"] == _TEXT_BOX}


def picked_in(interaction: discord.Interaction) -> dict[str, list[str]]:
    """By the name of each menu or group of radio buttons."""
    return {
        each["custom_id"]: each.get("values") or [*filter(None, [each.get("value")])]
        for each in _inputs(interaction)
        if each["type"] != _TEXT_BOX
    }


def _inputs(interaction: discord.Interaction) -> Iterator[Mapping[str, Any]]:
    for each in cast("dict[str, Any]", interaction.data or {}).get("components", ()):
        # An input lies in a label or in a row.
        yield from [each["component"]] if "component" in each else each.get("components", ())


def giving_back(refusal: Text, typed: Iterable[str]) -> Reply:
    """Letter for letter: in code blocks where those can hold it, and otherwise in a file."""
    texts = [text for text in typed if text.strip()]
    if not texts:
        return Reply(refusal)
    whole = "\n\n".join(texts)
    if _FENCE in whole or len(whole.encode("utf-16-le", "replace")) > 2 * MAX_QUOTED:
        upload = Upload("typed.txt", whole.encode(errors="replace"))
        return Reply(lines(refusal, _("What you typed is in this file.")), uploads=[upload])
    return Reply(lines(refusal, _("You typed:"), *(Markup(f"{_FENCE}\n{text}\n{_FENCE}") for text in texts)))
