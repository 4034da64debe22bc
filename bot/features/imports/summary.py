"""What an import would do, or has done."""

from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from bot.features.imports.sheets import Sheet
from bot.i18n import Text
from bot.questions import Question
from storage.imports import Content

TOP_ROWS = 10


class TopRow(NamedTuple):
    rank: int
    name: str
    figure: float
    """A rating as shown, or league points."""
    decay: float = 0
    idle: bool = False
    """Off the board until their next match."""


@dataclass(slots=True)
class ImportSummary:
    sheet: Sheet
    """Its problems include those that only show against this server's players and clock."""
    content: Content
    target: str
    makes_target: bool
    kind: str | None = None
    """The ladder's."""
    new: int = 0
    known: int = 0
    extras: int = 0
    """New adjustments, bonuses and the like, which an export has beside its results."""
    revised: int = 0
    """Stored matches or events that change in any of the next four ways."""
    voided: int = 0
    corrected: int = 0
    moved: int = 0
    """Stored matches that only take another place in the order."""
    filled: int = 0
    """Stored matches that only gain a map or characters."""
    confirmed: list[int] = field(default_factory=list)
    """The numbers of the open reports that rows of the file confirm."""
    left_behind: list[int] = field(default_factory=list)
    """The numbers of matches or events from an earlier version of the sheet that this one lacks."""
    missing: Text | None = None
    """The same in words, with what becomes of them."""
    is_backdated: bool = False
    """The rows have no dates, and go before a table that includes them."""
    in_closed_seasons: int = 0
    span: tuple[date, date] | None = None
    matched_players: int = 0
    newcomers: list[str] = field(default_factory=list)
    adds_guests: bool = False
    deleted: list[str] = field(default_factory=list)
    """The file's names for those who deleted their data and have new rows."""
    linked: list[str] = field(default_factory=list)
    """The guests who become the members that the file says they are."""
    hides_top: bool = False
    """A link merges two of the players, or hides one, which the foreseen table would not show."""
    top: list[TopRow] = field(default_factory=list)
    notes: list[Text] = field(default_factory=list)
    """How the rows will count."""
    offers: list[Question] = field(default_factory=list)
    """More that could be done. They need no answer, and then the last choice of each holds."""
    number: int | None = None
    """Set once it has been written."""

    @property
    def is_empty(self) -> bool:
        """No row is either new or here already."""
        return not (self.has_rows or self.known)

    def is_refused(self, *, skip_bad: bool) -> bool:
        return self.is_empty or (bool(self.sheet.problems) and not skip_bad)

    @property
    def has_work(self) -> bool:
        return self.has_rows or bool(self.linked or self.filled)

    @property
    def has_rows(self) -> bool:
        """To add or to change."""
        return bool(self.new or self.revised or self.extras)


@dataclass(frozen=True, slots=True)
class Forecast:
    """An import's preview. Two are the same if they read the same, though decay has moved an unrounded figure."""

    words: object
    summary: ImportSummary = field(compare=False)

    def abridged(self) -> "Forecast":
        """An equal one without the rows and names, so that a preview left open holds little memory."""
        full = self.summary
        empty = Sheet(full.sheet.shape, ())
        return Forecast(self.words, ImportSummary(empty, full.content, full.target, full.makes_target))
