"""Reads one tournament summary."""

import re

from bot.features.poker.pokercraft import fields
from bot.features.poker.pokercraft.fields import DOLLARS, TIME, TITLE, BrokenError, OtherGameError
from bot.i18n import _
from bot.scoring.poker.game import ENTRANTS
from bot.scoring.poker.records import Summary

_MAX_CHARACTERS = 5_000


def read_summary(text: str) -> Summary:
    text = "\n".join(" ".join(line.split()) for line in text[:_MAX_CHARACTERS].splitlines())
    title = re.match(rf"{TITLE},", text)
    if not title:
        raise OtherGameError
    if int(_line(text, r"(\d{1,6}) Players", "Players")[1]) != ENTRANTS:
        raise OtherGameError
    buy_in = fields.buy_in(title[2])
    parts = _line(text, rf"Buy-in: {DOLLARS}\+{DOLLARS}\+{DOLLARS}", "Buy-in").groups()
    place = int(_line(text, r"You finished the tournament in (\d\d?)\w\w place\.", "You finished")[1])
    received = fields.dollars(_line(text, rf"You .*received a total of {DOLLARS}\.", "You received")[1])
    listed = re.search(rf"^(\d\d?)\w\w : Hero, {DOLLARS}$", text, re.MULTILINE)
    if (
        round(sum(map(fields.dollars, parts)), 2) != round(buy_in, 2)
        or not 1 <= place <= ENTRANTS
        or (listed and (int(listed[1]), fields.dollars(listed[2])) != (place, received))
    ):
        raise BrokenError(_("the summary's own figures disagree"))
    started = fields.moment(_line(text, rf"Tournament started {TIME}", "Tournament started")[1])
    return Summary(title[1], buy_in, started, place, received)


def _line(text: str, pattern: str, name: str) -> re.Match[str]:
    found = re.search(rf"^{pattern}$", text, re.MULTILINE)
    if not found:
        raise BrokenError(_("the line “{line}” is missing or unreadable", line=name))
    return found
