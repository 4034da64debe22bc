"""A draw as a list of sections, each small enough for a phone, and which of them to show."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from bot.features.tournaments.layout import BracketSection, bracket_sections
from bot.i18n import Text, _p, join
from bot.scoring.tournaments import Draw, Game, Row, Stage, Status, Table
from bot.scoring.tournaments.draw import group_name

PAGE = 16
OPPONENTS = 8
SEATS = 32

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class TableSection:
    title: Text
    table: Table
    rows: Sequence[Row]
    opponents: Sequence[Row] = ()
    """The columns of a group's crosstable."""


@dataclass(frozen=True, slots=True)
class RoundSection:
    """Games of the latest Swiss or lobby round."""

    title: Text
    games: Sequence[Game]
    byes: Sequence[int] = ()


Section = BracketSection | TableSection | RoundSection


def sections(draw: Draw | None) -> list[Section]:
    if not draw:
        return []
    tables = [section for table in draw.tables for section in _tables(draw, table)]
    rounds = [each for stage in (Stage.SWISS, Stage.LOBBY, Stage.FINAL_LOBBY) for each in _latest_round(draw, stage)]
    return [*tables, *rounds, *bracket_sections(draw.games)]


def title_of(section: Section) -> Text:
    return section.title or _p("bracket", "Bracket")


def current_section(draw: Draw | None) -> int:
    """Where the play is: the first part of a bracket with a game to play, the final, or the top of the table."""
    if not draw or (draw.tables and not draw.qualified):
        return 0
    found = sections(draw)
    game = next((game for game in draw.games if game.status is Status.READY), None)
    return _showing(found, game) if game else len(found) - 1


def section_of(draw: Draw | None, entrant: int) -> int:
    """The one with an entrant's next or last game after any cut, or else with their line of the table."""
    found = sections(draw)
    own = [game for game in draw.games if entrant in game.sides] if draw else []
    if own and (own[-1].round.stage.is_bracket or own[-1].round.stage is Stage.FINAL_LOBBY):
        return _showing(found, own[-1])
    tables = ((at, section) for at, section in enumerate(found) if isinstance(section, TableSection))
    return next((at for at, section in tables if any(row.entrant == entrant for row in section.rows)), 0)


def _showing(found: Sequence[Section], game: Game) -> int:
    return max(
        (at for at, section in enumerate(found) if not isinstance(section, TableSection) and game in section.games),
        default=0,
    )


def _pages(items: Sequence[T], most: int) -> list[Sequence[T]]:
    """As few as hold them, and about even, so that the last is not one line."""
    count = -(-len(items) // most)
    size = -(-len(items) // count)
    return [items[start : start + size] for start in range(0, len(items), size)]


def _tables(draw: Draw, table: Table) -> Iterator[TableSection]:
    name = _p("bracket", "Standings")
    if len(draw.tables) > 1:
        name = _p("bracket", "Group {name}", name=group_name(table.group))
    pages = _pages(table.rows, PAGE)
    blocks = _pages(table.rows, OPPONENTS) if table.stage is Stage.GROUP else [()]
    for rows in pages:
        for block in blocks:
            words = [name]
            if len(pages) > 1:
                words.append(_p("bracket", "Places {first}–{last}", first=rows[0].rank, last=rows[-1].rank))
            if len(blocks) > 1:
                words.append(_p("bracket", "Against {first}–{last}", first=block[0].rank, last=block[-1].rank))
            yield TableSection(join(" · ", words), table, rows, block)


def _latest_round(draw: Draw, stage: Stage) -> Iterator[RoundSection]:
    if not (played := [game for game in draw.games if game.round.stage is stage]):
        return
    round_ = played[-1].round
    games = [game for game in played if game.round == round_]
    pages = _pages(games, min(PAGE, max(1, SEATS // max(len(game.sides) for game in games))))
    for part, page in enumerate(pages, 1):
        which = _p("bracket", "Part {part} of {parts}", part=part, parts=len(pages)) if len(pages) > 1 else None
        byes = draw.byes.get(round_.number, ()) if part == len(pages) and not round_.is_final else ()
        yield RoundSection(join(" · ", [round_.label, which]), page, byes)
