"""The map of a match, and the character of each of its players."""

import json
from collections.abc import Iterable
from enum import StrEnum

from storage.engine.database import Reader, Row, Writer

# A player's usual character is judged by this many of their latest.
_LATEST = 50


class Kind(StrEnum):
    """Named as the settings that list them."""

    MAP = "maps"
    CHARACTER = "characters"


async def set_maps(db: Writer, rows: Iterable[tuple[str | None, int]]) -> None:
    """Each is (map, match id)."""
    await db.run_many("UPDATE matches SET map = ? WHERE id = ?", rows)


async def set_characters(db: Writer, rows: Iterable[Row]) -> None:
    """Each is (character, match id, player id)."""
    await db.run_many("UPDATE participants SET character = ? WHERE match_id = ? AND player_id = ?", rows)


async def characters_in(db: Reader, match_ids: Iterable[int]) -> list[Row]:
    """As `set_characters` takes them, to put back when the matches have been seated anew."""
    return await db.all(
        """SELECT character, match_id, player_id FROM participants
           WHERE match_id IN (SELECT value FROM json_each(?)) AND character NOT NULL""",
        json.dumps(list(match_ids)),
    )


async def usual_characters(db: Reader, ladder_id: int, player_id: int) -> list[str]:
    """The most played first, and of those the latest."""
    return await db.column(
        """SELECT character FROM (
               SELECT character, match_id FROM participants CROSS JOIN matches ON id = match_id
               WHERE player_id = ? AND ladder_id = ? AND character NOT NULL AND status NOT IN ('void', 'withdrawn')
               ORDER BY match_id DESC LIMIT ?
           ) GROUP BY character ORDER BY count(*) DESC, max(match_id) DESC""",
        player_id,
        ladder_id,
        _LATEST,
    )


async def in_use(db: Reader, ladder_id: int, kind: Kind) -> dict[str, int]:
    """How many of a ladder's matches have each name."""
    column, source = (
        ("map", "matches") if kind is Kind.MAP else ("character", "matches JOIN participants ON match_id = id")
    )
    return dict(
        await db.all(
            f"SELECT {column}, count(DISTINCT id) FROM {source} WHERE ladder_id = ? AND {column} NOT NULL GROUP BY 1",
            ladder_id,
        )
    )


async def rename(db: Writer, ladder_id: int, kind: Kind, old: str, new: str) -> None:
    statement = (
        "UPDATE matches SET map = ?3 WHERE ladder_id = ?1 AND map = ?2"
        if kind is Kind.MAP
        else """UPDATE participants SET character = ?3
                WHERE match_id IN (SELECT id FROM matches WHERE ladder_id = ?1) AND character = ?2"""
    )
    await db.run(statement, ladder_id, old, new)
    if kind is Kind.MAP:
        await db.run("UPDATE games SET map = ?3 WHERE ladder_id = ?1 AND map = ?2", ladder_id, old, new)


async def of_matches(db: Reader, match_ids: Iterable[int]) -> dict[int, tuple[bool, dict[int, bool]]]:
    """By match: whether it has a map, and whether each of its players has a character."""
    rows = await db.all(
        """SELECT matches.id, map NOT NULL, player_id, character NOT NULL FROM json_each(?)
           CROSS JOIN matches ON matches.id = value CROSS JOIN participants ON match_id = matches.id""",
        json.dumps(list(match_ids)),
    )
    found: dict[int, tuple[bool, dict[int, bool]]] = {}
    for match_id, has_map, player, has_character in rows:
        found.setdefault(match_id, (bool(has_map), {}))[1][player] = bool(has_character)
    return found
