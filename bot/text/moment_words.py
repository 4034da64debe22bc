"""The words for days and times, in English and Russian. They are in lower case, with е for ё."""

import re
from collections.abc import Mapping
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")


class Spellings(Generic[T]):
    """Meanings, each with a pattern for the ways to write it."""

    def __init__(self, patterns: Mapping[T, str]) -> None:
        self._patterns = patterns
        self.any = "|".join(patterns.values())

    def __getitem__(self, word: str) -> T:
        return next(meaning for meaning, pattern in self._patterns.items() if re.fullmatch(pattern, word))


class Span(NamedTuple):
    months: int = 0
    days: int = 0
    seconds: int = 0


class Part(NamedTuple):
    """A part of the day, in hours."""

    start: int
    usual: int


NIGHT, MIDNIGHT = Part(18, 22), Part(24, 24)
PARTS = Spellings(
    {
        Part(4, 9): r"(?:in the )?morning|утр(?:ом|а)",
        Part(12, 12): r"(?:at )?(?:noon|midday)|(?:в )?полдень",
        Part(11, 13): r"(?:at )?lunch(?:time)?|в обед",
        Part(12, 15): r"(?:in the )?afternoon|дн(?:ем|я)",
        Part(16, 20): r"(?:in the )?evening|вечер(?:ом|а)",
        NIGHT: r"(?:at )?night|ноч(?:ью|и)",
        MIDNIGHT: r"(?:at )?midnight|(?:в )?полночь",
    }
)
UNITS = Spellings(
    {
        Span(seconds=60): r"m|mins?|minutes?|м|мин|минут[ауы]?",
        Span(seconds=3600): r"h|hrs?|hours?|ч|час(?:а|ов)?",
        Span(days=1): r"d|days?|д|дн|день|дня|дней|сут(?:ки|ок)",
        Span(days=7): r"w|wks?|weeks?|н|нед|недел[юиья]",
        Span(months=1): r"mos?|months?|мес|месяц(?:а|ев)?",
        Span(months=12): r"y|yrs?|years?|года?|лет",
    }
)
COUNTS = Spellings(
    {
        0.5: r"half an?|пол",
        1: r"an?|one|один|одну",
        1.5: r"полтор[аы]",
        2: r"(?:a )?couple(?: of)?|two|дв[ае]|пару",
        3: r"three|три",
        4: r"four|четыре",
        5: r"five|пять",
        6: r"six|шесть",
        7: r"seven|семь",
        8: r"eight|восемь",
        9: r"nine|девять",
        10: r"ten|десять",
    }
)
DAYS_AHEAD = {
    **dict.fromkeys(["day before yesterday", "the day before yesterday", "позавчера"], -2),
    **dict.fromkeys(["yesterday", "вчера"], -1),
    **dict.fromkeys(["today", "earlier today", "сегодня"], 0),
    **dict.fromkeys(["tomorrow", "завтра"], 1),
    **dict.fromkeys(["day after tomorrow", "the day after tomorrow", "послезавтра"], 2),
}
WHICH = Spellings({-1: r"last|this past|прошл(?:ый|ую|ое)", 0: r"this|эт(?:от|у|о)", 1: r"next|следующ(?:ий|ую|ее)"})
_WEEKDAYS = (
    r"mon(?:day)?|понедельник|пн",
    r"tue(?:s|sday)?|вторник|вт",
    r"wed(?:nesday)?|сред[ау]|ср",
    r"thu(?:rs?|rsday)?|четверг|чт",
    r"fri(?:day)?|пятниц[ау]|пт",
    r"sat(?:urday)?|суббот[ау]|сб",
    r"sun(?:day)?|воскресенье|вс",
)
WEEKDAYS = Spellings(dict(enumerate(_WEEKDAYS)))
_MONTHS = (
    r"jan(?:uary)?|янв(?:ар[ья])?",
    r"feb(?:ruary)?|февр?(?:ал[ья])?",
    r"mar(?:ch)?|мар(?:та?)?",
    r"apr(?:il)?|апр(?:ел[ья])?",
    r"may|ма[йя]",
    r"june?|июн[ья]?",
    r"july?|июл[ья]?",
    r"aug(?:ust)?|авг(?:уста?)?",
    r"sep(?:t|tember)?|сент?(?:ябр[ья])?",
    r"oct(?:ober)?|окт(?:ябр[ья])?",
    r"nov(?:ember)?|ноя(?:б|бр[ья])?",
    r"dec(?:ember)?|дек(?:абр[ья])?",
)
MONTHS = Spellings(dict(enumerate(_MONTHS, 1)))

_IDIOMS = {
    r"(?:just |right )?now$|сейчас$|только что$": "0 min ago",
    r"last (?=night|evening)|прошлой (?=ночью)|прошлым (?=вечером)": "yesterday ",
    r"this (?=morning|afternoon|evening)|этой (?=ночью)|этим (?=утром|вечером)": "today ",
    r"tonight": "today night",
}


def spelt_out(typed: str) -> str:
    """`last night` as `yesterday night`, and the like."""
    for idiom, plain in _IDIOMS.items():
        typed = re.sub(rf"^(?:{idiom})", plain, typed)
    return typed
