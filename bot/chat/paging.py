"""The buttons that turn numbered pages."""

from collections.abc import Callable

from bot.chat import Button
from bot.chat.controls import Action
from bot.i18n import _


def turners(page: int, pages: int, to: Callable[[int], Action]) -> list[Button]:
    if pages == 1:
        return []
    return [
        Button(_("◀ Previous"), to(page - 1), disabled=page == 1),
        Button(_("Next ▶"), to(page + 1), disabled=page == pages),
    ]
