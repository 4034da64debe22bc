"""A ladder's matches, whole, for a spreadsheet."""

from storage.engine.database import Reader, Row


async def confirmed_matches(db: Reader, ladder_id: int) -> list[Row]:
    """(number, played at, score, seats, seq, map, strangers) in playing order.

    Seats is a JSON list of [side, place, player, character, whether they left].
    """
    return await db.all(
        """SELECT number, played_at, score, (
               SELECT json_group_array(json_array(side, place, player_id, character, is_leaver))
               FROM participants WHERE match_id = id
           ), seq, map, strangers FROM matches
           WHERE ladder_id = ? AND status = 'confirmed' AND NOT is_unrated ORDER BY played_at, seq""",
        ladder_id,
    )


async def largest_side(db: Reader, ladder_id: int) -> int:
    size = await db.value(
        """SELECT max(size) FROM (
               SELECT count(*) AS size FROM matches JOIN participants ON match_id = id
               WHERE ladder_id = ? AND status = 'confirmed' GROUP BY id, side)""",
        ladder_id,
    )
    return int(size or 1)


async def has_leavers(db: Reader, ladder_id: int) -> bool:
    return bool(
        await db.value(
            """SELECT EXISTS (SELECT 1 FROM participants INDEXED BY participants_leaving
                              CROSS JOIN matches ON id = match_id
                              WHERE is_leaver AND ladder_id = ? AND status = 'confirmed')""",
            ladder_id,
        )
    )


async def has_picks(db: Reader, ladder_id: int) -> tuple[bool, bool]:
    """Whether any confirmed match has a map, and whether any has a character."""
    counted = "ladder_id = ?1 AND status = 'confirmed'"
    [(maps, characters)] = await db.all(
        f"""SELECT EXISTS (SELECT 1 FROM matches WHERE {counted} AND map NOT NULL),
                   EXISTS (SELECT 1 FROM matches JOIN participants ON match_id = id
                           WHERE {counted} AND character NOT NULL)""",
        ladder_id,
    )
    return bool(maps), bool(characters)
