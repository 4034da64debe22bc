"""A match in words."""

from collections.abc import Sequence
from typing import Protocol

from bot.chat.wording import short
from bot.core.records import Match, Participant, Referral, Status
from bot.features.games import Game
from bot.features.matches.views import MatchView
from bot.features.tournaments import Tournament
from bot.i18n import Markup, Text, _, _n, join, raw
from bot.text.moments import moment_at
from bot.text.score import parse_score


class Played(Protocol):
    """A match, stored or only proposed."""

    @property
    def sides(self) -> Sequence[Sequence[Participant]]: ...
    @property
    def participants(self) -> Sequence[Participant]: ...
    @property
    def score(self) -> str | None: ...
    @property
    def strangers(self) -> tuple[int, ...]: ...


def card_link(subject: Match | Game | Tournament) -> Markup | None:
    if subject.card_id is None:
        return None
    return Markup(f"https://discord.com/channels/{subject.guild_id}/{subject.channel_id}/{subject.card_id}")


def referral_words(referral: Referral, *, to_moderators: bool = False) -> Text:
    if referral is Referral.RETURNED and to_moderators:
        return _("One of its players deleted their data within the last month, and would start with a new rating.")
    return {
        Referral.BANNED: _("One of its players is banned, so only a moderator can make it count."),
        Referral.RETURNED: _("A moderator has to accept the first match of one of its players."),
        Referral.STRANGERS: _("It has no more members than bots and strangers, so only a moderator can make it count."),
        Referral.UNSEEN: _("It names someone who cannot view the channel where it was reported."),
    }[referral]


def aftermath(match: Match) -> Text | None:
    """For a list: what sets apart an unsettled match that is no longer an open report."""
    if match.is_contested:
        return _("it counts until a moderator rules")
    if match.status is Status.EXPIRED and match.closes_at:
        return _("expired, but can be confirmed until {when}", when=moment_at(match.closes_at))
    return None


def headline(match: Played, *, is_lobby: bool, bold: bool = True, names: int = 3) -> Text:
    """Who beat whom, and the score. A side of more than `names` players is cut short."""
    sides = sorted(match.sides, key=lambda side: side[0].place)
    if is_lobby or match.strangers:
        winners, size = [seat for seat in match.participants if seat.place == 1], len(sides) + len(match.strangers)
        if not winners:
            return _("A stranger won a lobby of {size}", size=size)
        return _("{winners} won a lobby of {size}", winners=_names(winners, bold, names), size=size)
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


def row(view: MatchView) -> Text:
    result = headline(view.match, is_lobby=view.is_lobby, names=2)
    return raw("`{number}` {result}", number=_("#{number}", number=view.match.number), result=result)


def _names(seats: Sequence[Participant], bold: bool, limit: int) -> Text:
    names: list[Text] = [raw("**{name}**" if bold else "{name}", name=short(seat.player.label)) for seat in seats]
    if len(names) > limit:
        names[limit - 1 :] = [_n("{n} other", "{n} others", len(names) - limit + 1)]
    return raw("{names}", names=names)
