"""Loads the translations. A language is a folder of `.po` files, one for each feature."""

import gettext
import io
from functools import cache
from pathlib import Path

DEFAULT_LANGUAGE = "en"
LANGUAGES = {"en": "English", "ru": "Русский"}


def language_of(locale: str) -> str:
    """Our language for a Discord locale such as `en-GB`."""
    language = locale.partition("-")[0]
    return language if language in LANGUAGES else DEFAULT_LANGUAGE


def catalogue_files(language: str) -> list[Path]:
    return sorted((Path(__file__).parent / language).glob("*.po"))


@cache
def translations(language: str) -> gettext.NullTranslations:
    if language == DEFAULT_LANGUAGE:
        return gettext.NullTranslations()

    from babel.messages import Catalog, mofile, pofile

    merged = Catalog(locale=language, fuzzy=False)
    for path in catalogue_files(language):
        with path.open("rb") as file:
            for message in pofile.read_po(file, locale=language):
                if message.id:
                    merged[message.id] = message
    compiled = io.BytesIO()
    mofile.write_mo(compiled, merged)
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)
