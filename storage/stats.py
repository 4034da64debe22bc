"""Confirmed matches in which two players were on different sides."""

from typing import NamedTuple

from storage.engine.database import Reader


class Meeting(NamedTuple):
    ladder_id: int
    number: int
    played_at: int
    score: str | None
    side: int
    """The first player's; a score reads side 0 first."""
    place: int
    rival_place: int

    @property
    def lead(self) -> int:
        """1 if the first player finished ahead, -1 if behind, 0 if level."""
        return (self.place < self.rival_place) - (self.place > self.rival_place)


async def meetings(db: Reader, player_id: int, rival_id: int) -> list[Meeting]:
    """On every ladder, newest first."""
    rows = await db.all(
        """SELECT ladder_id, number, played_at, score, own.side, own.place, rival.place FROM participants AS own
           CROSS JOIN participants AS rival ON rival.player_id = ?2 AND rival.match_id = own.match_id
           CROSS JOIN matches ON matches.id = own.match_id
           WHERE own.player_id = ?1 AND rival.side != own.side AND status = 'confirmed'
           ORDER BY played_at DESC, seq DESC""",
        player_id,
        rival_id,
    )
    return list(map(Meeting._make, rows))


async def last_met(db: Reader, ladder_id: int, player_id: int, since: int) -> dict[int, int]:
    """When the player last faced each rival, among the matches since a moment."""
    rows = await db.all(
        """SELECT rival.player_id, max(played_at) FROM matches INDEXED BY matches_in_ledger
           CROSS JOIN participants AS own ON own.player_id = ?2 AND own.match_id = matches.id
           CROSS JOIN participants AS rival ON rival.match_id = matches.id AND rival.side != own.side
           WHERE ladder_id = ?1 AND status = 'confirmed' AND played_at >= ?3 GROUP BY rival.player_id""",
        ladder_id,
        player_id,
        since,
    )
    return dict(rows)
