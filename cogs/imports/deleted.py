"""Asks a moderator what to do with a sheet's rows for people who deleted their data."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import partial

from bot.chat import Button, Call, Reply, Style
from bot.chat.call import CANCEL
from bot.features.imports import Deleted, DeletedPlayersError, some
from bot.i18n import _, lines

Answers = Mapping[str, Deleted]
Attempt = Callable[[Call, Answers], Awaitable[object]]


async def asking_about_deleted(call: Call, attempt: Attempt, answers: Answers) -> None:
    """Make the attempt, and again with more answers each time that it meets someone who deleted their data."""
    try:
        await attempt(call, answers)
    except DeletedPlayersError as question:
        await _ask(question.names, attempt, answers, call)


async def _ask(names: Sequence[str], attempt: Attempt, answers: Answers, call: Call) -> None:
    if not names:
        await call.defer_update()
        return await asking_about_deleted(call, attempt, answers)

    def answering(count: int, answer: Deleted) -> Callable[[Call], Awaitable[None]]:
        return partial(_ask, names[count:], attempt, {**answers, **dict.fromkeys(names[:count], answer)})

    controls = [
        Button(_("Keep anonymous"), answering(1, "anonymous"), Style.primary),
        Button(_("Add as a new player"), answering(1, "new")),
    ]
    if others := names[1:]:
        controls.append(Button(_("Keep them all anonymous"), answering(len(names), "anonymous")))
    question = lines(
        _(
            "The file has new rows for **{name}**, and a player known by that name or id deleted their data.",
            name=names[0],
        ),
        _(
            "Kept anonymous, the rows count for “Deleted player” and a number. "
            "Add a new player only if this is someone else, or they have asked to come back."
        ),
        _("Next I will ask about: {names}.", names=some(others)) if others else None,
    )
    return await call.whisper(Reply(question, controls=[*controls, CANCEL]))
