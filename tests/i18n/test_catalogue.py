"""Every message has exactly one translation in each language, and no translation is left over."""

import string
from collections import defaultdict
from functools import cache
from pathlib import Path

import pytest
from babel.messages import extract, pofile

from bot.i18n import DEFAULT_LANGUAGE, LANGUAGES
from bot.i18n.catalogue import catalogue_files
from tests.support.tree import tree_messages

ROOT = Path(__file__).parents[2]
KEYWORDS = {"_": (1,), "_n": (1, 2), "_p": ((1, "c"), 2)}
METHODS = [("**.py", "python"), ("**.html", "jinja2.ext:babel_extract")]
OPTIONS = {"**.html": {"silent": "false"}}

pytestmark = pytest.mark.parametrize("language", sorted(set(LANGUAGES) - {DEFAULT_LANGUAGE}))


@cache
def source_messages():
    return {(text.context, text.template): "the command tree" for text in tree_messages()} | {
        (context, message): f"{package}/{path}:{line}"
        for package in ("bot", "cogs")
        for path, line, message, _comments, context in extract.extract_from_dir(
            ROOT / package, METHODS, OPTIONS, KEYWORDS
        )
    }


@cache
def entries(language):
    found = defaultdict(dict)
    for path in catalogue_files(language):
        with path.open("rb") as file:
            for message in pofile.read_po(file, locale=language, abort_invalid=True):
                if message.id:
                    found[message.context, message.id][path.name] = message.string
    return dict(found)


def forms(message):
    return message if isinstance(message, tuple) else (message,)


def fields(template):
    return {(name, spec) for _text, name, spec, _conversion in string.Formatter().parse(template) if name}


def test_every_message_is_translated(language):
    translated = {key for key, by_file in entries(language).items() if all(all(forms(s)) for s in by_file.values())}
    missing = [f"{place}: {key}" for key, place in source_messages().items() if key not in translated]
    assert not missing, "\n".join(missing)


def test_no_translation_is_left_over(language):
    unused = [f"{[*by_file]}: {key}" for key, by_file in entries(language).items() if key not in source_messages()]
    assert not unused, "\n".join(unused)


def test_files_agree_on_shared_messages(language):
    conflicts = {key: by_file for key, by_file in entries(language).items() if len(set(by_file.values())) > 1}
    assert not conflicts


def test_translations_keep_their_placeholders(language):
    broken = [
        translation
        for (_context, message), by_file in entries(language).items()
        for translations in by_file.values()
        for translation in forms(translations)
        if fields(translation) != fields(forms(message)[-1])
    ]
    assert not broken
