"""Which tab of a workbook to read. Where several may hold results, the user is asked."""

import shlex
from collections.abc import Callable
from dataclasses import replace
from itertools import islice

from bot.errors import UserError
from bot.features.imports.sheets.grid import Grid, tab_grid
from bot.features.imports.sheets.model import Sheet, SheetOptions
from bot.files.workbooks import Workbook
from bot.i18n import Text, _, raw
from bot.questions import Choice, OpenQuestionError, Question
from bot.text.names import name_key

MAX_TABS_OFFERED = 100
TRIAL_ROWS = 200
GLIMPSE_LENGTH = 90

ReadGrid = Callable[[Grid], Sheet]


def read_workbook(data: bytes, options: SheetOptions, read: ReadGrid) -> Sheet:
    book = Workbook(data)
    name = _chosen_tab(book, options, read) if options.sheet is None else _named_tab(book, options.sheet)
    sheet = read(tab_grid(book, name, options))
    sheet.tab = name
    if len(book.visible) > 1:
        sheet.notes.append(_("Only the tab “{tab}” was read.", tab=name))
    return sheet


def _named_tab(book: Workbook, wanted: str) -> str:
    if wanted in book.names:
        return wanted
    for name in book.names:
        if name_key(name) == name_key(wanted):
            return name
    raise UserError(_("The workbook has no tab “{name}”. It has {tabs}.", name=wanted, tabs=book.names[:20]))


def _chosen_tab(book: Workbook, options: SheetOptions, read: ReadGrid) -> str:
    if len(book.visible) == 1:
        return book.visible[0]
    if (answered := options.answers.get("tab")) in book.visible:
        return answered
    filled: dict[str, Text] = {}
    likely: dict[str, Text] = {}
    for name in book.visible:
        try:
            grid = tab_grid(book, name, options)
            if not (top := list(islice(grid.rows(), TRIAL_ROWS))):
                continue
            _line, cells = max(top[:5], key=lambda row: sum(map(bool, row[1])))
            filled[name] = raw("{cells}", cells=" | ".join(" ".join(cell.split()) for cell in cells)[:GLIMPSE_LENGTH])
            read(replace(grid, rows=top.__iter__))
        except OpenQuestionError as doubt:
            # With one choice only, the reader has found no reading to offer.
            if len(doubt.question.choices) == 1:
                continue
        except UserError:
            if name in filled:
                continue
            # Too large to try, so it may be the one. Choosing it gives the reason.
            filled[name] = _("Cannot be read as it is")
        likely[name] = filled[name]
    if not (offered := likely or filled):
        raise UserError(_("The file is empty."))
    if len(offered) == 1:
        return next(iter(offered))
    choices = (
        Choice(name, raw("{name}", name=name), offered[name], f"--sheet {shlex.quote(name)}") for name in offered
    )
    text = _("Which tab of the workbook holds the results? One import reads one tab.")
    return Question("tab", text, tuple(islice(choices, MAX_TABS_OFFERED))).answer(options.answers)
