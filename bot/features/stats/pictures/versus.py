"""Two players head to head. Each keeps one side and one colour throughout."""

from dataclasses import dataclass

from bot.drawing import Box, Canvas, Heading, Key, Plot, Stat, legend, notice, padded_range, theme
from bot.drawing.picture import ToldByFacts
from bot.drawing.sections import draw_sections
from bot.drawing.theme import Weight
from bot.features.ladders.model import signed
from bot.features.stats.model import Corner, Game, Versus
from bot.features.stats.pictures.rating_graph import MIN_SPAN
from bot.features.stats.pictures.timeline import Timeline
from bot.i18n import Text, _, _n, _p, join, raw

ROW = 50
SCOREBOARD = 196
COLOURS = (theme.ACCENT, theme.WARNING)


@dataclass(frozen=True, slots=True)
class VersusPicture(ToldByFacts):
    language: str
    versus: Versus

    def draw(self) -> bytes:
        stats = len(_stats(self.versus.corners[0]))
        sections = [
            (SCOREBOARD, self._draw_scoreboard),
            (stats and stats * ROW + 24, self._draw_stats),
            (340 if any(corner.history for corner in self.versus.corners) else 140, self._draw_graph),
            (len(self.versus.recent) and len(self.versus.recent) * ROW + 68, self._draw_recent),
        ]
        return draw_sections(self.language, self.heading, [section for section in sections if section[0]])

    @property
    def heading(self) -> Heading:
        played = self.versus.record.wins + self.versus.record.losses + self.versus.record.draws
        if not played:
            detail = _("They have not met yet")
        elif self.versus.in_lobbies:
            detail = _n("{n} shared lobby", "{n} shared lobbies", played)
        else:
            detail = _n("{n} match against each other", "{n} matches against each other", played)
        return Heading(_("Head to head"), self.versus.ladder, detail)

    @property
    def _tally(self) -> Stat:
        label = _("Finished ahead") if self.versus.in_lobbies else _p("head to head", "Wins")
        return Stat(label, raw("{wins}–{losses}", wins=self.versus.record.wins, losses=self.versus.record.losses))

    @property
    def _level(self) -> Text | None:
        draws = self.versus.record.draws
        counted = _n("{n} tie", "{n} ties", draws) if self.versus.in_lobbies else _n("{n} draw", "{n} draws", draws)
        return counted if draws else None

    def _outcome(self, game: Game) -> Text | str:
        left, right = game.places
        if self.versus.in_lobbies:
            return join(" / ", [_("#{rank}", rank=left), _("#{rank}", rank=right)])
        if game.score:
            return game.score.replace("-", "–")
        win, draw, loss = (_p("result letter", "W"), _p("result letter", "D"), _p("result letter", "L"))
        return join(" – ", [win, loss] if left < right else [loss, win] if left > right else [draw, draw])

    def facts(self) -> list[Text]:
        left, right = self.versus.corners
        return [
            join(" – ", [raw("{name} ({rating})", name=c.name, rating=_standing(c)) for c in self.versus.corners]),
            join(", ", [self._tally.line, self._level]),
            *(
                Stat(ours.label, join(" / ", [ours.value, theirs.value])).line
                for ours, theirs in zip(_stats(left), _stats(right), strict=True)
            ),
            *(raw("{day}: {outcome}", day=game.day, outcome=self._outcome(game)) for game in self.versus.recent),
        ]

    def _draw_scoreboard(self, canvas: Canvas, box: Box) -> None:
        canvas.panel(box, theme.RAISED)
        middle, y = box.centre_x, box.centre_y
        for corner, colour, x in zip(self.versus.corners, COLOURS, (box.left + 168, box.right - 168), strict=True):
            canvas.text(x, y - 26, corner.name, 46, colour, weight=Weight.HEAVY, align="centre", max_width=296)
            canvas.text(x, y + 32, _standing(corner), 36, weight=Weight.BOLD, align="centre", max_width=296)
        tally = self._tally
        canvas.text(middle, y - 64, tally.label, theme.SMALL, theme.MUTED, align="centre", max_width=290)
        canvas.text(middle, y, tally.value, 92, weight=Weight.HEAVY, align="centre", max_width=280)
        if self._level:
            canvas.text(middle, y + 64, self._level, theme.SMALL, theme.MUTED, align="centre", max_width=290)

    def _draw_stats(self, canvas: Canvas, box: Box) -> None:
        canvas.panel(box)
        for row, pair in enumerate(zip(*map(_stats, self.versus.corners), strict=True)):
            y = box.top + 12 + (row + 0.5) * ROW
            canvas.text(box.centre_x, y, pair[0].label, 28, theme.MUTED, align="centre", max_width=400)
            for stat, x in zip(pair, (box.left + 168, box.right - 168), strict=True):
                canvas.text(x, y, stat.value, 38, stat.colour, weight=Weight.HEAVY, align="centre")

    def _draw_graph(self, canvas: Canvas, box: Box) -> None:
        points = [point for corner in self.versus.corners for point in corner.history]
        if not points:
            notice(canvas, box, _("The graph starts with the first confirmed match."))
            return
        canvas.panel(box)
        moments = [[moment for moment, _rating in corner.history] for corner in self.versus.corners]
        timeline = Timeline(*moments)
        ratings = padded_range((rating for _moment, rating in points), MIN_SPAN)
        plot = Plot(canvas, box.inset(92, 68, 32, 56), (0, 1), ratings)
        plot.y_axis()
        timeline.draw(plot)
        keys = []
        # One line is thinner, so that the two differ by more than colour.
        for corner, own, colour, width in zip(self.versus.corners, moments, COLOURS, (5.5, 3), strict=True):
            if line := [(x, rating) for x, (_at, rating) in zip(timeline.places(own), corner.history, strict=True)]:
                plot.line(line, colour, width)
                plot.dot(line[-1], colour)
                keys.append(Key(corner.name, colour))
        legend(canvas, box.left + 28, box.top + 36, keys)

    def _draw_recent(self, canvas: Canvas, box: Box) -> None:
        canvas.panel(box)
        canvas.text(box.left + 28, box.top + 34, _("Recent games"), theme.SMALL, theme.MUTED)
        middle = box.centre_x
        for row, game in enumerate(self.versus.recent):
            y = box.top + 56 + (row + 0.5) * ROW
            canvas.text(box.left + 28, y, canvas.say.date(game.day), 28, theme.MUTED, max_width=230)
            canvas.text(box.right - 28, y, _("Match #{number}", number=game.number), 28, theme.MUTED, align="right")
            left, right = game.places
            colour = theme.TEXT if left == right else COLOURS[left > right]
            width = canvas.text(
                middle, y, self._outcome(game), 34, colour, weight=Weight.BOLD, align="centre", max_width=340
            )
            if left != right:
                towards = -1 if left < right else 1
                x = middle + towards * (width / 2 + 18)
                canvas.polygon([(x, y - 11), (x, y + 11), (x + towards * 18, y)], colour)


def _standing(corner: Corner) -> Text:
    return join(" · ", [corner.rating, corner.rank.label if corner.rank else None])


def _stats(corner: Corner) -> list[Stat]:
    if odds := corner.odds:
        stakes = {_("For a win"): odds.win, _("For a draw"): odds.draw, _("For a loss"): odds.loss}
        return [
            Stat(_("Chance to win"), raw("{chance:.0%}", chance=odds.chance)),
            *(Stat(label, signed(n), theme.signed(n)) for label, n in stakes.items()),
        ]
    if lobbies := corner.lobbies:
        return [
            Stat(_("Average place"), raw("{place:.1f}", place=lobbies.average_place)),
            Stat(_("First places"), str(lobbies.firsts)),
        ]
    return []
