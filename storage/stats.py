"""A player's confirmed matches: against one rival, and counted by map, character, match-up and partner."""

from typing import NamedTuple

from storage.engine.database import Reader

ALL = -1

# The latest ?3 of the player ?2 on the ladder ?1. With two sides the winners come first; a draw has two firsts.
_OWN = """(
    SELECT match_id, map, character, side, place, (SELECT max(place) FROM participants WHERE match_id = id) AS last,
           (SELECT count(*) FROM participants WHERE match_id = id) + coalesce(json_array_length(strangers), 0) AS size
    FROM (
        SELECT at, seq FROM steps INDEXED BY steps_by_player WHERE ladder_id = ?1 AND player_id = ?2
        AND outcome NOT NULL ORDER BY at DESC, seq DESC LIMIT ?3
    ) AS step
    CROSS JOIN matches ON (ladder_id, status, played_at, matches.seq) = (?1, 'confirmed', step.at, step.seq)
    CROSS JOIN participants ON match_id = id AND player_id = ?2
) AS own"""
_PLACES = "sum(own.place = 1), sum(own.place), sum(2 * own.place <= size)"
_TALLY = f"count(*), sum(own.place = 1 AND last > 1), sum(own.place > 1), {_PLACES}"
_SHOWN = "CROSS JOIN players ON players.id = other.player_id AND NOT hidden"


class Tally(NamedTuple):
    matches: int
    wins: int
    losses: int
    # The rest are for lobbies.
    firsts: int
    places: int
    """Added up."""
    top_half: int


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


async def by_picks(
    db: Reader, ladder_id: int, player_id: int, latest: int
) -> list[tuple[str | None, str | None, Tally]]:
    """For each pair of a map and the player's character. Every match is in one."""
    rows = await db.all(f"SELECT map, character, {_TALLY} FROM {_OWN} GROUP BY 1, 2", ladder_id, player_id, latest)
    return [(map_name, character, Tally(*tally)) for map_name, character, *tally in rows]


async def by_match_up(db: Reader, ladder_id: int, player_id: int, latest: int) -> list[tuple[str | None, str, Tally]]:
    """For each pair of the player's character and an opponent's. Two opponents with one character count once."""
    rows = await db.all(
        f"""SELECT character, theirs, {_TALLY} FROM (
                SELECT DISTINCT own.*, other.character AS theirs FROM {_OWN}
                CROSS JOIN participants AS other ON other.match_id = own.match_id AND other.side != own.side
                {_SHOWN} WHERE other.character NOT NULL
            ) AS own GROUP BY 1, 2""",
        ladder_id,
        player_id,
        latest,
    )
    return [(own, theirs, Tally(*tally)) for own, theirs, *tally in rows]


async def by_partner(db: Reader, ladder_id: int, player_id: int, latest: int) -> list[tuple[int, Tally]]:
    rows = await db.all(
        f"""SELECT other.player_id, {_TALLY} FROM {_OWN}
            CROSS JOIN participants AS other ON other.match_id = own.match_id AND other.side = own.side
            {_SHOWN} WHERE other.player_id != ?2 GROUP BY 1""",
        ladder_id,
        player_id,
        latest,
    )
    return [(partner, Tally(*tally)) for partner, *tally in rows]


async def by_opponent(db: Reader, ladder_id: int, player_id: int, latest: int) -> list[tuple[int, Tally]]:
    """A win is finishing ahead of that opponent."""
    rows = await db.all(
        f"""SELECT other.player_id, count(*), sum(own.place < other.place), sum(own.place > other.place), {_PLACES}
            FROM {_OWN} CROSS JOIN participants AS other ON other.match_id = own.match_id AND other.side != own.side
            {_SHOWN} GROUP BY 1""",
        ladder_id,
        player_id,
        latest,
    )
    return [(opponent, Tally(*tally)) for opponent, *tally in rows]
