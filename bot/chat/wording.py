"""Names, made fit for a message."""

from bot.i18n.translator import escape

NAME_ROOM = 40


def short(name: str, room: int = NAME_ROOM) -> str:
    """A name cut to fit `room` as Discord counts it: escaped, and in UTF-16 units."""
    cut = name
    while len(escape(cut).encode("utf-16-le")) > 2 * (room - (cut != name)):
        cut = cut[:-1]
    return name if cut == name else f"{cut.rstrip()}…"
