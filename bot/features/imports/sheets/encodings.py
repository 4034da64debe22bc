"""Asks which code page a file is in, unless the guess is borne out or nothing depends on it.

The same bytes are text in every code page, so only a word or a name that is already known shows a guess to be right.
"""

import io
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from bot.errors import UserError
from bot.features.imports.sheets.model import Sheet, SheetOptions, question_key, signature_of
from bot.features.imports.sheets.vocabulary import heading
from bot.files.uploads import CODE_PAGES, decode
from bot.i18n import Text, _, join
from bot.questions import Choice, OpenQuestionError, Question
from bot.text.names import COLOUR_CODE, clean_name, name_key

TOP_LINES = 50
TOP_LENGTH = 20_000
SAMPLES_SHOWN = 3
SAMPLE_LENGTH = 30

_CELL_END = re.compile(r'[,;\t|"\r\n]|  ')
_WORD = re.compile(r"[^\W\d_]{3,}")


def _likely_pages() -> dict[str, Text]:
    return {
        "cp1251": _("Cyrillic, from Windows"),
        "cp1252": _("Western European, from Windows"),
        "cp1250": _("Central European, from Windows"),
        "cp1254": _("Turkish, from Windows"),
        "mac-roman": _("Western European, from a Mac"),
        "cp866": _("Cyrillic, from DOS"),
        "koi8-r": _("Cyrillic, from Unix"),
    }


def read_text(data: bytes, options: SheetOptions, read: Callable[[str], Sheet]) -> Sheet:
    text, encoding = decode(data, options.encoding)
    if options.encoding or encoding not in CODE_PAGES:
        return _read_as(text, encoding, read)
    top = text[:TOP_LENGTH].splitlines()[:TOP_LINES]
    key = question_key(signature_of(_cells(top[:1])), "encoding")
    if any(not word.isascii() and heading(word) for line in top for word in _WORD.findall(line)):
        return _read_as(text, encoding, read)
    if (answered := options.answers.get(key)) in _likely_pages():
        return _read_as(*decode(data, answered), read)

    def ask_about(doubtful: list[str]) -> None:
        if not options.known_names.isdisjoint(map(name_key, doubtful)):
            return
        if len(choices := _choices(data, encoding, doubtful)) > 1:
            text = _(
                "The file does not say how its letters are encoded. Which of these is spelt right? "
                "If none is, save the file as CSV UTF-8 or xlsx."
            )
            raise OpenQuestionError(Question(key, text, choices))

    try:
        sheet = _read_as(text, encoding, read)
    except UserError:
        # A garbled header may be the cause, and no other question should show garbled rows.
        ask_about(_not_ascii(_cells(top)))
        raise
    headers = (column.header for column in sheet.columns)
    ask_about(_not_ascii([*_names(sheet), *headers, *_cells(_left_out(sheet, text))]))
    return sheet


def _read_as(text: str, encoding: str, read: Callable[[str], Sheet]) -> Sheet:
    # The detector of separators refuses a NUL, and a colour code may hold a separator.
    sheet = read(COLOUR_CODE.sub("", text.replace("\0", "")))
    sheet.encoding = encoding
    return sheet


def _cells(lines: Iterable[str]) -> Iterator[str]:
    return (cell.strip() for line in lines for cell in _CELL_END.split(line))


def _not_ascii(texts: Iterable[str]) -> list[str]:
    return [text for text in dict.fromkeys(texts) if not text.isascii()]


def _names(sheet: Sheet) -> Iterator[str]:
    yield from (player.name for match in sheet.matches for side in match.sides for player in side.players)
    yield from (finish.player.name for event in sheet.events for finish in event.finishes)
    yield from (row.player.name for row in sheet.ratings)
    yield from (row.player.name for row in sheet.standings)
    yield from (event.name for event in sheet.events if event.name)


def _left_out(sheet: Sheet, text: str) -> Iterator[str]:
    """The first bad lines, which may be bad only because they are garbled."""
    bad = {problem.line for problem in sheet.problems[:TOP_LINES]}
    lines = islice(io.StringIO(text, newline=None), max(bad)) if bad else ()
    return (line[:TOP_LENGTH] for number, line in enumerate(lines, 1) if number in bad)


def _choices(data: bytes, guess: str, doubtful: list[str]) -> tuple[Choice, ...]:
    """One for each different spelling, the guess first."""
    pages = _likely_pages()
    used = set(data)
    originals = [text.encode(guess, "replace") for text in doubtful]
    spellings: dict[tuple[str, ...], str] = {}
    for page in dict.fromkeys([guess, *pages]):
        if "\ufffd" not in bytes(used).decode(page, "replace"):
            spellings.setdefault(tuple(clean_name(each.decode(page, "replace")) for each in originals), page)
    samples = _telling_samples([*spellings])
    return tuple(
        Choice(page, join(", ", (spelt[index][:SAMPLE_LENGTH] for index in samples)), pages[page], f"--encoding {page}")
        for spelt, page in spellings.items()
    )


def _telling_samples(spellings: list[tuple[str, ...]]) -> list[int]:
    """The indices of a few texts that between them tell the code pages apart."""
    chosen: list[int] = []

    def told_apart(index: int) -> int:
        return len({tuple(spelt[each][:SAMPLE_LENGTH] for each in (*chosen, index)) for spelt in spellings})

    while len(chosen) < SAMPLES_SHOWN and (left := [i for i in range(len(spellings[0])) if i not in chosen]):
        chosen.append(max(left, key=told_apart))
    return chosen
