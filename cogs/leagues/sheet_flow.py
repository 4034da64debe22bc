"""An uploaded sheet. One clean event is previewed like a typed one, and anything else goes through the importer."""

from collections.abc import Callable
from dataclasses import replace

import discord

from bot.chat import Call
from bot.chat.asking import asking
from bot.chat.uploads import received
from bot.errors import UserError
from bot.features import imports
from bot.features.imports import one_event
from bot.features.imports.sheets import SheetOptions
from bot.features.leagues import League
from bot.features.leagues.events import Draft
from bot.files.uploads import check_size
from bot.i18n import _
from bot.questions import Answers
from cogs.imports.flow import MAX_ROWS, offer_import
from cogs.leagues import event_flow
from cogs.leagues.event_flow import Entering


async def from_sheet(
    call: Call, league: League, file: discord.Attachment, options: SheetOptions, amend: Callable[[Draft], Draft]
) -> None:
    """`amend` applies the command's other options."""
    check_size(file.size)
    unanswered = imports.LeagueRequest(league.name, options=replace(options, max_rows=MAX_ROWS))

    async def attempt(call: Call, answers: Answers) -> None:
        await call.defer(private=True)
        request = imports.answered(unanswered, answers)
        async with received(call, file) as [data]:
            sheet = await imports.read(call.core, call.actor, data, request)
        if len(sheet.events) == 1 and not sheet.problems:
            draft = amend(await one_event.only_event(call.core, call.actor, sheet, answers))
            await event_flow.preview(Entering(league, draft, caveat=sheet.describe_columns()), call)
        elif amend(Draft([])) == Draft([]):
            await offer_import(call, file, request)
        else:
            several = _("Options such as `name` and `buy_in` are for one event. For several, use the sheet's columns.")
            raise UserError(sheet.list_problems() if sheet.problems else several)

    await asking(call, attempt)
