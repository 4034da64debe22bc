"""One page of a ladder's table."""

from dataclasses import dataclass, replace

from bot.drawing import Box, Canvas, Column, Entry, Heading, entry_line, meter, ranked_table, sparkline, theme
from bot.drawing.picture import describe, stand_in
from bot.drawing.theme import Weight
from bot.features.ladders.model import Leaderboard, Placings, Record, Row, Sort
from bot.features.ladders.pictures.results import (
    draw_form,
    place_colour,
    rank_colour,
    rating_text,
    whole_decay,
)
from bot.i18n import Text, _, _n, _p, join, raw
from bot.scoring.ratings.system import Rank

FORM_LENGTH = 5
# A trend is scaled to at least this many points, so that a quiet spell looks flat.
TREND_SCALE = 60

_AWAY = _p("on the board", "away")
_RIGHT = 950
_FORM_RIGHT = 686
_FORM_CENTRE = 613
_TREND = (708, 804)
_PIECE = 486
_RANK = (520, 654)
_PLACES = (676, 822)


@dataclass(frozen=True, slots=True)
class LeaderboardPicture:
    language: str
    board: Leaderboard

    def draw(self) -> bytes:
        columns, names_end = self._layout()
        entries, key = [_drawn_entry(row) for row in self.board.rows], self.key(with_bars=self._has_bars)
        canvas, middles = ranked_table(
            self.language, self.heading, entries, columns, names_end=names_end, empty=self.empty, footer=key
        )
        for row, y in zip(self.board.rows, middles, strict=True):
            if isinstance(row.results, Record):
                _draw_record(canvas, y, row.results, row.trend)
            else:
                _draw_placings(canvas, y, row.results)
            (_draw_figure if row.figure else _draw_rating)(canvas, y, row)
        return canvas.png()

    def alt_text(self) -> str:
        rows = [
            join(
                ", ",
                [
                    raw("{rank}. {name}", rank=row.rank, name=row.name),
                    row.figure or rating_text(row.rating),
                    _AWAY if row.is_away else None,
                ],
            )
            for row in self.board.rows
        ]
        return describe(self.language, self.heading.sentence, *(rows or [self.empty]))

    def as_text(self) -> str:
        rows = [
            entry_line(
                _entry(row),
                row.figure,
                rating_text(row.rating, row.provisional),
                _AWAY if row.is_away else None,
                row.remark,
                decay_text(row),
                row.results.rank.label if isinstance(row.results, Record) and row.results.rank else None,
                row.results.text,
            )
            for row in self.board.rows
        ]
        return stand_in(self.language, self.heading.markdown, *(rows or [self.empty]))

    def _layout(self) -> tuple[list[Column], float]:
        unit = self.board.unit
        label = raw("{unit}", unit=unit) if unit else _p("column", "Rating")
        rating = Column(self.board.sorting.column if self.board.sorting else label, _RIGHT, "right", 120)
        placings = [row.results for row in self.board.rows if isinstance(row.results, Placings)]
        if not placings:
            trend = Column(_p("column", "Trend"), sum(_TREND) / 2, max_width=120)
            return [Column(_("W–L–D"), _FORM_CENTRE), trend, rating], _FORM_CENTRE - 88
        places = Column(_p("column", "Avg place"), sum(_PLACES) / 2, max_width=170)
        if not any(each.rank and not each.rank.own_name for each in placings):
            return [places, rating], _PLACES[0] - 32
        return [Column(_p("auto chess column", "Rank"), _RANK[0], "left", 110), places, rating], _PIECE - 32

    @property
    def heading(self) -> Heading:
        players = _n("{n:,} player", "{n:,} players", self.board.players)
        page = (
            _("page {page} of {pages}", page=self.board.page, pages=self.board.pages) if self.board.pages > 1 else None
        )
        hidden = _n("{n:,} hidden", "{n:,} hidden", self.board.hidden) if self.board.hidden else None
        if sorting := self.board.sorting:
            detail = join(" · ", [self.board.season, players, sorting.condition, page])
            return Heading(sorting.title, self.board.ladder, detail, theme.VIOLET)
        detail = join(" · ", [self.board.season, players, hidden, page])
        if self.board.final:
            return Heading(_("Final table"), self.board.ladder, detail, theme.GOLD)
        return Heading(_("Leaderboard"), self.board.ladder, detail)

    @property
    def empty(self) -> Text:
        sort = self.board.sorting.sort if self.board.sorting else None
        if sort is Sort.GAIN:
            return _("Nobody ranked has played in the last 7 days.")
        if sort in (Sort.STREAK, Sort.WIN_RATE):
            return _("Nobody ranked has such a figure yet.")
        if self.board.final:
            return _("Nobody was ranked in this season.")
        return _("Nobody is ranked yet. Play a match and take first place!")

    @property
    def _has_bars(self) -> bool:
        return any(isinstance(row.results, Placings) and any(row.results.spread) for row in self.board.rows)

    def key(self, *, with_bars: bool) -> Text:
        return join(
            " · ",
            [
                _("bars: first place to last") if with_bars else None,
                _("small figure: rating") if self.board.sorting else None,
                _("▲▼ in a week") if any(row.movement for row in self.board.rows) else None,
                _("± how unsure") if any(row.deviation and not row.figure for row in self.board.rows) else None,
                _("? provisional") if any(row.provisional for row in self.board.rows) else None,
                _("decay is already taken off") if any(decay_text(row) for row in self.board.rows) else None,
            ],
        )


