"""The pings that wait while a report's author is in the cooldown of `bot.core.pings`."""

from bot.core import pings
from bot.core.context import Core
from storage import matches
from storage.matches import Match, Status


async def held_until(core: Core, match: Match) -> int | None:
    """A report's ping waits for an hour at most, whatever its author does, and never once the match counts."""
    if match.reporter_id is None or match.status is Status.CONFIRMED:
        return None
    until = await pings.held_until(core.db.quick, [match.reporter_id], core.now())
    latest = (match.revised_at or match.reported_at) + pings.LONGEST_HOLD_SECONDS
    return min(until, latest) if until and latest > core.now() else None


async def waiting(core: Core, guild_id: int, reporter_id: int) -> list[Match]:
    """Their reports that have not had their ping, or their alert, oldest first."""
    async with core.db.read() as db:
        found = await matches.open_reports(db, guild_id, reporter_id)
    theirs = [match for match in reversed(found) if match.reporter_id == reporter_id]
    return [match for match in theirs if match.notice is None or (match.is_held and match.alert_id is None)]


async def alerts_of_same_press(core: Core, match: Match) -> list[int]:
    """The messages about whatever else may have been disputed along with it. Only **Dispute all** gives no reason."""
    if match.reason or match.decider_id is None or match.status is Status.REFERRED:
        return []
    async with core.db.read() as db:
        others = await matches.unsettled(db, match.guild_id, core.now(), match.decider_id)
    return [each.alert_id for each in others if each.alert_id and each.decider_id == match.decider_id]
