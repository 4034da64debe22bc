"""A match in words."""

from collections.abc import Sequence
from datetime import UTC, datetime

from bot.i18n import Markup, Text, _, _n, join, raw
from bot.i18n.translator import escape
from bot.scoring.score import parse_score
from bot.services.records import Match, Participant

NAME_ROOM = 40


def moment(at: int) -> datetime:
    return datetime.fromtimestamp(at, UTC)


def card_link(match: Match) -> Markup | None:
    if match.card_id is None:
        return None
    return Markup(f"https://discord.com/channels/{match.guild_id}/{match.channel_id}/{match.card_id}")


def short(name: str, room: int = NAME_ROOM) -> str:
    """A name cut to fit `room` as Discord counts it: escaped, and in UTF-16 units."""
    cut = name
    while len(escape(cut).encode("utf-16-le")) > 2 * (room - (cut != name)):
        cut = cut[:-1]
    return name if cut == name else f"{cut.rstrip()}…"


def headline(match: Match, *, is_lobby: bool, bold: bool = True, names: int = 3) -> Text:
    """Who beat whom, and the score. A side of more than `names` players is cut short."""
    sides = sorted(match.sides, key=lambda side: side[0].place)
    if is_lobby:
        winners = _names([seat for seat in match.participants if seat.place == 1], bold, names)
        return _("{winners} won a lobby of {size}", winners=winners, size=len(sides))
    first, second = sides
    score = parse_score(match.score) if match.score else None
    if score and first[0].side != 0:
        score = score.flipped()
    ours, theirs = _names(first, bold, names), _names(second, bold, names)
    if first[0].place == second[0].place:
        result = _("{first} drew with {second}", first=ours, second=theirs)
    else:
        result = _("{winners} beat {losers}", winners=ours, losers=theirs)
    return join(" · ", [result, short(str(score).replace("-", "–"), 60) if score else None])


def _names(seats: Sequence[Participant], bold: bool, limit: int) -> Text:
    names: list[Text] = [raw("**{name}**" if bold else "{name}", name=short(seat.player.name)) for seat in seats]
    if len(names) > limit:
        names[limit - 1 :] = [_n("{n} other", "{n} others", len(names) - limit + 1)]
    return raw("{names}", names=names)
