"""The pairs who meet implausibly often, as `/referee disputes` shows them."""

from collections.abc import Sequence

from bot.chat import Field
from bot.features.referee.pairs import DAYS, MANY_IN_AN_HOUR, Pair
from bot.i18n import Text, _, join, lines, raw


def pairs_field(found: Sequence[Pair]) -> list[Field]:
    advice = _("-# From the last {days} days. It may be honest play: `/match history` shows their matches.", days=DAYS)
    return [Field(_("👀 Pairs worth a look"), lines(*map(_row, found), advice))] if found else []


def _row(pair: Pair) -> Text:
    values = {"winner": pair.winner.label, "wins": pair.wins, "matches": pair.matches}
    record = (
        _("**{winner}** won {wins} of {matches} against **{loser}**", loser=pair.loser.label, **values)
        if pair.loser
        else _("**{winner}** won {wins} of {matches} against guests", **values)
    )
    is_fast = pair.most_in_an_hour >= MANY_IN_AN_HOUR
    pace = _("{n} reported within an hour", n=pair.most_in_an_hour) if is_fast else None
    latest = _("latest #{number}", number=pair.latest_number)
    return raw("{record}\n-# {particulars}", record=record, particulars=join(" · ", [pace, latest]))
