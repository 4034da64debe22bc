"""Finding and counting matches."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence

from storage import ledger, players
from storage.engine.database import Reader, Row
from storage.ledger import Position
from storage.matches.records import SCALARS, Match, Notice, Participant, Referral, Status, read_places

_OPEN_REPORTS = "INDEXED BY matches_open WHERE guild_id = ?1 AND status IN ('pending', 'disputed', 'referred')"
_CLOSING = "INDEXED BY matches_closing WHERE guild_id = ?1 AND closes_at"
_DEADLINE = "coalesce(remind_at, expires_at)"


async def _select(db: Reader, clause: str, *parameters: object) -> list[Match]:
    rows = await db.all(f"SELECT {', '.join(SCALARS)} FROM matches {clause}", *parameters)
    if not rows:
        return []
    seats = await db.all(
        f"""SELECT match_id, side, place, confirmed, required, objects, first_place, character, is_leaver, was_leaver,
                   {players.COLUMNS}
            FROM participants JOIN players ON players.id = player_id WHERE match_id IN (SELECT value FROM json_each(?))
            ORDER BY match_id, seat""",
        json.dumps([row[0] for row in rows]),
    )
    seated = defaultdict(list)
    for match_id, side, place, confirmed, required, objects, first_place, character, left, had_left, *player in seats:
        flags = bool(confirmed), bool(required), bool(objects)
        seated[match_id].append(
            Participant(
                players.from_row(tuple(player)), side, place, *flags, first_place, character, bool(left), bool(had_left)
            )
        )
    complete: list[Row] = [
        (
            *(*row, read_places(strangers), read_places(first_strangers)),
            *(referral and Referral(referral), notice and Notice(notice), Status(status), tuple(seated[row[0]])),
        )
        for *row, strangers, first_strangers, referral, notice, status in rows
    ]
    return [Match(*row) for row in complete]


async def by_number(db: Reader, guild_id: int, number: int) -> Match | None:
    return next(iter(await _select(db, "WHERE guild_id = ? AND number = ?", guild_id, number)), None)


async def by_numbers(db: Reader, guild_id: int, numbers: Sequence[int]) -> list[Match]:
    listed = "WHERE guild_id = ? AND number IN (SELECT value FROM json_each(?))"
    return await _select(db, listed, guild_id, json.dumps(numbers))


async def open_reports(db: Reader, guild_id: int, player_id: int | None = None) -> list[Match]:
    """Pending, disputed and referred matches, newest first."""
    return await _select(
        db,
        f"""{_OPEN_REPORTS}
           AND (?2 IS NULL OR EXISTS (SELECT 1 FROM participants WHERE match_id = id AND player_id = ?2))
           ORDER BY number DESC""",
        guild_id,
        player_id,
    )


async def unsettled(
    db: Reader, guild_id: int, now: int, player_id: int | None = None, *, disputable: bool = False
) -> list[Match]:
    """Open reports, expired ones that can still be confirmed, and disputed matches that count, newest first.

    With `disputable`, also those that count and can still be disputed.
    """
    return await _select(
        db,
        f"""WHERE id IN (
               SELECT id FROM matches {_OPEN_REPORTS}
               UNION ALL SELECT id FROM matches {_CLOSING} > ?3 AND (+status = 'expired' OR ?4)
               UNION ALL SELECT match_id FROM participants INDEXED BY participants_objecting WHERE objects
           ) AND +guild_id = ?1
           AND (?2 IS NULL OR EXISTS (SELECT 1 FROM participants WHERE match_id = id AND player_id = ?2))
           ORDER BY number DESC""",
        guild_id,
        player_id,
        now,
        disputable,
    )


async def counted_lately(db: Reader, guild_id: int, player_id: int, since: int) -> list[Match]:
    """A player's matches that count and that were acted on since a moment, which is only minutes ago."""
    return await _select(
        db,
        """WHERE id IN (
               SELECT match_id FROM (SELECT match_id, at FROM audit_log WHERE guild_id = ?1 ORDER BY id DESC LIMIT 200)
               WHERE at >= ?3
           ) AND +status = 'confirmed' AND EXISTS (SELECT 1 FROM participants WHERE match_id = id AND player_id = ?2)
           ORDER BY number DESC""",
        guild_id,
        player_id,
        since,
    )


async def latest_between(
    db: Reader, player_id: int, start: int, end: int, action: str, *, is_logged: bool
) -> list[Match]:
    """Of a player's latest 200, those played between two moments that have, or lack, an action in the log."""
    return await _select(
        db,
        """WHERE id IN (SELECT match_id FROM participants WHERE player_id = ? ORDER BY match_id DESC LIMIT 200)
           AND +played_at BETWEEN ? AND ?
           AND EXISTS (SELECT 1 FROM audit_log WHERE match_id = matches.id AND action = ?) = ? ORDER BY number DESC""",
        player_id,
        start,
        end,
        action,
        is_logged,
    )


async def played_between(db: Reader, guild_id: int, player_ids: Iterable[int], start: int, end: int) -> list[Match]:
    """Those with any of these players, whatever their status, oldest first."""
    return await _select(
        db,
        """INDEXED BY matches_by_time WHERE guild_id = ? AND played_at BETWEEN ? AND ? AND EXISTS (
               SELECT 1 FROM participants WHERE match_id = matches.id AND player_id IN (SELECT value FROM json_each(?))
           ) ORDER BY number""",
        guild_id,
        start,
        end,
        json.dumps([*player_ids]),
    )


