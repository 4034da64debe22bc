"""The one rule for tidying a name, and for when two spellings are the same name."""

import re
import unicodedata

from bot.errors import UserError
from bot.i18n import _

MAX_NAME_LENGTH = 64
TAGGED = re.compile(r"(.+)( #[0-9]{4})")
"""A name, and the tag that tells a member from a namesake."""

COLOUR_CODE = re.compile(r"\x1b(?:\[[0-9;:]{0,60}[mK]|\(B)")
"""What a terminal's colours leave in text that was saved from it."""

# Control characters, and invisible ones that pasted text drags along. Joiners stay: emoji and Persian need them.
_INVISIBLE = re.compile(
    COLOUR_CODE.pattern
    + "|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
)
# Letters and signs that are drawn as nothing, with which people make a name look blank.
_BLANK = re.compile(
    r"[\s\u034f\u061c\u115f\u1160\u17b4\u17b5\u180e\u200c\u200d\u2800\u3164\ufe00-\ufe0f\uffa0\U000e0000-\U000e01ef]*"
)


def visible(text: str) -> str:
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text))


def clean_name(name: str) -> str:
    return " ".join(visible(name).split())


def is_blank(name: str) -> bool:
    return bool(_BLANK.fullmatch(visible(name)))


def first_visible(*names: str | None) -> str:
    return next((name for name in names if name and not is_blank(name)), "?")


def name_key(name: str) -> str:
    """Equal for names that differ only in case, spacing, fancy letter forms, or ё written as е."""
    return unicodedata.normalize("NFKC", clean_name(name)).casefold().replace("ё", "е")


def checked_name(name: str, limit: int = MAX_NAME_LENGTH) -> str:
    """The cleaned name of a guest, ladder, league or the like, if it is usable."""
    cleaned = clean_name(name)
    if is_blank(cleaned):
        raise UserError(_("A name cannot be empty."))
    if len(cleaned) > limit:
        raise UserError(
            _(
                "“{start}…” is too long for a name. The limit is {limit} characters.",
                start=cleaned[:20],
                limit=limit,
            )
        )
    return cleaned
