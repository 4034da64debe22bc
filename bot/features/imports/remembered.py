"""Answers about how to read a sheet hold for every later sheet with that header, on that server."""

from dataclasses import replace

from bot.features.imports.sheets import Sheet, SheetOptions, question_key
from bot.i18n import _
from bot.questions import Answers
from storage import guilds, reimports
from storage.engine.database import Reader, Writer

_ABOUT_A_HEADER = "sheet:"


async def recall(db: Reader, guild_id: int, options: SheetOptions) -> Answers:
    """Those that have not been given afresh."""
    stored = {} if options.ask_reading else await reimports.answers(db, guild_id)
    return {key: answer for key, answer in stored.items() if key not in options.answers}


def noted(sheet: Sheet, recalled: Answers) -> Sheet:
    if not any(key.startswith(question_key(sheet.signature, "")) for key in recalled):
        return sheet
    return replace(sheet, notes=[*sheet.notes, _("Earlier answers about a sheet with this header were used.")])


async def keep(db: Writer, guild_id: int, sheet: Sheet, options: SheetOptions, now: int) -> None:
    if options.ask_reading:
        await reimports.forget_answers(db, guild_id, question_key(sheet.signature, ""))
    if given := {key: answer for key, answer in options.answers.items() if key.startswith(_ABOUT_A_HEADER)}:
        await guilds.ensure(db, guild_id)
        await reimports.remember_answers(db, guild_id, given, now)
