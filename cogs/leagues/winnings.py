"""A form with a box for each paid place, so that prizes need no notation."""

from dataclasses import replace
from functools import partial

from bot.chat import Button, Call
from bot.chat.forms import Input, show_form
from bot.chat.wording import short
from bot.errors import UserError
from bot.i18n import raw
from bot.scoring.league.event import figure_name
from bot.text.numbers import read_amount
from cogs.leagues import event_flow
from cogs.leagues.event_flow import Entering

BOXES_IN_A_FORM = 5
# Prizes further down are typed in the list.
MAX_FORMS = 4


def buttons(entering: Entering) -> list[Button]:
    finishers, name = entering.draft.finishers, figure_name("winnings")
    best_first = sorted(range(len(finishers)), key=lambda index: finishers[index][1].place)
    paid = min(entering.draft.terms.paid_places or 1, len(finishers), BOXES_IN_A_FORM * MAX_FORMS)
    found = []
    for start in range(0, paid, BOXES_IN_A_FORM):
        indexes = best_first[start : start + BOXES_IN_A_FORM]
        label = raw("{name} {first}–{last}", name=name, first=start + 1, last=start + len(indexes))
        found.append(Button(label if paid > BOXES_IN_A_FORM else name, partial(_open, entering, indexes)))
    return found


async def _open(entering: Entering, indexes: list[int], call: Call) -> None:
    finishers, names = entering.draft.finishers, [*entering.labelled]

    async def submit(call: Call, **typed: str) -> None:
        changed = [*finishers]
        for index in indexes:
            (person, finish), text = finishers[index], typed[f"won{index}"].strip()
            try:
                changed[index] = person, replace(finish, winnings=read_amount(text) if text else 0)
            except UserError as error:
                raise UserError(raw("{name}: {cause}", name=names[index], cause=error.text)) from None
        # The places are as they were, so the caveats about them still hold.
        await event_flow.preview(replace(entering, draft=replace(entering.draft, finishers=changed)), call)

    boxes = [
        Input(
            f"won{index}",
            raw("{place}. {name}", place=finishers[index][1].place, name=short(names[index], 36)),
            default=f"{won:.15g}" if (won := finishers[index][1].winnings) else None,
            required=False,
            max_length=30,
        )
        for index in indexes
    ]
    await show_form(call, figure_name("winnings"), boxes, submit)
