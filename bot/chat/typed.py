"""What a user typed into a form: reading it, and giving it back when it could not be used."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, cast

import discord

from bot.chat.reply import Reply, Upload
from bot.i18n import Markup, Text, _, lines

# In UTF-16 units, leaving room in the message for the cause.
MAX_QUOTED = 1400
_FENCE = "```"


def typed_in(interaction: discord.Interaction) -> dict[str, str]:
    """By the name of each box; empty for anything but a form."""
    return dict(_boxes(cast("dict[str, Any]", interaction.data or {}).get("components", ())))


def _boxes(components: Iterable[Mapping[str, Any]]) -> Iterator[tuple[str, str]]:
    for each in components:
        if "value" in each:
            yield each["custom_id"], each["value"] or ""
        # A box lies in a label or in a row.
        yield from _boxes([each["component"]] if "component" in each else each.get("components", ()))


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
