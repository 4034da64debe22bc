"""Sheets of league events, with one player a row."""

from typing import Any, NamedTuple

from bot.errors import UserError
from bot.features.imports.sheets.cells import UNKNOWN, count, number, place, shown
from bot.features.imports.sheets.dates import in_playing_order
from bot.features.imports.sheets.groups import Group, Grouper
from bot.features.imports.sheets.layout import EVENT_FIELDS, FINISH_FIELDS
from bot.features.imports.sheets.model import Entrant, EventRow, FinishRow
from bot.features.imports.sheets.scan import Scan
from bot.i18n import _
from bot.text.names import clean_name, name_key

_AMOUNTS = {"knockouts", "winnings", "spent", "buy_in", "prize_pool", "multiplier", "rebuy_price", "addon_price"}
_FORMATS = {
    word: code
    for code, words in enumerate(
        [
            "1 standard regular normal стандарт стандартный обычный",
            "2 split сплит",
            "3 shootout шутаут",
            "4 mystery mysterybounty мистери мистерибаунти",
        ],
        1,
    )
    for word in words.split()
}
_TICKS = {"yes": 1, "y": 1, "true": 1, "x": 1, "да": 1, "no": 0, "n": 0, "false": 0, "нет": 0, "free": 0}


class _Entry(NamedTuple):
    finish: FinishRow
    about_event: dict[str, Any]


def read_events(scan: Scan) -> None:
    def figures(cells: list[str], roles: tuple[str, ...]) -> dict[str, Any]:
        for role in roles:
            if role in scan.roles and (cell := cells[scan.roles[role][0]].strip()).lower() in UNKNOWN:
                raise UserError(
                    _(
                        "{column} is “{text}”. Give the figure, or leave the cell empty if there is none.",
                        column=role,
                        text=cell,
                    )
                )
        return {role: _figure(role, cell, scan.decimal_comma) for role in roles if (cell := scan.cell(cells, role))}

    def read(line: int, player: Entrant, cells: list[str]) -> _Entry | None:
        if not (cell := scan.cell(cells, "place")):
            return None
        return _Entry(
            FinishRow(line, player, place(cell), **figures(cells, FINISH_FIELDS)), figures(cells, EVENT_FIELDS)
        )

    for group in Grouper(scan, "event", read).groups():
        if (facts := _event_facts(scan, group)) is not None:
            finishes = sorted((entry.finish for entry in group.entries.values()), key=lambda finish: finish.place)
            name = clean_name(group.name) or None
            scan.sheet.events.append(EventRow(group.line, group.played, name, tuple(finishes), **facts))
    scan.sheet.newest_first = in_playing_order(scan.sheet.events)


def _figure(role: str, cell: str, decimal_comma: bool) -> float:
    word = "".join(filter(str.isalnum, name_key(cell).removesuffix(".0")))
    if role == "format":
        if word not in _FORMATS:
            raise UserError(
                _("“{text}” is not a format. Use standard, split, shootout or mystery bounty.", text=shown(cell))
            )
        return _FORMATS[word]
    if word in _TICKS:
        return _TICKS[word]
    return number(cell, decimal_comma=decimal_comma) if role in _AMOUNTS else count(cell, decimal_comma=decimal_comma)


def _event_facts(scan: Scan, group: Group[_Entry]) -> dict[str, Any] | None:
    """The buy-in and the like may be on one row of an event or on all, but the rows must agree."""
    facts: dict[str, Any] = {}
    for finish, about_event in group.entries.values():
        for role, value in about_event.items():
            if facts.setdefault(role, value) != value:
                scan.reject(finish.line, _("Earlier rows of this event give another {column}.", column=role))
                return None
    return facts
