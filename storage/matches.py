"""Matches, from their report to whatever became of them."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from enum import StrEnum
from itertools import chain, groupby
from typing import NamedTuple

from storage import ledger, picks, players
from storage.engine.database import Reader, Row, Writer
from storage.ladders import Ladder
from storage.ledger import Position
from storage.players import Player

Sides = Sequence[tuple[Sequence[int], int]]
"""Each side's player ids, and its place."""


class Status(StrEnum):
    PENDING = "pending"
    DISPUTED = "disputed"
    REFERRED = "referred"
    """Waiting for a moderator, though nobody disputes it."""
    CONFIRMED = "confirmed"
    WITHDRAWN = "withdrawn"
    EXPIRED = "expired"
    VOID = "void"


class Referral(StrEnum):
    """Why a report is with the moderators, if not because its reporter asked or too few members played."""

    UNSEEN = "unseen"
    """It names someone who cannot view its channel."""
    BANNED = "banned"
    RETURNED = "returned"
    """It is the first match of someone who deleted their data lately."""
    STRANGERS = "strangers"
    """It has no more members than strangers."""


class Quorum(StrEnum):
    """Who has to confirm a match of two sides, if one opponent is not enough."""

    MAJORITY = "majority"
    CAPTAINS = "captains"
    """They are its `required` participants."""


class Notice(StrEnum):
    """What a report's players were last pinged about."""

    REQUEST = "request"
    LAPSE = "lapse"
    COUNTED = "counted"
    VOID = "void"


HELD = (Status.DISPUTED, Status.REFERRED)
"""For a moderator."""
OPEN = (Status.PENDING, *HELD)


@dataclass(frozen=True, slots=True)
class Participant:
    player: Player
    side: int
    place: int
    confirmed: bool = False
    required: bool = False
    """The report needs this player's confirmation, or a moderator's."""
    objects: bool = False
    """This player disputes the match though it counts."""
    first_place: int | None = None
    """In the report that another player corrected."""
    character: str | None = None
    is_leaver: bool = False
    was_leaver: bool = False
    """In the report that another player corrected."""


@dataclass(frozen=True, slots=True)
class Match:
    id: int
    guild_id: int
    ladder_id: int
    number: int
    played_at: int
    seq: int
    score: str | None
    reported_at: int
    reporter_id: int | None
    remind_at: int | None
    expires_at: int | None
    decider_id: int | None
    """Who gave the match its present status."""
    reason: str | None
    channel_id: int | None
    card_id: int | None
    card_digest: int | None
    ping_id: int | None
    alert_channel_id: int | None
    alert_id: int | None
    closes_at: int | None
    """The end of the week in which an expired report can be confirmed, or a counted one disputed."""
    revision: int
    """How many times its players have changed its result."""
    revised_at: int | None
    first_reporter_id: int | None
    """Whose report its present reporter corrected."""
    first_score: str | None
    quorum: str | None
    """A `Quorum`."""
    map: str | None
    is_unrated: bool
    """It settles its game, and is no part of the ledger."""
    strangers: tuple[int, ...]
    """In a lobby, the places of the seats that were nobody's."""
    first_strangers: tuple[int, ...]
    referral: Referral | None
    notice: Notice | None
    status: Status
    participants: tuple[Participant, ...]

    @property
    def position(self) -> Position:
        return self.played_at, self.seq

    @property
    def is_corrected(self) -> bool:
        return self.first_reporter_id is not None

    @property
    def is_contested(self) -> bool:
        """It counts, and is disputed."""
        return any(participant.objects for participant in self.participants)

    @property
    def is_held(self) -> bool:
        """It is waiting for a moderator."""
        return self.status in HELD or self.is_contested

    @property
    def sides(self) -> list[list[Participant]]:
        return [list(side) for _index, side in groupby(self.participants, lambda participant: participant.side)]


class NewMatch(NamedTuple):
    played_at: int
    sides: Sides
    score: str | None = None
    strangers: tuple[int, ...] = ()
    leavers: frozenset[int] = frozenset()


def read_places(stored: str | None) -> tuple[int, ...]:
    return tuple(json.loads(stored)) if stored else ()


def stored_places(places: Sequence[int]) -> str | None:
    return json.dumps(places) if places else None


_SCALARS = [field.name for field in fields(Match)][:-1]
_OPEN_REPORTS = "INDEXED BY matches_open WHERE guild_id = ?1 AND status IN ('pending', 'disputed', 'referred')"
_CLOSING = "INDEXED BY matches_closing WHERE guild_id = ?1 AND closes_at"
_DEADLINE = "coalesce(remind_at, expires_at)"


async def _select(db: Reader, clause: str, *parameters: object) -> list[Match]:
    rows = await db.all(f"SELECT {', '.join(_SCALARS)} FROM matches {clause}", *parameters)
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

    A card that is still being posted has a channel, but no id yet.
    """
    return await db.column(
        """SELECT number FROM matches
           WHERE (id IN (SELECT match_id FROM participants WHERE player_id = ?1) OR decider_id = ?1)
           AND coalesce(channel_id, alert_id) NOT NULL ORDER BY number DESC""",
        player_id,
    )


async def add(
    db: Writer, ladder: Ladder, new: Sequence[NewMatch], status: Status, reported_at: int, reporter_id: int | None
) -> tuple[range, range]:
    """Write matches in their playing order, and return their ids and their numbers."""
    count = len(new)
    first_seq = await ledger.take_seqs(db, ladder.id, count)
    [(first_number, first_id)] = await db.all(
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
    if unknown := values.keys() - _SCALARS:
        raise ValueError(f"matches has no column {unknown}")
    assignments = ", ".join(f"{column} = ?" for column in values)
    await db.run(f"UPDATE matches SET {assignments} WHERE id = ?", *values.values(), match_id)


async def forget_digests(db: Writer, match_ids: Sequence[int]) -> None:
    await db.run_many("UPDATE matches SET card_digest = NULL WHERE id = ?", [(match_id,) for match_id in match_ids])


async def mark_confirmed_by(db: Writer, match_id: int, player_id: int) -> None:
    await db.run("UPDATE participants SET confirmed = true WHERE match_id = ? AND player_id = ?", match_id, player_id)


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