def _entry(row: Row) -> Entry:
    note = games_note(row.results) if isinstance(row.results, Placings) and row.results.played else None
    if row.is_away:
        note = join(" · ", [_AWAY, note])
    # A club's names are too long for the column of pieces, which a table of two sides has no room for either.
    rank, badge = row.results.rank, None
    if rank and (rank.own_name or isinstance(row.results, Record)):
        badge = raw("{symbol} {rank}", symbol=rank.symbol, rank=rank.label), rank_colour(rank)
    return Entry(row.rank or None, row.name, row.movement, row.highlight, note, badge)


def _drawn_entry(row: Row) -> Entry:
    """Under a rating there is room for one note, so a ± moves the decay under the name."""
    entry, decay = _entry(row), decay_text(row)
    return replace(entry, note=join(" · ", [decay, entry.note])) if decay and row.remark and not row.figure else entry


def games_note(placings: Placings) -> Text:
    top, lobbies = len(placings.spread) // 2, sum(placings.spread)
    share = _("top {top}: {share:.0%}", top=top, share=sum(placings.spread[:top]) / lobbies) if lobbies else None
    return join(" · ", [placings.played, share])


def decay_text(row: Row) -> Text | None:
    decay = whole_decay(row.rating, row.decay)
    return _("−{decay} idle", decay=decay) if decay else None


def _draw_rating(canvas: Canvas, y: float, row: Row) -> None:
    colour = theme.MUTED if row.provisional else theme.PODIUM.get(row.rank, theme.TEXT)
    if note := row.remark or decay_text(row):
        ink = theme.MUTED if row.remark else theme.WARNING
        canvas.text(_RIGHT, y + 23, note, 24, ink, weight=Weight.BOLD, align="right", max_width=126)
        y -= 13
    canvas.text(
        _RIGHT,
        y,
        rating_text(row.rating, row.provisional),
        48,
        colour,
        weight=Weight.HEAVY,
        align="right",
        max_width=124,
    )


def _draw_figure(canvas: Canvas, y: float, row: Row) -> None:
    colour = theme.PODIUM.get(row.rank, theme.TEXT)
    canvas.text(_RIGHT, y - 13, row.figure or "", 46, colour, weight=Weight.HEAVY, align="right", max_width=124)
    rating = rating_text(row.rating, row.provisional)
    canvas.text(_RIGHT, y + 23, rating, theme.SMALL, theme.MUTED, align="right", max_width=126)


def _draw_record(canvas: Canvas, y: float, record: Record, trend: tuple[float, ...]) -> None:
    canvas.text(_FORM_CENTRE, y - 17 if record.form else y, record.text, 29, align="centre", max_width=160)
    form = record.form[-FORM_LENGTH:]
    draw_form(canvas, _FORM_RIGHT - 15 * (FORM_LENGTH - len(form)), y + 18, form, 26)
    if trend:
        box = Box(_TREND[0], y - 26, _TREND[1], y + 26)
        sparkline(canvas, box, trend, theme.signed(round(trend[-1] - trend[0])), TREND_SCALE)


def _draw_rank(canvas: Canvas, y: float, rank: Rank) -> None:
    colour = rank_colour(rank)
    canvas.text(_PIECE, y + 2, rank.symbol, 58, colour, align="centre")
    label_y = y if rank.progress is None else y - 11
    canvas.text(_RANK[0], label_y, rank.label, 30, colour, weight=Weight.BOLD, max_width=_RANK[1] - _RANK[0])
    if rank.progress is not None:
        meter(canvas, Box(_RANK[0], y + 14, _RANK[1], y + 24), rank.progress, colour)


def _draw_placings(canvas: Canvas, y: float, placings: Placings) -> None:
    if placings.rank and not placings.rank.own_name:
        _draw_rank(canvas, y, placings.rank)
    if not any(placings.spread):
        return
    left, right = _PLACES
    average = raw("{place:.1f}", place=placings.average_place)
    canvas.text((left + right) / 2, y - 18, average, 32, weight=Weight.BOLD, align="centre")
    places = len(placings.spread)
    bars = Box(left, y + 2, right, y + 31).columns(places, 24 / places)
    for place, (bar, count) in enumerate(zip(bars, placings.spread, strict=True), 1):
        height = max(2, bar.height * count / max(placings.spread))
        canvas.panel(bar._replace(top=bar.bottom - height), place_colour(place, places), 2)
