"""A value for each server that changes whenever one of its tables does, whichever process wrote."""

from typing import Literal

from storage.engine.database import Reader

Revisions = dict[int, tuple[int | None, ...]]


async def of_servers_with(db: Reader, table: Literal["boards", "rank_roles", "recaps"]) -> Revisions:
    """The audit log sees every result and correction, but neither players hiding nor the prizes of wheel spins."""
    rows = await db.all(
        f"""SELECT id, last_match_number,
                (SELECT max(id) FROM audit_log WHERE guild_id = guilds.id),
                (SELECT sum(id) FROM players INDEXED BY players_hidden WHERE guild_id = guilds.id AND hidden),
                (SELECT count(*) FROM leagues
                 JOIN league_seasons ON league_id = leagues.id AND ended_at IS NULL
                 JOIN league_bonuses ON season_id = league_seasons.id WHERE guild_id = guilds.id)
            FROM guilds WHERE id IN (SELECT guild_id FROM {table})"""
    )
    return {row[0]: row[1:] for row in rows}