async def any_counted(db: Reader, player_id: int) -> bool:
    return bool(
        await db.value(
            """SELECT EXISTS (SELECT 1 FROM participants CROSS JOIN matches ON id = match_id
                              WHERE player_id = ? AND status = 'confirmed')""",
            player_id,
        )
    )


async def count_left(db: Reader, ladder_id: int, player_id: int, since: Position, until: Position) -> int:
    """The lobbies that count and that the player left, from one position to just before another."""
    count: int = await db.value(
        """SELECT count(*) FROM participants INDEXED BY participants_leaving CROSS JOIN matches ON id = match_id
           WHERE player_id = ? AND is_leaver AND ladder_id = ? AND status = 'confirmed'
           AND (played_at, seq) >= (?, ?) AND (played_at, seq) < (?, ?)""",
        player_id,
        ladder_id,
        *since,
        *until,
    )
    return count


async def objectors_to(db: Reader, player_id: int) -> list[int]:
    """Those who dispute a match that counts because this player reported or confirmed it."""
    return await db.column(
        """SELECT objector.player_id FROM participants AS objector INDEXED BY participants_objecting
           CROSS JOIN participants AS other USING (match_id)
           WHERE objector.objects AND other.player_id = ? AND other.confirmed""",
        player_id,
    )


async def history(
    db: Reader, guild_id: int, *, ladder_id: int | None, player_id: int | None, offset: int, limit: int
) -> list[Match]:
    """Confirmed and voided matches, the latest played first."""
    whose = (
        "+guild_id = ?1 AND id IN (SELECT match_id FROM participants WHERE player_id = ?2)"
        if player_id
        else "guild_id = ?1"
    )
    return await _select(
        db,
        f"""WHERE {whose} AND +status IN ('confirmed', 'void') AND (?3 IS NULL OR ladder_id = ?3)
            ORDER BY played_at DESC, id DESC LIMIT ?4 OFFSET ?5""",
        guild_id,
        player_id,
        ladder_id,
        limit,
        offset,
    )


async def latest(db: Reader, guild_id: int, number_prefix: str, limit: int) -> list[Match]:
    """The match with exactly that number, then the newest whose numbers start with it."""
    return await _select(
        db,
        """WHERE guild_id = ?1 AND number IN (SELECT CAST(?2 AS INTEGER) UNION SELECT * FROM (
               SELECT number FROM matches WHERE guild_id = ?1 AND number LIKE ?2 || '%' ORDER BY number DESC LIMIT ?3
           )) ORDER BY number = CAST(?2 AS INTEGER) DESC, number DESC LIMIT ?3""",
        guild_id,
        number_prefix,
        limit,
    )


async def count_confirmed(db: Reader, ladder_id: int, since: Position = ledger.BEGINNING) -> int:
    count: int = await db.value(
        "SELECT count(*) FROM matches WHERE ladder_id = ? AND status = 'confirmed' AND (played_at, seq) >= (?, ?)",
        ladder_id,
        *since,
    )
    return count


async def due(db: Reader, guild_id: int, now: int, limit: int) -> list[Match]:
    """Pending matches whose reminder or expiry has come."""
    clause = f"{_OPEN_REPORTS} AND +status = 'pending' AND {_DEADLINE} <= ?2 ORDER BY {_DEADLINE}, id LIMIT ?3"
    return await _select(db, clause, guild_id, now, limit)


async def next_deadline(db: Reader, guild_id: int) -> int | None:
    deadline: int | None = await db.value(
        f"""SELECT min(at) FROM (SELECT {_DEADLINE} AS at FROM matches {_OPEN_REPORTS} AND +status = 'pending'
                                 UNION ALL SELECT min(closes_at) FROM matches {_CLOSING} NOT NULL)""",
        guild_id,
    )
    return deadline


async def posted_since(db: Reader, guild_id: int, ladder_id: int, played_at: int, reported_at: int) -> list[int]:
    """The numbers, newest first, of a ladder's matches with a card that were played and reported from those moments."""
    return await db.column(
        """SELECT number FROM matches INDEXED BY matches_by_time WHERE guild_id = ? AND ladder_id = ?
           AND played_at >= ? AND reported_at >= ?
           AND (card_id NOT NULL OR id IN (SELECT match_id FROM result_posts)) ORDER BY number DESC""",
        guild_id,
        ladder_id,
        played_at,
        reported_at,
    )


async def posted_with(db: Reader, player_id: int) -> list[int]:
    """The numbers, newest first, of the matches that someone played in or decided, and that may have a message.

    A card that is still being posted has a channel, but no id yet. A game server's match has no card, but may have a
    copy in a results channel.
    """
    return await db.column(
        """SELECT number FROM matches
           WHERE (id IN (SELECT match_id FROM participants WHERE player_id = ?1) OR decider_id = ?1)
           AND (coalesce(channel_id, alert_id) NOT NULL OR id IN (SELECT match_id FROM result_posts))
           ORDER BY number DESC""",
        player_id,
    )
