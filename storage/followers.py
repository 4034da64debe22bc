"""What a server has in Discord that follows its tables."""

import json
from collections.abc import Collection
from typing import NamedTuple

from storage.engine.database import Reader
from storage.ledger import Position

_NONE = "SELECT 1 WHERE false"


class Followers(NamedTuple):
    boards: list[int]
    games: list[int]
    """In play, with a card that may show a rating that has changed. Challenges watch their own."""
    has_roles: bool
    has_closed_season: bool
    """One that the change can have touched."""
    has_later_cards: bool
    has_challenges: bool
    has_nicknames: bool


async def of_ladder(
    db: Reader, guild_id: int, ladder_id: int, since: Position, player_ids: Collection[int] | None
) -> Followers:
    closed = "SELECT 1 FROM seasons WHERE ladder_id = ?2 AND number > 1 AND (at, seq) >= (?3, ?4)"
    later = """SELECT 1 FROM matches INDEXED BY matches_by_time WHERE guild_id = ?1 AND played_at >= ?3
        AND ladder_id = ?2 AND (played_at, seq) > (?3, ?4)
        AND (channel_id NOT NULL OR id IN (SELECT match_id FROM result_posts))"""
    games = """SELECT json_group_array(id) FROM games
        WHERE ladder_id = ?2 AND phase = 'playing' AND card_id NOT NULL AND owner != 'challenge'
        AND (?5 IS NULL OR EXISTS (SELECT 1 FROM game_seats WHERE game_id = games.id
                                   AND +player_id IN (SELECT value FROM json_each(?5))))"""
    listed = None if player_ids is None else json.dumps([*player_ids])
    return await _of(db, "ladder_id = ?2", closed, later, guild_id, ladder_id, *since, listed, games=games)


async def of_league(db: Reader, guild_id: int, league_id: int) -> Followers:
    closed = "SELECT 1 FROM league_seasons WHERE league_id = ?2 AND ended_at NOT NULL"
    return await _of(db, "league_id = ?2", closed, _NONE, guild_id, league_id)


async def of_server(db: Reader, guild_id: int) -> Followers:
    closed = """SELECT 1 FROM ladders JOIN seasons ON ladder_id = ladders.id WHERE guild_id = ?1 AND number > 1
        UNION ALL SELECT 1 FROM leagues JOIN league_seasons ON league_id = leagues.id
        WHERE guild_id = ?1 AND ended_at NOT NULL"""
    return await _of(db, "true", closed, _NONE, guild_id)


async def _of(
    db: Reader, following: str, closed_seasons: str, later_cards: str, *parameters: object, games: str = "'[]'"
) -> Followers:
    """One statement, since every confirmed match asks."""
    [(boards, in_play, *found)] = await db.all(
        f"""SELECT (SELECT json_group_array(id) FROM boards WHERE guild_id = ?1 AND {following}), ({games}),
                   EXISTS (SELECT 1 FROM rank_roles WHERE guild_id = ?1 AND {following}),
                   EXISTS ({closed_seasons}), EXISTS ({later_cards}),
                   EXISTS (SELECT 1 FROM ladders JOIN games ON ladder_id = ladders.id WHERE guild_id = ?1
                           AND phase IN ('checking', 'playing') AND owner = 'challenge'),
                   EXISTS (SELECT 1 FROM (
                       SELECT ladder_id, NULL AS league_id FROM ladders
                       JOIN nickname_templates ON ladder_id = ladders.id WHERE guild_id = ?1) WHERE {following})""",
        *parameters,
    )
    return Followers(json.loads(boards), json.loads(in_play), *map(bool, found))


async def has_queue(db: Reader, guild_id: int) -> bool:
    return bool(
        await db.value("SELECT 1 FROM ladders JOIN queues ON ladder_id = ladders.id WHERE guild_id = ?", guild_id)
    )


async def open_nights(db: Reader, guild_id: int) -> list[int]:
    return await db.column(
        """SELECT league_nights.id FROM leagues JOIN league_nights ON league_id = leagues.id
           WHERE guild_id = ? AND ended_at IS NULL""",
        guild_id,
    )


async def roles_granted(db: Reader, player_id: int) -> list[int]:
    """Discord's ids of the rank roles that a player has, or may have."""
    return await db.column(
        "SELECT role_id FROM role_grants JOIN rank_roles ON id = rank_role_id WHERE player_id = ?", player_id
    )
