"""The words for a seat that is nobody's: `bot`, `stranger`, `3 randoms`, `2 бота`."""

import re
from collections.abc import Sequence, Set

from bot.text.names import name_key
from bot.text.roster.doubts import Doubts
from bot.text.roster.model import Item
from bot.text.roster.notation import STRANGER

_MANY = "bots|strangers|randoms|randos|бот(?:а|ов)|рандом(?:а|ов)|чужих|чужак(?:а|ов)|незнакомц(?:а|ев)"
_COUNTS = {
    word: count
    for count, words in enumerate(["two два двое", "three три трое", "four четыре", "five пять", "six шесть"], 2)
    for word in words.split()
}
_ONE = re.compile(rf"(?:{STRANGER})(?: ?[#№]?[0-9]{{1,2}})?", re.IGNORECASE)
_WORD = re.compile(rf"\b(?:{STRANGER})\b(?P<number> [0-9])?", re.IGNORECASE)
_SEVERAL = re.compile(
    rf"""(?<![^\s,;>])(?:
            (?P<before>[1-9][0-9]?|{"|".join(_COUNTS)})\ (?:{_MANY})
          | (?P<start>[1-9][0-9]?)[-–](?P<end>[1-9][0-9]?)[.):]?\ (?:{_MANY}|боты|рандомы|чужие)
          | (?:{_MANY}|боты|(?-x:{STRANGER}))\ ?[x×х*]\ ?(?P<after>[1-9][0-9]?)
        )(?=\ *(?:[,;>\n]|$|<@|[0-9]+[.)]))""",
    re.IGNORECASE | re.VERBOSE,
)
_SPELT = "(stranger)"


def is_stranger(name: str) -> bool:
    return _ONE.fullmatch(name) is not None


def spelt_out(text: str, known: Set[str]) -> tuple[str, set[str]]:
    """The text with one entry for each of several strangers, and the words in it that are to be read as names."""

    def one_by_one(found: re.Match[str]) -> str:
        if name_key(found[0]) in known:
            return found[0]
        if found["start"]:
            places = range(int(found["start"]), int(found["end"]) + 1)
            return " > ".join(f"{place}. {_SPELT}" for place in places) or found[0]
        count = (found["before"] or found["after"]).lower()
        return " > ".join([_SPELT] * (_COUNTS.get(count) or int(count)))

    text = _SEVERAL.sub(one_by_one, text)
    words = [(name_key(found[0].rstrip(" 0123456789")), found["number"]) for found in _WORD.finditer(text)]
    # In `bot 1, bot 2` the numbers belong to the names, which they cannot once `bot` is a name by itself.
    numbered = {word for word, number in words if number}
    return text, {name_key(_SPELT), *(word for word, _number in words if word not in numbered)}


def find(items: Sequence[Item], known: Set[str], doubts: Doubts) -> list[bool]:
    """Which entries are strangers. A name in quotes never is, and one that a player has is a question."""

    def is_one(item: Item) -> bool:
        if item.member is not None or item.is_quoted or not (item.name == _SPELT or is_stranger(item.name)):
            return False
        return name_key(item.name) not in known or doubts.is_a_stranger(item.name)

    return [is_one(item) for item in items]
