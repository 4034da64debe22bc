"""An import in Discord: the preview, its confirmation, and the undo."""

from dataclasses import dataclass, replace

import discord

from bot.chat import Access, Button, Call, Card, Colour, Field, Reply, Style, Upload, completer, route
from bot.chat.asking import asking
from bot.chat.commands import MAX_CHOICES, Suggestion
from bot.chat.previews import Proposal
from bot.chat.progress import progress_bar
from bot.chat.uploads import received
from bot.core.previews import Planner, Preview
from bot.errors import UserError
from bot.features import exports, imports
from bot.features.imports.sheets import Sheet
from bot.files.uploads import check_size
from bot.i18n import _, _n, lines
from bot.questions import Answers, OpenQuestionError

# An import holds the one writer, so a larger one would keep every other server waiting.
MAX_ROWS = 100_000
BAD_ROWS_SHOWN = 5
BAD_ROWS_ATTACHED = 2000


async def offer_import(call: Call, file: discord.Attachment, request: imports.AnyRequest) -> None:
    check_size(file.size)
    await _Importing(file, request).offer(call)


@dataclass(frozen=True)
class _Importing(Proposal[imports.Forecast, imports.ImportSummary]):
    file: discord.Attachment
    request: imports.AnyRequest

    async def offer(self, call: Call) -> None:
        async def attempt(call: Call, answers: Answers) -> None:
            await Proposal.offer(replace(self, request=imports.answered(self.request, answers)), call)

        await asking(call, attempt, self.request.options.answers)

    async def planner(self, call: Call) -> Planner[imports.Forecast, imports.ImportSummary]:
        """Reads the file each time. The button says how many bad rows are skipped, so Confirm agrees to that."""
        return imports.planner(await _read(call, self.file, self.request), self.request, skip_bad=True)

    async def show(self, call: Call, preview: Preview[imports.Forecast]) -> None:
        summary, kept = preview.outcome.summary, replace(preview, outcome=preview.outcome.abridged())
        reply = _preview(call, summary)
        if not summary.has_work:
            await call.whisper(reply)
        elif bad := len(summary.sheet.problems):
            await self.ask(call, kept, reply, _n("Import without {n:,} bad row", "Import without {n:,} bad rows", bad))
        else:
            await self.ask(call, kept, reply, _("Import"), Style.success)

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
        body = lines(
            _("Added to {name}: {amount}.", name=result.target, amount=imports.amount(result.content, result.new))
            if result.new
            else None,
            _("Earlier results changed: {n:,}.", n=result.revised) if result.revised else None,
            _("Players known only by name are guests. `/referee link` joins a guest to a member.")
            if result.newcomers
            else None,
        )
        card = Card(_("Import #{number} is done", number=result.number), body, colour=Colour.GOOD)
        undo = Button(_("Undo this import"), _UNDO_BUTTON.to(result.number or 0))
        await call.update(Reply(card=card, controls=[undo] if call.actor.manages_server else []))


async def _read(call: Call, file: discord.Attachment, request: imports.AnyRequest) -> Sheet:
    async with received(call, file) as [data]:
        if exports.is_server_file(data):
            raise UserError(_("That is a whole server. Whoever hosts the bot can load it with `ladderkeep import`."))
        request = replace(request, options=replace(request.options, max_rows=MAX_ROWS))
        async with progress_bar(call, _("Reading the file")) as progress:
            return await imports.read(call.core, call.actor, data, request, progress)


def _preview(call: Call, summary: imports.ImportSummary) -> Reply:
    sheet, fields, uploads = summary.sheet, [Field(*section) for section in imports.sections(summary)], []
    if sheet.problems:
        fields.insert(0, Field(_("Bad rows"), sheet.list_problems(BAD_ROWS_SHOWN)))
    if len(sheet.problems) > BAD_ROWS_SHOWN:
        uploads.append(Upload("bad-rows.txt", call.say(sheet.list_problems(BAD_ROWS_ATTACHED)).encode()))
    card = Card(
        imports.headline(summary),
        _("Mend the bad rows and upload the file again, or go on without them.")
        if sheet.problems and summary.has_work
        else None,
        fields,
        _("Nothing has been written yet.") if summary.has_work else None,
        Colour.WAITING if sheet.problems else Colour.INFO,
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
