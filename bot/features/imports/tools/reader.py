"""The way in: a file's bytes to a `Sheet`, whichever tool wrote them."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from bot.errors import UserError
from bot.features.imports.sheets import Sheet, SheetOptions, read_ladder_sheet, read_league_sheet
from bot.features.imports.tools import challonge, neatqueue, neatqueue_table, pgn, startgg, teamup, trf
from bot.features.imports.tools.collector import Collector
from bot.i18n import _
from bot.progress import Progress

SNIFFED_PAGES = 2_000


class _Tool(NamedTuple):
    name: str
    wrote: Callable[[Any], bool]
    read: Callable[[Any, Collector], None]


# These are given the whole text, and those that write JSON a list of its pages.
_TEXT_TOOLS = [
    _Tool("NeatQueue", neatqueue_table.wrote_csv, neatqueue_table.read_csv),
    _Tool("PGN", pgn.wrote, pgn.read),
    _Tool("FIDE TRF", trf.wrote, trf.read),
]
_JSON_TOOLS = [
    _Tool("NeatQueue", neatqueue_table.wrote_json, neatqueue_table.read_json),
    _Tool("NeatQueue", neatqueue.wrote, neatqueue.read),
    _Tool("Team Up", teamup.wrote, teamup.read),
    _Tool("Challonge", challonge.wrote, challonge.read),
    _Tool("start.gg", startgg.wrote, startgg.read),
]


def read_ladder_file(
    data: bytes, options: SheetOptions, lobbies: bool = False, *, progress: Progress | None = None
) -> Sheet:
    return read_ladder_sheet(data, options, lobbies, partial(_read, lobbies, progress), progress=progress)


def read_league_file(data: bytes, options: SheetOptions, *, progress: Progress | None = None) -> Sheet:
    return read_league_sheet(data, options, _refuse, progress=progress)


def _read(lobbies: bool, progress: Progress | None, content: str | list[Any], options: SheetOptions) -> Sheet | None:
    tool, given = _recognise(content)
    if tool is None:
        return None
    collector = Collector(tool.name, options, progress, has_lines=isinstance(content, str))
    tool.read(given, collector)
    return collector.finish(lobbies=lobbies)


def _refuse(content: str | list[Any], _options: SheetOptions) -> None:
    if tool := _recognise(content)[0]:
        raise UserError(_("This is a {tool} file. Import it into a ladder, not a league.", tool=tool.name))


def _recognise(content: str | list[Any]) -> tuple[_Tool | None, object]:
    if isinstance(content, str):
        return next((tool for tool in _TEXT_TOOLS if tool.wrote(content)), None), content
    pages = [page for value in content for page in (value if isinstance(value, list) else [value])]
    return next((tool for tool in _JSON_TOOLS if tool.wrote(pages[:SNIFFED_PAGES])), None), pages
