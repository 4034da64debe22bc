"""Ready-made formulas, and reading whatever a moderator gives in place of one."""

import re
from dataclasses import dataclass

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
_SHORT_NAMES = {"log": "logarithmic", "sqrt": "square root", "neau": "dr neau"}


def _letters(name: str) -> str:
    return re.sub(r"[ ._-]", "", name_key(name))


def preset_of(formula: str) -> Preset | None:
    return next((preset for preset in PRESETS if preset.formula == formula), None)


def read_formula(text: str) -> Formula:
    """A preset's name, points by place (`10, 7, 5 else 1`), or a formula."""
    if len(text) > MAX_LENGTH:
        return parse(text)
    key = name_key(text).strip("` ")
    for preset in PRESETS:
        names = (preset.key, *(Translator(language)(preset.name) for language in LANGUAGES))
        if _letters(_SHORT_NAMES.get(key, key)) in map(_letters, names):
            return parse(preset.formula)
    listed = _POINTS_LIST.fullmatch(key)
    # A lone number is a formula already, and `0,82` is more likely a decimal than two places.
    if not listed or re.fullmatch(rf"{_NUMBER}(,[0-9]+)?", key):
        return parse(text)
    if ", " in listed["places"] and (doubtful := re.search("[0-9]+,[0-9]+", listed["places"])):
        reason = _(
            "This can be one number or two. Write `1500` or `7.5` for one, and put a space after the comma for two."
        )
        raise FormulaError(Fault("syntax", reason, doubtful.span()), listed["places"])
    return parse(fixed(re.findall(_NUMBER, listed["places"]), listed["rest"] or "0"))
