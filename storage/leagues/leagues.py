"""Leagues, their seasons, and which league a channel uses by default."""

import json
from collections.abc import Mapping
from dataclasses import astuple, dataclass
from typing import Any

from storage import guilds
from storage.engine.database import Reader, Row, Writer

_SETTINGS = """name, started_at, ended_at, formula, counting, count, min_events, ties, ends_at, channel_id, tie_break,
               qualifiers, final_decides"""
_SEASON_COLUMNS = f"id, league_id, number, {_SETTINGS}"


@dataclass(frozen=True, slots=True)
class League:
    id: int
    guild_id: int
    name: str
    archived: bool = False


@dataclass(frozen=True, slots=True)
class LeagueSeason:
    id: int
    league_id: int
    number: int
    name: str | None
    started_at: int
    """The first season also takes in any event dated before this."""
    ended_at: int | None
    formula: str
    counting: str
    count: int
    min_events: int
    ties: str
    ends_at: int | None = None
    """A scheduled end, and the channel for its podium."""
    channel_id: int | None = None
    tie_break: str | None = None
    """None in a season from before this rule."""
    qualifiers: int = 0
    final_decides: bool = False


async def of_guild(db: Reader, guild_id: int) -> list[League]:
    """Oldest first."""
    rows = await db.all("SELECT id, name, archived FROM leagues WHERE guild_id = ? ORDER BY id", guild_id)
    return [League(league_id, guild_id, name, bool(archived)) for league_id, name, archived in rows]


async def add(db: Writer, guild_id: int, name: str, name_key: str) -> League:
    await guilds.ensure(db, guild_id)
    league_id = await db.value(
        "INSERT INTO leagues (guild_id, name, name_key) VALUES (?, ?, ?) RETURNING id", guild_id, name, name_key
    )
    return League(league_id, guild_id, name)


async def save(db: Writer, league: League, name_key: str) -> None:
    await db.run(
        "UPDATE leagues SET name = ?, name_key = ?, archived = ? WHERE id = ?",
        league.name,
        name_key,
        league.archived,
        league.id,
    )


async def settings(db: Reader, league_id: int) -> dict[str, Any]:
    return dict(json.loads(await db.value("SELECT settings FROM leagues WHERE id = ?", league_id) or "{}"))


async def save_settings(db: Writer, league_id: int, values: Mapping[str, Any]) -> None:
    await db.run("UPDATE leagues SET settings = ? WHERE id = ?", json.dumps(values), league_id)


async def seasons_played(db: Reader, player_id: int) -> set[int]:
    """The ids of those in which a player has a finish."""
    finishes = "league_finishes JOIN league_events ON league_events.id = event_id WHERE player_id = ?"
    return set(await db.column(f"SELECT DISTINCT season_id FROM {finishes}", player_id))


async def channel_default(db: Reader, guild_id: int, channel_id: int | None) -> int | None:
    league_id: int | None = await db.value(
        "SELECT league_id FROM channel_leagues WHERE guild_id = ? AND channel_id = ?", guild_id, channel_id
    )
    return league_id


async def set_channel_default(db: Writer, league: League, channel_id: int, is_default: bool) -> None:
    if is_default:
        await db.run("INSERT OR REPLACE INTO channel_leagues VALUES (?, ?, ?)", league.guild_id, channel_id, league.id)
    else:
        await db.run("DELETE FROM channel_leagues WHERE league_id = ? AND channel_id = ?", league.id, channel_id)


async def seasons(db: Reader, league_id: int) -> list[LeagueSeason]:
    """Oldest first. The last is the running one."""
    rows = await db.all(f"SELECT {_SEASON_COLUMNS} FROM league_seasons WHERE league_id = ? ORDER BY number", league_id)
    return [LeagueSeason(*row) for row in rows]


async def add_season(db: Writer, season: LeagueSeason) -> LeagueSeason:
    """The season's own id is ignored."""
    values = astuple(season)[1:]
    season_id = await db.value(
        f"INSERT INTO league_seasons ({_SEASON_COLUMNS}) VALUES (NULL{', ?' * len(values)}) RETURNING id", *values
    )
    return LeagueSeason(season_id, *values)


async def save_season(db: Writer, season: LeagueSeason) -> None:
    values = astuple(season)[3:]
    marks = ", ".join("?" * len(values))
    await db.run(f"UPDATE league_seasons SET ({_SETTINGS}) = ({marks}) WHERE id = ?", *values, season.id)


async def earlier_formulas(db: Reader, season_id: int) -> list[Row]:
    """(formula, when it was replaced), oldest first."""
    return await db.all("SELECT formula, replaced_at FROM league_formulas WHERE season_id = ? ORDER BY id", season_id)


async def retire_formula(db: Writer, season: LeagueSeason, at: int) -> None:
    await db.run("INSERT INTO league_formulas VALUES (NULL, ?, ?, ?)", season.id, season.formula, at)


async def carry_over(db: Writer, old_id: int, new_id: int, since: int) -> None:
    """Move the events, bonuses and spins from a moment on into another season."""
    for table, moment in (("league_events", "played_at"), ("league_bonuses", "at"), ("wheel_spins", "spun_at")):
        await db.run(f"UPDATE {table} SET season_id = ? WHERE season_id = ? AND {moment} >= ?", new_id, old_id, since)


async def seasons_of_player(db: Reader, player_id: int) -> set[int]:
    """The ids of the seasons in which a player has a finish, a bonus or an opening total."""
    return set(
        await db.column(
            """SELECT season_id FROM league_finishes JOIN league_events ON id = event_id WHERE player_id = ?1
               UNION SELECT season_id FROM league_bonuses WHERE player_id = ?1
               UNION SELECT season_id FROM league_openings WHERE player_id = ?1""",
            player_id,
        )
    )
