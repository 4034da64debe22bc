"""What each place in a lobby would pay each player."""

from dataclasses import dataclass

from bot.drawing import Box, Canvas, Heading, card, theme
from bot.drawing.picture import describe, stand_in
from bot.drawing.theme import Weight
from bot.features.ladders.model import signed
from bot.features.ladders.pictures.results import rating_text
from bot.features.matches.stakes import Stake, Stakes
from bot.i18n import Text, _, _n, _p, join, raw

ROW_HEIGHT = 72
ROW_GAP = 6
LABELS_HEIGHT = 36
TEAM_HEIGHT = 52
NAMES_WIDTH = 236
VERDICT_WIDTH = 108
# A lobby of more than eight widens the image, so that every figure stays on it.
MIN_CELL_WIDTH = 74
MAX_LISTED_PLACES = 8


@dataclass(frozen=True, slots=True)
class StakesPicture:
    language: str
    stakes: Stakes

    def draw(self) -> bytes:
        places = len(self.stakes.players[0].changes)
        step = ROW_HEIGHT + ROW_GAP
        width = max(theme.WIDTH, 2 * theme.MARGIN + NAMES_WIDTH + VERDICT_WIDTH + places * MIN_CELL_WIDTH)
        footer = _("Outlined: the worst place that still gains") if places > 2 else None
        height = LABELS_HEIGHT + len(self.stakes.players) * step + len(self._teams) * TEAM_HEIGHT
        canvas, box = card(self.language, self._heading, height, footer, width)
        _draw_labels(canvas, box, places)
        largest = max(1, *(abs(change) for player in self.stakes.players for change in player.changes))
        top = box.top + LABELS_HEIGHT
        for row in self._rows:
            if isinstance(row, Stake):
                _draw_player(canvas, box._replace(top=top, bottom=top + ROW_HEIGHT), row, largest)
            else:
                canvas.text(box.left + 16, top + TEAM_HEIGHT / 2, row, 30, theme.ACCENT, weight=Weight.BOLD)
            top += step if isinstance(row, Stake) else TEAM_HEIGHT
        return canvas.png()

    def alt_text(self) -> str:
        verdicts = (
            raw("{name}: {verdict}", name=row.name, verdict=_verdict(row)) if isinstance(row, Stake) else row
            for row in self._rows
        )
        return describe(self.language, self._heading.sentence, *verdicts)

    def as_text(self) -> str:
        rows = (_line(row) if isinstance(row, Stake) else row for row in self._rows)
        return stand_in(self.language, self._heading.markdown, *rows)

    @property
    def _teams(self) -> list[Text]:
        chances = [] if self.stakes.chance is None else [self.stakes.chance, 1 - self.stakes.chance]
        return [_("Team {n} · chance to win {chance:.0%}", n=n, chance=each) for n, each in enumerate(chances, 1)]

    @property
    def _rows(self) -> list[Stake | Text]:
        """The players, under their teams' headings if they have teams."""
        rows: list[Stake | Text] = []
        for team, heading in enumerate(self._teams):
            rows += [heading, *(player for player in self.stakes.players if player.team == team)]
        return rows or [*self.stakes.players]

    @property
    def _heading(self) -> Heading:
        average = sum(player.rating for player in self.stakes.players) / len(self.stakes.players)
        players = _n("{n:,} player", "{n:,} players", len(self.stakes.players))
        strangers = _n("{n} stranger", "{n} strangers", self.stakes.strangers) if self.stakes.strangers else None
        detail = join(" · ", [players, strangers, _("average rating {average:.0f}", average=average)])
        return Heading(_("What each place pays"), self.stakes.ladder, detail)


def _verdict(player: Stake) -> Text:
    if len(player.changes) == 2:
        return _("{win} for a win, {loss} for a loss", win=signed(player.changes[0]), loss=signed(player.changes[1]))
    place = player.last_gaining_place
    return _("gains down to place {place}", place=place) if place else _("gains at no place")


def _line(player: Stake) -> Text:
    if len(player.changes) == 2:
        return raw("**{name}** {verdict}", name=player.name, verdict=_verdict(player))
    changes = [signed(change) for change in player.changes]
    if len(changes) > MAX_LISTED_PLACES:
        # Thirty-two of these lines have to fit one message.
        ends = raw("{first}…{last}", first=changes[0], last=changes[-1])
        return raw("**{name}** {ends} · {gains}", name=player.name, ends=ends, gains=_gaining_places(player))
    return raw("**{name}** `{pays}` {verdict}", name=player.name, pays=join(" ", changes), verdict=_verdict(player))


def _gaining_places(player: Stake) -> Text:
    place = player.last_gaining_place
    return _("top {place}", place=place) if place else raw("–")


def _cells(row: Box, places: int) -> list[Box]:
    return row.inset(NAMES_WIDTH, 5, VERDICT_WIDTH if places > 2 else 5, 5).columns(places, 4)


def _draw_labels(canvas: Canvas, box: Box, places: int) -> None:
    y = box.top + 8
    if places == 2:
        for label, cell in zip([_("For a win"), _("For a loss")], _cells(box, places), strict=True):
            canvas.text(cell.centre_x, y, label, theme.SMALL, theme.MUTED, align="centre")
        return
    canvas.text(box.left + 16, y, _p("stakes", "Place"), theme.SMALL, theme.MUTED)
    for place, cell in enumerate(_cells(box, places), 1):
        colour = theme.PODIUM.get(place, theme.MUTED)
        canvas.text(cell.centre_x, y, str(place), theme.BODY, colour, weight=Weight.HEAVY, align="centre")
    x = box.right - VERDICT_WIDTH / 2
    canvas.text(x, y, _("Gains in"), theme.SMALL, theme.MUTED, align="centre", max_width=VERDICT_WIDTH + 20)


def _draw_player(canvas: Canvas, row: Box, player: Stake, largest: float) -> None:
    canvas.panel(row)
    y = row.centre_y
    canvas.text(row.left + 16, y - 13, player.name, 32, weight=Weight.BOLD, max_width=NAMES_WIDTH - 28)
    canvas.text(row.left + 16, y + 19, rating_text(player.rating), theme.SMALL, theme.MUTED)
    is_duel = len(player.changes) == 2
    last = None if is_duel else player.last_gaining_place
    for place, (cell, change) in enumerate(zip(_cells(row, len(player.changes)), player.changes, strict=True), 1):
        fill = theme.mix(theme.PANEL, theme.signed(change), 0.1 + 0.45 * abs(change) / largest)
        canvas.panel(cell, fill, 8, outline=theme.TEXT if place == last else None)
        figure = signed(change)
        size = min(theme.LARGE, cell.width * 0.41)
        canvas.text(cell.centre_x, y, figure, size, weight=Weight.BOLD, align="centre", max_width=cell.width - 8)
    if not is_duel:
        x, width = row.right - VERDICT_WIDTH / 2, VERDICT_WIDTH - 16
        canvas.text(x, y, _gaining_places(player), 29, theme.GOOD, weight=Weight.BOLD, align="centre", max_width=width)
