"""Takes a person's names and id out of what people have typed."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from bot.text.names import clean_name, name_key

GAP = "[…]"
MAX_WORDS_IN_A_NAME = 4

# A letter or digit of a script that puts spaces between words. In the others a name can stand anywhere.
_WORD = r"[^\W_\u0e00-\u0eff\u2e80-\ud7ff]"
# As a name, "a" or "12" points at nobody, and erasing it would wreck every text.
_TOO_SLIGHT = re.compile(r"[\x00-\u04ff]?|\d{1,4}")
# Statuses, kinds and scores, which must stay readable even if someone takes "confirmed" as a nickname.
_CODE = re.compile(r"[a-z_]+|[\d\W]{1,12}")


class Redactor:
    def __init__(
        self, names: Iterable[str], discord_id: int | None, bystanders: Iterable[str], *, possessive: bool = False
    ) -> None:
        """A bystander's longer name is spared: deleting Otter leaves Otter Jr alone.

        With `possessive`, only the name in "Otter's" goes.
        """
        spellings = {spell(name) for name in names for spell in (clean_name, name_key)}
        theirs = {spelling for spelling in spellings if not _TOO_SLIGHT.fullmatch(spelling)}
        keys = set(map(name_key, theirs))
        self._spared = {key for key in map(name_key, bystanders) if any(part in key for part in keys)} - keys
        longest_first = sorted(theirs | self._spared, key=len, reverse=True)
        by_id = [rf"<@!?{discord_id}>|(?<!\d){discord_id}(?!\d)"] if discord_id else []
        by_name = [_pattern_of(name) + ("(?=['’]s?(?!\\w))" if possessive else "") for name in longest_first]
        self._pattern = re.compile("|".join([*by_id, *by_name]) or "(?!)", re.IGNORECASE)

    def text(self, text: str) -> str:
        return self._pattern.sub(lambda found: found[0] if name_key(found[0]) in self._spared else GAP, text)

    def json(self, document: str) -> str:
        parsed = json.loads(document)
        redacted = self._value(parsed)
        return document if redacted == parsed else json.dumps(redacted, ensure_ascii=False)

    def _value(self, value: Any) -> Any:
        match value:
            case dict():
                return {key: self._value(each) for key, each in value.items()}
            case list():
                return [self._value(each) for each in value]
            case str() if not _CODE.fullmatch(value):
                return self.text(value)
        return value


def phrases(text: str) -> Iterator[str]:
    """Every run of words that could be a name."""
    words = list(re.finditer(r"\w+", text))
    for index, first in enumerate(words):
        for last in words[index : index + MAX_WORDS_IN_A_NAME]:
            yield text[first.start() : last.end()]


def _pattern_of(name: str) -> str:
    letters = re.sub("[её]", "[её]", r"\s+".join(map(re.escape, name.split())), flags=re.IGNORECASE)
    before = f"(?<!{_WORD})" if re.match(_WORD, name[0]) else ""
    after = f"(?!{_WORD})" if re.match(_WORD, name[-1]) else ""
    return before + letters + after
