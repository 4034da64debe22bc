"""Modals. One must be the first answer to an interaction, and cannot answer another modal."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any

import discord

from bot.chat.call import Call
from bot.chat.compose import clip
from bot.chat.controls import prompt_id
from bot.i18n import Text, Translator


@dataclass(frozen=True, slots=True)
class Input:
    name: str
    label: Text
    hint: Text | None = None
    default: str | None = None
    placeholder: Text | None = None
    required: bool = True
    long: bool = False
    max_length: int = 4000


async def show_form(
    call: Call,
    title: Text,
    inputs: Sequence[Input],
    then: Callable[..., Awaitable[object]],
    *,
    note: Text | None = None,
) -> None:
    """Ask for up to five texts, and pass them by name to `then(call, …)`. Permission is checked again then.

    A `note` is shown above the boxes, and takes the place of one.
    """
    key = call.keep_prompt([lambda sent: then(sent, **sent.read_form())])
    form = discord.ui.Modal(title=clip(call.say(title), 45), custom_id=prompt_id(key, 0))
    if note:
        form.add_item(discord.ui.TextDisplay(Translator(call.language, markdown=True)(note)))
    for each in inputs:
        form.add_item(_labelled_box(call, each))
    # discord.py keeps no stopped form in memory; it reaches us by its custom id, as a click does.
    form.stop()
    await call.interaction.response.send_modal(form)


def _labelled_box(call: Call, wanted: Input) -> discord.ui.Label[Any]:
    box: discord.ui.TextInput[Any] = discord.ui.TextInput(
        custom_id=wanted.name,
        style=discord.TextStyle.paragraph if wanted.long else discord.TextStyle.short,
        default=wanted.default,
        placeholder=clip(call.say(wanted.placeholder), 100) if wanted.placeholder else None,
        required=wanted.required,
        max_length=wanted.max_length,
    )
    hint = clip(call.say(wanted.hint), 100) if wanted.hint else None
    return discord.ui.Label(text=clip(call.say(wanted.label), 45), description=hint, component=box)
