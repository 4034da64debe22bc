"""Asks for a buy-in or a prize pool, without losing the event that has been typed."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from bot.chat import Button, Call, Reply, Style
from bot.chat.call import CANCEL
from bot.chat.forms import Input, show_form
from bot.errors import UserError
from bot.i18n import _, raw
from bot.scoring.league.event import Terms, figure_name
from bot.scoring.league.figures import MissingFigureError
from bot.text.numbers import read_amount

Then = Callable[[Call, Terms], Awaitable[object]]


async def ask_for_missing(call: Call, error: MissingFigureError, terms: Terms, then: Then) -> None:
    label = _("Give the prize pool") if "prize_pool" in error.wanted else _("Give the buy-in")
    controls = [
        Button(label, partial(_open, error.wanted, {}, terms, then), Style.primary),
        Button(_("It was free"), lambda call: then(call, replace(terms, buy_in=0))),
        CANCEL,
    ]
    await call.whisper(Reply(raw("⚠️ {cause}", cause=error.text), controls=controls))


def pool_button(terms: Terms, then: Then) -> Button:
    return Button(_("Give the prize pool"), partial(_open, ["prize_pool"], {}, terms, then))


async def _open(names: Sequence[str], typed: Mapping[str, str], terms: Terms, then: Then, call: Call) -> None:
    async def submit(call: Call, **typed: str) -> None:
        try:
            figures: dict[str, Any] = {name: read_amount(text) for name, text in typed.items() if text.strip()}
        except UserError as error:
            mend = Button(_("Correct it"), partial(_open, names, typed, terms, then), Style.primary)
            await call.whisper(Reply(raw("⚠️ {cause}", cause=error.text), controls=[mend, CANCEL]))
        else:
            await then(call, replace(terms, **figures))

    boxes = [
        Input(name, figure_name(name), default=typed.get(name), required=len(names) == 1, max_length=30)
        for name in names
    ]
    await show_form(call, _("Event results"), boxes, submit)
