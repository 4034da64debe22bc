"""What histories and summaries share: how they write amounts and times, and how reading one can fail."""

import re
from datetime import datetime

from bot.errors import UserError
from bot.i18n import _
from bot.scoring.poker.game import MAX_DOLLARS, MIN_BUY_IN

CHIPS = r"(\d{1,3}(?:,\d{3}){1,2}|\d{1,9})"
DOLLARS = r"\$(\d{1,3}(?:,\d{3}){1,2}(?:\.\d{1,3})?|\d{1,9}(?:\.\d{1,3})?)"
TIME = r"(\d{4}/\d\d/\d\d \d\d?:\d\d:\d\d)"
TITLE = rf"Tournament #(\d{{1,20}}), Mystery Battle Royale {DOLLARS}"


class BrokenError(UserError):
    """A hand or summary of the right game that cannot be trusted."""


class OtherGameError(UserError):
    def __init__(self) -> None:
        super().__init__(_("not Mystery Battle Royale for 18 players, in dollars"))


def unreadable(line: str) -> BrokenError:
    return BrokenError(_("cannot read “{line}”", line=line[:80]))


def chips(text: str) -> int:
    return int(text.replace(",", ""))


def dollars(text: str) -> float:
    return float(text.replace(",", ""))


def buy_in(text: str) -> float:
    if not MIN_BUY_IN <= dollars(text) <= MAX_DOLLARS:
        raise OtherGameError
    return dollars(text)


def moment(text: str) -> str:
    """A time that sorts as text."""
    try:
        return str(datetime.fromisoformat(re.sub(r" (\d:)", r" 0\1", text).replace("/", "-")))
    except ValueError:
        raise unreadable(text) from None
