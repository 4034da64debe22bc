"""Names, made fit for a message."""

from bot.i18n.translator import escape
from bot.text.names import TAGGED

NAME_ROOM = 40


def short(name: str, room: int = NAME_ROOM) -> str:
    """A name cut to fit `room` as Discord counts it: escaped, and in UTF-16 units. A namesake keeps their tag."""
    if (parts := TAGGED.fullmatch(name)) and room > 2 * len(parts[2]):
        return short(parts[1], room - len(parts[2])) + parts[2]
    cut = name
    while len(escape(cut).encode("utf-16-le")) > 2 * (room - (cut != name)):
        cut = cut[:-1]
    return name if cut == name else f"{cut.rstrip()}…"
