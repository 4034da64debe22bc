"""A number for each server that changes whenever one of its tables does, whichever process wrote."""

from typing import Literal

from storage.database import Reader


async def of_servers_with(db: Reader, table: Literal["boards", "rank_roles", "recaps"]) -> dict[int, int]:
    """The audit log sees every result and correction. Only the prizes of wheel spins are counted apart from it."""
    return dict(
        await db.all(
            f"""SELECT id, last_match_number
                    + (SELECT coalesce(max(id), 0) FROM audit_log WHERE guild_id = guilds.id)
                    + (SELECT count(*) FROM leagues
                       JOIN league_seasons ON league_id = leagues.id AND ended_at IS NULL
                       JOIN league_bonuses ON season_id = league_seasons.id WHERE guild_id = guilds.id)
                FROM guilds WHERE id IN (SELECT guild_id FROM {table})"""
        )
    )
