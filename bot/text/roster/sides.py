"""Cuts one typed result into its two sides, its score and what its words say: `Otter beat Marten 6-4 6-3`."""

import re
from collections.abc import Iterable, Iterator, Set
from itertools import islice, pairwise
from typing import NamedTuple

from bot.errors import UserError
from bot.i18n import _
from bot.text.roster.notation import MENTION, QUOTED
from bot.text.roster.words import Words
from bot.text.score import MAX_SCORE_LENGTH, Score, WalkoverError, parse_score

_WON = r"beats?|bt\.?|def\.?|d\.|defeat(?:s|ed)|won|wins|>|(?:обыграл|победил|выиграл|одолел)[аи]?"
_LOST = r"lost|loses|<|(?:проиграл|уступил)[аи]?"
_DREW = r"drew|draws?|tied?|=|(?:сыграл[аи]? +)?вничью|ничья"
_VERSUS = r"vs?\.?|versus|против|[-–—]"
_PREPOSITION = r"to|with|against|over|vs\.?|у|со?|против"
_VERB = re.compile(
    rf"(?<!\S)(?:(?P<won>{_WON})|(?P<lost>{_LOST})|{_DREW})(?:\s+(?:{_PREPOSITION}))?(?![^\s:])", re.IGNORECASE
)
_SEPARATOR = re.compile(rf"(?<=\s)(?:{_VERSUS})(?=\s)", re.IGNORECASE)
_KEYWORD = re.compile(rf"(?<!\S)(?:{_WON}|{_LOST}|{_DREW}|{_VERSUS}|{_PREPOSITION})(?![^\s,])", re.IGNORECASE)
_TEAMED = re.compile(r"[&/+]")
_AND = re.compile(r"\s(?:and|и)\s", re.IGNORECASE)
_LOOSE_END = re.compile(rf"^(?:[&/+]|(?:and|и)\s)|(?:[&/+]|\s(?:and|и|{_VERSUS}))$", re.IGNORECASE)
_BULLET = re.compile(r"(?:[-–—•·*]|[0-9]{1,3}[.)])\s+")
_SCORE_START = re.compile(
    r"(?<![^\s,])[(\[]?(?:(?:[0-9]+(?:[.,][0-9]+)?½?|½)\s*[-:–—−‑/]\s*[0-9½]|-?[0-9]+, ?-?[0-9]+, ?-?[0-9])"
)
_SCORE_LABEL = re.compile(r"(?<!\S)(?:со сч[её]том|сч[её]т:?|score:?|by)\s+$", re.IGNORECASE)
_POINTS_AFTER_NAMES = re.compile(r"(.*?\S)\s+([0-9]{1,3})(?:,|\s+[-–—:])?\s+(\S.*?)\s+([0-9]{1,3})")
_PUNCTUATION = " \t,;:.!-–—"
_MASK = "_"


class Cut(NamedTuple):
    first: str
    second: str | None
    """None if nothing parts the sides, and so `first` has to be two players."""
    lead: int | None
    """The first side's, if a word gives it."""
    score: Score | None


def cuts(line: str, known: Set[str]) -> Iterator[Cut | UserError]:
    """The ways to read a line, likeliest first. A known name may look like a score or a word such as `drew`."""
    words, plain = Words(line, known, has_figures=False), line
    for pattern in (MENTION, QUOTED):
        plain = _masked(plain, (found.span() for found in pattern.finditer(plain)))
    starts = (found.start() for found in re.finditer(r"(?<!\w)\S", plain))
    names = [(at, end) for at in starts if (end := words.known_end(at))]
    usual = [(at, end) for at, end in names if re.search(r"[^\W\d]", line[at:end])]
    usual = [(at, end) for at, end in usual if line[at].isupper() or not _KEYWORD.fullmatch(line[at:end])]
    capitalised = [found.span() for found in _KEYWORD.finditer(plain) if found[0].istitle()]
    for masked in dict.fromkeys(_masked(plain, spans) for spans in (usual, [*usual, *capitalised], names, ())):
        try:
            yield _Line(line, masked).cut()
        except UserError as error:
            yield error


def no_result() -> UserError:
    return UserError(_("I cannot tell who played and who won."))


def _masked(text: str, spans: Iterable[tuple[int, int]], sign: str = _MASK) -> str:
    for start, end in spans:
        text = text[:start] + sign * (end - start) + text[end:]
    return text


