"""The panel's **Report**."""

from bot.chat import Access, Button, Call, Style, route
from bot.errors import UserError
from bot.features.club import offer
from bot.features.matches import seating
from bot.features.matches.reports import Report
from bot.features.matches.result import Result
from bot.i18n import _, _p
from bot.scoring.ratings.system import Format
from cogs.matches.lobbies import gather_lobby
from cogs.matches.report_form import ReportForm
from cogs.matches.reporting import post_report


def report_button() -> Button:
    return Button(_p("club panel", "Report"), report.to(), Style.primary)


@route("club.report", Access.PLAYER)
async def report(call: Call) -> None:
    if (await offer.of_guild(call.core, call.guild.id)).takes(Format.SIDES):
        await ReportForm().show(call)
    else:
        await report_lobby.handler(call)


@route("club.lobby", Access.PLAYER)
async def report_lobby(call: Call) -> None:
    async def post(call: Call, result: Result) -> None:
        await post_report(call, Report(result))

    # A button that is out of date must not start a ladder.
    if not (await offer.of_guild(call.core, call.guild.id)).takes(Format.LOBBY):
        raise no_open_ladder()
    call.leave_message()
    await gather_lobby(call, None, post, await seating.likely(call.core, call.actor, None))


def no_open_ladder() -> UserError:
    return UserError(_("This server has no open ladder for that. A moderator can create or reopen one."))
