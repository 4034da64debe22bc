"""How a match between two sides ended: from scores, result letters, chess results or a winner's name."""

import re
from collections.abc import Iterable
from functools import lru_cache

from bot.errors import UserError
from bot.features.imports.sheets.cells import content, plain, shown
from bot.features.imports.sheets.vocabulary import LABELS, heading
from bot.i18n import _
from bot.text.names import name_key
from bot.text.score import Score, parse_score

FIRST, DRAW, SECOND = 1, 0, -1

_WORDS = {
    word: lead
    for lead, words in {
        FIRST: "w win won wins victory 1 +:- +/- +-- в победа выигрыш выиграл п1",
        DRAW: "d draw drawn drew t tie tied x = 0.5 .5 1/2 н ничья х",
        SECOND: "l loss lose lost defeat 2 -:+ -/+ --+ поражение проигрыш проиграл п2",
    }.items()
    for word in words.split()
}
_CHESS = {"1-0": FIRST, "0-1": SECOND, "1/2-1/2": DRAW, "0.5-0.5": DRAW, ".5-.5": DRAW, "=-=": DRAW}
_WHOLE = re.compile(r"(?<=\d)\.0+$")
_DASH = re.compile(r"(?<=\d)\s*[-:–—]\s*(?=[\d.])")
_VERB = re.compile(r" (?:wins?|won)$|^победа ")
_HALF = re.compile(r"(\d*)½")
# Excel takes 3:1 for a time of day, and saves it as 03:01:00.
_SAVED_AS_TIME = re.compile(r"^(\d\d?:\d\d):00(?: AM)?$")
# And 3-1 for a date: 03-Jan, 03.янв or 2025-01-03.
_SAVED_AS_DATE = re.compile(r"\d\d?[-. ][^\W\d]{3}\.?|[^\W\d]{3}[-.]\d\d|\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{4}")
_OVERTIME = re.compile(r"\s*\(?(?:OT|SO|aet|a\.e\.t\.|ОТ)\)?$", re.IGNORECASE)


def _word(cell: str) -> str:
    text = name_key(plain(cell)).replace("⁄", "/").replace(",", ".")
    return _VERB.sub("", _DASH.sub("-", _WHOLE.sub("", text)))


class Results:
    """The words of one column. Some depend on their company: 0 is a loss beside 1, but a draw beside 1 and 2."""

    def __init__(self, cells: Iterable[str], labels: tuple[str, ...] = (), *, names_winner: bool = False) -> None:
        words = {cell: _word(cell) for cell in cells if content(cell)}
        used = set(words.values())
        meanings = dict(_WORDS)
        if "2" in used:
            meanings["0"] = DRAW
        elif not names_winner:
            meanings["0"] = DRAW if "-1" in used else SECOND
            meanings["-1"] = SECOND
        if "в" in used:
            meanings["п"] = SECOND
        # Beside other scores, 1-0 is a score too.
        if not any(_DASH.search(word) for word in used - _CHESS.keys()):
            # A chess result is White's first, wherever White's column stands.
            meanings |= {word: -lead if labels == ("black", "white") else lead for word, lead in _CHESS.items()}
        for label, lead in zip(labels, (FIRST, SECOND), strict=False):
            meanings |= {word: lead for word, meaning in LABELS.items() if meaning == label}
            if label and not used & {"l", "t"} and label[0] != labels[lead == FIRST][:1]:
                meanings[label[0]] = lead
        self._leads = {cell.strip(): meanings.get(word, _side_named(word, labels)) for cell, word in words.items()}

    def lead(self, cell: str) -> int | None:
        return self._leads.get(cell)


def _side_named(word: str, labels: tuple[str, ...]) -> int | None:
    """Reads "Player 2" or "Team A"."""
    found = heading(word) if labels and word[:1].isalpha() else None
    if found and found.noun in ("player", "team") and len(found.labels) == 1 and found.labels[0] in labels:
        return FIRST if found.labels[0] == labels[0] else SECOND
    return None


@lru_cache(maxsize=4096)
def read_score(cell: str) -> Score:
    if _SAVED_AS_DATE.fullmatch(cell):
        raise UserError(
            _(
                "“{text}” is a score that the spreadsheet turned into a date. Retype it in a column formatted as text.",
                text=shown(cell),
            )
        )
    text = plain(_HALF.sub(lambda half: f"{half[1] or 0}.5", cell))
    return parse_score(_OVERTIME.sub("", _SAVED_AS_TIME.sub(r"\1", text)))


@lru_cache(maxsize=4096)
def read_score_pair(first: str, second: str) -> Score:
    if not first or not second:
        raise UserError(_("One side's score is missing."))
    points = [
        re.sub(r"(?<=\.\d\d)0+$", "", plain(cell.replace("½", ".5")).replace(",", ".")) for cell in (first, second)
    ]
    for cell, text in zip((first, second), points, strict=True):
        if not re.fullmatch(r"[0-9]{0,8}(?:\.[0-9]{1,2})?", text):
            raise UserError(_("“{text}” is not a score.", text=shown(cell)))
    return parse_score(f"0{points[0]}-0{points[1]}")
