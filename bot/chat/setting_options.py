"""A command's options, made from declared settings."""

import inspect
from collections.abc import Awaitable, Callable, Iterable
from functools import wraps
from typing import Any

from discord import app_commands

from bot.scoring.settings import Number, Setting, Switch, Typed

Handler = Callable[..., Awaitable[None]]


def setting_options(settings: Iterable[Setting]) -> Callable[[Handler], Handler]:
    """Put an optional option for each setting where a handler has the parameter `given`, which gets those filled in."""
    by_name = {each.name: each for each in settings}

    def declare(handler: Handler) -> Handler:
        @wraps(handler)
        async def gathering(*arguments: Any, **options: Any) -> None:
            given = {name: value for name in by_name if (value := options.pop(name)) is not None}
            await handler(*arguments, given=given, **options)

        signature = inspect.signature(handler)
        parameters = []
        for each in signature.parameters.values():
            if each.name == "given":
                parameters += [each.replace(name=n, annotation=_type_of(s), default=None) for n, s in by_name.items()]
            else:
                parameters.append(each)
        vars(gathering)["__signature__"] = signature.replace(parameters=parameters)
        return app_commands.describe(**{name: each.about.template for name, each in by_name.items()})(gathering)

    return declare


def _type_of(setting: Setting) -> object:
    between: Any = app_commands.Range
    match setting.takes:
        case Switch():
            return bool
        case Number(least, most, whole):
            return between[int if whole else float, least, most]
        case Typed(longest=longest):
            return between[str, 1, longest]
    raise TypeError(f"{setting.name} can be changed only in the panel")
