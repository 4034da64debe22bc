"""Buttons and menus.

A control's action is one of two things. `some_route.to(number)` packs whole numbers into the control itself, so it
works for ever, across restarts. A plain function makes a prompt: it can close over anything, answers only the user it
was shown to, works once, and is forgotten after a while.
"""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

import discord

from bot.chat.access import Access
from bot.i18n import Text

if TYPE_CHECKING:
    from bot.chat.call import Call

PROMPT = "prompt"
PROMPT_SECONDS = 60 * 60
MAX_PROMPTS = 2000

Style = discord.ButtonStyle
Handler = Callable[["Call"], Awaitable[object]]
Action = str | Handler


@dataclass(frozen=True, slots=True)
class Route:
    name: str
    access: Access
    handler: Callable[..., Awaitable[object]]

    def to(self, *arguments: int) -> str:
        return action_of(self.name, *arguments)


def action_of(route_name: str, *arguments: int) -> str:
    """For a module that the route's handler imports, and which therefore cannot import the route."""
    return ":".join([route_name, *map(str, arguments)])


def route(name: str, access: Access) -> Callable[[Callable[..., Awaitable[object]]], Route]:
    """Declare `handler(call, *numbers)` at the top level of a module in `cogs`, where the bot finds it.

    Its name is kept in old messages, so it never changes.
    """
    return partial(Route, name, access)


@dataclass(frozen=True, slots=True)
class Button:
    label: Text
    action: Action
    style: Style = Style.secondary
    disabled: bool = False
    starts_row: bool = False


@dataclass(frozen=True, slots=True)
class Option:
    label: Text
    value: str
    description: Text | None = None
    selected: bool = False


@dataclass(frozen=True, slots=True)
class Menu:
    """Its handler reads `call.chosen`."""

    placeholder: Text
    action: Action
    options: Sequence[Option]
    max_values: int = 1


@dataclass(frozen=True, slots=True)
class MemberMenu:
    """Its handler reads `call.chosen_people`. Discord does not keep the order in which they were picked."""

    placeholder: Text
    action: Action
    max_values: int = 1
    selected: Sequence[int] = ()


Control = Button | Menu | MemberMenu


def prompt_id(key: int, index: int) -> str:
    return f"{PROMPT}:{key}:{index}"


@dataclass(slots=True)
class Prompt:
    """The handlers of one message or form."""

    user_id: int
    access: Access
    handlers: Sequence[Handler]
    reopen_form: Handler | None = None
    """Of the form that led to this question."""
    busy: bool = False
