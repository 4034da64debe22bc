"""Jinja, once for each language. A template builds messages with `_`, as code does, and they are worded on output."""

import re
from functools import cache, partial

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from bot.drawing import theme
from bot.features.ladders.model import signed
from bot.features.ladders.pictures.leaderboard import decay_text, games_note
from bot.features.ladders.pictures.results import rank_colour, rating_text
from bot.features.stats.pictures.breakdown import reading, title_of
from bot.features.tournaments.views import STATUS_LABELS
from bot.i18n import LANGUAGES, Text, Translator, _, _n, _p, join, raw
from bot.scoring.league.points import shown
from bot.text.moments import moment_at
from bot.web.pages import assets, charts
from bot.web.pages.matches import score_of

_MARKDOWN = re.compile(r"\\(.)|`([^`]*)`|\*\*((?:\\.|[^\\])+?)\*\*|([^\\`*]+|.)", re.DOTALL)
_WORDING = (_, _n, _p, join, raw, signed, rating_text, decay_text, games_note, reading, title_of, score_of)


def render(template: str, language: str, /, **values: object) -> str:
    return _environment(language).get_template(template).render(values)


@cache
def _environment(language: str) -> Environment:
    say = Translator(language)
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=lambda value: say(value) if isinstance(value, Text) else "" if value is None else value,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters["rich"] = lambda text: _from_markdown(Translator(language, markdown=True)(text))
    environment.filters["ink"] = assets.ink
    environment.globals |= {each.__name__: each for each in (*_WORDING, rank_colour, moment_at)}
    environment.globals |= {each.__name__: partial(each, language) for each in charts.CHARTS}
    environment.globals |= {
        "points": shown,
        "statuses": STATUS_LABELS,
        "say": say,
        "languages": LANGUAGES,
        "theme": theme,
        "asset": assets.address,
    }
    return environment


def _from_markdown(text: str) -> Markup:
    """The bold, code and small print of a message that was written for Discord, where users' text has been escaped."""

    if text.startswith("-# "):
        return Markup("<small>{}</small>").format(_from_markdown(text[3:]))

    def piece(escaped: str, code: str, bold: str, plain: str) -> Markup:
        if bold:
            return Markup("<strong>{}</strong>").format(_from_markdown(bold))
        return Markup("<code>{}</code>").format(code) if code else escape(escaped or plain)

    return Markup().join(piece(*groups) for groups in _MARKDOWN.findall(text))
