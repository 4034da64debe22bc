"""Members' claims to be a guest."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from storage import players
from storage.engine.database import Reader, Writer
from storage.players import Player


class Status(StrEnum):
    OPEN = "open"
    APPROVED = "approved"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    OVERTAKEN = "overtaken"
    """The guest was linked to someone else."""


@dataclass(frozen=True, slots=True)
class Claim:
    member: Player
    id: int
    guest_id: int | None
    name: str
    """The guest's."""
    status: str
    channel_id: int
    alert_channel_id: int | None
    alert_id: int | None


async def _select(db: Reader, guild_id: int, condition: str, *parameters: object) -> list[Claim]:
    rows = await db.all(
        f"""SELECT claims.id, guest_id, claims.name, status, channel_id, alert_channel_id, alert_id, {players.COLUMNS}
            FROM claims CROSS JOIN players ON players.id = player_id
            WHERE guild_id = ? AND ({condition}) ORDER BY claims.id""",
        guild_id,
        *parameters,
    )
    return [Claim(players.from_row(row[7:]), *row[:7]) for row in rows]


async def by_id(db: Reader, guild_id: int, claim_id: int) -> Claim | None:
    return next(iter(await _select(db, guild_id, "claims.id = ?", claim_id)), None)


async def of_guild(db: Reader, guild_id: int) -> list[Claim]:
    return await _select(db, guild_id, "true")


async def open_for(db: Reader, guild_id: int, guest_id: int) -> list[Claim]:
    return await _select(db, guild_id, "guest_id = ?", guest_id)


async def open_by(db: Reader, guild_id: int, player_id: int) -> list[Claim]:
    return await _select(db, guild_id, "player_id = ? AND status = 'open'", player_id)


async def about(db: Reader, guild_id: int, player_id: int) -> list[Claim]:
    return await _select(db, guild_id, "? IN (player_id, guest_id)", player_id)


async def add(db: Writer, player_id: int, guest: Player, channel_id: int) -> int:
    claim_id: int = await db.value(
        "INSERT INTO claims (player_id, guest_id, name, status, channel_id) VALUES (?, ?, ?, 'open', ?) RETURNING id",
        *(player_id, guest.id, guest.name, channel_id),
    )
    return claim_id


async def settle(db: Writer, claim_id: int, status: Status) -> None:
    await db.run("UPDATE claims SET status = ?, guest_id = NULL WHERE id = ?", status.value, claim_id)


async def note_alert(db: Writer, claim_id: int, channel_id: int, alert_id: int) -> bool:
    """Whether the claim is still there."""
    noting = "UPDATE claims SET alert_channel_id = ?, alert_id = ? WHERE id = ? RETURNING id"
    return bool(await db.value(noting, channel_id, alert_id, claim_id))


async def remove(db: Writer, claim_id: int) -> None:
    await db.run("DELETE FROM claims WHERE id = ?", claim_id)


async def namesakes(db: Reader, guild_id: int, members: Iterable[tuple[int, str]]) -> dict[int, str]:
    """Given (Discord id, name key): for those with no confirmed match, the unclaimed guest who has their name."""
    rows = await db.all(
        """SELECT json_extract(value, '$[0]'), guest.name FROM json_each(?2)
           CROSS JOIN players AS guest ON guest.guild_id = ?1 AND guest.name_key = json_extract(value, '$[1]')
           WHERE guest.discord_id IS NULL AND NOT guest.hidden
               AND NOT EXISTS (SELECT 1 FROM claims WHERE guest_id = guest.id)
               AND NOT EXISTS (
                   SELECT 1 FROM players AS member CROSS JOIN participants ON player_id = member.id
                   CROSS JOIN matches ON matches.id = match_id
                   WHERE member.guild_id = ?1 AND member.discord_id = json_extract(value, '$[0]')
                       AND status = 'confirmed')""",
        guild_id,
        json.dumps(list(members)),
    )
    return dict(rows)


async def history(db: Reader, guest_id: int) -> tuple[int, int]:
    """How many matches and league events a guest has, those behind an imported table included."""
    [(matches, events)] = await db.all(
        """SELECT (SELECT count(*) FROM participants CROSS JOIN matches ON id = match_id
                   WHERE player_id = ?1 AND status = 'confirmed')
                + (SELECT coalesce(max(played), 0) FROM adjustments WHERE player_id = ?1 AND NOT covers_matches),
                  (SELECT count(*) FROM league_finishes CROSS JOIN league_events ON id = event_id
                   WHERE player_id = ?1 AND NOT voided)
                + (SELECT coalesce(max(events), 0) FROM league_openings WHERE player_id = ?1)""",
        guest_id,
    )
    return matches, events
