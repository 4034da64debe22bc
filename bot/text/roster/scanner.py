"""Cuts a list into entries, each with its name and whatever was typed before and after it."""

import re
from collections.abc import Set
from contextlib import suppress

from bot.errors import UserError
from bot.i18n import _
from bot.text.names import TAGGED
from bot.text.roster.doubts import Doubts, stray_tie, unplaced, unreadable, worst_first
from bot.text.roster.figures import Figure, figure_at
from bot.text.roster.model import Item, Link, Purpose, read_player
from bot.text.roster.notation import BACKWARDS, LAST, LEFT, MENTION, OPPOSED, QUOTED, Place, link_at
from bot.text.roster.words import Words, tidied

_BULLET = re.compile(r"[-–—•·*>](?=\s)|•|[(\[](?=[0-9]{1,3}[)\]])")
_FILLER = re.compile(r"[-–—](?![$€£₽]|[0-9]+(?:[,;\n]|$))|(?<=\S)[-–—]|[:•·]|[.!]+(?!\w)|(?:with|с)(?= [0-9])")
_BRACKETS = {"(": ")", "[": "]"}
_NUMBER = re.compile(
    r"(?:[1-9][0-9]{0,2}(?: [0-9]{3}){1,2}(?= *(?:[,;\n]|$))|[0-9]{1,9}(?:\.[0-9]{1,2})?)(?![^\s,;=)\].]|\.\S)"
)
_SLIP = re.compile(r"(?:[^\W\d]{1,2}[0-9.]+|[0-9]+[^\W\d]|[kraewdxc])(?![^\s,;=)])")
_KNOCKOUTS_OR_THOUSANDS = re.compile(r"[0-9]+к|[0-9]+[.,][0-9]+[kк]", re.IGNORECASE)
# `3 120$` may be three knockouts and a prize, but `6 000₽` cannot be.
_COUNT_OR_THOUSANDS = re.compile(r"[0-9]{1,3} [1-9][0-9]{2}(?![0-9]| [0-9])")
_PARTING = re.compile(r"[,;\n]\s*\S")


def scan(text: str, purpose: Purpose, known: Set[str], doubts: Doubts) -> list[Item]:
    return _Scanner(Words(tidied(text), known, has_figures=purpose.has_figures), purpose, doubts).run()


