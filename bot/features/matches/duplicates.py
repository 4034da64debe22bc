"""A report that may be of a game which someone has entered already."""

from collections.abc import Sequence

from bot.core import audit, ledger, people
from bot.errors import UserError
from bot.features.matches.result import Result
from bot.i18n import _
from bot.scoring.ratings.decay import DAY
from bot.text.score import Score, parse_score
from storage import matches
from storage.engine.database import Reader
from storage.ladders import Ladder
from storage.matches import Match, Status

JUST_NOW_SECONDS = 5 * 60
# Either side of a result's time. Last night's results are often typed in the next day, with no date.
NEARBY_SECONDS = DAY

SENT = audit.action("web.match_sent", lambda details: _("Match sent with the API key {name}", name=details["name"]))


class DuplicateReportError(UserError):
    def __init__(self, earlier: Match, scores: tuple[Score, Score] | None) -> None:
        """`scores` are the earlier one and the new one, with the same side first, if they differ."""
        super().__init__(_("Match #{number} has the same players and result.", number=earlier.number))
        self.number, self.scores = earlier.number, scores


async def just_counted(db: Reader, guild_id: int, reporter_id: int, now: int) -> list[Match]:
    """Those that someone else entered. A player who reports the same result again means a rematch."""
    found = await matches.counted_lately(db, guild_id, reporter_id, now - JUST_NOW_SECONDS)
    return [match for match in found if match.reporter_id != reporter_id]


async def sent_near(db: Reader, reporter_id: int, at: int) -> list[Match]:
    """Those that a game server sent. They have no card, so their players may not know that they count."""
    span = at - NEARBY_SECONDS, at + NEARBY_SECONDS
    found = await matches.latest_between(db, reporter_id, *span, SENT.code, is_logged=True)
    return [match for match in found if match.status is Status.CONFIRMED]


async def check(db: Reader, ladder: Ladder, result: Result, earlier: Sequence[Match]) -> None:
    alike = [match for match in earlier if match.ladder_id == ladder.id and match.status is not Status.DISPUTED]
    if not alike:
        return
    stated = []
    for side, place in result.sides:
        known = [await people.find(db, ladder.guild_id, person) for person in side]
        stated.append((frozenset(player.id if player else None for player in known), place))
    found = []
    for match in alike:
        sides = [(frozenset(side.players), side.place) for side in ledger.entry_of(match).sides]
        if {*stated} == {*sides} and result.strangers == match.strangers:
            found.append((match, _differing(match, result, is_flipped=sides[0] != stated[0])))
    if found:
        raise DuplicateReportError(*min(found, key=lambda each: each[1] is not None))


def _differing(match: Match, result: Result, *, is_flipped: bool) -> tuple[Score, Score] | None:
    if not (match.score and result.score):
        return None
    stored = parse_score(match.score).flipped() if is_flipped else parse_score(match.score)
    return None if stored == result.score else (stored, result.score)
