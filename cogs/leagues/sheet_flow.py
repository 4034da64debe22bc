"""An uploaded sheet. One clean event is previewed like a typed one, and anything else goes through the importer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import discord

from bot.chat import Button, Call, Reply, Style
from bot.chat.asking import asking
from bot.chat.uploads import received
from bot.core.previews import Preview
from bot.errors import UserError
from bot.features import imports
from bot.features.imports import one_event
from bot.features.imports.sheets import SheetOptions
from bot.features.leagues import League
from bot.features.leagues.events import Draft
from bot.features.leagues.outlook import Outlook
from bot.files.uploads import check_size
from bot.i18n import Text, _, lines
from bot.questions import Answers
from cogs.imports.flow import BAD_ROWS_SHOWN, MAX_ROWS, another_way, offer_import
from cogs.leagues import event_flow
from cogs.leagues.event_flow import Entering


@dataclass(frozen=True)
class _FromSheet(Entering):
    """Its caveat is how the sheet was read, which a refusal shows too."""

    controls: Sequence[Button] = ()

    async def offer(self, call: Call) -> None:
        with imports.showing(self.caveat):
            await super().offer(call)

    async def ask(
        self,
        call: Call,
        preview: Preview[Outlook],
        reply: Reply,
        label: Text | None = None,
        style: Style = Style.danger,
        better: Sequence[Button] = (),
    ) -> None:
        reply = replace(reply, controls=[*reply.controls, *self.controls])
        await super().ask(call, preview, reply, label, style, better)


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
        is_one, is_amended = len(sheet.events) == 1 and not sheet.problems, amend(Draft([])) != Draft([])
        if is_one and (is_amended or await one_event.is_plain(call.core, call.actor, sheet, request)):
            with imports.showing(imports.reading(sheet)):
                draft = amend(await one_event.only_event(call.core, call.actor, league, sheet, request.options))
            afresh = partial(
                from_sheet, league=league, file=file, options=imports.asking_afresh(request).options, amend=amend
            )
            controls = [another_way(afresh)] if sheet.columns else []
            await event_flow.preview(_FromSheet(league, draft, caveat=imports.reading(sheet), controls=controls), call)
        elif not is_amended:
            await offer_import(call, file, request)
        elif sheet.problems:
            raise UserError(imports.refusal(sheet, BAD_ROWS_SHOWN))
        else:
            several = _("Options such as `name` and `buy_in` are for one event. For several, use the sheet's columns.")
            raise UserError(lines(several, imports.reading(sheet)))

    await asking(call, attempt)
