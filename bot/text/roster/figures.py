"""What follows a name at an event: `k3 w120`, `3 KO`, `2 ребая`, `$1,200`, `6 000 ₽`."""

import re
from typing import NamedTuple

from bot.errors import UserError
from bot.i18n import _
from bot.text.numbers import read_number

LETTERS = {
    "k": "knockouts",
    "r": "rebuys",
    "a": "addons",
    "e": "reentries",
    "w": "winnings",
    "d": "round",
    "x": "bullets",
    "c": "spent",
}
# What a Russian keyboard gives for the same letters.
_LATIN = str.maketrans("краехс", "kraexc")
_MONEY = ("winnings", "spent")
_WORDS = {
    "knockouts": r"ko'?s?|knock-?outs?|kills?|elims?|eliminations?|bount(?:y|ies)|ко|нокаут(?:а|ов|ы)?|нок(?:а|ов)?"
    r"|килл?(?:а|ов)?|баунти",
    "rebuys": r"re-?buys?|реба(?:й|я|ев|и)|докуп(?:ка|ки|ок)",
    "addons": r"add-?ons?|адд?он(?:а|ов|ы)?",
    "reentries": r"re-?entr(?:y|ies)|ре-?[еэ]нтри|перезаход(?:а|ов|ы)?",
    "bullets": r"bullets?",
    "winnings": r"won|wins|winnings|prize|cashed|приз|призовые|выигрыш|выиграла?",
    "spent": r"spent|потратила?",
}
FIGURE_WORDS = "|".join(_WORDS.values())
_WORD = "(?:" + "|".join(f"(?P<{field}>{words})" for field, words in _WORDS.items()) + r")(?![^\W\d])"

_SIGN = "[$€£₽₴₸]"
_CURRENCY = (
    rf"(?:{_SIGN}|(?:usd|eur|rub|dollars?|euros?|руб(?:л(?:ь|я|ей))?|грн|(?<=[0-9]{{3}})р|(?<=[0-9]{{3}} )р)\b\.?)"
)
_NUMBER = r"-?[0-9]{1,15}(?:[.,][0-9]{1,15}){0,5}"
# Spaces group thousands, unless the last group is the next entry's place.
_AMOUNT = rf"(?:[1-9][0-9]{{0,2}}(?: [0-9]{{3}}){{1,4}}(?![0-9]|[.)] *[^\W\d])(?:[.,][0-9]{{1,2}}\b)?|{_NUMBER})"
_THOUSAND = r"(?P<thousand>[kк]| ?тыс\b\.?)?"
_FORMS = [
    re.compile(rf"(?:{form})(?!\w)", re.IGNORECASE)
    for form in (
        rf"(?P<letter>[wcс]){_SIGN}?(?P<number>{_AMOUNT}){_THOUSAND}{_CURRENCY}?",
        rf"(?P<letter>[kraedxкраех])(?P<number>{_NUMBER})",
        rf"\+?{_SIGN} ?(?P<number>{_AMOUNT}){_THOUSAND}",
        rf"\+?(?!-)(?P<number>{_AMOUNT}){_THOUSAND} ?{_CURRENCY}",
        rf"(?!-)(?P<number>{_NUMBER}|½) ?[xх×]? ?(?!{'|'.join(_WORDS[field] for field in _MONEY)}){_WORD}",
        rf"(?!-)(?P<number>{_NUMBER})(?P<letter>[krк])",
        rf"{_WORD}:? ?[xх×]?{_SIGN}?(?P<number>{_AMOUNT})(?![.:] +\w){_THOUSAND}(?: ?{_CURRENCY})?",
        rf"(?={_WORDS['rebuys']}|{_WORDS['addons']}|{_WORDS['reentries']}){_WORD}",
    )
]


class Figure(NamedTuple):
    field: str
    number: str
    times: int
    typed: str
    end: int
    is_short: bool
    """A letter and a number, which many names are too."""

    @property
    def value(self) -> float:
        word = self.typed[:30]
        if self.field in _MONEY:
            if not re.fullmatch(r"[0-9]+(?:[., ][0-9]{3})*(?:[.,][0-9]{1,2})?", self.number):
                raise UserError(_("Write the amount in “{word}” plainly, such as `w1200` or `w12.50`.", word=word))
            return round(read_number(self.number.replace(" ", ""), thousands=".,", typed=word) * self.times, 2)
        if self.field == "knockouts" and re.fullmatch(r"[0-9]+[.,][0-9]{1,2}|½", self.number):
            return read_number(self.number.replace("½", ".5"))
        if not self.number.isdecimal() or self.times > 1:
            raise UserError(_("“{word}” needs a whole number, zero or more.", word=word))
        return int(self.number)


def figure_at(text: str, position: int, end: int | None = None) -> Figure | None:
    for form in _FORMS:
        if found := form.match(text, position, end or len(text)):
            parts = found.groupdict()
            letter = (parts.get("letter") or "").lower().translate(_LATIN)
            field = LETTERS.get(letter) or next((field for field in _WORDS if parts.get(field)), "winnings")
            is_short = bool(letter) and found.start("letter") == position
            times = 1000 if parts.get("thousand") else 1
            return Figure(field, parts.get("number") or "1", times, found[0], found.end(), is_short)
    return None
