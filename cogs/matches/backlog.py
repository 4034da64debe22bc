"""Private prompts that clear a player's unanswered reports at a press each, or all of one reporter's at once."""

from collections.abc import Sequence

from bot.chat import Button, Call, Reply, Style
from bot.chat.call import CANCEL
from bot.chat.controls import Handler
from bot.chat.wording import short
from bot.features.matches import confirmation, disputes, fixes
from bot.features.matches.confirmation import TooLateError
from bot.features.matches.result import Result
from bot.features.matches.unanswered import UnansweredError
from bot.features.matches.views import MatchView
from bot.i18n import Text, _, _n, lines, raw
from cogs.matches import fix_form
from cogs.matches.card import match_card
from cogs.matches.wording import row

MAX_LISTED = 5


async def ask_first(call: Call, unanswered: UnansweredError, carry_on: Handler) -> None:
    """Put the first report that the player owes an answer. After it, `carry_on` tries again what was refused."""
    first = unanswered.owed[0]
    number = first.match.number
    theirs = [view for view in unanswered.owed if view.match.reporter_id == first.match.reporter_id]

    async def confirm(call: Call) -> None:
        await call.defer_update()
        try:
            await confirmation.confirm(call.core, call.actor, number, first.match.revision)
        except TooLateError as late:
            if late.view.takes_answers:
                raise
        await call.update(_("Match #{number} is answered.", number=number))
        await carry_on(call)

    async def propose(call: Call, result: Result) -> None:
        await call.defer_update()
        await fixes.fix(call.core, call.actor, number, first.match.revision, result)
        await call.update(_("Match #{number} is answered.", number=number))
        await carry_on(call)

    async def fix(call: Call) -> None:
        await fix_form.show(call, first, fixes.check_can_fix(call.actor, first), propose)

    why = _n(
        "{n} report has expired with no answer from you. Confirm or dispute it, and I will carry on.",
        "{n} reports have expired with no answer from you. Confirm or dispute them, and I will carry on.",
        len(unanswered.owed),
    )
    controls = [
        Button(_("Confirm #{number}", number=number), confirm, Style.success),
        *([Button(_("Fix the result"), fix, Style.primary)] if fixes.can_fix(call.actor, first) else []),
        dispute_button([first], carry_on),
        *([dispute_button(theirs, carry_on)] if len(theirs) > 1 else []),
        CANCEL,
    ]
    listed = _listed(unanswered.owed) if len(unanswered.owed) > 1 else None
    await call.whisper(Reply(lines(why, listed), match_card(first), controls=controls))


async def offer_the_rest(call: Call, disputed: MatchView) -> None:
    """After one dispute of a match that counts, since a false one seldom comes alone."""
    if others := await disputes.others_like(call.core, call.actor, disputed):
        news = _n(
            "You are in {n} more match from the same reporter that you have not confirmed.",
            "You are in {n} more matches from the same reporter that you have not confirmed.",
            len(others),
        )
        await call.aside(Reply(lines(news, _listed(others)), controls=[dispute_button(others)]))


def dispute_button(found: Sequence[MatchView], carry_on: Handler | None = None) -> Button:
    """For matches of one reporter."""
    numbers, reporter = sorted(view.match.number for view in found), found[0].reporter

    async def press(call: Call) -> None:
        await call.defer_update()
        if disputed := await disputes.dispute_all(call.core, call.actor, numbers):
            await call.update(
                _n("{n} match has gone to the moderators.", "{n} matches have gone to the moderators.", len(disputed))
            )
        else:
            await call.update(_("They have been settled in the meantime, so nothing has changed."))
        if carry_on:
            await carry_on(call)

    if len(numbers) == 1:
        return Button(_("Dispute #{number}", number=numbers[0]), press, Style.danger)
    name = short(reporter.player.label) if reporter else "?"
    return Button(_("Dispute all {n} from {name}", n=len(numbers), name=name), press, Style.danger)


def _listed(found: Sequence[MatchView]) -> Text:
    # A message's text has 2,000 characters.
    return lines(*map(row, found[:MAX_LISTED]), raw("…") if len(found) > MAX_LISTED else None)