class _Scanner:
    def __init__(self, words: Words, purpose: Purpose, doubts: Doubts, *, is_trial: bool = False) -> None:
        self.words, self.text, self.purpose, self.doubts, self.is_trial = words, words.text, purpose, doubts, is_trial
        self.at = 0
        self.items: list[Item] = []
        self.item = Item(Link.LINE)
        self.name_start = self.name_end = 0
        self.unparted = 0
        """How many entries have followed each other with only spaces between them."""
        self.has_partings = bool(_PARTING.search(self.text))

    def run(self) -> list[Item]:
        while (at := self.words.past_blanks(self.at)) < len(self.text):
            self.at = at
            if self.item.name:
                self._after_name()
            else:
                self._before_name()
        if not self.item.name and self.item.link is Link.TIE:
            raise stray_tie()
        if not self.item.name and self.item.number is not None:
            raise unreadable(str(self.item.number))
        return [*self.items, self.item] if self.item.name else self.items

    def _next(self, link: Link) -> None:
        self.items.append(self.item)
        self.item = Item(link)

    def _before_name(self) -> None:
        item, at = self.item, self.at
        known_end = self._known_end(at)
        place = self.words.place_at(at) if item.number is None and not item.is_last else None
        if not known_end and self._note_on_previous():
            return
        if place and self._leads(place, known_end):
            self._set_place(place)
            item.is_bare = not place.is_worded and not place.has_stop
            self.name_start, self.at = at, place.stop_end
        elif known_end:
            self._names(known_end)
        elif bullet := _BULLET.match(self.text, at):
            self.at = bullet.end()
        elif link := link_at(self.text, at):
            self._another_link(*link)
        elif item.number is not None and self.text[at] == ":":
            self.at += 1
        else:
            self._names(0)

    def _leads(self, place: Place, known_end: int) -> bool:
        """Whether this is the place of a name that follows."""
        if known_end > place.stop_end or (place.is_word and not place.has_stop and not self._certain_after(place)):
            return False
        if not self.words.is_name_next(place.stop_end, over_lines=place.has_stop or not known_end):
            return False
        if (known_end or place.is_word) and not place.has_stop:
            typed = self.text[self.at : place.end]
            return not self.doubts.is_one_name(typed, _("No, a place")) if known_end else self._is_place(place)
        return True

    def _certain_after(self, place: Place) -> bool:
        return self.words.is_certain_at(self.words.past_blanks(place.end))

    def _is_place(self, place: Place) -> bool:
        start = self.words.past_blanks(place.end)
        end = self.words.known_end(start)
        return not end or not self.doubts.is_one_name(self.text[self.at : end], _("No, a place and a name"))

    def _set_place(self, place: Place) -> None:
        if self.item.number not in (None, place.number):
            raise unplaced(self.item)
        self.item.is_last = place.number == LAST
        self.item.number = place.number or None
        self.item.shared_by, self.item.is_range = place.shared_by, place.is_range

    def _another_link(self, link: Link, end: int) -> None:
        item = self.item
        if link is Link.TIE and (item.link is Link.TIE or not self.items):
            raise stray_tie()
        if item.number is not None and link is not Link.LINE:
            raise unreadable(self.text[self.name_start : end])
        if link is Link.TIE or (link is Link.LINE and item.link is Link.COMMA):
            item.link = link
        self.at = end

    def _note_on_previous(self) -> bool:
        """`Otter, 3 KO, $120` is one entry."""
        if not self.items or self.item.number is not None or self.item.link in (Link.TIE, Link.THEN):
            return False
        figure, left = figure_at(self.text, self.at), LEFT.match(self.text, self.at)
        end = figure.end if figure else left.end() if left else 0
        following = self.words.past_blanks(end)
        starts_a_name = self.words.is_name_next(end) and not self.words.is_note_at(following)
        if not end or (starts_a_name and not self.words.place_at(following) and not (figure and " " in figure.typed)):
            return False
        if figure and figure.is_short and not self.purpose.has_figures:
            return False
        is_doubtful = (figure and figure.is_short) or self.item.link is Link.LINE
        if is_doubtful and self.doubts.is_a_player(self.text[self.at : end], self.items[-1]):
            self.item.name, self.at = self.text[self.at : end], end
        else:
            self.item = self.items.pop()
            self._note()
        return True

    def _known_end(self, at: int) -> int:
        """Where a known name that starts here ends, unless its writer meant other players by it."""
        for end in self.words.known_ends(at):
            other = None if self.is_trial else self._other_reading(at, end)
            if not other or self.doubts.is_one_player(self.text[at:end], other):
                return end
        return 0

    def _other_reading(self, start: int, end: int) -> list[str] | None:
        typed = self.text[start:end]
        fills_its_entry = not self.unparted and not self.words.is_name_next(end)
        if typed.isalnum() or TAGGED.fullmatch(typed) or (fills_its_entry and not self.words.has_notation(typed)):
            return None
        with suppress(UserError):
            items = _Scanner(self.words.within(start, end), self.purpose, self.doubts, is_trial=True).run()
            # Numbered namesakes are common, and nobody gives one entry in a list an unexplained number.
            if items and all(item.is_certain and not item.tail for item in items):
                has_place = self.item.number is not None and items[0].number is not None
                if not has_place and (self.purpose.has_figures or not any(item.figures for item in items)):
                    return [_described(item) for item in items]
        return None

    def _names(self, known_end: int) -> None:
        item, at = self.item, self.at
        if not item.is_bare:
            self.name_start = at
        if not known_end and (mention := MENTION.match(self.text, at)):
            item.name, item.member, item.is_certain = mention[0], int(read_player(mention[0])), True
            self.at = mention.end()
        elif not known_end and (found := QUOTED.match(self.text, at)):
            item.name, item.is_certain = found[0][1:-1].replace(found[0][-1] * 2, found[0][-1]), True
            item.is_quoted, self.at = True, found.end()
        elif not known_end and self.text[at] == "@" and self.text[at + 1 : at + 2].strip():
            self.at += 1
            if self.text[self.at] == "@" and not self.words.known_end(self.at):
                raise unreadable(self.words.rest_of_entry(at))
            self._names(self._known_end(self.at))
        else:
            self._run_of_words(known_end)
        self.name_end = self.at

    def _run_of_words(self, known_end: int) -> None:
        """Words with only spaces between them: one name, or several."""
        start, unparted = self.at, self.unparted
        parts = [(start, known_end or self.words.word_end(start), bool(known_end))]
        while at := self.words.next_word(parts[-1][1], after_known=parts[-1][2], is_bare=self.item.is_bare):
            self.unparted += 1
            if end := self._known_end(at):
                parts.append((at, end, True))
            elif parts[-1][2]:
                parts.append((at, self.words.word_end(at), False))
            else:
                parts[-1] = (parts[-1][0], self.words.word_end(at), False)
        self.at, self.unparted = parts[-1][1], unparted
        typed = self.text[start : self.at]
        names = [(self.text[first:last], is_known) for first, last, is_known in parts]
        known = sum(is_known for _name, is_known in names)
        if 0 < known < len(names):
            others = [name for name, is_known in names if not is_known]
            if names[0][1] and (backwards := next(filter(None, map(BACKWARDS.match, others)), None)):
                raise worst_first(backwards[0])
            if known == 1 and self.has_partings:
                player = next(name for name, is_known in names if is_known)
                names = [(typed, False) if self.doubts.is_someone_else(typed, player, others) else (player, True)]
            elif self.doubts.is_one_player(typed, [name for name, _is_known in names]):
                names = [(typed, False)]
        for index, (name, is_known) in enumerate(names):
            if index:
                self._next(Link.COMMA)
                self.name_start = parts[index][0]
            self.item.name, self.item.is_certain = name if is_known else self.words.as_new_name(name), is_known
        self.item.whole = self.text[self.name_start : self.at]

    def _after_name(self) -> None:
        at = self.at
        place = self.words.place_at(at)
        is_shared_place = place and self.text[at] == "=" and place.has_stop
        if not is_shared_place and (link := link_at(self.text, at)):
            if self.purpose is Purpose.GROUP and (opposed := OPPOSED.match(self.text, at)):
                raise unreadable(opposed[0])
            self._next(link[0])
            self.at, self.unparted = link[1], 0
        elif self.text[at] in _BRACKETS and not self.words.known_end(at) and not self._is_bracketed_place():
            self._bracketed()
        elif self._is_player_not_note() or not (self._note() or self._place_after(place) or self._filler()):
            self._unparted_entry()

    def _is_bracketed_place(self) -> bool:
        """`(2) Marten`, in a list that has its places before the names."""
        leads = any(each.number and not each.is_trailing for each in [self.item, *self.items[-3:]])
        return leads and bool(_BULLET.match(self.text, self.at))

    def _is_player_not_note(self) -> bool:
        end = self.words.known_end(self.at)
        if not end or not self.words.is_note_at(self.at):
            return False
        if not self.purpose.has_figures and figure_at(self.text, self.at):
            return True
        return self.doubts.is_a_player(self.text[self.at : end], self.item)

    def _note(self, *, in_brackets: bool = False) -> bool:
        if figure := figure_at(self.text, self.at):
            self._add(figure if in_brackets else self._without_next_place(figure))
        elif left := LEFT.match(self.text, self.at):
            self.item.left, self.at = True, left.end()
        return bool(figure or left)

    def _without_next_place(self, figure: Figure) -> Figure:
        """A comma is a decimal one in `k0,5`, and ends the entry in `k1,2. Marten`."""
        comma = self.text.rfind(",", self.at, figure.end)
        if comma > 0 and self.words.known_end(comma + 1) > figure.end:
            return figure_at(self.text, self.at, comma) or figure
        place = self.words.place_at(comma + 1) if comma > 0 else None
        if not place or (place.end - comma > 3 and not place.is_worded) or not self.words.is_name_next(place.stop_end):
            return figure
        shorter, start = figure_at(self.text, self.at, comma), self.words.past_blanks(place.stop_end)
        following = self.words.place_at(start)
        is_no_name = self.words.is_note_at(start) or (following and following.has_stop)
        if not shorter or (is_no_name and not self.words.known_end(start)):
            return figure
        if place.has_stop or place.is_worded or (figure.field == "knockouts" and "," in shorter.number):
            return shorter
        in_doubt = self.item.is_bare and (self.words.known_end(start) or not self.words.place_at(start))
        return shorter if in_doubt and not self.doubts.is_one_figure(figure.typed) else figure

    def _add(self, figure: Figure) -> None:
        if self.purpose.has_figures and _KNOCKOUTS_OR_THOUSANDS.fullmatch(figure.typed):
            is_money = self.doubts.is_thousands(figure.typed, self.item)
            figure = figure._replace(field="winnings", times=1000) if is_money else figure
        if (
            self.purpose.has_figures
            and "knockouts" not in self.item.figures
            and _COUNT_OR_THOUSANDS.match(figure.typed)
        ):
            self.doubts.check_one_number(figure.typed)
        if figure.field in self.item.figures:
            raise UserError(_("“{word}” repeats an extra that this player already has.", word=figure.typed[:30]))
        self.item.figures[figure.field] = figure.value
        self.item.typed_figures.append(figure.typed)
        self.at = figure.end

    def _place_after(self, place: Place | None, *, in_brackets: bool = False) -> bool:
        """A number after a name is the next entry's place, this one's, or in doubt."""
        item = self.item
        if place and not in_brackets and self.words.is_name_next(place.stop_end):
            model = next((each for each in [item, *self.items[::-1]] if each.number or each.is_last), None)
            leads_too = model and not model.is_trailing and (place.is_worded or model.is_bare)
            if (place.has_stop and not place.is_worded) or leads_too:
                return False
        if place and self.words.known_end(self.at) >= place.end and not place.is_worded:
            return False
        if place and place.is_worded and not (place.is_word and self.words.known_end(self.at)):
            self._set_place(place)
            item.is_trailing = True
            is_adjacent = self.text[self.name_end : self.at] == " " and self.text[self.at : place.end].isalnum()
            item.whole = self.text[self.name_start : place.end] if is_adjacent else ""
            self.at = place.end
        elif (number := _NUMBER.match(self.text, self.at)) and not item.tail:
            if " " in number[0]:
                self.doubts.check_one_number(number[0])
            item.tail, self.at = number[0].replace(" ", ""), number.end()
            is_adjacent = bool(item.whole) and self.text[self.name_end : number.start()] in (" ", "-")
            item.whole = self.text[self.name_start : self.at] if is_adjacent else ""
        else:
            return False
        return True

    def _filler(self) -> bool:
        if found := _FILLER.match(self.text, self.at):
            self.at = found.end()
        return bool(found)

    def _bracketed(self) -> None:
        start = self.at
        end = self.text.find(_BRACKETS[self.text[start]], start)
        self.at += 1
        while (at := self.words.past_blanks(self.at)) < end:
            self.at = at
            if self.text[at] in ",;+/":
                self.at += 1
            elif not (self._note(in_brackets=True) or self._place_after(self.words.place_at(at), in_brackets=True)):
                raise unreadable(self.text[start : end + 1])
        if end < 0:
            raise unreadable(self.words.rest_of_entry(start))
        self.at = end + 1

    def _unparted_entry(self) -> None:
        """After a complete entry comes another, or something that cannot be read."""
        at = self.at
        place = self.words.place_at(at + (self.text[at] in _BRACKETS))
        is_numbered = place and self.words.is_name_next(place.stop_end)
        if not (self.words.is_certain_at(at) or self.text[at] == "@" or is_numbered):
            if self.purpose.has_figures and (slip := _SLIP.match(self.text, at)):
                raise UserError(
                    _(
                        "“{word}” is not an extra. Write a letter and then a number: `k` knockouts, `r` rebuys, "
                        "`a` add-ons, `e` re-entries, `w` winnings, `d` rounds from the final, `x` bullets, `c` spent.",
                        word=slip[0][:30],
                    )
                )
            gap = self.text[self.name_end : at]
            is_remark = (self.has_partings and not self.unparted) or re.search(r"[-–—:] *$", gap)
            if (is_remark and "\t" not in gap) or not self.text[at].isalpha():
                raise unreadable(self.words.rest_of_entry(at))
        self._next(Link.COMMA)
        self.unparted += 1


def _described(item: Item) -> str:
    notes = " ".join([*item.typed_figures, *(["dnf"] if item.left else [])])
    return (f"{item.number}. " if item.number else "") + item.name + (f" ({notes})" if notes else "")
