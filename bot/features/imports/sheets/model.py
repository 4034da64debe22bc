"""What goes into the sheet reader, and what comes out."""

from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from bot.errors import UserError
from bot.files.uploads import CODE_PAGES
from bot.i18n import Text, _, _n, lines
from bot.text.score import Score

MAX_ROWS = 1_000_000
PROBLEMS_SHOWN = 10


class DateOrder(StrEnum):
    DMY = "dmy"
    MDY = "mdy"


class Shape(StrEnum):
    SIDES = "sides"
    LOBBIES_LONG = "lobbies-long"
    LOBBIES_WIDE = "lobbies-wide"
    EVENTS = "events"
    RATINGS = "ratings"


@dataclass(frozen=True, slots=True)
class SheetOptions:
    """What the user can say about a file that does not explain itself, and how long it may be."""

    columns: str | None = None
    dates: DateOrder | None = None
    encoding: str | None = None
    sheet: str | None = None
    max_rows: int = MAX_ROWS


class Entrant(NamedTuple):
    """A player as the file names them. Every spelling of one name gives the first one seen."""

    name: str
    key: str
    discord_id: int | None = None


class Side(NamedTuple):
    players: tuple[Entrant, ...]
    place: int


class MatchRow(NamedTuple):
    """Places run 1, 2, 2, 4, and the score reads first side first.

    `played` is a date, or a datetime where the file gives a time; that is naive unless the file gives an offset too.
    """

    line: int
    played: date | None
    sides: tuple[Side, ...]
    score: Score | None = None


class FinishRow(NamedTuple):
    line: int
    player: Entrant
    place: int
    knockouts: float | None = None
    rebuys: int | None = None
    addons: int | None = None
    reentries: int | None = None
    round: int | None = None
    winnings: float | None = None
    bullets: int | None = None
    spent: float | None = None


class EventRow(NamedTuple):
    line: int
    played: date | None
    name: str | None
    finishes: tuple[FinishRow, ...]
    buy_in: float | None = None
    format: int | None = None
    prize_pool: float | None = None
    field_size: int | None = None
    paid_places: int | None = None
    multiplier: float | None = None


class RatingRow(NamedTuple):
    line: int
    player: Entrant
    rating: float
    matches: int | None = None


class Problem(NamedTuple):
    line: int
    text: Text


class Column(NamedTuple):
    """`role` is the name that the columns option uses, or None for a column that was not read."""

    header: str
    role: str | None


@dataclass(slots=True)
class Sheet:
    """A file as it was read. Matches and events are in playing order, and hold nothing from a bad row."""

    shape: Shape
    columns: tuple[Column, ...]
    encoding: str | None = None
    tab: str | None = None
    other_tabs: tuple[str, ...] = ()
    date_order: DateOrder | None = None
    newest_first: bool = False
    told_twice: bool = False
    matches: list[MatchRow] = field(default_factory=list)
    events: list[EventRow] = field(default_factory=list)
    ratings: list[RatingRow] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    unplayed: list[int] = field(default_factory=list)
    remarks: list[int] = field(default_factory=list)
    encoding_guessed: bool = False
    """Unlike Unicode, the same bytes are text in either code page, so only the user can be sure."""

    def encoding_caveat(self) -> Text | None:
        if not self.encoding_guessed:
            return None
        return _(
            "The encoding, {name}, is a guess. If any text looks garbled, use the encoding option: --encoding {other}.",
            name=self.encoding,
            other=next(page for page in CODE_PAGES if page != self.encoding),
        )

    def list_problems(self, limit: int = PROBLEMS_SHOWN) -> Text:
        hidden = len(self.problems) - limit
        return lines(
            *(_("Line {line}: {problem}", line=line, problem=text) for line, text in self.problems[:limit]),
            _n("…and {n:,} more bad row.", "…and {n:,} more bad rows.", hidden) if hidden > 0 else None,
        )

    def refuse_problems(self, limit: int = PROBLEMS_SHOWN) -> None:
        if self.problems:
            advice = _(
                "Nothing was imported. Mend these rows, or leave them out with the skip-bad option (--skip-bad)."
            )
            raise UserError(lines(self.list_problems(limit), self.encoding_caveat(), advice))
