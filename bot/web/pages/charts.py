"""The pictures' charts as inline SVG."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from markupsafe import Markup

from bot.drawing import Box, Canvas, sparkline, theme
from bot.drawing.vectors import svg
from bot.features.ladders.pictures.leaderboard import TREND_SCALE
from bot.features.leagues.pictures.race import SeasonRace
from bot.features.stats.model import Profile
from bot.features.stats.pictures.profile import draw_spread
from bot.features.stats.pictures.rating_graph import draw_rating_graph

# A page shows a chart at about half its size. One width would leave its labels too small on a phone.
_WIDTHS = {"narrow": 680, "wide": 1400}


def rating_chart(language: str, profile: Profile) -> Markup:
    return _chart(language, 520, partial(draw_rating_graph, history=profile.history))


def spread_chart(language: str, spread: Sequence[int]) -> Markup:
    return _chart(language, 320, partial(draw_spread, spread=spread))


def race_chart(language: str, race: SeasonRace) -> Markup:
    return _chart(language, 680, race.draw_lines)


@lru_cache(maxsize=1024)
def trend_chart(language: str, trend: tuple[float, ...]) -> Markup:
    def draw(canvas: Canvas, box: Box) -> None:
        sparkline(canvas, box.inset(6, 4, 8, 4), trend, theme.signed(round(trend[-1] - trend[0])), TREND_SCALE)

    return Markup(svg(180, 64, language, draw))


def _chart(language: str, height: int, draw: Callable[[Canvas, Box], None]) -> Markup:
    return Markup(
        "".join(f'<div class="{size}">{svg(wide, height, language, draw)}</div>' for size, wide in _WIDTHS.items())
    )


CHARTS = (rating_chart, spread_chart, race_chart, trend_chart)
