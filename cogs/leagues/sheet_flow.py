"""An uploaded sheet. One event is previewed like a typed one, and several go through the importer."""

from collections.abc import Callable

import discord

from bot.chat import Call, Card, Field, Reply, Style
from bot.errors import UserError
from bot.files.sheets import SheetOptions
from bot.files.uploads import check_size
from bot.i18n import _
from bot.services import imports
from bot.services.leagues import League, tables, uploads
from bot.services.leagues.events import Draft
from cogs.leagues import event_flow, pages
from cogs.leagues.event_flow import Entering


async def from_sheet(
    call: Call,
    league: League,
    attachment: discord.Attachment,
    options: SheetOptions,
    skip_bad: bool,
    amend: Callable[[Draft], Draft],
) -> None:
    """`amend` applies the command's other options."""
    check_size(attachment.size)
    await call.defer(private=True)
    request = imports.LeagueRequest(league.name, options=options)
    sheet = await imports.read(call.core, call.actor, await attachment.read(), request)
    if not skip_bad:
        sheet.refuse_problems()
    if len(sheet.events) == 1:
        draft = amend(await uploads.only_event(call.core, call.actor, sheet))
        await event_flow.preview(Entering(league, draft), call)
        return
    if amend(Draft([])) != Draft([]):
        raise UserError(
            _("Options such as `name` and `buy_in` are for one event. For several, use the sheet's columns.")
        )

    async def save(call: Call) -> None:
        await call.defer()
        await imports.apply(call.core, call.actor, sheet, request, skip_bad=skip_bad)
        await call.reply(pages.standings_reply(await tables.get(call.core, league)))

    report = await imports.preview(call.core, call.actor, sheet, request)
    if not skip_bad:
        report.sheet.refuse_problems()
    preview = Reply(
        card=Card(None, imports.headline(report), [Field(*section) for section in imports.sections(report)])
    )
    await (call.ask(preview, save, _("Save"), Style.success) if report.new else call.whisper(preview))
