"""NeatQueue's leaderboard, as CSV or JSON: starting ratings with each player's record."""

import re
from collections import defaultdict
from collections.abc import Mapping
from itertools import islice
from typing import Any

from bot.errors import UserError
from bot.features.imports.sheets import Column, RatingRow, Shape
from bot.features.imports.sheets.cells import shown
from bot.features.imports.sheets.grid import text_grid
from bot.features.imports.tools.collector import Collector, named_choice
from bot.features.imports.tools.values import at, has, list_at, text_at, whole_at
from bot.files.csv_writer import unguard
from bot.i18n import _
from bot.questions import Question

MAX_RATING = 100_000
MAX_GAMES = 1_000_000
ALL_TIME = "alltime"
MONTHS_OFFERED = 100

_HEADER = re.compile(r'\s*"?Rank\W{1,4}Player Name\W{1,4}IGN\W{1,4}MMR\W', re.IGNORECASE)
_FIGURE = re.compile(r"-?[0-9]{1,9}(?:[.,][0-9]{1,20})?")
_ROLES = {
    "player name": "player",
    "player id": "id",
    "mmr": "rating",
    "total games": "matches",
    "wins": "wins",
    "losses": "losses",
    "peak mmr": "peak",
}
_KEYS = {"rating": "mmr", "matches": "totalgames", "wins": "wins", "losses": "losses", "peak": "peak_mmr"}


def wrote_csv(text: str) -> bool:
    return bool(_HEADER.match(text[:200]))


def read_csv(text: str, collector: Collector) -> None:
    rows = text_grid(text, collector.options).rows()
    _line, header = next(rows)
    roles = [_ROLES.get(cell.strip().lower()) for cell in header]
    collector.sheet.shape, collector.sheet.columns = Shape.RATINGS, tuple(map(Column, header, roles))

    def read_row(line: int, cells: list[str]) -> RatingRow:
        if "".join(cells[len(header) :]).strip():
            raise UserError(
                _("The row has more cells than the header. Put quotes round a cell that holds a separator.")
            )
        row = {role: unguard(cell.strip()) for role, cell in zip(roles, cells, strict=False) if role}
        # An id is written ="308…", so that a spreadsheet keeps every digit.
        return _rating(line, {**row, "id": row.get("id", "").strip('="')}, collector)

    collector.each((row for row in rows if row[1] != header), read_row)


def wrote_json(pages: list[Any]) -> bool:
    return any(has(_stats(player), "mmr") for players in _by_month(pages).values() for player in players)


def read_json(pages: list[Any], collector: Collector) -> None:
    def read_player(line: int, player: Any) -> RatingRow:
        row = {role: text_at(_stats(player), key) for role, key in _KEYS.items()}
        return _rating(line, {**row, "player": text_at(player, "name"), "id": text_at(player, "id")}, collector)

    months = _by_month(pages)
    month = _chosen_month(months, collector)
    players = collector.numbered(months[month], lambda player: text_at(player, "id"))
    totals = (
        whole_at(each, "pagination", "total_items") for each in list_at(pages[0], "months") if _name(each) == month
    )
    collector.note_total(len(players), next(totals, None))
    collector.sheet.shape = Shape.RATINGS
    collector.each(players, read_player)


def _stats(player: object) -> object:
    return at(player, "stats") or at(player, "data")


def _name(month: object) -> str:
    return text_at(month, "month") or ALL_TIME


def _by_month(pages: list[Any]) -> dict[str, list[Any]]:
    months: dict[str, list[Any]] = defaultdict(list)
    for page in pages:
        months[ALL_TIME] += list_at(page, ALL_TIME)
        for month in list_at(page, "months"):
            months[_name(month)] += list_at(month, "data")
    return {month: players for month, players in months.items() if players}


def _chosen_month(months: dict[str, list[Any]], collector: Collector) -> str:
    if ALL_TIME in months:
        return ALL_TIME
    month = next(iter(months))
    if len(months) > 1:
        choices = (named_choice(name, len(months[name])) for name in sorted(months, reverse=True))
        text = _("The file has a table for each of several months. Which should be imported?")
        month = Question("month", text, tuple(islice(choices, MONTHS_OFFERED))).answer(collector.options.answers)
    collector.sheet.notes.append(_("This is the table of one month, {month}.", month=month[:100]))
    return month


def _rating(line: int, row: Mapping[str, str], collector: Collector) -> RatingRow:
    player = collector.player(row.get("player", ""), row["id"])
    rating, peak = (_figure(row.get(role, ""), -MAX_RATING, MAX_RATING) for role in ("rating", "peak"))
    if rating is None:
        raise UserError(_("{name} has no rating.", name=player.name))
    games, wins, losses = (_count(row.get(role, "")) for role in ("matches", "wins", "losses"))
    if wins is not None and losses is not None:
        # Staff can edit each figure by itself.
        games = max(games or 0, wins + losses)
    return RatingRow(line, player, rating, games, wins, losses, peak=None if peak is None else max(peak, rating))


def _figure(text: str, least: int, most: int) -> float | None:
    """NeatQueue groups no thousands, so a comma is a decimal mark that a spreadsheet put in."""
    if not text:
        return None
    if not _FIGURE.fullmatch(text):
        raise UserError(_("“{text}” is not a number.", text=shown(text)))
    if not least <= (value := float(text.replace(",", "."))) <= most:
        raise UserError(_("“{text}” is out of range.", text=shown(text)))
    return value


def _count(text: str) -> int | None:
    if (value := _figure(text, 0, MAX_GAMES)) is None:
        return None
    if not value.is_integer():
        raise UserError(_("“{text}” is not a whole number.", text=shown(text)))
    return int(value)
