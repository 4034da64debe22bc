"""Crosstables, where a cell holds the result of its row's player against its column's."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bot.errors import UserError
from bot.features.imports.sheets.cells import check_no_error, content, count
from bot.features.imports.sheets.layout import CROSS_ROLES
from bot.features.imports.sheets.model import Entrant, MatchRow, Side
from bot.features.imports.sheets.outcomes import DRAW, FIRST, PLACES, SECOND, Results, read_score, read_score_pair
from bot.features.imports.sheets.profile import Kind, kind_of
from bot.features.imports.sheets.scan import Scan, missing_player
from bot.i18n import _
from bot.text.score import Score, WalkoverError

MAX_MEETINGS = 1_000
MAX_MATCHES = 100_000

_SINGLE_GAMES = {"0", "1", "0.5", "0,5", ".5", "½", "1/2", "="}
_COLOURED = re.compile(r"([wb])[ /:]?([wdl10½=]|0[.,]5|1/2)", re.IGNORECASE)

Outcome = tuple[int, Score | None]


class _Cell(NamedTuple):
    line: int
    text: str


def read_crosstable(scan: Scan) -> None:
    role = next(role for role in CROSS_ROLES if role in scan.roles)
    cells = _without_colours(_cells(scan, scan.roles[role]))
    texts = {part for cell in cells.values() for part in (cell.text, *cell.text.split())}
    # Where some cell holds more than one game's point, 1 and 0 are scores too.
    are_scores = any(kind_of(text) is Kind.NUMBER and text not in _SINGLE_GAMES for text in texts)
    results = Results(() if are_scores else texts)
    done = set()
    for (player, opponent), cell in cells.items():
        mirror = cells.get((opponent, player))
        if role == "cross" and (opponent, player) in done:
            continue
        done.add((player, opponent))
        try:
            outcomes = _wins(cell.text) if role == "cross_wins" else _meetings(cell, mirror, results, role)
        except WalkoverError:
            scan.sheet.unplayed.append(cell.line)
        except UserError as error:
            scan.reject(cell.line, _("Against {name}: {problem}", name=opponent.name, problem=error.text))
        else:
            for lead, score in outcomes:
                sides = tuple(
                    Side((each,), place) for each, place in zip((player, opponent), PLACES[lead], strict=True)
                )
                scan.sheet.matches.append(MatchRow(cell.line, None, sides, score))
        if len(scan.sheet.matches) > MAX_MATCHES:
            raise UserError(_("A crosstable can hold at most {limit:,} matches.", limit=MAX_MATCHES))


def _cells(scan: Scan, columns: list[int]) -> dict[tuple[Entrant, Entrant], _Cell]:
    rows: dict[Entrant, tuple[int, list[str]]] = {}

    def read(line: int, cells: list[str]) -> None:
        if (first := rows.setdefault(player := scan.player(cells), (line, cells))[0]) != line:
            raise UserError(_("{name} already has a row on line {line}.", name=player.name, line=first))

    scan.each_row(read)
    headers = [scan.table.header_of(column) for column in columns]
    if all(header.isdecimal() for header in headers):
        # Columns are numbered as the rows are, so one lost row would shift every opponent after it.
        if len(rows) != len(columns):
            raise UserError(_("A numbered crosstable needs as many rows of players as it has columns of results."))
        opponents: list[Entrant | None] = [*rows]
    else:
        opponents = [scan.roster.player(header) for header in headers]
    if None in opponents:
        raise missing_player()
    return {
        (player, opponent): _Cell(line, text)
        for player, (line, cells) in rows.items()
        for column, opponent in zip(columns, opponents, strict=True)
        if opponent and opponent != player and (text := content(cells[column])) and text.lower() not in ("x", "х")
    }


def _without_colours(cells: dict[tuple[Entrant, Entrant], _Cell]) -> dict[tuple[Entrant, Entrant], _Cell]:
    """A chess table may put the colour before each result. Only Black's cells show that `w` is no win."""
    found = {pair: each for pair, cell in cells.items() if (each := _COLOURED.fullmatch(cell.text))}
    if 2 * len(found) <= len(cells) or {each[1].lower() for each in found.values()} != {"w", "b"}:
        return cells
    return cells | {pair: _Cell(cells[pair].line, each[2]) for pair, each in found.items()}


def _wins(text: str) -> list[Outcome]:
    if (wins := count(text, decimal_comma=False)) > MAX_MEETINGS:
        raise UserError(_("“{text}” is out of range.", text=text))
    return [(FIRST, None)] * wins


def _meetings(cell: _Cell, mirror: _Cell | None, results: Results, role: str) -> list[Outcome]:
    check_no_error(cell.text)
    if kind_of(cell.text) is Kind.NUMBER and results.lead(cell.text) is None:
        score = read_score_pair(cell.text, mirror.text if mirror and role == "cross" else "")
        return [(score.lead, score)]
    outcomes = list(_outcomes(cell.text, results))
    if role == "cross" and mirror:
        seen = [(-lead, score and score.flipped()) for lead, score in _outcomes(mirror.text, results)]
        if seen != outcomes:
            raise UserError(_("Line {line} tells this match otherwise.", line=mirror.line))
    return outcomes


def _outcomes(text: str, results: Results) -> Iterator[Outcome]:
    """A cell such as `1 ½` holds both games of a double round robin."""
    leads = [results.lead(part) for part in text.split()]
    if all(lead in (FIRST, DRAW, SECOND) for lead in leads):
        yield from ((lead, None) for lead in leads if lead is not None)
    elif (score := read_score(text)).stopped:
        raise UserError(_("The score {score} does not say who won. Name the winner.", score=str(score)))
    else:
        yield score.lead, score
