"""Names that the bot chose follow their prize and the server's language. A name that someone typed is left alone."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from copy import deepcopy

from bot.features.leagues.rewards import reversal_reason, spin_reason
from bot.features.wheels.files import Document
from bot.features.wheels.files.prizes import PACKS
from bot.features.wheels.files.ready_made import TITLES, label
from bot.i18n import LANGUAGES, Text, Translator

_TRANSLATORS = [Translator(language) for language in LANGUAGES]


def following_prizes(old: Document, new: Document) -> Document:
    """`new` is a sound document."""
    ours = {table["name"] for table in _tables(old) if _is_ours(table)}
    before, after = (Counter(table.get("name") for table in _tables(each)) for each in (old, new))
    new, say = deepcopy(new), _language_of(old)
    for table in _tables(new):
        # A name that is used more often than before has just been typed.
        if (name := table.get("name")) in ours and after[name] <= before[name]:
            table["name"] = say(label(table))
    return new


def translated(document: Document, say: Translator) -> Document:
    document = deepcopy(document)
    stages = {name: say(title) for name in document.get("stage", {}) if isinstance(title := _title(name), Text)}
    stages = {old: new for old, new in stages.items() if new not in document["stage"]}
    for table in _tables(document):
        is_ours = _is_ours(table)
        if table.get("next") in stages:
            table["next"] = stages[table["next"]]
        if is_ours:
            table["name"] = say(label(table))
    if stages:
        document["stage"] = {stages.get(name, name): stage for name, stage in document["stage"].items()}
    if isinstance(title := _title(document.get("name", "")), Text):
        document["name"] = say(title)
    return document


def bonus_reason(stored: str) -> Text | str:
    """A spin's bonus is stored in the words of its day, and read in the reader's."""
    wordings: list[Callable[[str, str], Text]] = [
        lambda words, number: reversal_reason(number, words),
        lambda words, number: spin_reason(_title(words), number),
    ]
    for wording in wordings:
        for say in _TRANSLATORS:
            pattern = re.escape(say(wording("WORDS", "NUMBER")))
            pattern = pattern.replace("WORDS", "(?P<words>.+)").replace("NUMBER", "(?P<number>[0-9]+)")
            if found := re.fullmatch(pattern, stored):
                return wording(found["words"], found["number"])
    return stored


def _title(name: str) -> Text | str:
    return next((title for title in TITLES.values() if any(say(title) == name for say in _TRANSLATORS)), name)


def _language_of(document: Document) -> Translator:
    """The one in which most of the bot's own names are."""
    named = [(table.get("name"), label(table)) for table in _tables(document)]
    named += [(document.get("name"), title) for title in TITLES.values()]
    return max(_TRANSLATORS, key=lambda say: sum(say(text) == name for name, text in named))


def _is_ours(table: Document) -> bool:
    return any(say(label(table)) == table.get("name") for say in _TRANSLATORS)


def _tables(document: Document) -> Iterator[Document]:
    pending = [table for stage in (document, *document.get("stage", {}).values()) for table in stage["sector"]]
    while pending:
        yield (table := pending.pop())
        pending += [option for pack in PACKS for option in table.get(pack, ())]
