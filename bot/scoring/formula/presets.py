"""Ready-made formulas, and reading whatever a moderator gives in place of one."""

import re
from dataclasses import dataclass
from difflib import get_close_matches

from bot.i18n import LANGUAGES, Text, Translator, _
from bot.scoring.formula.errors import Fault, FormulaError
from bot.scoring.formula.formula import MAX_LENGTH, Formula, parse
from bot.text.names import name_key

_NUMBER = r"-?[0-9]+(?:\.[0-9]+)?"
_POINTS_LIST = re.compile(
    rf"(?:fixed:? ?)?(?P<places>{_NUMBER}(?:, ?{_NUMBER})*)"
    rf"(?:[,;]? ?(?:else|others|rest|остальным) (?P<rest>{_NUMBER}))?"
)


@dataclass(frozen=True, slots=True)
class Preset:
    key: str
    name: Text
    formula: str


def fixed(places: list[str], everyone_else: str = "0") -> str:
    return f"f <= {len(places)} ? [{', '.join(places)}][f] : {everyone_else}"


PRESETS = (
    Preset("linear", _("Linear"), "p - f + 1"),
    Preset("logarithmic", _("Logarithmic"), "log(p + 1) / f * 10"),
    Preset("square root", _("Square root"), "sqrt(p + 1) / f * 10"),
    Preset("fixed", _("Fixed"), fixed(["25", "18", "15", "12", "10", "8", "6", "4", "2", "1"])),
    Preset("dr neau", _("Dr Neau"), "c > 0 ? sqrt(p * b * b / c) / (f + 1) : sqrt(p) / (f + 1)"),
)
_SHORTEST_NAME = 4
_SHORT_NAMES = {"log": "logarithmic", "sqrt": "square root", "neau": "dr neau"}


def _letters(name: str) -> str:
    return re.sub(r"[ ._-]", "", name_key(name))


def _spellings(preset: Preset) -> list[str]:
    return [_letters(name) for name in (preset.key, *(Translator(language)(preset.name) for language in LANGUAGES))]


def _check_not_a_misspelt_preset(key: str) -> None:
    """Words alone make no formula, unless they are variables and the words that join them."""
    words = key.replace(".", " ").split()
    if not all(map(str.isalpha, words)) or all(len(word) < _SHORTEST_NAME for word in words):
        return
    by_spelling = {spelling: preset for preset in PRESETS for spelling in _spellings(preset)}
    if near := get_close_matches(_letters(key), by_spelling, n=1, cutoff=0.7):
        reason = _("That is not a formula. Did you mean the preset **{name}**?", name=by_spelling[near[0]].name)
    elif all(len(word) > 1 for word in words):
        reason = _(
            "That is neither a preset nor a formula such as `p - f + 1`. The presets are {names}.",
            names=[preset.name for preset in PRESETS],
        )
    else:
        return
    raise FormulaError(Fault("syntax", reason))


def preset_of(formula: str) -> Preset | None:
    return next((preset for preset in PRESETS if preset.formula == formula), None)


def read_formula(text: str) -> Formula:
    """A preset's name, points by place (`10, 7, 5 else 1`), or a formula."""
    if len(text) > MAX_LENGTH:
        return parse(text)
    key = name_key(text).strip("` ")
    for preset in PRESETS:
        if _letters(_SHORT_NAMES.get(key, key)) in _spellings(preset):
            return parse(preset.formula)
    _check_not_a_misspelt_preset(key)
    listed = _POINTS_LIST.fullmatch(key.rstrip(",;. "))
    # A lone number is a formula already, and `0,82` is more likely a decimal than two places.
    if not listed or re.fullmatch(rf"{_NUMBER}(,[0-9]+|\.)?", key):
        return parse(text)
    if ", " in listed["places"] and (doubtful := re.search("[0-9]+,[0-9]+", listed["places"])):
        reason = _(
            "This can be one number or two. Write `1500` or `7.5` for one, and put a space after the comma for two."
        )
        raise FormulaError(Fault("syntax", reason, doubtful.span()), listed["places"])
    return parse(fixed(re.findall(_NUMBER, listed["places"]), listed["rest"] or "0"))
