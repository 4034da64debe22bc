"""Modals. One must be the first answer to an interaction, and cannot answer another modal.

Whatever refuses a form, at Submit or at a question that follows it, comes with a button that opens it again as it was.
"""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import discord

from bot.chat.call import Call
from bot.chat.compose import MAX_MENU_OPTIONS, clip, select_options
from bot.chat.controls import Option, prompt_id
from bot.chat.typed import picked_in, typed_in
from bot.i18n import Text, Translator
from bot.scoring.settings import PickedKind

# More than these would push the other fields off a phone's screen.
MAX_RADIO_BUTTONS = 4
_CHANNEL_TYPES = {
    "text": [discord.ChannelType.text, discord.ChannelType.news],
    "voice": [discord.ChannelType.voice],
    "category": [discord.ChannelType.category],
}


@dataclass(frozen=True, slots=True)
class Input:
    """A text box. Its answer is a `str`."""

    name: str
    label: Text
    hint: Text | None = None
    default: str | None = None
    placeholder: Text | None = None
    required: bool = True
    long: bool = False
    max_length: int = 4000


@dataclass(frozen=True, slots=True)
class MemberInput:
    """A member picker. Its answer is a `list[Person]`, in no order. A bot is refused."""

    name: str
    label: Text
    hint: Text | None = None
    selected: Sequence[int] = ()
    placeholder: Text | None = None
    required: bool = True
    max_values: int = 1


@dataclass(frozen=True, slots=True)
class ChoiceInput:
    """Up to 25 options, as radio buttons where one of a few is wanted. Its answer is a `list[str]` of their values."""

    name: str
    label: Text
    options: Sequence[Option]
    hint: Text | None = None
    placeholder: Text | None = None
    required: bool = True
    max_values: int = 1


@dataclass(frozen=True, slots=True)
class PickedInput:
    """A picker of one role or channel. Its answer is an id, or None."""

    name: str
    label: Text
    kind: PickedKind
    hint: Text | None = None
    selected: int | None = None
    placeholder: Text | None = None
    required: bool = False


AnyInput = Input | MemberInput | ChoiceInput | PickedInput


async def show_form(
    call: Call,
    title: Text,
    inputs: Sequence[AnyInput],
    then: Callable[..., Awaitable[object]],
    *,
    note: Text | None = None,
) -> None:
    """Ask for up to five answers, and pass them by name to `then(call, …)`. Permission is checked again then.

    A `note` is shown above the inputs, and takes the place of one.
    """
    await _Form(title, inputs, then, note).show(call)


@dataclass(frozen=True)
class _Form:
    title: Text
    inputs: Sequence[AnyInput]
    then: Callable[..., Awaitable[object]]
    note: Text | None
    is_reopened: bool = False

    async def show(self, call: Call) -> None:
        key = call.keep_prompt([self._submit])
        form = discord.ui.Modal(title=clip(call.say(self.title), 45), custom_id=prompt_id(key, 0))
        if self.note:
            form.add_item(discord.ui.TextDisplay(Translator(call.language, markdown=True)(self.note)))
        for each in self.inputs:
            label, hint = clip(call.say(each.label), 45), clip(call.say(each.hint), 100) if each.hint else None
            form.add_item(discord.ui.Label(text=label, description=hint, component=_component(call, each)))
        # discord.py keeps no stopped form in memory; it reaches us by its custom id, as a click does.
        form.stop()
        await call.interaction.response.send_modal(form)

    async def _submit(self, call: Call) -> None:
        typed, picked = typed_in(call.interaction), picked_in(call.interaction)
        filled = [_filled(each, typed.get(each.name, ""), picked.get(each.name, [])) for each in self.inputs]
        call.reopen_form = replace(self, inputs=filled, is_reopened=True).show
        call.on_refusal = self.is_reopened
        await self.then(call, **{each.name: _answer(call, each) for each in filled})


def _filled(wanted: AnyInput, typed: str, picked: Sequence[str]) -> AnyInput:
    match wanted:
        case Input():
            return replace(wanted, default=typed or None)
        case MemberInput():
            return replace(wanted, selected=[*map(int, picked)])
        case PickedInput():
            return replace(wanted, selected=int(picked[0]) if picked else None)
        case ChoiceInput():
            return replace(wanted, options=[replace(each, selected=each.value in picked) for each in wanted.options])


def _answer(call: Call, filled: AnyInput) -> object:
    match filled:
        case Input():
            return filled.default or ""
        case MemberInput():
            return call.people_with(filled.selected)
        case PickedInput():
            return filled.selected
        case ChoiceInput():
            return [each.value for each in filled.options if each.selected]


def _component(call: Call, wanted: AnyInput) -> discord.ui.Item[Any]:
    shared: dict[str, Any] = {"custom_id": wanted.name, "required": wanted.required}
    placeholder = clip(call.say(wanted.placeholder), 100) if wanted.placeholder else None
    if isinstance(wanted, Input):
        style = discord.TextStyle.paragraph if wanted.long else discord.TextStyle.short
        return discord.ui.TextInput(
            **shared, placeholder=placeholder, style=style, default=wanted.default, max_length=wanted.max_length
        )
    menu = {**shared, "placeholder": placeholder, "min_values": int(wanted.required)}
    if isinstance(wanted, MemberInput):
        most = min(wanted.max_values, MAX_MENU_OPTIONS)
        selected = [discord.Object(user_id) for user_id in wanted.selected[:most]]
        return discord.ui.UserSelect(**menu, max_values=most, default_values=selected)
    if isinstance(wanted, PickedInput):
        return _picker(call.interaction.guild, wanted, menu)
    options = select_options(wanted.options, call.say)
    # A radio button cannot be unticked, so it does not suit a choice that may be left out.
    if wanted.required and wanted.max_values == 1 and 2 <= len(options) <= MAX_RADIO_BUTTONS:
        buttons = [
            discord.RadioGroupOption(
                label=each.label, value=each.value, description=each.description, default=each.default
            )
            for each in options
        ]
        return discord.ui.RadioGroup(**shared, options=buttons)
    return discord.ui.Select(**menu, options=options, max_values=min(wanted.max_values, len(options)))


def _picker(guild: discord.Guild | None, wanted: PickedInput, menu: dict[str, Any]) -> discord.ui.Item[Any]:
    """It opens with the present choice, unless that has been deleted."""
    exists = guild and wanted.selected and (guild.get_role(wanted.selected) or guild.get_channel(wanted.selected))
    selected = [discord.Object(exists.id)] if exists else []
    if wanted.kind == "role":
        return discord.ui.RoleSelect(**menu, default_values=selected)
    return discord.ui.ChannelSelect(**menu, channel_types=_CHANNEL_TYPES[wanted.kind], default_values=selected)
