"""What each link of a guest handed over, so that it can be given back."""

from dataclasses import dataclass

from storage import players
from storage.engine.database import Reader, Row, Writer
from storage.players import Player

RETURNED = {
    "match_id": ("participants", "match_id"),
    "adjustment_id": ("adjustments", "id"),
    "event_id": ("league_finishes", "event_id"),
    "bonus_id": ("league_bonuses", "id"),
    "opening_id": ("league_openings", "id"),
    "seat_id": ("night_seats", "id"),
    "member_id": ("tournament_members", "id"),
    "spin_id": ("wheel_spins", "id"),
    "entry_id": ("audit_log", "id"),
    "mention_id": ("audit_people", "entry_id"),
    "former_name_id": ("former_names", "id"),
    "earlier_link_id": ("links", "id"),
    "revision_id": ("import_revision_seats", "revision_id"),
    "name_hash": ("imported_names", "name_hash"),
}
"""By column of `linked_rows`: a table with a `player_id`, and the column that picks one of a player's rows."""


@dataclass(frozen=True, slots=True)
class Link:
    id: int
    name: str
    """The guest's."""
    at: int
    banned: bool
    passed_ban: bool
    remnant_id: int | None
    heir: Player


async def _select(db: Reader, guild_id: int, clause: str, *parameters: object) -> list[Link]:
    rows = await db.all(
        f"""SELECT links.id, links.name, at, links.banned, passed_ban, (
                -- It may since have been deleted, or linked itself.
                SELECT id FROM players WHERE id = remnant_id AND NOT hidden AND name = links.name || ' (' || id || ')'
            ), {players.COLUMNS}
            FROM links CROSS JOIN players ON players.id = player_id WHERE guild_id = ? AND {clause}""",
        guild_id,
        *parameters,
    )
    return [Link(row[0], row[1], row[2], bool(row[3]), bool(row[4]), row[5], players.from_row(row[6:])) for row in rows]


async def by_id(db: Reader, guild_id: int, link_id: int) -> Link | None:
    return next(iter(await _select(db, guild_id, "links.id = ?", link_id)), None)


async def latest_first(db: Reader, guild_id: int) -> list[Link]:
    return await _select(db, guild_id, "true ORDER BY links.id DESC")


async def add(db: Writer, guest: Player, heir: Player, at: int) -> None:
    """Before the two are merged. What both have, such as a voided match between them, is not handed over."""
    link_id = await db.value(
        "INSERT INTO links (player_id, name, at, banned, passed_ban) VALUES (?, ?, ?, ?, ?) RETURNING id",
        *(heir.id, guest.name, at, guest.banned, guest.banned and not heir.banned),
    )
    for column, (table, key) in RETURNED.items():
        await db.run(
            f"""INSERT INTO linked_rows (link_id, {column}) SELECT ?1, {key} FROM (
                SELECT {key} FROM {table} WHERE player_id = ?2
                EXCEPT SELECT {key} FROM {table} WHERE player_id = ?3)""",
            *(link_id, guest.id, heir.id),
        )


async def note_remnant(db: Writer, guest_id: int, heir_id: int) -> None:
    """After the merge, for the link that was just added."""
    await db.run(
        """UPDATE links SET remnant_id = (SELECT id FROM players WHERE id = ?)
           WHERE id = (SELECT max(id) FROM links WHERE player_id = ?)""",
        guest_id,
        heir_id,
    )


async def entries(db: Reader, link: Link) -> list[Row]:
    """(ladder id, at, seq) of the guest's matches and adjustments that count for the heir, in ledger order."""
    return await db.all(
        """SELECT ladder_id, played_at, seq FROM linked_rows CROSS JOIN participants USING (match_id)
           CROSS JOIN matches ON matches.id = match_id WHERE link_id = ?1 AND player_id = ?2 AND status = 'confirmed'
           UNION ALL
           SELECT ladder_id, at, seq FROM linked_rows CROSS JOIN adjustments ON adjustments.id = adjustment_id
           WHERE link_id = ?1 AND player_id = ?2 ORDER BY 1, 2, 3""",
        link.id,
        link.heir.id,
    )


async def left_in_draws(db: Reader, link: Link) -> list[int]:
    """Ids of the matches that the heir has since played in the guest's place in a tournament. They are not returned."""
    return await db.column(
        """SELECT games.match_id FROM linked_rows CROSS JOIN tournament_members ON tournament_members.id = member_id
           CROSS JOIN tournament_entrants ON tournament_entrants.id = entrant_id
           CROSS JOIN tournament_games USING (tournament_id) CROSS JOIN games ON games.id = game_id
           CROSS JOIN participants ON participants.match_id = games.match_id AND participants.player_id = ?2
           WHERE link_id = ?1 AND tournament_members.player_id = ?2
           EXCEPT SELECT match_id FROM linked_rows WHERE link_id = ?1""",
        link.id,
        link.heir.id,
    )


async def give_back(db: Writer, link: Link, guest_id: int) -> None:
    for column, (table, key) in RETURNED.items():
        theirs = f"SELECT {column} FROM linked_rows WHERE link_id = ?1 AND {column} NOT NULL"
        await db.run(
            f"UPDATE OR IGNORE {table} SET player_id = ?3 WHERE player_id = ?2 AND {key} IN ({theirs})",
            *(link.id, link.heir.id, guest_id),
        )
        # If the first heir was a guest who was linked in turn, that link handed these over too.
        await db.run(
            f"""DELETE FROM linked_rows WHERE {column} IN ({theirs})
                AND link_id IN (SELECT link_id FROM linked_rows WHERE earlier_link_id = ?1) AND link_id > ?1""",
            link.id,
        )
    await db.run("DELETE FROM links WHERE id = ?", link.id)


async def relabel_entry(db: Writer, link: Link, action: str, new_action: str) -> None:
    """The log's entry for a link."""
    await db.run(
        "UPDATE audit_log SET action = ? WHERE player_id = ? AND action = ? AND reason = ? AND at = ?",
        *(new_action, link.heir.id, action, link.name, link.at),
    )
