"""The cooldown on pings.

Only pings that come to nothing count, such as those of a report that is withdrawn. So however busy a night is, honest
play does not meet it, and one member's pestering delays nobody else's pings. Whoever sends a ping that a player has
caused asks `held_until` first. If it is held, a row of the outbox sends one ping for all that still needs it by then.
"""

from collections.abc import Iterable

from bot.core.context import Core
from bot.core.outbox import Topic
from storage import pings
from storage.engine.database import Reader, Writer

FREE_WASTES = 4
SECONDS_FOR_EACH = 10 * 60
LONGEST_HOLD_SECONDS = 60 * 60
ALLOWANCE = (FREE_WASTES - 1) * SECONDS_FOR_EACH
_LARGEST_DEBT = ALLOWANCE + LONGEST_HOLD_SECONDS

RELEASE = Topic[int]("pings.release")
"""The end of a cooldown, by the player's id."""


async def wasted(db: Writer, guild_id: int, player_id: int, now: int) -> None:
    """This player took back something for which others had been pinged."""
    await pings.add_debt(db, player_id, now, SECONDS_FOR_EACH, _LARGEST_DEBT)
    if until := await held_until(db, [player_id], now):
        await RELEASE.add(db, guild_id, player_id, until)


async def held_until(db: Reader, causers: Iterable[int], now: int) -> int | None:
    """None if a ping that these players caused may go now."""
    until = await pings.cleared_at(db, causers) - ALLOWANCE
    return until if until > now else None


async def cleared_with(db: Reader, player_id: int, more_wastes: int, older_debt_until: int, now: int) -> int:
    """When a player's debt would be cleared, with more wastes and an older debt added to it."""
    owed = sum(max(0, until - now) for until in (await pings.cleared_at(db, [player_id]), older_debt_until))
    return now + min(owed + more_wastes * SECONDS_FOR_EACH, _LARGEST_DEBT)


async def cooling_until(core: Core, player_id: int) -> int | None:
    return await held_until(core.db.quick, [player_id], core.now())
