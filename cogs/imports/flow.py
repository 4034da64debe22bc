"""An import in Discord: the preview, its confirmation, and the undo."""

from dataclasses import replace
from functools import partial

import discord

from bot.chat import Access, Button, Call, Card, Colour, Field, Reply, Style, Upload, completer, route
from bot.chat.commands import MAX_CHOICES, Suggestion
from bot.chat.progress import progress_in_reply
from bot.chat.uploads import received
from bot.errors import UserError
from bot.features import exports, imports
from bot.features.imports.sheets import Sheet
from bot.files.uploads import check_size
from bot.i18n import _, _n, lines
from cogs.imports.deleted import Answers, asking_about_deleted

# An import holds the one writer, so a larger one would keep every other server waiting.
MAX_ROWS = 100_000
BAD_ROWS_SHOWN = 5
BAD_ROWS_ATTACHED = 2000


async def offer_import(call: Call, file: discord.Attachment, request: imports.AnyRequest) -> None:
    check_size(file.size)
    await call.defer(private=True)
    await asking_about_deleted(call, partial(_offer, file, request), {})


async def _offer(file: discord.Attachment, request: imports.AnyRequest, call: Call, answers: Answers) -> None:
    request = replace(request, deleted=answers)
    report = await imports.preview(call.core, call.actor, await _read(call, file, request), request)
    preview = _preview(call, report)
    if not report.new:
        await call.whisper(preview)
    elif bad := len(report.sheet.problems):
        label = _n("Import without {n:,} bad row", "Import without {n:,} bad rows", bad)
        await call.ask(preview, partial(_confirm, file, request, True), label)
    else:
        await call.ask(preview, partial(_confirm, file, request, False), _("Import"), Style.success)


async def _read(call: Call, file: discord.Attachment, request: imports.AnyRequest) -> Sheet:
    async with received(call, file) as [data]:
        if exports.is_server_file(data):
            raise UserError(_("That is a whole server. Whoever hosts the bot can load it with `ladderkeep import`."))
        request = replace(request, options=replace(request.options, max_rows=MAX_ROWS))
        return await imports.read(call.core, call.actor, data, request, progress_in_reply(call, _("Reading the file")))


def _preview(call: Call, report: imports.Report) -> Reply:
    sheet, fields, uploads = report.sheet, [Field(*section) for section in imports.sections(report)], []
    if sheet.problems:
        fields.insert(0, Field(_("Bad rows"), sheet.list_problems(BAD_ROWS_SHOWN)))
    if len(sheet.problems) > BAD_ROWS_SHOWN:
        uploads.append(Upload("bad-rows.txt", call.say(sheet.list_problems(BAD_ROWS_ATTACHED)).encode()))
    card = Card(
        imports.headline(report),
        _("Mend the bad rows and upload the file again, or go on without them.")
        if sheet.problems and report.new
        else None,
        fields,
        _("Nothing has been written yet.") if report.new else None,
        Colour.WAITING if sheet.problems else Colour.INFO,
    )
    return Reply(card=card, uploads=uploads)


async def _confirm(file: discord.Attachment, request: imports.AnyRequest, skip_bad: bool, call: Call) -> None:
    """Reads the file again, so that a preview left open holds no memory."""
    await call.update(_("Importing…"))
    try:
        report = await imports.apply(
            call.core, call.actor, await _read(call, file, request), request, skip_bad=skip_bad
        )
    except imports.DeletedPlayersError:
        # Someone has deleted their data since the preview.
        await asking_about_deleted(call, partial(_offer, file, request), {})
        return
    except Exception:
        await call.update(_("Nothing was imported."))
        raise
    if report.number is None:
        await call.update(imports.headline(report))
        return
    body = lines(
        _("Added to {name}: {amount}.", name=report.target, amount=imports.amount(report.content, report.new)),
        _("Players known only by name are guests. `/referee link` joins a guest to a member.")
        if report.newcomers
        else None,
    )
    card = Card(_("Import #{number} is done", number=report.number), body, colour=Colour.GOOD)
    undo = [Button(_("Undo this import"), _UNDO_BUTTON.to(report.number))] if call.actor.manages_server else []
    await call.update(Reply(card=card, controls=undo))


async def offer_undo(call: Call, number: int | None) -> None:
    record = await imports.find(call.core, call.guild.id, number)
    question = _(
        "Undo import #{number}? From {name}, this removes {amount}, and any later corrections. "
        "The table is then worked out again.",
        number=record.number,
        amount=imports.amount(record.content, record.added),
        name=record.target,
    )
    await call.ask(Reply(question), partial(_undo, record.number), _("Undo this import"))


_UNDO_BUTTON = route("undo-import", Access.MANAGER)(offer_undo)


async def _undo(number: int, call: Call) -> None:
    await call.defer_update()
    await imports.undo(call.core, call.actor, number)
    await call.update(_("Import #{number} is undone.", number=number))


@completer
async def import_numbers(call: Call, typed: str) -> list[Suggestion]:
    return [
        (
            _(
                "Import #{number} into {name}: {amount}",
                number=record.number,
                name=record.target,
                amount=imports.amount(record.content, record.added),
            ),
            record.number,
        )
        for record in await imports.undoable(call.core, call.guild.id, MAX_CHOICES)
        if str(record.number).startswith(typed)
    ]
