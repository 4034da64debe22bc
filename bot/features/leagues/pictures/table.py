"""One page of a league's standings."""

from dataclasses import dataclass

from bot.drawing import Box, Column, Divider, Entry, Heading, Movement, entry_line, ranked_table, theme
from bot.drawing.picture import describe, stand_in
from bot.drawing.theme import Weight
from bot.features.leagues.pictures.cells import FAILED, Cell, draw_cell
from bot.i18n import Text, _, _n, _p, join, raw
from bot.scoring.league.points import shown

RECENT_EVENTS = 4

_RIGHT = 954
_CELLS_RIGHT = 812
_CELL_STEP = 76


@dataclass(frozen=True, slots=True)
class TableRow:
    rank: int | None
    name: str
    points: float
    events: int
    wins: int
    bonus: float = 0
    recent: tuple[Cell, ...] = ()
    """The latest events, oldest first."""
    movement: Movement = None
    highlight: bool = False

    @property
    def entry(self) -> Entry:
        note = [
            _n("{n} event", "{n} events", self.events),
            _n("{n} win", "{n} wins", self.wins) if self.wins else None,
        ]
        return Entry(self.rank, self.name, self.movement, self.highlight, join(" · ", note))

    @property
    def bonus_text(self) -> Text | None:
        if not self.bonus:
            return None
        amount = shown(self.bonus, "+")
        return _("bonus {points}", points=amount) if self.bonus > 0 else _("penalty {points}", points=amount)


@dataclass(frozen=True, slots=True)
class LeagueTable:
    language: str
    league: str
    season: Text | str
    rules: Text
    events: int
    rows: tuple[TableRow, ...]
    page: int = 1
    pages: int = 1
    final: bool = False
    hidden: int = 0
    """How many places are gaps, kept by players who hid after the season ended."""
    has_openings: bool = False
    tie_break: Text | None = None
    about_final: Text | None = None
    divider: Divider | None = None
    """Under the last of those who qualify for the final, if that is on this page."""

    def draw(self) -> bytes:
        recent = self.rows[0].recent if self.rows else ()
        left = _CELLS_RIGHT - len(recent) * _CELL_STEP
        columns = [
            Column(cell.label, left + (index + 0.5) * _CELL_STEP, max_width=_CELL_STEP - 6, fallback=cell.short_label)
            for index, cell in enumerate(recent)
        ]
        canvas, middles = ranked_table(
            self.language,
            self.heading,
            [row.entry for row in self.rows],
            [*columns, Column(_p("column", "Points"), _RIGHT, "right", 130)],
            names_end=left - 10,
            empty=self.empty,
            footer=self.rules,
            notes=self.notes,
            divider=self.divider,
        )
        totals = [row.points for row in self.rows]
        for row, y in zip(self.rows, middles, strict=True):
            for index, cell in enumerate(row.recent):
                x = left + index * _CELL_STEP
                draw_cell(canvas, Box(x + 2, y - 24, x + _CELL_STEP - 2, y + 24), cell)
            if bonus := row.bonus_text:
                canvas.text(_RIGHT, y + 23, bonus, 24, theme.signed(row.bonus), align="right", max_width=134)
            colour = theme.MUTED if row.rank is None else theme.PODIUM.get(row.rank, theme.TEXT)
            figure, middle = shown(row.points, beside=totals), y - 13 if bonus else y
            # A total is never cut, however long it is.
            size = min(44, 44 * 128 / canvas.measure(figure, 44, Weight.HEAVY))
            canvas.text(_RIGHT, middle, figure, size, colour, weight=Weight.HEAVY, align="right")
        return canvas.png()

    def alt_text(self) -> str:
        rows = [raw("{at}. {name}, {figure}", at=r.rank or "–", name=r.name, figure=shown(r.points)) for r in self.rows]
        return describe(self.language, self.heading.sentence, *self._divided(rows), *self.notes)

    def as_text(self) -> str:
        full = self._as_text(with_results=True)
        return self._as_text(with_results=False) if full.endswith("\n…") else full

    def _divided(self, rows: list[Text]) -> list[Text]:
        if self.divider:
            return [*rows[: self.divider.after], self.divider.label, *rows[self.divider.after :]]
        return rows or [self.empty]

    def _as_text(self, *, with_results: bool) -> str:
        rows = [
            entry_line(
                row.entry,
                raw("**{points}**", points=shown(row.points)),
                join(" / ", [cell.markdown for cell in row.recent]) if row.recent and with_results else None,
                row.bonus_text,
            )
            for row in self.rows
        ]
        return stand_in(self.language, self.heading.markdown, *self._divided(rows), *self.notes, self.rules)

    @property
    def notes(self) -> list[Text]:
        has_failure = any(cell.failed for row in self.rows for cell in row.recent)
        notes = (FAILED if has_failure else None, self.about_final, self.tie_break)
        return [note for note in notes if note and self.rows]

    @property
    def heading(self) -> Heading:
        page = _("page {page} of {pages}", page=self.page, pages=self.pages) if self.pages > 1 else None
        hidden = _n("{n:,} hidden", "{n:,} hidden", self.hidden) if self.hidden else None
        events = _n("{n} event", "{n} events", self.events)
        if self.has_openings:
            events = _("opening totals + {events}", events=events) if self.events else _("opening totals")
        detail = join(" · ", [self.season, events, hidden, page])
        if self.final:
            return Heading(_("Final table"), self.league, detail, theme.GOLD)
        return Heading(_("League standings"), self.league, detail, theme.GOOD)

    @property
    def empty(self) -> Text:
        return _("This season had no events.") if self.final else _("No events yet this season.")
