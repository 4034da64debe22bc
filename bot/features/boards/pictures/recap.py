"""A ladder's week."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from bot.drawing import Box, Canvas, Heading, meter, theme
from bot.drawing.picture import ToldByFacts
from bot.drawing.sections import GAP, Section, draw_sections
from bot.drawing.theme import Weight
from bot.features.boards.recaps import Recap, Tally, Upset
from bot.i18n import Text, _, _n, join, raw

TITLE_HEIGHT = 64
LINE_HEIGHT = 58
PADDING = 14
UPSET_HEIGHT = 190


@dataclass(frozen=True, slots=True)
class RecapPicture(ToldByFacts):
    language: str
    week: Recap

    def draw(self) -> bytes:
        week = self.week
        sections: list[Section] = [
            (_list_height(max(1, len(week.climbers))), partial(_draw_climbers, climbers=week.climbers))
        ]
        if week.upset:
            sections.append((UPSET_HEIGHT, partial(_draw_upset, upset=week.upset)))
        if longest := max(len(week.streaks), len(week.idle)):
            sections.append((_list_height(longest), self._draw_lists))
        footer = _("One confirmed match puts decay off") if week.idle else None
        return draw_sections(self.language, self.heading, sections, footer)

    @property
    def heading(self) -> Heading:
        from babel.dates import format_interval

        days = format_interval(self.week.first_day, self.week.last_day, "MMMd", locale=self.language)
        matches = _n("{n:,} match", "{n:,} matches", self.week.matches)
        players = _n("{n:,} player", "{n:,} players", self.week.players)
        return Heading(_("The week in review"), self.week.ladder, join(" · ", [days, matches, players]), theme.VIOLET)

    @property
    def _streak_lines(self) -> list[tuple[str, Text]]:
        return [(one.name, _("{count} in a row", count=one.count)) for one in self.week.streaks]

    @property
    def _idle_lines(self) -> list[tuple[str, Text]]:
        return [(one.name, _n("in {n} day", "in {n} days", one.count)) for one in self.week.idle]

    def facts(self) -> list[Text | None]:
        return [
            _listing(_("Climbers"), [(one.name, raw("{gain:+}", gain=one.count)) for one in self.week.climbers]),
            _listing(_("Winning streaks"), self._streak_lines),
            _listing(_("About to decay"), self._idle_lines),
            _upset_sentence(self.week.upset) if self.week.upset else None,
        ]

    def _draw_lists(self, canvas: Canvas, box: Box) -> None:
        halves = box.columns(bool(self.week.streaks) + bool(self.week.idle), GAP)
        if self.week.streaks:
            _draw_list(canvas, halves[0], _("Winning streaks"), self._streak_lines, theme.GOOD)
        if self.week.idle:
            _draw_list(canvas, halves[-1], _("About to decay"), self._idle_lines, theme.WARNING)


def _upset_sentence(upset: Upset) -> Text:
    return _(
        "Biggest upset: {winners} over {losers}, rated {gap} lower",
        winners=upset.winners,
        losers=upset.losers,
        gap=upset.gap,
    )


def _listing(title: Text, lines: Sequence[tuple[str, Text]]) -> Text | None:
    players = join(", ", (raw("{name} ({figure})", name=name, figure=figure) for name, figure in lines))
    return raw("{title}: {players}", title=title, players=players) if lines else None


def _list_height(lines: int) -> int:
    return TITLE_HEIGHT + lines * LINE_HEIGHT + PADDING


def _section(canvas: Canvas, box: Box, title: Text, colour: str) -> Box:
    """Draw a titled panel and return the room inside it."""
    canvas.panel(box)
    inside = box.inset(28, TITLE_HEIGHT, 28, PADDING)
    words = canvas.words(title).upper()
    canvas.text(inside.left, box.top + 38, words, theme.SMALL, colour, weight=Weight.HEAVY, max_width=inside.width)
    return inside


def _draw_climbers(canvas: Canvas, box: Box, climbers: Sequence[Tally]) -> None:
    inside = _section(canvas, box, _("Climbers"), theme.ACCENT)
    if not climbers:
        canvas.paragraph(inside, _("Nobody gained points this week."), align="left")
    for index, climber in enumerate(climbers):
        y = inside.top + (index + 0.5) * LINE_HEIGHT
        canvas.text(inside.left, y, climber.name, theme.LARGE, weight=Weight.BOLD, max_width=350)
        bar = Box(inside.left + 372, y - 10, inside.right - 130, y + 10)
        meter(canvas, bar, climber.count / climbers[0].count, theme.ACCENT)
        gain = raw("{gain:+}", gain=climber.count)
        canvas.text(inside.right, y, gain, 44, theme.GOOD, weight=Weight.HEAVY, align="right", max_width=120)


def _draw_upset(canvas: Canvas, box: Box, upset: Upset) -> None:
    inside = _section(canvas, box, _("Biggest upset"), theme.GOLD)
    match = _("match {number}", number=upset.number)
    canvas.text(inside.right, box.top + 38, match, theme.SMALL, theme.MUTED, align="right")
    x, y, width = inside.centre_x, inside.top + 34, inside.width / 2 - 48
    canvas.polygon([(x - 14, y - 20), (x + 18, y), (x - 14, y + 20)], theme.GOLD)
    canvas.text(inside.left, y, ", ".join(upset.winners), 50, theme.GOLD, weight=Weight.HEAVY, max_width=width)
    canvas.text(inside.right, y, ", ".join(upset.losers), 50, weight=Weight.BOLD, align="right", max_width=width)
    note = _("won while rated {gap} lower", gap=upset.gap)
    canvas.text(inside.left, y + 52, note, 28, theme.MUTED, max_width=inside.width)


def _draw_list(canvas: Canvas, box: Box, title: Text, lines: Sequence[tuple[str, Text]], colour: str) -> None:
    inside = _section(canvas, box, title, colour)
    for index, (name, figure) in enumerate(lines):
        y = inside.top + (index + 0.5) * LINE_HEIGHT
        used = canvas.text(inside.right, y, figure, 28, colour, weight=Weight.BOLD, align="right")
        canvas.text(inside.left, y, name, 36, weight=Weight.BOLD, max_width=inside.width - used - 16)
