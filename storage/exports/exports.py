"""A ladder's matches, whole, for a spreadsheet."""

from storage.engine.database import Reader, Row


async def confirmed_matches(db: Reader, ladder_id: int) -> list[Row]:
    """(number, played at, score, seats, seq) in playing order, where seats is a JSON list of [side, place, player]."""
    return await db.all(
        """SELECT number, played_at, score, (
               SELECT json_group_array(json_array(side, place, player_id)) FROM participants WHERE match_id = id
           ), seq FROM matches WHERE ladder_id = ? AND status = 'confirmed' ORDER BY played_at, seq""",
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
