"""Barring a player, merging one into another, and who has been playing whom."""

from typing import NamedTuple

from storage.engine import schema
from storage.engine.database import Reader, Row, Writer


class ReportedSeat(NamedTuple):
    number: int
    reported_at: int
    player_id: int
    side: int
    place: int
    is_guest: bool
    confirmed: bool


async def reported_seats(db: Reader, guild_id: int, since: int, limit: int) -> list[ReportedSeat]:
    """Of the matches that count and that a player reported, newest first, with each match's seats together."""
    rows = await db.all(
        """SELECT number, reported_at, player_id, side, place, discord_id IS NULL AND NOT hidden, confirmed
           FROM matches INDEXED BY matches_by_time CROSS JOIN participants ON match_id = matches.id
           CROSS JOIN players ON players.id = player_id
           WHERE matches.guild_id = ? AND played_at >= ? AND status = 'confirmed' AND expires_at IS NOT NULL
           ORDER BY played_at DESC, matches.id DESC LIMIT ?""",
        guild_id,
        since,
        limit,
    )
    return [ReportedSeat(*row) for row in rows]


async def set_banned(db: Writer, player_id: int, banned: bool) -> None:
    await db.run("UPDATE players SET banned = ? WHERE id = ?", banned, player_id)


async def banned(db: Reader, guild_id: int) -> frozenset[int]:
    return frozenset(await db.column("SELECT id FROM players WHERE guild_id = ? AND banned", guild_id))


async def guest_names(db: Reader, guild_id: int, part_of_key: str, limit: int) -> list[str]:
    return await db.column(
        """SELECT name FROM players WHERE guild_id = ? AND discord_id IS NULL AND NOT hidden
           AND instr(name_key, ?) ORDER BY name_key LIMIT ?""",
        guild_id,
        part_of_key,
        limit,
    )


async def shared_matches(db: Reader, one_id: int, other_id: int) -> list[int]:
    """The numbers of the matches, counted or still open, that both played in."""
    return await db.column(
        """SELECT number FROM participants AS one CROSS JOIN participants AS other USING (match_id)
           CROSS JOIN matches ON id = match_id
           WHERE one.player_id = ? AND other.player_id = ? AND status NOT IN ('void', 'withdrawn', 'expired')
           ORDER BY number""",
        one_id,
        other_id,
    )


async def first_steps(db: Reader, player_id: int) -> list[Row]:
    """(ladder id, at, seq) of the player's first entry in each ledger."""
    return await db.all(
        """SELECT steps.ladder_id, steps.at, steps.seq FROM standings CROSS JOIN steps
           ON (steps.ladder_id, steps.player_id) = (standings.ladder_id, ?1) AND (steps.at, steps.seq) = (
               SELECT at, seq FROM steps WHERE ladder_id = standings.ladder_id AND player_id = ?1
               ORDER BY at, seq LIMIT 1)
           WHERE standings.player_id = ?1 ORDER BY steps.ladder_id""",
        player_id,
    )


async def merge_player(db: Writer, from_id: int, to_id: int) -> None:
    """Hand over every row of every table. Where both have one, such as a place in a queue, the receiver's stays."""
    await db.run("DELETE FROM standings WHERE player_id = ?", from_id)
    # A retired guest who turns out to be someone here has not left after all.
    await db.run("DELETE FROM retirements WHERE player_id = ?", from_id)
    for table in (await schema.tables(db)).values():
        for column in (link.column for link in table.links if link.parent == "players"):
            await db.run(f'UPDATE OR IGNORE "{table.name}" SET "{column}" = ? WHERE "{column}" = ?', to_id, from_id)
    # A voided match between the two still needs both. The row then stays for it alone, and gives up its name.
    await db.run(
        "DELETE FROM players WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM participants WHERE player_id = ?1)", from_id
    )
    await db.run(
        "UPDATE players SET name = name || ?2, name_key = name_key || ?2 WHERE id = ?1", from_id, f" ({from_id})"
    )
