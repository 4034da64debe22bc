"""One page of a ladder's table."""

from dataclasses import dataclass

from bot.drawing import Box, Canvas, Column, Entry, Heading, Movement, entry_line, meter, ranked_table, sparkline, theme
from bot.drawing.picture import describe, stand_in
from bot.drawing.theme import Weight
from bot.features.ladders.pictures.results import (
    Placings,
    Record,
    draw_form,
    place_colour,
    rank_colour,
    rating_text,
    whole_decay,
)
from bot.i18n import Text, _, _n, _p, join, raw

FORM_LENGTH = 5
# A trend is scaled to at least this many points, so that a quiet spell looks flat.
TREND_SCALE = 60

_RIGHT = 950
_FORM_RIGHT = 686
_FORM_CENTRE = 613
_TREND = (708, 804)
_PIECE = 486
_RANK = (520, 654)
_PLACES = (676, 822)


@dataclass(frozen=True, slots=True)
class Row:
    rank: int
    name: str
    rating: float
    """The shown rating, with decay already taken off."""
    results: Record | Placings
    decay: float = 0
    provisional: bool = False
    movement: Movement = None
    trend: tuple[float, ...] = ()
    """Recent ratings, oldest first."""
    highlight: bool = False

    @property
    def entry(self) -> Entry:
        return Entry(self.rank, self.name, self.movement, self.highlight)

    @property
    def figure(self) -> Text:
        return rating_text(self.rating, self.provisional)

    @property
    def decay_text(self) -> Text | None:
        decay = whole_decay(self.rating, self.decay)
        return _("−{decay} idle", decay=decay) if decay else None


@dataclass(frozen=True, slots=True)
class Leaderboard:
    language: str
    ladder: str
    rows: tuple[Row, ...]
    players: int
    page: int = 1
    pages: int = 1
    season: Text | str | None = None
    final: bool = False
    """Whether this is the table of a closed season."""
    hidden: int = 0
    """How many places are gaps, kept by players who hid after the season ended."""

    def draw(self) -> bytes:
        columns, names_end = self._layout()
        entries = [row.entry for row in self.rows]
        canvas, middles = ranked_table(
            self.language, self._heading, entries, columns, names_end=names_end, empty=self._empty, footer=self._key
        )
        for row, y in zip(self.rows, middles, strict=True):
            if isinstance(row.results, Record):
                _draw_record(canvas, y, row.results, row.trend)
            else:
                _draw_placings(canvas, y, row.results)
            _draw_rating(canvas, y, row)
        return canvas.png()

    def alt_text(self) -> str:
        rows = [
            raw("{rank}. {name}, {rating}", rank=row.rank, name=row.name, rating=rating_text(row.rating))
            for row in self.rows
        ]
        return describe(self.language, self._heading.sentence, *(rows or [self._empty]))

    def as_text(self) -> str:
        rows = [entry_line(row.entry, row.figure, row.decay_text, row.results.text) for row in self.rows]
        return stand_in(self.language, self._heading.markdown, *(rows or [self._empty]))

    def _layout(self) -> tuple[list[Column], float]:
        if any(isinstance(row.results, Placings) for row in self.rows):
            return [
                Column(_p("auto chess column", "Rank"), _RANK[0], "left", 110),
                Column(_p("column", "Avg · top ½"), sum(_PLACES) / 2, max_width=170),
                Column(raw("MMR"), _RIGHT, "right"),
            ], _PIECE - 32
        return [
            Column(_("W–L–D"), _FORM_CENTRE),
            Column(_p("column", "Trend"), sum(_TREND) / 2, max_width=120),
            Column(_p("column", "Rating"), _RIGHT, "right", 120),
        ], _FORM_CENTRE - 88

    @property
    def _heading(self) -> Heading:
        players = _n("{n:,} player", "{n:,} players", self.players)
        page = _("page {page} of {pages}", page=self.page, pages=self.pages) if self.pages > 1 else None
        hidden = _n("{n:,} hidden", "{n:,} hidden", self.hidden) if self.hidden else None
        detail = join(" · ", [self.season, players, hidden, page])
        if self.final:
            return Heading(_("Final table"), self.ladder, detail, theme.GOLD)
        return Heading(_("Leaderboard"), self.ladder, detail)

    @property
    def _empty(self) -> Text:
        if self.final:
            return _("Nobody was ranked in this season.")
        return _("Nobody is ranked yet. Play a match and take first place!")

    @property
    def _key(self) -> Text:
        return join(
            " · ",
            [
                _("▲▼ in a week") if any(row.movement for row in self.rows) else None,
                _("? provisional") if any(row.provisional for row in self.rows) else None,
                _("decay is already taken off") if any(row.decay_text for row in self.rows) else None,
            ],
        )


def _draw_rating(canvas: Canvas, y: float, row: Row) -> None:
    colour = theme.MUTED if row.provisional else theme.PODIUM.get(row.rank, theme.TEXT)
    if decay := row.decay_text:
        canvas.text(_RIGHT, y + 23, decay, 24, theme.WARNING, weight=Weight.BOLD, align="right", max_width=126)
        y -= 13
    canvas.text(_RIGHT, y, row.figure, 48, colour, weight=Weight.HEAVY, align="right", max_width=124)


def _draw_record(canvas: Canvas, y: float, record: Record, trend: tuple[float, ...]) -> None:
    canvas.text(_FORM_CENTRE, y - 17 if record.form else y, record.text, 29, align="centre", max_width=160)
    form = record.form[-FORM_LENGTH:]
    draw_form(canvas, _FORM_RIGHT - 15 * (FORM_LENGTH - len(form)), y + 18, form, 26)
    if trend:
        box = Box(_TREND[0], y - 26, _TREND[1], y + 26)
        sparkline(canvas, box, trend, theme.signed(round(trend[-1] - trend[0])), TREND_SCALE)


def _draw_placings(canvas: Canvas, y: float, placings: Placings) -> None:
    rank, colour = placings.rank, rank_colour(placings.rank)
    canvas.text(_PIECE, y + 2, rank.symbol, 58, colour, align="centre")
    label_y = y if rank.progress is None else y - 11
    canvas.text(_RANK[0], label_y, rank.label, 30, colour, weight=Weight.BOLD, max_width=_RANK[1] - _RANK[0])
    if rank.progress is not None:
        meter(canvas, Box(_RANK[0], y + 14, _RANK[1], y + 24), rank.progress, colour)
    if not any(placings.spread):
        return
    left, right = _PLACES
    canvas.text(left, y - 18, raw("{place:.1f}", place=placings.average_place), 29, weight=Weight.BOLD)
    canvas.text(right, y - 18, raw("{share:.0%}", share=placings.top_half), 29, theme.MUTED, align="right")
    places = len(placings.spread)
    bars = Box(left, y + 2, right, y + 31).columns(places, 24 / places)
    for place, (bar, count) in enumerate(zip(bars, placings.spread, strict=True), 1):
        height = max(2, bar.height * count / max(placings.spread))
        canvas.panel(bar._replace(top=bar.bottom - height), place_colour(place, places), 2)
