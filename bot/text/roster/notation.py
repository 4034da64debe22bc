"""The marks and words of a list, in English and Russian: what parts entries, gives a place or marks a leaver."""

import re
from typing import NamedTuple

from bot.text.roster.figures import FIGURE_WORDS
from bot.text.roster.model import Link

QUOTES = (('"', '"'), ("“", "”"), ("«", "»"))
QUOTED = re.compile("|".join(rf"{start}(?:[^{end}\n]|{end}{end})+{end}" for start, end in QUOTES))
MENTION = re.compile(r"<[@#][!&]?[0-9]{1,25}>|@(?:everyone|here)\b")

_BEAT = "beats?|defeated|обыграла?"
_VERSUS = "vs|против"
OPPOSED = re.compile(rf"(?:{_BEAT}|{_VERSUS})\b", re.IGNORECASE)
BACKWARDS = re.compile(r"(?:lost(?: to)?|loses to|after|behind|проиграла?|уступила?|после)\b", re.IGNORECASE)
"""Words between two players that put the first of them lower."""

_THEN = f"then|and then|followed by|затем|потом|{_BEAT}"
_AND = "and|и"
_PAIR = f"{_VERSUS}|with|вместе с|с"
_TIE = "tied with|ties with|tied|tie|наравне с|вровень с"
_LINKS = {
    Link.LINE: r"\n",
    Link.COMMA: r"[,;，、]|\|(?!\S)",
    Link.TIE: rf"=(?!>)|(?:{_TIE})(?=\s)",
    Link.THEN: rf"[-=]>|→|>(?=[\s\w<@])|(?:{_THEN})(?=\s)",
    Link.AND: rf"(?:{_AND})(?=\s)",
    Link.PAIR: rf"[&/]|\+(?![0-9$€£₽])|(?:vs\.|{_PAIR})(?=\s+[^\s0-9])",
}
_LINK = re.compile("|".join(f"(?P<{link.name}>{pattern})" for link, pattern in _LINKS.items()), re.IGNORECASE)

_LEFT = (
    r"left(?: early| the game)?|leaver|dnf|(?:rage ?)?quit|afk|dc|dc'?e?d|disconnected|abandoned|dq"
    r"|(?:вышел|вышла|уш[её]л|ушла|ливнула?|покинула?)(?: из игры| игру| раньше)?|лив|ливер|афк|вылетела? из игры"
)
LEFT = re.compile(rf"(?:{_LEFT})(?!\w)", re.IGNORECASE)
STRANGER = "(?:a )?(?:bot|stranger|random|rando)|бот|рандом|чужой|чужак|незнакомец"

_ORDINALS = {
    1: "first|winner|won|wins|champion|выиграла?|перв(?:ое|ый|ая)|победитель(?:ница)?|победила?|чемпион",
    2: "second|runner-up|втор(?:ое|ой|ая)",
    3: "third|трет(?:ье|ий|ья)",
    4: "fourth|четв[её]рт(?:ое|ый|ая)",
    5: "fifth|пят(?:ое|ый|ая)",
    6: "sixth|шест(?:ое|ой|ая)",
    7: "seventh|седьм(?:ое|ой|ая)",
    8: "eighth|восьм(?:ое|ой|ая)",
    9: "ninth|девят(?:ое|ый|ая)",
    10: "tenth|десят(?:ое|ый|ая)",
    0: "last|последн(?:ее|ий|яя)",
}
LAST = 0
_ORDINAL = "|".join(f"(?P<n{number}>{words})" for number, words in _ORDINALS.items())
_NOUN = r"(?:(?:places?|мест[оае])(?!\w)|м\.)"
_SUFFIX = r"(?:st|nd|rd|th|-?(?:ое|ье|ый|ой|ий|ая|е|й|я|м))(?!\w)"
_CAME = "(?:came|finished|placed|took|got|was|is)(?: in)?|заняла?|была?|на"
_MEDALS = {"🥇": 1, "🥈": 2, "🥉": 3, "🔟": 10, ":first_place:": 1, ":second_place:": 2, ":third_place:": 3}
_PLACE = re.compile(
    rf"""(?P<came>(?-x:{_CAME})\ +)?
        (?: (?P<medal>{"|".join(_MEDALS)}) | (?P<keycap>[1-9])\ufe0f?\u20e3
           | (?P<word>{_ORDINAL})(?!\w)(?P<word_noun>\ +{_NOUN})?
           | (?P<sign>[#№]\ ?|(?:top|топ)[-\ ]?|{_NOUN}\ +|(?P<shared>=|(?-i:T)-?))?
             (?P<number>[0-9]{{1,6}})(?:(?:st|nd|rd|th)?(?P<to>[-–/])(?P<until>[0-9]{{1,6}}))?(?![0-9])
             (?P<suffix>(?:{_SUFFIX})?\ *{_NOUN}|{_SUFFIX}|=(?=\.?\ ))?
        )(?P<stop>(?:\.\)|[.):\]])(?![0-9])|\ *[-–—](?![0-9$€£₽]))?""",
    re.VERBOSE | re.IGNORECASE,
)

RESERVED = re.compile(
    rf"\b(?:{_THEN}|{_AND}|{_PAIR}|{_TIE}|{_LEFT}|{_ORDINAL}|{_NOUN}|(?:{FIGURE_WORDS})[0-9]*)\b", re.IGNORECASE
)
"""Words that would not be read as part of an unknown name."""


class Place(NamedTuple):
    number: int
    end: int
    """Where its text ends, without and with the dot, bracket or dash after it."""
    stop_end: int
    is_worded: bool
    """Whether it says that it is a place, as `#2`, `2nd` and a medal do."""
    is_word: bool = False
    shared_by: int = 1
    is_range: bool = False

    @property
    def has_stop(self) -> bool:
        return self.stop_end > self.end


def link_at(text: str, position: int) -> tuple[Link, int] | None:
    found = _LINK.match(text, position)
    return (Link[found.lastgroup or ""], found.end()) if found else None


def place_at(text: str, position: int) -> Place | None:
    if not (found := _PLACE.match(text, position)):
        return None
    end = found.start("stop") if found["stop"] else found.end()
    if found["medal"] or found["keycap"]:
        return Place(_MEDALS.get((found["medal"] or "").lower()) or int(found["keycap"]), end, found.end(), True)
    if found["word"]:
        number = next(number for number in _ORDINALS if found[f"n{number}"])
        return Place(number, end, found.end(), True, is_word=not (found["word_noun"] or found["came"]))
    number, until = int(found["number"]), int(found["until"] or 0)
    # A digit that runs into a word is part of a name, as in 2Pac.
    is_glued = text[found.end() : found.end() + 1].isalnum() and not found["stop"]
    worded = bool(found["sign"] or found["suffix"])
    # 3/8 is third of eight.
    is_out_of = found["to"] == "/" and (until == number or until > number + 1)
    if number == 0 or is_glued or (found["came"] and not worded) or (found["to"] and until <= number and not is_out_of):
        return None
    until = 0 if is_out_of else until
    is_shared = bool(found["shared"] or found["suffix"] == "=")
    shared_by = until - number + 1 if until else 1 + is_shared
    return Place(number, end, found.end(), worded, shared_by=shared_by, is_range=bool(until))
