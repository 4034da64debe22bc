"""Modals. One must be the first answer to an interaction, and cannot answer another modal."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any

import discord

from bot.chat.call import Call, answer
from bot.chat.compose import clip
from bot.chat.controls import PROMPT_SECONDS
from bot.i18n import Text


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


async def show_form(call: Call, title: Text, inputs: Sequence[Input], then: Callable[..., Awaitable[object]]) -> None:
    """Ask for up to five texts, and pass them by name to `then(call, …)`. Permission is checked again then."""
    await call.interaction.response.send_modal(_Form(call, title, inputs, then))


class _Form(discord.ui.Modal):
    def __init__(
        self, call: Call, title: Text, inputs: Sequence[Input], then: Callable[..., Awaitable[object]]
    ) -> None:
        super().__init__(title=clip(call.say(title), 45), timeout=PROMPT_SECONDS)
        self._access, self._then = call.access, then
        self._boxes: dict[str, discord.ui.TextInput[Any]] = {}
        for each in inputs:
            box = self._boxes[each.name] = discord.ui.TextInput(
                custom_id=each.name,
                style=discord.TextStyle.paragraph if each.long else discord.TextStyle.short,
                default=each.default,
                placeholder=clip(call.say(each.placeholder), 100) if each.placeholder else None,
                required=each.required,
                max_length=each.max_length,
            )
            hint = clip(call.say(each.hint), 100) if each.hint else None
            self.add_item(discord.ui.Label(text=clip(call.say(each.label), 45), description=hint, component=box))

    async def on_submit(self, interaction: discord.Interaction) -> None:
        typed = {name: box.value for name, box in self._boxes.items()}
        await answer(interaction, self._access, lambda call: self._then(call, **typed))
