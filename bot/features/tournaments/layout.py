"""Cuts an elimination bracket into parts that a phone can show, and puts each game on a grid."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from statistics import fmean
from typing import NamedTuple

from bot.i18n import Text, _p, join
from bot.scoring.tournaments import Game, Stage

MAX_ROWS = 8
TREE_COLUMNS = 4
"""Where each round halves, the later ones can be drawn between the earlier, so one more fits."""
COLUMNS = 3
_CAPTIONED_ROW = 1.25


class Cell(NamedTuple):
    game: Game
    column: int
    row: float
    """From 0. A game is at most one row high."""


@dataclass(frozen=True, slots=True)
class BracketSection:
    title: Text | None
    cells: tuple[Cell, ...]

    @property
    def games(self) -> list[Game]:
        return [cell.game for cell in self.cells]

    @property
    def columns(self) -> int:
        return max(cell.column for cell in self.cells) + 1

    @property
    def rows(self) -> float:
        return max(cell.row for cell in self.cells) + 1

    @property
    def links(self) -> list[tuple[Cell, Cell]]:
        """From each game to the one that its winner plays next."""
        cells = {cell.game.key: cell for cell in self.cells}
        feeds = ((feed, cell) for cell in self.cells for feed in cell.game.feeds if feed and feed.winner)
        return [(cells[feed.key], cell) for feed, cell in feeds if feed.key in cells]


def bracket_sections(games: Sequence[Game]) -> list[BracketSection]:
    by_stage = {stage: [game for game in games if game.round.stage is stage] for stage in Stage}
    if not by_stage[Stage.WINNERS]:
        return _single(by_stage[Stage.KNOCKOUT], by_stage[Stage.THIRD_PLACE])
    finals = _finals(games)
    earlier = [
        *_tree(by_stage[Stage.WINNERS], _p("bracket", "Winners' bracket")),
        *_losers(by_stage[Stage.LOSERS]),
    ]
    sections = [section for section in earlier if not {*section.games} <= {cell.game for cell in finals}]
    return [*sections, _section(_p("bracket", "Finals"), finals)] if finals else sections


def whole_brackets(games: Sequence[Game]) -> list[BracketSection]:
    """Uncut, for a page that scrolls."""
    by_stage = {stage: [game for game in games if game.round.stage is stage] for stage in Stage}
    if knockout := _uncut(by_stage[Stage.KNOCKOUT]):
        third = [knockout[-1]._replace(game=game, row=knockout[-1].row + 1.5) for game in by_stage[Stage.THIRD_PLACE]]
        return [_section(None, [*knockout, *third])]
    if not (winners := _uncut(by_stage[Stage.WINNERS])):
        return []
    last, losers = winners[-1], _uncut(by_stage[Stage.LOSERS])
    finals = [Cell(game, last.column + game.round.number, last.row) for game in by_stage[Stage.GRAND_FINAL]]
    halves = ((_p("bracket", "Winners' bracket"), [*winners, *finals]), (_p("bracket", "Losers' bracket"), losers))
    return [_section(title, cells) for title, cells in halves if cells]


def _uncut(games: Sequence[Game]) -> list[Cell]:
    """Each game lies level with the middle of those that feed it, and what byes leave empty is closed up."""
    by_key, rows = {game.key: game for game in games}, dict[str, float]()
    free = count()

    def place(game: Game) -> float:
        earlier = [place(by_key[feed.key]) for feed in game.feeds if feed and feed.winner and feed.key in by_key]
        return rows.setdefault(game.key, fmean(earlier) if earlier else next(free))

    for game in reversed(games):
        if game.key not in rows:
            place(game)
    return [Cell(game, game.round.number, rows[game.key]) for game in games]


def _single(games: Sequence[Game], third_place: Sequence[Game]) -> list[BracketSection]:
    sections = list(_tree(games, None))
    if len(sections) == 1 and games[0].round.overall > games[0].round.number:
        sections = [replace(sections[0], title=_p("bracket", "Knockout"))]
    if len(sections) > 1 or third_place:
        last = sections.pop()
        row = max(last.rows - 0.75, last.cells[-1].row + _CAPTIONED_ROW)
        cells = (*last.cells, *(Cell(game, last.columns - 1, row) for game in third_place))
        sections.append(BracketSection(_p("bracket", "Finals") if sections else last.title, cells))
    return sections


def _tree(games: Sequence[Game], title: Text | None) -> Iterator[BracketSection]:
    last = games[0].round.of if games else 0
    for start in range(1, last + 1, TREE_COLUMNS):
        first = max(1, min(start, last - COLUMNS + 1))
        numbers = range(first, min(first + TREE_COLUMNS, last + 1))
        yield from _parts(games, {number: 2 ** (last - number) for number in numbers}, title)


def _losers(games: Sequence[Game]) -> Iterator[BracketSection]:
    last = games[0].round.of if games else 0
    for start in range(1, last, COLUMNS):
        first = max(1, min(start, last - COLUMNS + 1))
        numbers = range(first, min(first + COLUMNS, last + 1))
        sizes = {number: 2 ** ((last - number) // 2) for number in numbers}
        yield from _parts(games, sizes, _p("bracket", "Losers' bracket"))


def _parts(games: Sequence[Game], sizes: dict[int, int], title: Text | None) -> Iterator[BracketSection]:
    """`sizes` has the games that each of some rounds would have without byes."""
    first, last, tallest = min(sizes), max(sizes), max(sizes.values())
    parts: dict[int, list[Cell]] = {}
    for game in games:
        if (number := game.round.number) in sizes:
            row = (game.index + 0.5) * tallest / sizes[number] - 0.5
            parts.setdefault(int(row // MAX_ROWS), []).append(Cell(game, number, row))
    rounds = _p("bracket", "Rounds {first}–{last}", first=first, last=last)
    is_whole = first == 1 and last >= games[0].round.of - (games[0].round.stage is Stage.LOSERS)
    for position, part in enumerate(sorted(parts), 1):
        which = _p("bracket", "Part {part} of {parts}", part=position, parts=len(parts)) if len(parts) > 1 else None
        words = [each for each in (title, None if is_whole else rounds, which) if each]
        yield _section(join(" · ", words) if words else None, parts[part])


def _finals(games: Sequence[Game]) -> list[Cell]:
    cells = []
    for game in games:
        if game.round.stage is Stage.GRAND_FINAL:
            cells.append(Cell(game, game.round.number, _CAPTIONED_ROW / 2))
        elif game.round.number == game.round.of:
            cells.append(Cell(game, 0, _CAPTIONED_ROW * (game.round.stage is Stage.LOSERS)))
    if len({cell.column for cell in cells}) == len(cells):
        return [cell._replace(row=0) for cell in cells]
    return cells


def _section(title: Text | None, cells: Sequence[Cell]) -> BracketSection:
    """Without the columns and the top rows that byes leave empty."""
    columns, top = sorted({cell.column for cell in cells}), min(cell.row for cell in cells)
    return BracketSection(title, tuple(Cell(game, columns.index(column), row - top) for game, column, row in cells))
