"""A player's record by map, character, match-up and partner, as rows of bars."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from bot.drawing import Box, Canvas, Heading, Stat, meter, notice, stat_tiles, theme
from bot.drawing.picture import ToldByFacts
from bot.drawing.sections import Section, draw_sections
from bot.drawing.theme import Weight
from bot.features.ladders.model import Record
from bot.features.stats.breakdowns import Breakdown, By, Line, Part, Tally
from bot.i18n import Text, _, _n, _p, join, raw

ROW = 58
LABELS = 62
_NAMES = 430
_COUNT = 590
_BAR = (684, 836)


class Reading(NamedTuple):
    record: Text
    figure: Text
    share: float
    """How full its bar is."""


def reading(tally: Tally, *, in_lobbies: bool) -> Reading:
    if in_lobbies:
        games, place = _n("{n:,} game", "{n:,} games", tally.matches), tally.places / tally.matches
        return Reading(games, raw("{place:.1f}", place=place), tally.top_half / tally.matches)
    record = Record(tally.wins, tally.losses, tally.matches - tally.wins - tally.losses)
    return Reading(record.text, raw("{share:.0%}", share=tally.wins / tally.matches), tally.wins / tally.matches)


def title_of(by: By) -> Text:
    return {
        By.MAP: _("By map"),
        By.CHARACTER: _("By character"),
        By.MATCH_UP: _("By match-up"),
        By.PARTNER: _("By partner"),
    }[by]


@dataclass(frozen=True, slots=True)
class BreakdownPicture(ToldByFacts):
    language: str
    breakdown: Breakdown

    def draw(self) -> bytes:
        sections: list[Section] = [(116, lambda canvas, box: stat_tiles(canvas, box, self._totals))]
        sections += [(LABELS + len(p.lines) * ROW + 12, partial(self._draw_part, p)) for p in self.breakdown.parts]
        if not self.breakdown.parts:
            sections.append((170, lambda canvas, box: notice(canvas, box, self._empty)))
        key = _("bars: finishes in the top half") if self.breakdown.in_lobbies and self.breakdown.parts else None
        return draw_sections(self.language, self.heading, sections, key)

    @property
    def heading(self) -> Heading:
        shown = self.breakdown
        page = _("page {page} of {pages}", page=shown.page, pages=shown.pages) if shown.pages > 1 else None
        return Heading(_("Statistics"), shown.name, join(" · ", [shown.ladder, _("all seasons"), page]))

    def facts(self) -> list[Text]:
        parts = [
            raw("{title}: {lines}", title=title_of(part.by), lines=join("; ", map(self._in_words, part.lines)))
            for part in self.breakdown.parts
        ]
        return [join(", ", (stat.line for stat in self._totals)), *(parts or [self._empty])]

    @property
    def _empty(self) -> Text:
        return _("None of these matches has a map, a character or a partner yet.")

    @property
    def _totals(self) -> list[Stat]:
        total = self.breakdown.total
        played = Stat(_p("sorted column", "Matches"), raw("{n:,}", n=total.matches))
        if self.breakdown.in_lobbies:
            firsts = Stat(_("First places"), raw("{n:,}", n=total.firsts))
            return [played, firsts, Stat(_("Average place"), self._figure(total))]
        return [
            played,
            Stat(_("W–L–D"), self._count(total)),
            Stat(_p("sorted column", "Win rate"), self._figure(total)),
        ]

    def _count(self, tally: Tally) -> Text:
        return reading(tally, in_lobbies=self.breakdown.in_lobbies).record

    def _figure(self, tally: Tally) -> Text:
        return reading(tally, in_lobbies=self.breakdown.in_lobbies).figure

    def _in_words(self, line: Line) -> Text:
        against = _("vs {character}", character=line.against) if line.against else None
        return join(
            " ", [line.name, against, self._count(line.tally), raw("({figure})", figure=self._figure(line.tally))]
        )

    def _draw_part(self, part: Part, canvas: Canvas, box: Box) -> None:
        canvas.panel(box)
        left, right, y, lobbies = box.left + 24, box.right - 24, box.top + 36, self.breakdown.in_lobbies
        cut = _("{shown} of {count}", shown=len(part.lines), count=part.count) if len(part.lines) < part.count else None
        title = join(" · ", [title_of(part.by), cut])
        canvas.text(left, y, title, 28, theme.ACCENT, weight=Weight.HEAVY, max_width=_NAMES)
        if not lobbies:
            canvas.text(_COUNT, y, _("W–L–D"), theme.SMALL, theme.MUTED, align="centre")
        label = _("Average place") if lobbies else _p("sorted column", "Win rate")
        canvas.text(right, y, label, theme.SMALL, theme.MUTED, align="right", max_width=260)
        for index, line in enumerate(part.lines):
            y, tally = box.top + LABELS + (index + 0.5) * ROW, line.tally
            share = reading(tally, in_lobbies=lobbies).share
            _draw_name(canvas, left, y, line)
            canvas.text(_COUNT, y, self._count(tally), 31, align="centre", max_width=164)
            meter(canvas, Box(_BAR[0], y - 9, _BAR[1], y + 9), share, theme.GOOD if share >= 0.5 else theme.WARNING)
            canvas.text(right, y, self._figure(tally), 36, weight=Weight.HEAVY, align="right", max_width=96)


def _draw_name(canvas: Canvas, left: float, y: float, line: Line) -> None:
    """In a match-up the player's own character takes half of the room at most."""
    room = _NAMES / 2 - 20 if line.against else _NAMES
    width = canvas.text(left, y, line.name, 34, weight=Weight.BOLD, max_width=room) + 12 if line.name else 0
    if line.against:
        against = _("vs {character}", character=line.against)
        canvas.text(left + width, y, against, 32, theme.SILVER, max_width=_NAMES - width)
