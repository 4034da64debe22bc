"""Declares slash commands and their autocompletes, whose handlers take a `Call`."""

from collections.abc import Awaitable, Callable, Coroutine, Iterable
from functools import wraps
from typing import Any

import discord
from discord import app_commands

from bot.chat.access import Access
from bot.chat.call import Call, answer
from bot.chat.compose import clip
from bot.errors import UserError
from bot.i18n import Text

MAX_CHOICES = 25

Command = app_commands.Command[Any, ..., None]
Suggestion = str | tuple[Text, str | int]
Autocomplete = Callable[[discord.Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[Any]]]]


def command(
    access: Access, name: str | None = None, *, group: app_commands.Group | None = None
) -> Callable[[Callable[..., Awaitable[None]]], Command]:
    """Make a cog's method `(self, call, options…)` a slash command. Its docstring is the description."""

    def declare(handler: Callable[..., Awaitable[None]]) -> Command:
        @wraps(handler)
        async def callback(cog: Any, interaction: discord.Interaction, **options: Any) -> None:
            await answer(interaction, access, lambda call: handler(cog, call, **options))

        declared: Command = (group or app_commands).command(name=name or handler.__name__, extras={"access": access})(
            callback
        )
        return declared

    return declare


def access_of(declared: Command | app_commands.ContextMenu | None) -> Access:
    access: Access = declared.extras["access"] if declared else Access.MANAGER
    return access


def shared_access(top: Command | app_commands.Group | app_commands.ContextMenu) -> Access:
    """Of a top-level command. Discord shows or hides one as a whole, so its subcommands must not differ."""
    parts = top.walk_commands() if isinstance(top, app_commands.Group) else [top]
    levels = {access_of(part) for part in parts if not isinstance(part, app_commands.Group)}
    if len(levels) != 1:
        raise ValueError(f"/{top.name} needs one level of access: give the other subcommands a group of their own")
    return levels.pop()


def completer(suggest: Callable[[Call, str], Awaitable[Iterable[Suggestion]]]) -> Autocomplete:
    """Make `suggest(call, typed)` an autocomplete. It gives names, or (label, value) pairs.

    Prefer names: Discord sometimes submits a choice's label in place of its value.
    """

    async def complete(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[Any]]:
        call = Call(interaction, access_of(interaction.command))
        if not call.bot.arrivals.note():
            return []
        try:
            await call.identify()
            call.access.check(call.actor)
            suggestions = list(await suggest(call, str(typed)))[:MAX_CHOICES]
        except UserError:
            return []
        pairs = [(each, each) if isinstance(each, str) else (call.say(each[0]), each[1]) for each in suggestions]
        return [app_commands.Choice(name=clip(label, 100), value=value) for label, value in pairs]

    return complete
