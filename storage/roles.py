"""Discord roles that follow a table, and who has been given them."""

from collections.abc import Iterable
from dataclasses import astuple, dataclass
from typing import NamedTuple

from storage.engine.database import Reader, Writer

_SETTINGS = "guild_id, role_id, ladder_id, league_id, measure, low, high, channel_id"


@dataclass(frozen=True, slots=True)
class Terms:
    guild_id: int
    role_id: int
    ladder_id: int | None
    league_id: int | None
    measure: str
    low: int | None
    high: int | None
    channel_id: int | None


@dataclass(frozen=True, slots=True)
class RankRole(Terms):
    id: int
    obstacle: str | None

    @property
    def is_retired(self) -> bool:
        return self.ladder_id is None and self.league_id is None


class Grant(NamedTuple):
    held: bool
    absent: bool = False


async def of_guild(db: Reader, guild_id: int) -> list[RankRole]:
    rows = await db.all(f"SELECT {_SETTINGS}, id, obstacle FROM rank_roles WHERE guild_id = ? ORDER BY id", guild_id)
    return [RankRole(*row) for row in rows]


async def put(db: Writer, terms: Terms) -> None:
    """New terms for a known role keep its grants, and lift any hold until it is checked again."""
    await db.run(
        f"""INSERT INTO rank_roles ({_SETTINGS}) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)
            ON CONFLICT (guild_id, role_id) DO UPDATE
            SET ({_SETTINGS}) = (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8), obstacle = NULL""",
        *astuple(terms),
    )


async def set_range(db: Writer, role: RankRole) -> None:
    await db.run("UPDATE rank_roles SET low = ?, high = ? WHERE id = ?", role.low, role.high, role.id)


async def retire(db: Writer, role: RankRole) -> None:
    await db.run("UPDATE rank_roles SET ladder_id = NULL, league_id = NULL WHERE id = ?", role.id)


async def set_obstacle(db: Writer, role: RankRole, obstacle: str | None) -> None:
    await db.run("UPDATE rank_roles SET obstacle = ? WHERE id = ?", obstacle, role.id)


async def delete(db: Writer, role: RankRole) -> None:
    await db.run("DELETE FROM rank_roles WHERE id = ?", role.id)


async def grants(db: Reader, role: RankRole) -> dict[int, Grant]:
    rows = await db.all("SELECT player_id, held, absent FROM role_grants WHERE rank_role_id = ?", role.id)
    return {player_id: Grant(bool(held), bool(absent)) for player_id, held, absent in rows}


async def forget_absences(db: Writer, guild_id: int) -> None:
    await db.run(
        """UPDATE role_grants SET absent = false
           WHERE absent AND rank_role_id IN (SELECT id FROM rank_roles WHERE guild_id = ?)""",
        guild_id,
    )


async def set_grants(db: Writer, role: RankRole, changes: Iterable[tuple[int, Grant | None]]) -> None:
    """None drops a player's grant. A player or role that was deleted meanwhile is passed over."""
    for player_id, grant in changes:
        if grant is None:
            await db.run("DELETE FROM role_grants WHERE rank_role_id = ? AND player_id = ?", role.id, player_id)
        else:
            await db.run(
                """INSERT OR REPLACE INTO role_grants SELECT rank_roles.id, players.id, ?3, ?4
                   FROM rank_roles JOIN players USING (guild_id) WHERE rank_roles.id = ?1 AND players.id = ?2""",
                role.id,
                player_id,
                *grant,
            )
