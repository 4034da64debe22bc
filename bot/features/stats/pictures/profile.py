"""One player on one ladder."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from bot.drawing import Box, Canvas, Heading, Plot, Stat, meter, stat_tiles, theme
from bot.drawing.picture import ToldByFacts
from bot.drawing.sections import GAP, Section, draw_sections
from bot.drawing.theme import Weight
from bot.features.ladders.model import Placings, Record
from bot.features.ladders.pictures.results import (
    draw_form,
    place_colour,
    rank_colour,
    rating_text,
    whole_decay,
)
from bot.features.stats.model import Profile
from bot.features.stats.pictures.rating_graph import draw_rating_graph
from bot.i18n import Text, _, _n, _p, join, raw
from bot.scoring.ratings.standing import whole
from bot.scoring.ratings.system import Rank

FORM_LENGTH = 10
LIST_LENGTH = 3
LINE_HEIGHT = 46


@dataclass(frozen=True, slots=True)
class ProfilePicture(ToldByFacts):
    language: str
    profile: Profile

    def draw(self) -> bytes:
        return draw_sections(self.language, self.heading, self._sections())

    @property
    def heading(self) -> Heading:
        return Heading(_("Player profile"), self.profile.name, join(" · ", [self.profile.ladder, self.profile.season]))

    @property
    def rating_note(self) -> Text | None:
        profile = self.profile
        if decay := whole_decay(profile.rating, profile.decay):
            parts = _("{earned} earned − {decay} decay", earned=whole(profile.rating + profile.decay), decay=decay)
            return join(" · ", [profile.remark, parts])
        return profile.remark or (_("provisional: few matches so far") if profile.provisional else None)

    def stats(self) -> list[Stat]:
        peak = Stat(_p("profile", "Peak"), rating_text(self.profile.peak))
        results = self.profile.results
        if isinstance(results, Placings):
            lobbies = sum(results.spread)
            return [
                peak,
                Stat(_p("profile", "Lobbies"), raw("{count:,}", count=lobbies)),
                Stat(_("Average place"), raw("{place:.1f}", place=results.average_place) if lobbies else "–"),
                Stat(_("Top half"), raw("{share:.0%}", share=results.top_half) if lobbies else "–"),
                *([] if self.profile.left is None else [Stat(_p("profile", "Left"), str(self.profile.left))]),
            ]
        played = results.wins + results.losses + results.draws
        streak = _("Losses in a row") if self.profile.streak < 0 else _("Wins in a row")
        return [
            peak,
            Stat(_("W–L–D"), results.text),
            Stat(_("Win rate"), raw("{share:.0%}", share=results.wins / played) if played else "–"),
            Stat(streak, str(abs(self.profile.streak)), theme.signed(self.profile.streak)),
        ]

    def facts(self) -> list[Text | None]:
        standing = self.profile.standing
        if not isinstance(standing, Text):
            standing = _("Rank {rank} of {players}", rank=standing[0], players=standing[1])
        rating = Stat(_p("graph", "Rating"), rating_text(self.profile.rating)).line
        results = self.profile.results
        rank = results.rank.label if results.rank else None
        partners = [raw("{name} ({record})", name=one.name, record=one.record.text) for one in self.profile.partners]
        titles = [raw("{season} (#{place})", season=title.season, place=title.place) for title in self.profile.titles]
        return [
            standing,
            join(" · ", [rating, self.rating_note, rank]),
            *(stat.line for stat in self.stats()),
            Stat(_("Best partners"), join(", ", partners[:LIST_LENGTH])).line if partners else None,
            Stat(_("Titles"), join(", ", titles)).line if titles else None,
        ]

    def _sections(self) -> list[Section]:
        sections: list[Section] = [(164, self._draw_headline)]
        results = self.profile.results
        if results.rank:
            sections.append((104, partial(_draw_rank, rank=results.rank)))
        # Five in a row would cut their labels short.
        stats = self.stats()
        rows = [stats] if len(stats) <= 4 else [stats[:3], stats[3:]]
        sections += [(116, partial(stat_tiles, stats=row)) for row in rows]
        if isinstance(results, Record) and results.form:
            sections.append((76, partial(_draw_recent, record=results)))
        sections.append(
            (380 if self.profile.history else 160, partial(draw_rating_graph, history=self.profile.history))
        )
        if isinstance(results, Placings) and any(results.spread):
            sections.append((220, partial(draw_spread, spread=results.spread)))
        if longest := min(LIST_LENGTH, max(len(self.profile.partners), len(self.profile.titles))):
            sections.append((72 + longest * LINE_HEIGHT, self._draw_lists))
        return sections

    def _draw_headline(self, canvas: Canvas, box: Box) -> None:
        left, right = box.columns(2, GAP)
        canvas.panel(left, theme.RAISED)
        canvas.panel(right, theme.RAISED)
        rating = rating_text(self.profile.rating, self.profile.provisional)
        unit = raw("{unit}", unit=self.profile.unit) if self.profile.unit else _p("profile", "rating")
        note_colour = theme.WARNING if whole_decay(self.profile.rating, self.profile.decay) else theme.MUTED
        _draw_big(canvas, left, rating, theme.TEXT, self.rating_note or unit, note_colour)
        if isinstance(self.profile.standing, Text):
            canvas.paragraph(right.inset(20, 0, 20, 0), self.profile.standing)
        else:
            rank, players = self.profile.standing
            among = _n("of {n:,} player", "of {n:,} players", players)
            _draw_big(canvas, right, _("#{rank}", rank=rank), theme.PODIUM.get(rank, theme.ACCENT), among, theme.MUTED)

    def _draw_lists(self, canvas: Canvas, box: Box) -> None:
        halves = box.columns(bool(self.profile.partners) + bool(self.profile.titles), GAP)
        if self.profile.partners:
            lines = _list_panel(canvas, halves[0], _("Best partners"), len(self.profile.partners))
            for partner, line in zip(self.profile.partners, lines, strict=False):
                used = canvas.text(line.right, line.centre_y, partner.record.text, colour=theme.MUTED, align="right")
                canvas.text(line.left, line.centre_y, partner.name, max_width=line.width - used - 16)
        if self.profile.titles:
            lines = _list_panel(canvas, halves[-1], _("Titles"), len(self.profile.titles))
            for title, line in zip(self.profile.titles, lines, strict=False):
                x, y = line.left + 18, line.centre_y
                canvas.circle((x, y), 18, theme.PODIUM.get(title.place, theme.MUTED))
                canvas.text(x, y, str(title.place), 26, theme.BACKGROUND, weight=Weight.HEAVY, align="centre")
                canvas.text(x + 32, y, title.season, max_width=line.width - 50)
            if (more := len(self.profile.titles) - LIST_LENGTH) > 0:
                canvas.text(box.right - 28, box.top + 36, f"+{more}", theme.SMALL, theme.MUTED, align="right")


def _draw_big(canvas: Canvas, box: Box, figure: Text, colour: str, note: Text, note_colour: str) -> None:
    x, width = box.centre_x, box.width - 32
    canvas.text(x, box.top + 62, figure, theme.HERO, colour, weight=Weight.HEAVY, align="centre", max_width=width)
    canvas.text(x, box.bottom - 34, note, 28, note_colour, align="centre", max_width=width)


def _draw_recent(canvas: Canvas, box: Box, record: Record) -> None:
    canvas.panel(box)
    canvas.text(box.left + 28, box.centre_y, _("Recent form"), 28, theme.MUTED, max_width=360)
    draw_form(canvas, box.right - 24, box.centre_y, record.form[-FORM_LENGTH:], 44)


def _draw_rank(canvas: Canvas, box: Box, rank: Rank) -> None:
    colour, y = rank_colour(rank), box.centre_y
    canvas.panel(box)
    canvas.text(box.left + 60, y + 3, rank.symbol, 60 if rank.own_name else 92, colour, align="centre")
    is_long = canvas.measure(rank.label, 54, Weight.HEAVY) > 340
    size, room, left = (40, 470, box.right - 316) if is_long else (54, 300, box.centre_x + 6)
    canvas.text(box.left + 112, y, rank.label, size, colour, weight=Weight.HEAVY, max_width=room)
    note = _("The highest rank") if rank.progress is None else _("{share:.0%} to the next rank", share=rank.progress)
    canvas.text(left, y - 18, note, 28, theme.MUTED, max_width=box.right - 28 - left)
    meter(canvas, Box(left, y + 12, box.right - 28, y + 30), 1 if rank.progress is None else rank.progress, colour)


def draw_spread(canvas: Canvas, box: Box, spread: Sequence[int]) -> None:
    canvas.panel(box)
    canvas.text(box.left + 28, box.top + 34, _("Finishes by place"), theme.SMALL, theme.MUTED)
    plot = Plot(canvas, box.inset(28, 88, 28, 52), (0.5, len(spread) + 0.5), (0, max(spread)))
    for place, count in enumerate(spread, 1):
        plot.bar(place, count, place_colour(place, len(spread)), label=str(count))
    plot.x_labels((place, _("#{rank}", rank=place)) for place in range(1, len(spread) + 1))


def _list_panel(canvas: Canvas, box: Box, title: Text, count: int) -> list[Box]:
    canvas.panel(box)
    canvas.text(box.left + 28, box.top + 36, title, theme.SMALL, theme.MUTED, max_width=box.width - 110)
    tops = (box.top + 58 + index * LINE_HEIGHT for index in range(min(count, LIST_LENGTH)))
    return [Box(box.left + 28, top, box.right - 28, top + LINE_HEIGHT) for top in tops]
