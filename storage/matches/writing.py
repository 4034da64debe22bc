"""Adding matches, and changing them."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain

from storage import ledger, picks
from storage.engine.database import Row, Writer
from storage.ladders import Ladder
from storage.matches.records import SCALARS, NewMatch, Sides, Status, stored_places


async def close(db: Writer, guild_id: int, now: int) -> list[int]:
    """End the weeks for late answers that are over, and return the numbers of their matches."""
    return await db.column(
        "UPDATE matches SET closes_at = NULL WHERE guild_id = ? AND closes_at <= ? RETURNING number", guild_id, now
    )


async def postpone(db: Writer, since: int, until: int) -> list[Row]:
    """Stop the clock of every deadline between two moments. Returns (server, number) of the matches that had one."""
    later = "{0} = iif({0} > ?1, {0} + max(0, ?2 - max(?1, coalesce(revised_at, reported_at))), {0})".format
    pending = await db.all(
        f"""UPDATE matches INDEXED BY matches_open SET {later("remind_at")}, {later("expires_at")}
            WHERE status IN ('pending', 'disputed', 'referred') AND +status = 'pending' AND expires_at > ?1
            RETURNING guild_id, number""",
        since,
        until,
    )
    closing = await db.all(
        f"""UPDATE matches INDEXED BY matches_closing SET {later("closes_at")}
            WHERE closes_at > ?1 RETURNING guild_id, number""",
        since,
        until,
    )
    return [*pending, *closing]


async def add(
    db: Writer, ladder: Ladder, new: Sequence[NewMatch], status: Status, reported_at: int, reporter_id: int | None
) -> tuple[range, range]:
    """Write matches in their playing order, and return their ids and their numbers."""
    count = len(new)
    first_seq = await ledger.take_seqs(db, ladder.id, count)
    [(first_number, first_id)] = await db.touch(
        1,
        """UPDATE guilds SET last_match_number = last_match_number + ?1 WHERE id = ?2
           RETURNING last_match_number - ?1 + 1, (SELECT coalesce(max(id), 0) + 1 FROM matches)""",
        count,
        ladder.guild_id,
    )
    shared = (ladder.guild_id, ladder.id, status.value, reported_at, reporter_id)
    rows = ((first_id + i, first_number + i, first_seq + i, m.played_at, m.score, *shared) for i, m in enumerate(new))
    columns = "id, number, seq, played_at, score, guild_id, ladder_id, status, reported_at, reporter_id"
    await db.insert("matches", columns, chain.from_iterable(rows))
    await _seat(db, (seat for i, match in enumerate(new) for seat in _seats(first_id + i, match.sides)))
    await mark_seats(db, {first_id + i: match for i, match in enumerate(new) if match.strangers or match.leavers})
    return range(first_id, first_id + count), range(first_number, first_number + count)


async def mark_seats(db: Writer, by_id: Mapping[int, NewMatch]) -> None:
    """Write the strangers and the leavers of matches whose players are seated."""
    await db.run_many(
        "UPDATE matches SET strangers = ? WHERE id = ?",
        [(stored_places(match.strangers), match_id) for match_id, match in by_id.items()],
    )
    await db.run_many(
        "UPDATE participants SET is_leaver = player_id IN (SELECT value FROM json_each(?)) WHERE match_id = ?",
        [(json.dumps([*match.leavers]), match_id) for match_id, match in by_id.items()],
    )


async def replace_sides(db: Writer, match_id: int, sides: Sides) -> None:
    """Those who stay in it keep their characters."""
    characters = await picks.characters_in(db, [match_id])
    await db.run("DELETE FROM participants WHERE match_id = ?", match_id)
    await _seat(db, _seats(match_id, sides))
    await picks.set_characters(db, characters)


async def keep_as_first(db: Writer, match_id: int) -> None:
    await db.run(
        """UPDATE matches SET first_reporter_id = reporter_id, first_score = score, first_strangers = strangers
           WHERE id = ?""",
        match_id,
    )
    await db.run("UPDATE participants SET first_place = place, was_leaver = is_leaver WHERE match_id = ?", match_id)


async def reorder(db: Writer, match_id: int, sides: Sides) -> None:
    """Give the same players new places, which nobody has confirmed."""
    # Seats are unique, so they are moved out of the way first.
    await db.run("UPDATE participants SET seat = -1 - seat, confirmed = false WHERE match_id = ?", match_id)
    await db.run_many(
        "UPDATE participants SET seat = ?2, side = ?4, place = ?5 WHERE match_id = ?1 AND player_id = ?3",
        _seats(match_id, sides),
    )


async def update(db: Writer, match_id: int, **values: object) -> None:
    if unknown := values.keys() - SCALARS:
        raise ValueError(f"matches has no column {unknown}")
    assignments = ", ".join(f"{column} = ?" for column in values)
    await db.run(f"UPDATE matches SET {assignments} WHERE id = ?", *values.values(), match_id)


async def forget_digests(db: Writer, match_ids: Sequence[int]) -> None:
    await db.run_many("UPDATE matches SET card_digest = NULL WHERE id = ?", [(match_id,) for match_id in match_ids])


async def mark_confirmed_by(db: Writer, match_id: int, player_id: int) -> None:
    seat = "match_id = ? AND player_id = ?"
    await db.touch(1, f"UPDATE participants SET confirmed = true WHERE {seat}", match_id, player_id)


async def require(db: Writer, match_id: int, player_ids: Iterable[int]) -> None:
    await db.run_many(
        "UPDATE participants SET required = true WHERE match_id = ? AND player_id = ?",
        [(match_id, player_id) for player_id in player_ids],
    )


async def mark_objection(db: Writer, match_id: int, player_id: int) -> None:
    await db.run("UPDATE participants SET objects = true WHERE match_id = ? AND player_id = ?", match_id, player_id)


async def clear_objections(db: Writer, match_id: int) -> None:
    await db.run("UPDATE participants SET objects = false WHERE match_id = ?", match_id)


def _seats(match_id: int, sides: Sides) -> Iterator[Row]:
    seated = ((player, side, place) for side, (members, place) in enumerate(sides) for player in members)
    return ((match_id, seat, *values) for seat, values in enumerate(seated))


async def _seat(db: Writer, seats: Iterator[Row]) -> None:
    await db.insert("participants", "match_id, seat, player_id, side, place", chain.from_iterable(seats))
