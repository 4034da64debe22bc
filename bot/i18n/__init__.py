"""Message catalogues. Code builds a `Text`; a `Translator` words it once the reader is known."""

from bot.i18n.catalogue import DEFAULT_LANGUAGE, LANGUAGES, language_of
from bot.i18n.text import Ago, Markup, Term, Text, _, _n, _p, join, lines, raw
from bot.i18n.translator import ENGLISH, Translator

__all__ = [
    "DEFAULT_LANGUAGE",
    "ENGLISH",
    "LANGUAGES",
    "Ago",
    "Markup",
    "Term",
    "Text",
    "Translator",
    "_",
    "_n",
    "_p",
    "join",
    "language_of",
    "lines",
    "raw",
]
