"""An import in Discord: the preview, its confirmation, and the undo."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

import discord

from bot.chat import Access, Button, Call, Card, Colour, Field, Reply, Style, Upload, completer, route
from bot.chat.asking import asking
from bot.chat.call import CANCEL
from bot.chat.commands import MAX_CHOICES, Suggestion
from bot.chat.controls import Handler
from bot.chat.previews import Proposal
from bot.chat.progress import progress_bar
from bot.chat.uploads import received
from bot.core import previews
from bot.core.previews import OutdatedPreviewError, Planner, Preview
from bot.errors import UserError
from bot.features import exports, imports
from bot.features.imports.sheets import Sheet
from bot.files.uploads import check_size
from bot.i18n import _, _n, lines
from bot.questions import Answers, OpenQuestionError, Question

# An import holds the one writer, so a larger one would keep every other server waiting.
MAX_ROWS = 100_000
BAD_ROWS_SHOWN = 5
BAD_ROWS_ATTACHED = 2000


async def offer_import(call: Call, file: discord.Attachment, request: imports.AnyRequest) -> None:
    check_size(file.size)
    await _Importing(file, request).offer(call)


def another_way(then: Handler) -> Button:
    return Button(_("Read it another way"), then)


@dataclass(frozen=True)
class _Importing(Proposal[imports.Forecast, imports.ImportSummary]):
    file: discord.Attachment
    request: imports.AnyRequest
    is_read_right: bool = False
    """The moderator has said so, though many rows are bad."""

    async def offer(self, call: Call) -> None:
        async def attempt(call: Call, answers: Answers) -> None:
            await Proposal.offer(replace(self, request=imports.answered(self.request, answers)), call)

        await asking(call, attempt, self.request.options.answers)

    async def planner(self, call: Call) -> Planner[imports.Forecast, imports.ImportSummary]:
        """Reads the file each time. The button says how many bad rows are skipped, so Confirm agrees to that."""
        return imports.planner(await _read(call, self.file, self.request), self.request, skip_bad=True)

    async def show(self, call: Call, preview: Preview[imports.Forecast]) -> None:
        summary, kept = preview.outcome.summary, replace(preview, outcome=preview.outcome.abridged())
        afresh = partial(offer_import, file=self.file, request=imports.asking_afresh(self.request))
        reply = replace(
            _preview(call, summary, self.is_read_right), controls=[another_way(afresh)] if summary.sheet.columns else []
        )
        reply = replace(reply, controls=[*map(self._taking, summary.offers), *reply.controls])
        if not summary.has_work:
            if self.request.options.answers and not (summary.is_empty or summary.sheet.looks_misread):
                # There is nothing to confirm, but the answers are worth keeping.
                with suppress(OutdatedPreviewError):
                    await previews.confirm(call.core, call.actor, await self.planner(call), preview)
            await call.whisper(reply)
        elif summary.sheet.looks_misread and not self.is_read_right:
            right = Button(_("It was read right"), replace(self, is_read_right=True).offer)
            await call.whisper(replace(reply, controls=[*reply.controls, right, CANCEL]))
        elif bad := len(summary.sheet.problems):
            await self.ask(call, kept, reply, _n("Import without {n:,} bad row", "Import without {n:,} bad rows", bad))
        else:
            await self.ask(call, kept, reply, _("Import"), Style.success)

    def _taking(self, offer: Question) -> Button:
        choice, gives = offer.offered()[0]
        taken = replace(self, request=imports.answered(self.request, {**self.request.options.answers, **gives}))
        return Button(choice.label, taken.offer)

    async def confirm(self, preview: Preview[imports.Forecast], call: Call) -> None:
        await call.update(_("Importing…"))
        try:
            await super().confirm(preview, call)
        except OpenQuestionError:
            # A new doubt has come up since the preview: someone deleted their data, say.
            await self.offer(call)
        except Exception:
            if not preview.is_used:
                await call.update(_("Nothing was imported."))
            raise

    async def done(self, call: Call, result: imports.ImportSummary) -> None:
        added = imports.amount(result.content, result.new, extras=result.extras)
        body = lines(
            _("Added to {name}: {amount}.", name=result.target, amount=added) if result.new or result.extras else None,
            _("Earlier results changed: {n:,}.", n=result.revised) if result.revised else None,
            _("Matches that gained a map or characters: {n:,}.", n=result.filled) if result.filled else None,
            _("Linked to members: {names}. `/referee link` can undo a link.", names=imports.some(result.linked))
            if result.linked
            else None,
            _("Players known only by name are guests. `/referee link` or `/claim` joins them to members.")
            if result.adds_guests
            else None,
        )
        if result.number is None:
            await call.update(body)
            return
        card = Card(_("Import #{number} is done", number=result.number), body, colour=Colour.GOOD)
        undo = Button(_("Undo this import"), _UNDO_BUTTON.to(result.number))
        await call.update(Reply(card=card, controls=[undo] if call.actor.manages_server else []))


async def _read(call: Call, file: discord.Attachment, request: imports.AnyRequest) -> Sheet:
    async with received(call, file) as [data]:
        if exports.is_server_file(data):
            raise UserError(_("That is a whole server. Whoever hosts the bot can load it with `ladderkeep import`."))
        request = replace(request, options=replace(request.options, max_rows=MAX_ROWS))
        async with progress_bar(call, _("Reading the file")) as progress:
            return await imports.read(call.core, call.actor, data, request, progress)


def _preview(call: Call, summary: imports.ImportSummary, is_read_right: bool) -> Reply:
    sheet, fields, uploads = summary.sheet, [Field(*section) for section in imports.sections(summary)], []
    if sheet.problems:
        fields.insert(0, Field(_("Bad rows"), sheet.list_problems(BAD_ROWS_SHOWN)))
    if len(sheet.problems) > BAD_ROWS_SHOWN:
        uploads.append(Upload("bad-rows.txt", call.say(sheet.list_problems(BAD_ROWS_ATTACHED)).encode()))
    advice = None
    if sheet.looks_misread and not is_read_right:
        advice = imports.MISREAD
    elif sheet.problems and summary.has_work:
        advice = _("Mend the bad rows and upload the file again, or go on without them.")
    card = Card(
        imports.headline(summary),
        advice,
        fields,
        _("Nothing has been written yet.") if summary.has_work else None,
        Colour.WAITING if sheet.problems or summary.is_empty else Colour.INFO,
    )
    return Reply(card=card, uploads=uploads)


@dataclass(frozen=True)
class _Undoing(Proposal[imports.Undoing, imports.Undoing]):
    number: int | None

    async def planner(self, call: Call) -> Planner[imports.Undoing, imports.Undoing]:
        return imports.undoing(self.number)

    async def show(self, call: Call, preview: Preview[imports.Undoing]) -> None:
        # By Confirm, the latest import may be another.
        this = _Undoing(preview.outcome.record.number)
        await this.ask(call, preview, Reply(preview.outcome.question()), _("Undo this import"))

    async def done(self, call: Call, result: imports.Undoing) -> None:
        await call.update(_("Import #{number} is undone.", number=result.record.number))


async def offer_undo(call: Call, number: int | None) -> None:
    await _Undoing(number).offer(call)


_UNDO_BUTTON = route("undo-import", Access.MANAGER)(offer_undo)


@completer
async def import_numbers(call: Call, typed: str) -> list[Suggestion]:
    return [
        (
            _(
                "Import #{number} into {name}: {amount}",
                number=record.number,
                name=record.target,
                amount=imports.amount(record.content, record.added, record.revised),
            ),
            record.number,
        )
        for record in await imports.undoable(call.core, call.guild.id, MAX_CHOICES)
        if str(record.number).startswith(typed)
    ]
