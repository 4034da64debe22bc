"""Chess games in Portable Game Notation. Only the tags are read, never the moves."""

import re
from collections.abc import Iterator
from datetime import UTC, date, datetime, time

from bot.errors import UserError
from bot.features.imports.sheets import MatchRow
from bot.features.imports.sheets.cells import shown
from bot.features.imports.sheets.date_order import EARLIEST_YEAR
from bot.features.imports.tools.collector import Collector, two_sides
from bot.i18n import _

SNIFFED = 20_000

# A value may hold a few quotation marks, which not every program escapes.
_TAG = re.compile(r'\[[ \t]?(\w{1,40})[ \t]{0,9}"((?:[^"\n]{0,1000}+"){1,8}?)[ \t]{0,9}\]')
_START = re.compile(r'^[ \t]*(?:\[\w+ "[^"\n]*"\] ?){0,30}\[White +"(?!"[^\]])', re.MULTILINE)
_DATE = re.compile(r"([0-9]{4})(?:[./-]([0-9?]{1,2})(?:[./-]([0-9?]{1,2}))?)?")
_READ = {"White", "Black", "Result", "Date", "UTCDate", "UTCTime", "EventDate"}
_LEADS = {"1-0": 1, "0-1": -1, "1/2-1/2": 0, "1/2": 0, "½-½": 0, "0.5-0.5": 0, "=-=": 0}
_NOT_PLAYED = {"*", "+/-", "-/+", "-/-", "+-", "-+", "+--", "--+", "+:-", "-:+", "0-0"}

Tags = dict[str, str]


def wrote(text: str) -> bool:
    return bool(_START.search(text[:SNIFFED].replace("\r", "\n")))


def read(text: str, collector: Collector) -> None:
    above: date | None = None
    vague = 0

    def read_game(line: int, tags: Tags) -> MatchRow | None:
        nonlocal above, vague
        names, result = [tags.get("White", ""), tags.get("Black", "")], tags.get("Result", "").replace(" ", "")
        if result in _NOT_PLAYED or "bye" in map(str.lower, names):
            return None
        if result not in _LEADS:
            raise UserError(_("The result “{text}” is not 1-0, 0-1, 1/2-1/2 or *.", text=shown(result)))
        white, black = ([collector.player(name if name.strip("?") else "")] for name in names)
        played, is_whole = _played(tags, above)
        above, vague = played, vague + (not is_whole)
        return two_sides(line, played, white, black, _LEADS[result])

    collector.each(_games(text), read_game)
    if vague and above:
        collector.sheet.notes.append(
            _(
                "Games with no full date: {n:,}. They take the date above if it fits, or else the earliest possible.",
                n=vague,
            )
        )


def _games(text: str) -> Iterator[tuple[int, Tags]]:
    """A game's tags end at its moves or, where it has none, at a tag that it already has."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    tags: Tags = {}
    line, counted, end = 1, 0, 0
    for found in _TAG.finditer(text):
        between = text[end : found.start()].strip()
        # A damaged tag, or a remark, among the tags is not the moves.
        if found[1] in tags or (between and (between[0] not in "[%;" or "\n\n" in between)) or not end:
            if tags.keys() & {"White", "Black", "Result"}:
                yield line, tags
            tags, line, counted = {}, line + text.count("\n", counted, found.start()), found.start()
        if found[1] in _READ or found[1] == "Event":
            tags[found[1]] = re.sub(r'\\(["\\])', r"\1", found[2][:-1]).strip()
        end = found.end()
    if tags.keys() & {"White", "Black", "Result"}:
        yield line, tags


def _played(tags: Tags, above: date | None) -> tuple[date | None, bool]:
    """The date, and whether the tags give all of it."""
    given = [key for key in ("UTCDate", "Date", "EventDate") if tags.get(key, "").strip("?./- ")]
    if not given:
        return above, False
    if given[:2] == ["UTCDate", "Date"] and "UTCTime" not in tags:
        del given[0]
    written = tags[given[0]]
    if written.startswith("????"):
        return above, False
    found = _DATE.fullmatch(written)
    try:
        if not found or not EARLIEST_YEAR <= int(found[1]) < date.max.year:
            raise ValueError(written)
        year, month, day = (int(part) if part and part.isdecimal() else 0 for part in found.groups())
        if not (month and day):
            fits = above and above.year == year and month in (0, above.month)
            return above if fits else date(year, month or 1, 1), False
        played = date(year, month, day)
    except ValueError:
        raise UserError(
            _("“{text}” is not a date. Write it like {example}.", text=shown(written), example="2025.12.31")
        ) from None
    if given[0] == "UTCDate" and re.fullmatch(
        r"(?:[01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9]", clock := tags.get("UTCTime", "")
    ):
        return datetime.combine(played, time.fromisoformat(clock), UTC), True
    return played, True
