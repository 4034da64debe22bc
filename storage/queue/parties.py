"""Parties, invitations to them, and the positions that players wish for."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from storage import players
from storage.engine.database import Reader, Writer
from storage.players import Player

_AMONG = "IN (SELECT value FROM json_each(?))"
_OF_GUILD = "player_id IN (SELECT id FROM players WHERE guild_id = ?)"


class Party(NamedTuple):
    id: int
    members: list[Player]


class Invitation(NamedTuple):
    id: int
    inviter_id: int
    invitee_id: int
    expires_at: int


async def of_players(db: Reader, player_ids: Iterable[int]) -> dict[int, Party]:
    """By each member of the parties that these are in."""
    rows = await db.all(
        f"""SELECT party_id, {players.COLUMNS} FROM party_members JOIN players ON players.id = player_id
            WHERE party_id IN (SELECT party_id FROM party_members WHERE player_id {_AMONG}) ORDER BY name_key""",
        json.dumps(list(player_ids)),
    )
    found: dict[int, Party] = {}
    for row in rows:
        found.setdefault(row[0], Party(row[0], [])).members.append(players.from_row(row[1:]))
    return {member.id: party for party in found.values() for member in party.members}


async def of_guild(db: Reader, guild_id: int) -> dict[int, Party]:
    members = await db.column(
        "SELECT player_id FROM parties JOIN party_members ON party_id = id WHERE guild_id = ?", guild_id
    )
    return await of_players(db, members) if members else {}


async def add(db: Writer, guild_id: int, expires_at: int) -> int:
    return int(await db.value("INSERT INTO parties VALUES (NULL, ?, ?) RETURNING id", guild_id, expires_at))


async def add_members(db: Writer, party_id: int, player_ids: Sequence[int]) -> None:
    await db.run_many("INSERT OR REPLACE INTO party_members VALUES (?, ?)", [(each, party_id) for each in player_ids])


async def remove_member(db: Writer, player_id: int) -> None:
    await db.run("DELETE FROM party_members WHERE player_id = ?", player_id)


async def renew(db: Writer, player_id: int, expires_at: int) -> None:
    """That player's party, if they have one."""
    theirs = "SELECT party_id FROM party_members WHERE player_id = ?"
    await db.run(f"UPDATE parties SET expires_at = ? WHERE id = ({theirs})", expires_at, player_id)


async def dissolve_spent(db: Writer, guild_id: int, now: int) -> None:
    """Drop whoever can no longer play, and end each party that is down to one, or is idle and past its time."""
    await db.run(
        """DELETE FROM party_members WHERE party_id IN (SELECT id FROM parties WHERE guild_id = ?)
           AND EXISTS (SELECT 1 FROM players WHERE id = player_id AND (banned OR discord_id IS NULL))""",
        guild_id,
    )
    await db.run(
        """DELETE FROM parties WHERE guild_id = ? AND (
               (SELECT count(*) FROM party_members WHERE party_id = id) < 2 OR expires_at <= ? AND NOT EXISTS (
                   SELECT 1 FROM party_members WHERE party_id = id AND (
                       player_id IN (SELECT player_id FROM queue_entries)
                       OR player_id IN (SELECT player_id FROM queue_holds))))""",
        guild_id,
        now,
    )


async def largest_allowed(db: Reader, guild_id: int) -> int:
    """By any queue of a server."""
    largest = await db.value(
        """SELECT max(json_extract(queues.settings, '$.largest_party')) FROM ladders
           JOIN queues ON ladder_id = ladders.id WHERE guild_id = ? AND NOT archived""",
        guild_id,
    )
    return int(largest or 1)


async def invitation(db: Reader, guild_id: int, invitation_id: int) -> Invitation | None:
    row = await db.one(f"SELECT * FROM party_invitations WHERE id = ? AND {_OF_GUILD}", invitation_id, guild_id)
    return Invitation(*row) if row else None


async def invitations_from(db: Reader, player_ids: Iterable[int]) -> list[Invitation]:
    rows = await db.all(f"SELECT * FROM party_invitations WHERE player_id {_AMONG}", json.dumps(list(player_ids)))
    return [Invitation(*row) for row in rows]


async def lapsed_invitations(db: Reader, guild_id: int, now: int) -> list[Invitation]:
    """The earliest first."""
    lapsed = f"SELECT * FROM party_invitations WHERE {_OF_GUILD} AND expires_at <= ? ORDER BY id"
    return [Invitation(*row) for row in await db.all(lapsed, guild_id, now)]


async def invite(db: Writer, inviter_id: int, invitee_id: int, expires_at: int) -> Invitation:
    [row] = await db.all(
        "INSERT INTO party_invitations VALUES (NULL, ?, ?, ?) RETURNING *", inviter_id, invitee_id, expires_at
    )
    return Invitation(*row)


async def drop_invitation(db: Writer, invitation_id: int) -> None:
    await db.run("DELETE FROM party_invitations WHERE id = ?", invitation_id)


async def wishes(db: Reader, ladder_id: int, player_ids: Iterable[int]) -> dict[int, list[str]]:
    found = defaultdict(list)
    for player_id, name in await db.all(
        f"SELECT player_id, name FROM position_wishes WHERE ladder_id = ? AND player_id {_AMONG}",
        ladder_id,
        json.dumps(list(player_ids)),
    ):
        found[player_id].append(name)
    return found


async def set_wishes(db: Writer, ladder_id: int, player_id: int, names: Iterable[str]) -> None:
    await db.run("DELETE FROM position_wishes WHERE player_id = ? AND ladder_id = ?", player_id, ladder_id)
    await db.run_many("INSERT INTO position_wishes VALUES (?, ?, ?)", [(player_id, ladder_id, each) for each in names])
