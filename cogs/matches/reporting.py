"""Takes a stated result of any kind to a public card that is waiting for confirmation."""

from dataclasses import replace

from bot.chat import Button, Call, Reply, Style, mention
from bot.chat.call import CANCEL
from bot.core.records import Status
from bot.features.matches import reports, views
from bot.features.matches.reports import DuplicateReportError, Report
from bot.features.matches.views import MatchView
from bot.i18n import Text, _, join
from bot.text.moments import read_moment
from cogs.matches import alerts, buttons
from cogs.matches.card import match_card


def played_at(call: Call, typed: str | None) -> int | None:
    return read_moment(typed, call.core.now(), call.guild.zone) if typed else None


async def post_report(call: Call, report: Report) -> None:
    """Checks come before the public defer, so that a refusal stays private."""
    try:
        await reports.check(call.core, call.actor, report)
        await call.defer()
        view = await reports.submit(call.core, call.actor, report)
    except DuplicateReportError as duplicate:
        await _ask_if_same_game(call, report, await views.glance(call.core, call.guild.id, duplicate.number))
    else:
        await post_card(call, view)


async def post_card(call: Call, view: MatchView) -> None:
    """Answer with a new report's card, and call on whoever has to confirm it."""
    async with buttons.turn(call.guild.id, view.match.number):
        posted = {"card_id": await call.reply(buttons.card_reply(view))}
        try:
            if view.match.status is Status.REFERRED:
                await alerts.raise_alert(call, replace(view, match=replace(view.match, card_id=posted["card_id"])))
            else:
                # The card arrived as an edit, which notifies nobody.
                posted["ping_id"] = await call.reply(ping(view))
        finally:
            await reports.note_messages(call.core, view.match, **posted, card_is_stale=False)


def ping(view: MatchView, request: Text | None = None) -> Reply:
    request = request or _("please confirm or dispute match #{number}.", number=view.match.number)
    members = [seat.player.discord_id for seat in view.confirmers if seat.player.discord_id]
    return Reply(join(", ", [join(" ", map(mention, members)), request]), notify=members)


async def _ask_if_same_game(call: Call, report: Report, earlier: MatchView) -> None:
    number = earlier.match.number

    async def keep_earlier(call: Call) -> None:
        await call.update(_("Nothing was added. Match #{number} is still waiting to be confirmed.", number=number))

    async def report_another(call: Call) -> None:
        await post_report(call, replace(report, is_another_game=True))

    same = Button(_("Same game"), keep_earlier)
    if earlier.seat_of(call.actor.discord_id) in earlier.confirmers:
        same = Button(_("Same game: confirm it"), buttons.confirm.to(number), Style.success)
    question = _("This looks like match #{number}, which is still open. Is it that game, or another?", number=number)
    controls = [same, Button(_("Another game"), report_another, Style.primary), CANCEL]
    await call.whisper(Reply(question, match_card(earlier), controls=controls))
