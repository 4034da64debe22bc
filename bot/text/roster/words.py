"""A list's text, and where in it names start and end."""

import re
from collections.abc import Set

from bot.text.names import MAX_NAME_LENGTH, name_key, visible
from bot.text.roster.doubts import unreadable
from bot.text.roster.figures import figure_at
from bot.text.roster.notation import LEFT, MENTION, QUOTED, RESERVED, Place, link_at, place_at

_BLANKS = re.compile(r"(?:[ \t`]|\*\*)*")
_EDGE = re.compile(r"(?<=\S)(?=[\s,;=，、&+/>→(\[`]|<[@#]|\*\*|[.!:]+(?!\w)|:[0-9]|[-–—][\s>0-9$€£₽]|[–—🥇🥈🥉]|$)")
_WORD_END = re.compile(r"[\s,;=，、→(`🥇🥈🥉]|<[@#]|\*\*|->|>(?=\s)|[:–—](?=\s*[0-9$€£₽])|[&+/>]|$")
_DASH = re.compile(r"[-–—] +")
# The rows of a pasted CSV file or Markdown table.
_PLACE_COLUMN = re.compile(r"^(?:\| ?)?([1-9][0-9]{0,2}) ?[,;|] ?(?=\S)", re.MULTILINE)
_REST = re.compile(r".[^,;\n]*")
# Figures, a score, a heading or a sentence.
_NO_NAME = re.compile(r"^[-+0-9\s.:/%$€£₽–—()\[\]*?!<>|#№]*$|[0-9] ?[-:–] ?[0-9]+(?!\w)|:$|: | [<|] |^\(")


def tidied(text: str) -> str:
    text = re.sub(r"[^\S\n\t]", " ", "\n".join(visible(text).splitlines()))
    columns, rows = _PLACE_COLUMN.subn("\\1\t", text)
    return columns if rows > 1 else text


class Words:
    def __init__(self, text: str, known: Set[str], *, has_figures: bool) -> None:
        self.text, self._known, self._has_figures = text, known, has_figures
        self._ends: dict[int, list[int]] = {}

    def within(self, start: int, end: int) -> "Words":
        """That stretch by itself, as it would read if it were nobody's name."""
        words = Words(self.text[start:end], self._known, has_figures=self._has_figures)
        words._ends[0] = [each for each in words.known_ends(0) if each < end - start]
        return words

    def past_blanks(self, at: int) -> int:
        blanks = _BLANKS.match(self.text, at)
        end = blanks.end() if blanks else at
        marks = (each for each in range(at, end) if self.text[each] in "*`")
        return next((each for each in marks if self.known_end(each)), end)

    def known_ends(self, at: int) -> list[int]:
        """Where each known name that starts here ends, the longest first."""
        if at not in self._ends:
            ahead = self.text[at : at + MAX_NAME_LENGTH + 2].partition("\n")[0] if self._known else ""
            edges = [edge.start() for edge in _EDGE.finditer(ahead) if edge.start() <= MAX_NAME_LENGTH]
            self._ends[at] = [at + edge for edge in reversed(edges) if name_key(ahead[:edge]) in self._known]
        return self._ends[at]

    def known_end(self, at: int) -> int:
        return next(iter(self.known_ends(at)), 0)

    def place_at(self, at: int) -> Place | None:
        place = place_at(self.text, at)
        if place and not place.has_stop and self.text[place.end : place.end + 1] in (".", ")", ":", "-"):
            # A digit follows the mark: `9.50 Cent` is a place only if someone has that name.
            if self.known_end(place.end + 1):
                return place._replace(stop_end=place.end + 1)
            return place if place.is_worded else None
        return place

    def is_certain_at(self, at: int) -> bool:
        return bool(self.known_end(at) or MENTION.match(self.text, at) or QUOTED.match(self.text, at))

    def is_note_at(self, at: int) -> bool:
        return bool(figure_at(self.text, at) or LEFT.match(self.text, at))

    def is_name_next(self, at: int, *, over_lines: bool = False) -> bool:
        at = self.past_blanks(at)
        while over_lines and self.text[at : at + 1] == "\n":
            at = self.past_blanks(at + 1)
        if at == len(self.text) or self.is_certain_at(at):
            return at < len(self.text)
        figure = figure_at(self.text, at)
        is_note = (figure and not figure.is_short) or LEFT.match(self.text, at) or _DASH.match(self.text, at)
        return not (is_note or link_at(self.text, at) or self.text[at] in "(!")

    @staticmethod
    def has_notation(typed: str) -> bool:
        return not typed.replace(" ", "").isalpha() or bool(RESERVED.search(typed))

    def word_end(self, at: int) -> int:
        """A sign within a word, as in R&B, parts it only before someone who is known."""
        ends = (found.start() for found in _WORD_END.finditer(self.text, at + 1))
        inner = ("&", "+", "/", ">")
        return next(
            end
            for end in ends
            if self.text[end : end + 1] not in inner or self.text[end : end + 2] == "> " or self.is_certain_at(end + 1)
        )

    def next_word(self, end: int, *, after_known: bool, is_bare: bool) -> int:
        """Where the word after `end` starts, or 0 if the run of words is over."""
        at = self.past_blanks(end)
        if at == end or at == len(self.text) or self.text[end:at].strip(" "):
            return 0
        if dash := _DASH.match(self.text, at):
            goes_on = not after_known and not self.is_certain_at(dash.end())
            return at if goes_on and self._is_word(dash.end(), after_known=True, is_bare=True) else 0
        return at if self._is_word(at, after_known=after_known, is_bare=is_bare) else 0

    def _is_word(self, at: int, *, after_known: bool, is_bare: bool) -> bool:
        text = self.text
        if at == len(text) or link_at(text, at) or MENTION.match(text, at) or text[at] in "@([-–—:•<":
            return False
        if figure := figure_at(text, at):
            return figure.is_short and not (self._has_figures or after_known) and figure.typed.isalnum()
        if LEFT.match(text, at):
            return False
        if not (place := self.place_at(at)):
            return not (after_known and (text[at].isdigit() or QUOTED.match(text, at)) and not self.known_end(at))
        if place.is_word:
            return not (after_known or place.has_stop)
        if self.known_end(at) > place.stop_end:
            return True
        # A number in the middle of a new name, as in Area 51 Crew.
        following = self.past_blanks(place.end)
        is_plain = not (place.is_worded or place.has_stop or after_known or is_bare)
        return is_plain and text[following : following + 1].isalpha() and not self._starts_something(following)

    def _starts_something(self, at: int) -> bool:
        return self.is_certain_at(at) or self.is_note_at(at) or bool(link_at(self.text, at))

    def as_new_name(self, typed: str) -> str:
        figure = figure_at(typed, 0)
        if _NO_NAME.search(typed) or (figure and not figure.is_short and figure.end == len(typed)):
            raise unreadable(typed)
        return re.sub(r"(?<=\w{4})\.$", "", typed)

    def rest_of_entry(self, at: int) -> str:
        rest = _REST.match(self.text, at)
        return rest[0] if rest else ""
