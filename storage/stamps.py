"""Random numbers that name a state of the data, by which any process can tell whether what it remembers still holds."""

import json
from collections.abc import Collection

from storage.engine.database import Reader, Writer

REPLAYS_KEPT = 64
MOST_LISTED = 500

Replays = dict[int, str | None]
"""A ladder's latest replays, newest first: by its stamp, the players that each touched, as JSON. None for too many."""


async def add_replay(db: Writer, ladder_id: int, players: Collection[int]) -> None:
    """Whatever changes a player's steps or standing must list them here."""
    [(number,)] = await db.touch(
        1,
        """INSERT INTO ladder_stamps (ladder_id, number, players)
           SELECT ?1, coalesce(max(number), 0) + 1, ?2 FROM ladder_stamps WHERE ladder_id = ?1 RETURNING number""",
        ladder_id,
        json.dumps(list(players)) if len(players) <= MOST_LISTED else None,
    )
    if number > REPLAYS_KEPT:
        oldest = number - REPLAYS_KEPT
        await db.touch(1, "DELETE FROM ladder_stamps WHERE ladder_id = ? AND number <= ?", ladder_id, oldest)


async def of_ladder(db: Reader, ladder_id: int) -> int | None:
    """That of its latest replay."""
    latest = "SELECT stamp FROM ladder_stamps WHERE ladder_id = ? ORDER BY number DESC LIMIT 1"
    stamp: int | None = await db.value(latest, ladder_id)
    return stamp


async def replays(db: Reader, ladder_id: int) -> Replays:
    return dict(
        await db.all("SELECT stamp, players FROM ladder_stamps WHERE ladder_id = ? ORDER BY number DESC", ladder_id)
    )


def touched_between(one: Replays, other: Replays) -> set[int] | None:
    """Whose steps may differ between two states, or None if anyone's may. Either can be the later, or neither."""
    touched: set[int] = set()
    for own, theirs in ((one, other), (other, one)):
        for stamp, players in own.items():
            if stamp in theirs:
                break
            if players is None:
                return None
            touched.update(json.loads(players))
        else:
            return None
    return touched


async def of_league_season(db: Reader, season_id: int) -> int | None:
    """Triggers draw it afresh with any change to the season's events or their finishes."""
    stamp: int | None = await db.value("SELECT stamp FROM league_stamps WHERE season_id = ?", season_id)
    return stamp