class _Line:
    """Notation is looked for in `masked`, which has the names covered. What has been read is blanked in both."""

    def __init__(self, text: str, masked: str) -> None:
        self.text, self.masked = text, masked

    def cut(self) -> Cut:
        if bullet := _BULLET.match(self.masked):
            self._blank(*bullet.span())
        _check_played(self.masked)
        score, score_at = self._score()
        lead, middle = self._verb()
        if middle is None and score and self._side(score_at) and self._side(0, score_at):
            middle = score_at
        if separator := _SEPARATOR.search(self.masked, 0, score_at if score else len(self.masked)):
            is_between = self._side(0, separator.start()) and self._side(separator.end())
            if is_between and middle is None:
                self._blank(*separator.span())
                middle = separator.start()
        if lead is None and score is None:
            return self._with_points_after_names(middle)
        if _SCORE_START.search(self.masked) or _VERB.search(self.masked):
            raise UserError(_("Write one result on each line."))
        if middle is not None:
            return Cut(self._whole_side(0, middle), self._whole_side(middle), lead, score)
        if _TEAMED.search(self.masked) or (lead is None and _AND.search(self.masked)):
            raise no_result()
        return Cut(self._whole_side(0), None, lead, score)

    def _score(self) -> tuple[Score | None, int]:
        """The longest stretch that is one."""
        refusal = bracketed = None
        for start in (found.start() for found in islice(_SCORE_START.finditer(self.masked), 3)):
            ends = [start + word.end() for word in re.finditer(r"\S+", self.masked[start:])]
            for end in reversed([end for end in ends if end - start <= MAX_SCORE_LENGTH]):
                typed = self.masked[start:end].rstrip(",;.!")
                try:
                    score = parse_score(re.sub(r"^\((.*)\)$", r"\1", typed))
                except WalkoverError:
                    raise
                except UserError as error:
                    refusal, bracketed = error, error if typed.endswith(")") else bracketed
                    continue
                if bracketed and self.masked[end:].lstrip().startswith("("):
                    raise bracketed
                label = _SCORE_LABEL.search(self.masked, 0, start)
                self._blank(label.start() if label else start, end)
                return score, start
        if refusal:
            raise refusal
        return None, 0

    def _verb(self) -> tuple[int | None, int | None]:
        """What a word says of the first side, and where it parts the sides. A draw can also be named at either end."""
        if not (verb := _VERB.search(self.masked)):
            return None, None
        self._blank(*verb.span())
        lead = 1 if verb["won"] else -1 if verb["lost"] else 0
        if self._side(0, verb.start()) and self._side(verb.end()):
            return lead, verb.start()
        if lead:
            raise no_result()
        return 0, None

    def _with_points_after_names(self, middle: int | None) -> Cut:
        """`Otter 3 Marten 1`."""
        if not (found := _POINTS_AFTER_NAMES.fullmatch(self.masked.rstrip(_PUNCTUATION))):
            raise no_result() if middle is None else UserError(_("It does not say who won."))
        score = parse_score(f"{found[2]}-{found[4]}")
        return Cut(self._whole_side(*found.span(1)), self._whole_side(*found.span(3)), None, score)

    def _blank(self, start: int, end: int) -> None:
        self.text, self.masked = (_masked(each, [(start, end)], " ") for each in (self.text, self.masked))

    def _side(self, start: int, end: int | None = None, *, masked: bool = False) -> str:
        stretch = self.masked[start:end]
        first, last = len(stretch) - len(stretch.lstrip(_PUNCTUATION)), len(stretch.rstrip(_PUNCTUATION))
        return (self.masked if masked else self.text)[start + first : start + last]

    def _whole_side(self, start: int, end: int | None = None) -> str:
        masked = self._side(start, end, masked=True)
        if not masked or _LOOSE_END.search(masked) or _SEPARATOR.search(masked):
            raise no_result()
        return self._side(start, end)


def _check_played(masked: str) -> None:
    words = masked.split()
    for typed in (*words, *map(" ".join, pairwise(words))):
        try:
            parse_score(typed)
        except WalkoverError:
            # Before a name, "def" is "defeated".
            if not _KEYWORD.fullmatch(typed):
                raise
        except UserError:
            continue
