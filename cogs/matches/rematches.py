"""**Rematch**: a new report with the players and the ladder of a match that counts."""

from dataclasses import replace

from bot.chat import Access, Call
from bot.chat.forms import show_form
from bot.core.people import person_of
from bot.errors import UserError
from bot.features.ladders import ladders
from bot.features.matches import result as results
from bot.features.matches import views
from bot.features.matches.reports import Report
from bot.features.matches.views import MatchView
from bot.i18n import _
from cogs.matches import fix_form, report_form, reporting
from cogs.matches.lobbies import gather_lobby
from cogs.matches.routes import match_route


@match_route("match.rematch", Access.PLAYER)
async def rematch(call: Call, number: int) -> None:
    view = await views.glance(call.core, call.guild.id, number)
    if (own := view.seat_of(call.actor.discord_id)) is None:
        raise UserError(_("Only its players can report a rematch of match #{number}.", number=number))
    ladders.check_open(view.ladder)
    # Who left the last lobby says nothing of this one.
    seats = tuple(replace(seat, is_leaver=False) for seat in view.match.participants if not seat.player.is_deleted)
    if view.is_lobby:
        await _ask_for_the_order(call, replace(view, match=replace(view.match, participants=seats)))
        return
    others = [seat for seat in seats if seat != own]
    opponents = [person_of(seat.player) for seat in others if seat.side != own.side]
    partners = [person_of(seat.player) for seat in others if seat.side == own.side]
    await report_form.ReportForm(opponents, partners, view.ladder.name, number).show(call)


async def _ask_for_the_order(call: Call, view: MatchView) -> None:
    async def post(call: Call, result: results.Result) -> None:
        await reporting.post_report(call, Report(result, view.ladder.name, rematch_of=view.match.number))

    async def read(call: Call, players: str) -> None:
        await gather_lobby(call, players, post, fix_form.seating_of(view), own=fix_form.own_names(view))

    title = _("Rematch · {ladder}", ladder=view.ladder.name)
    note = _("This is the order of match #{number}. Change it to the new one.", number=view.match.number)
    await show_form(call, title, [fix_form.order_input(view, call.language)], read, note=note)
