"""One page of an event's result."""

from dataclasses import dataclass
from datetime import date

from bot.drawing import Column, Entry, Heading, entry_line, ranked_table, theme
from bot.drawing.picture import describe, stand_in
from bot.drawing.theme import Weight
from bot.i18n import Text, _, _n, _p, join, raw
from bot.scoring.league.event import FINAL, Finish, Format, Terms
from bot.scoring.league.points import shown

_RIGHT = 950


@dataclass(frozen=True, slots=True)
class Finisher:
    name: str
    finish: Finish
    points: float
    failure: Text | None = None

    @property
    def entry(self) -> Entry:
        return Entry(self.finish.place, self.name, note=self.failure or self._extras)

    @property
    def _extras(self) -> Text | None:
        finish = self.finish
        parts = [
            _("prize {amount}", amount=shown(finish.winnings)) if finish.winnings else None,
            _knockouts(finish.knockouts) if finish.knockouts else None,
            _n("{n} rebuy", "{n} rebuys", finish.rebuys) if finish.rebuys else None,
            _n("{n} add-on", "{n} add-ons", finish.addons) if finish.addons else None,
            _n("{n} re-entry", "{n} re-entries", finish.reentries) if finish.reentries else None,
        ]
        return join(" · ", parts) if any(parts) else None


def _knockouts(count: float) -> Text:
    if count % 1:
        return _("{count:g} knockouts", count=count)
    return _n("{n} knockout", "{n} knockouts", int(count))


@dataclass(frozen=True, slots=True)
class EventResult:
    language: str
    league: str
    title: Text | str
    day: date
    terms: Terms
    players: int
    prize_pool: float
    rows: tuple[Finisher, ...]
    voided: bool = False
    page: int = 1
    pages: int = 1

    def draw(self) -> bytes:
        canvas, middles = ranked_table(
            self.language,
            self.heading,
            [row.entry for row in self.rows],
            [Column(_p("column", "Points"), _RIGHT, "right")],
            names_end=770,
            empty=raw(""),
            footer=self.footer,
        )
        for row, y in zip(self.rows, middles, strict=True):
            size, colour = (30, theme.BAD) if row.failure else (48, theme.PODIUM.get(row.finish.place, theme.TEXT))
            canvas.text(_RIGHT, y, self.figure(row), size, colour, weight=Weight.HEAVY, align="right", max_width=170)
        return canvas.png()

    def alt_text(self) -> str:
        rows = (raw("{at}. {name}, {figure}", at=r.finish.place, name=r.name, figure=self.figure(r)) for r in self.rows)
        return describe(self.language, self.heading.sentence, *rows)

    def as_text(self) -> str:
        full = self._as_text(with_extras=True)
        return self._as_text(with_extras=False) if full.endswith("\n…") else full

    def _as_text(self, *, with_extras: bool) -> str:
        rows = (entry_line(row.entry, self.figure(row), row.entry.note if with_extras else None) for row in self.rows)
        return stand_in(self.language, self.heading.markdown, *rows)

    def figure(self, row: Finisher) -> Text:
        return _("no points") if row.failure else shown(row.points, beside=(other.points for other in self.rows))

    @property
    def heading(self) -> Heading:
        multiplier = self.terms.multiplier
        detail = [
            FINAL if self.terms.is_final else None,
            self.day,
            _n("{n:,} player", "{n:,} players", self.players),
            _("points ×{multiplier:g}", multiplier=multiplier) if multiplier != 1 else None,
            _("page {page} of {pages}", page=self.page, pages=self.pages) if self.pages > 1 else None,
        ]
        if self.voided:
            return Heading(_("Voided · {league}", league=self.league), self.title, join(" · ", detail), theme.BAD)
        return Heading(raw("{league}", league=self.league), self.title, join(" · ", detail), theme.GOOD)

    @property
    def footer(self) -> Text:
        terms = self.terms
        parts = [
            Format(terms.format).label if terms.format != Format.STANDARD else None,
            _("buy-in {amount}", amount=shown(terms.buy_in)) if terms.buy_in else None,
            _("prize pool {amount}", amount=shown(self.prize_pool)) if self.prize_pool else None,
        ]
        return join(" · ", parts)
