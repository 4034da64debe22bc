"""An event as it is typed: `@first k3 w120, @second k1 r2 = Guest Name`."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from bot.errors import UserError
from bot.i18n import _
from bot.scoring.league.event import Finish

MAX_LENGTH = 6000

_FIELDS = {
    "k": "knockouts",
    "r": "rebuys",
    "a": "addons",
    "e": "reentries",
    "w": "winnings",
    "d": "round",
    "x": "bullets",
    "c": "spent",
}
_FRACTIONAL = "kwc"
# What a Russian keyboard gives for the same letters.
_LATIN = str.maketrans("краехс", "kraexc")

_MENTION = r"<@!?[0-9]+>"
_EXTRA = re.compile(r"([kraewdxc])[$€£₽]?(-?[0-9][0-9.,]*)[$€£₽]?")
_QUOTES = (('"', '"'), ("“", "”"), ("«", "»"))
_QUOTED = "|".join(rf"{opener}[^{closer}\n]+{closer}" for opener, closer in _QUOTES)
_MEDALS = "🥇🥈🥉"
_DASHES = ("-", "–", "—", "•")
_PIECE = re.compile(
    rf"""(?P<mention>{_MENTION})
       | (?P<quoted>{_QUOTED})
       | (?P<separator>[,;=\n]|[>→](?=\s))
       | (?P<place>[0-9]{{1,6}}(?:[.):](?![0-9])|(?:st|nd|rd|th)[.:]?(?=\ +[^\s,;=]))|[{_MEDALS}])
       | (?P<word>[wcWCсС][$€£₽]?[0-9][0-9.]*(?:,[0-9]+)+(?![.)]\s)[0-9.]*[$€£₽]?|(?:(?!{_MENTION})[^\s,;=])+)""",
    re.VERBOSE,
)


class _Entry:
    def __init__(self, tied: bool) -> None:
        self.tied = tied
        self.place: int | None = None
        self.words: list[str] = []
        self.closed = False
        """Whether the name is known to be complete."""
        self.extras: dict[str, Any] = {}


def read_finishers(text: str) -> list[tuple[str, Finish]]:
    """Each mention or name as it was typed, with its finish. `3.` before a name gives its place outright."""
    if len(text) > MAX_LENGTH:
        raise UserError(_("That list is over {limit:,} characters. Upload it as a sheet.", limit=MAX_LENGTH))
    finishers: list[tuple[str, Finish]] = []
    place = free = 1
    for entry in _entries(text):
        if not entry.words:
            continue
        place = entry.place if entry.place is not None else place if entry.tied else free
        free = max(free, place) + 1
        finishers.append((" ".join(entry.words), Finish(place, **entry.extras)))
    if not finishers:
        raise UserError(_("List the players in finishing order, such as `@Otter k3 w120, @Marten k1 r2, Guest Name`."))
    return finishers


def _entries(text: str) -> Iterator[_Entry]:
    entry = _Entry(tied=False)
    for piece in _PIECE.finditer(text):
        kind, typed = piece.lastgroup, piece[0]
        inside_a_name = bool(entry.words) and not entry.closed
        if kind == "separator":
            yield entry
            entry = _Entry(tied=typed == "=" or (entry.tied and not entry.words))
        elif entry.words and (extra := _EXTRA.fullmatch(typed.lower().translate(_LATIN))):
            _add_extra(entry, typed, *extra.groups())
        elif inside_a_name and kind in ("word", "quoted") and not typed.startswith("@"):
            entry.words.append(typed)
        elif typed not in _DASHES:
            if entry.words:
                _check_not_a_slip(typed)
                yield entry
                entry = _Entry(tied=False)
            if kind == "place":
                entry.place = _MEDALS.index(typed) + 1 if typed in _MEDALS else int(typed.rstrip(".):stndrh"))
            else:
                entry.words.append(typed[1:-1] if kind == "quoted" else typed)
                entry.closed = kind != "word"
    yield entry


def _check_not_a_slip(word: str) -> None:
    if re.fullmatch(r"\(?[^\W\d]{1,2}[0-9.]+\)?|[$€£₽]?[0-9]+[^\W\d]?[$€£₽]?|[kraewdxc]", word):
        raise UserError(
            _(
                "“{word}” is not an extra. Write a letter and then a number: `k` knockouts, `r` rebuys, `a` add-ons, "
                "`e` re-entries, `w` winnings, `d` rounds from the final, `x` bullets, `c` spent.",
                word=word[:30],
            )
        )


def _add_extra(entry: _Entry, word: str, letter: str, number: str) -> None:
    if _FIELDS[letter] in entry.extras:
        raise UserError(_("“{word}” repeats an extra that this player already has.", word=word[:30]))
    if letter in _FRACTIONAL and re.fullmatch(r"[0-9]{1,15}([.,][0-9]{1,2})?", number):
        entry.extras[_FIELDS[letter]] = float(number.replace(",", "."))
    elif letter in _FRACTIONAL:
        raise UserError(_("Write the amount in “{word}” plainly, such as `w1200` or `w12.50`.", word=word[:30]))
    elif re.fullmatch(r"[0-9]{1,15}", number):
        entry.extras[_FIELDS[letter]] = int(number)
    else:
        raise UserError(_("“{word}” needs a whole number, zero or more.", word=word[:30]))
    if not entry.closed and entry.words[-1] in _DASHES:
        entry.words.pop()
    entry.closed = True


def write_finishers(finishers: Iterable[tuple[str, Finish]]) -> str:
    """One player a line, in a form that `read_finishers` reads back."""
    return "\n".join(" ".join([f"{finish.place}.", _quoted(name), *extras(finish)]) for name, finish in finishers)


def extras(finish: Finish) -> list[str]:
    plain = Finish(finish.place)
    return [
        letter + f"{value:.2f}".removesuffix(".00")
        for letter, field in _FIELDS.items()
        if (value := getattr(finish, field)) != getattr(plain, field)
    ]


def _quoted(name: str) -> str:
    if re.fullmatch(rf"{_MENTION}|[^\W\d]\w*( [^\W\d]+)*", name):
        return name
    opener, closer = min(_QUOTES, key=lambda pair: pair[1] in name)
    return opener + name + closer
