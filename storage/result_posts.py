"""The copies of matches in results channels."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from storage.engine.database import Reader, Writer


class ResultPost(NamedTuple):
    channel_id: int
    message_id: int | None


async def get(db: Reader, match_id: int) -> ResultPost | None:
    row = await db.one("SELECT channel_id, message_id FROM result_posts WHERE match_id = ?", match_id)
    return ResultPost(*row) if row else None


async def numbers_among(db: Reader, match_ids: Iterable[int]) -> list[int]:
    """Of those matches that have one."""
    return await db.column(
        """SELECT number FROM result_posts JOIN matches ON matches.id = match_id
           WHERE match_id IN (SELECT value FROM json_each(?))""",
        json.dumps(list(match_ids)),
    )


async def add(db: Writer, match_id: int, channel_id: int) -> None:
    await db.run("INSERT OR IGNORE INTO result_posts (match_id, channel_id) VALUES (?, ?)", match_id, channel_id)


async def set_message(db: Writer, match_id: int, message_id: int, digest: int) -> None:
    await db.run(
        "UPDATE result_posts SET message_id = ?, card_digest = ? WHERE match_id = ?", message_id, digest, match_id
    )


async def digests(db: Reader, match_ids: Iterable[int]) -> dict[int, int | None]:
    """Of what each copy states, by its match's id."""
    listed = "SELECT match_id, card_digest FROM result_posts WHERE match_id IN (SELECT value FROM json_each(?))"
    return dict(await db.all(listed, json.dumps(list(match_ids))))


async def forget_digests(db: Writer, match_ids: Iterable[int]) -> None:
    await db.run_many("UPDATE result_posts SET card_digest = NULL WHERE match_id = ?", [(each,) for each in match_ids])
