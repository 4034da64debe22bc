"""Routes whose first number is a match's."""

from collections.abc import Awaitable, Callable

from bot.chat import Access, Call, route
from bot.chat.controls import Route
from bot.features.matches import posted


def match_route(name: str, access: Access) -> Callable[[Callable[..., Awaitable[object]]], Route]:
    """As `route`, but it refuses the buttons of a match that a restore took back."""

    def declare(handler: Callable[..., Awaitable[object]]) -> Route:
        async def guarded(call: Call, number: int, *more: int) -> None:
            if pressed := call.interaction.message:
                drawn_at = (pressed.edited_at or pressed.created_at).timestamp()
                await posted.check_not_lost(call.core, call.guild.id, number, pressed.id, drawn_at)
            await handler(call, number, *more)

        return route(name, access)(guarded)

    return declare
