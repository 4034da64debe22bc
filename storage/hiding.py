"""Who is hidden, and who was when a season ended."""

from storage.engine.database import Reader
from storage.ladders import Ladder
from storage.leagues.leagues import League


async def hidden_now(db: Reader, guild_id: int) -> frozenset[int]:
    return frozenset(
        await db.column("SELECT id FROM main.players INDEXED BY players_hidden WHERE guild_id = ? AND hidden", guild_id)
    )


async def hidden_at_end(db: Reader, owner: Ladder | League, season_number: int) -> frozenset[int]:
    """They have no place in that season, and everyone else keeps theirs. The audit log has the order of both.

    A scheduled end can be logged late, so its `places_at` is the moment that counts. An end without one dates from
    when coming back gave a player their place again, and those places stay.
    """
    return frozenset(
        await db.column(
            """WITH ending (end_id, places_at) AS (
                   SELECT max(id), json_extract(details, '$.places_at') FROM audit_log INDEXED BY audit_of_season_ends
                   WHERE guild_id = ?1 AND action IN ('season.ended', 'league.season_ended')
                   AND json_extract(details, '$.number') = ?2 AND json_extract(details, ?3) = ?4
               )
               SELECT player_id FROM (
                   SELECT player_id, action, max(id) FROM ending CROSS JOIN audit_log INDEXED BY audit_of_hiding
                   WHERE guild_id = ?1 AND action IN ('privacy.hidden', 'privacy.shown', 'privacy.deleted')
                   AND iif(places_at IS NULL, id < end_id OR action = 'privacy.shown', id < end_id AND at <= places_at)
                   GROUP BY player_id
               ) WHERE action != 'privacy.shown' AND player_id NOT NULL
               -- A member who hid before a restore can be enrolled as hidden, with no entry.
               UNION SELECT id FROM main.players INDEXED BY players_hidden
               WHERE guild_id = ?1 AND hidden AND discord_id NOT NULL AND id NOT IN (
                   SELECT player_id FROM audit_log INDEXED BY audit_of_hiding WHERE guild_id = ?1
                   AND action IN ('privacy.hidden', 'privacy.shown', 'privacy.deleted') AND player_id NOT NULL
               )""",
            owner.guild_id,
            season_number,
            "$.ladder_id" if isinstance(owner, Ladder) else "$.league_id",
            owner.id,
        )
    )
