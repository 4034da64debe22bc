"""Which font draws which character, and what becomes of characters that none can draw."""

import re
import unicodedata
from functools import cache
from pathlib import Path

import matplotlib
from matplotlib.font_manager import get_font
from matplotlib.ft2font import FT2Font

from bot.drawing.theme import FONTS, Weight, house_font
from bot.i18n.translator import END_ISOLATE, ISOLATE
from bot.text.names import visible

MAX_STACKED_MARKS = 2

_FALLBACKS = (
    Path(matplotlib.get_data_path()) / "fonts" / "ttf" / "DejaVuSans-Bold.ttf",
    *(FONTS / "kurinto" / "ttf" / f"KurintoSans{script}-Bd.ttf" for script in ("", "SC", "JP", "KR", "TC")),
)
# Joiners and isolates are not drawn, but shape and order what is.
_LAYOUT_MARKS = f"\u200c\u200d{ISOLATE}{END_ISOLATE}"
_NOT_ISOLATES = re.compile(f"[^{ISOLATE}{END_ISOLATE}]+")
# Variation selectors, skin tones, keycaps and fillers: plain fonts show them as boxes, or as nothing.
_DECORATIONS = re.compile("[\ufe00-\ufe0f\U0001f3fb-\U0001f3ff\u20e3\u115f\u1160\u2800\u3164\uffa0\ufffc]")
_PILED_ACCENTS = re.compile("[\u0300-\u036f\u0488\u0489]{3,}")
_FLAG_LETTERS = {0x1F1E6 + index: ord("A") + index for index in range(26)}


def drawable(text: str) -> str:
    """The text with nothing left in it that would show as a box, turn its neighbours round or tower over its line."""
    kept: list[str] = []
    marks = 0
    clean = " ".join(_NOT_ISOLATES.sub(lambda part: visible(part[0]), text).split())
    plain = _PILED_ACCENTS.sub("", _DECORATIONS.sub("", clean))
    for character in plain.translate(_FLAG_LETTERS):
        shown = _substitute(character)
        if shown and shown not in _LAYOUT_MARKS:
            marks = marks + 1 if unicodedata.category(character) in ("Mn", "Me") else 0
        if marks <= MAX_STACKED_MARKS:
            kept.append(shown)
    result = " ".join("".join(kept).split())
    if result.strip(_LAYOUT_MARKS) or not text.strip():
        return result
    # A name that is only an emoji newer than the fonts reads as what the emoji is called.
    return unicodedata.name(text.strip()[0], "?").capitalize()


def font_for(text: str, weight: Weight) -> FT2Font:
    """The house font, backed by only as many fallbacks as the text needs."""
    depth = max((_depth(character) or 0 for character in text), default=0)
    return get_font([house_font(weight), *_FALLBACKS[:depth]])


def _substitute(character: str) -> str:
    if character in _LAYOUT_MARKS:
        return character
    if unicodedata.category(character) in ("Cc", "Cf", "Co", "Cs"):
        return ""
    if _depth(character) is not None:
        return character
    return "".join(part for part in unicodedata.normalize("NFKC", character) if _depth(part) is not None)


def _depth(character: str) -> int | None:
    """How many fallbacks it takes to reach the character. Fonts past that one are never opened."""
    for depth in range(len(_FALLBACKS) + 1):
        if _face(depth).get_char_index(ord(character)):
            return depth
    return None


@cache
def _face(depth: int) -> FT2Font:
    return FT2Font(_FALLBACKS[depth - 1] if depth else house_font(Weight.BOLD))
