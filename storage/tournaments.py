"""Tournaments, and who has entered them. The draw is not stored."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from enum import StrEnum
from typing import Any

from storage import players
from storage.engine.database import Reader, Row, Writer
from storage.ladders import Ladder
from storage.players import Player


class Status(StrEnum):
    SIGNUP = "signup"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"


LIVE = (Status.SIGNUP, Status.RUNNING)


@dataclass(frozen=True, slots=True)
class Tournament:
    id: int
    name: str
    format: str
    checking_in: bool
    created_at: int
    started_at: int | None
    ended_at: int | None
    channel_id: int
    card_id: int | None
    podium_card_id: int | None
    league_id: int | None
    event_id: int | None
    status: Status
    settings: Mapping[str, Any]
    ladder: Ladder

    @property
    def guild_id(self) -> int:
        return self.ladder.guild_id


@dataclass(frozen=True, slots=True)
class Entrant:
    """One player, or a team."""

    id: int
    team: str | None
    turn: int | None
    """In the order of signing up. None until a whole team has agreed."""
    seed: int | None
    checked_in: bool
    left_turn: int | None
    """In the order of withdrawing."""
    left_phase: int
    place: int | None
    players: tuple[Player, ...]
    invited: tuple[Player, ...] = ()
    """Those of them who have yet to agree."""

    @property
    def name(self) -> str:
        return self.team or " & ".join(player.label for player in self.players)

    def member(self, discord_id: int | None) -> Player | None:
        return next((each for each in self.players if discord_id and each.discord_id == discord_id), None)


_PLAIN = [field.name for field in fields(Tournament)][:-1]


async def _select(db: Reader, condition: str, *parameters: object) -> list[Tournament]:
    """Newest first."""
    rows = await db.all(
        f"""SELECT {", ".join(f"tournaments.{each}" for each in _PLAIN)},
                   ladders.id, guild_id, ladders.name, kind, archived
            FROM tournaments JOIN ladders ON ladders.id = ladder_id WHERE {condition} ORDER BY tournaments.id DESC""",
        *parameters,
    )
    complete: list[Row] = [
        (*plain, Status(status), json.loads(settings), Ladder(ladder_id, guild_id, name, kind, bool(archived)))
        for *plain, status, settings, ladder_id, guild_id, name, kind, archived in rows
    ]
    return [Tournament(*row) for row in complete]


async def get(db: Reader, guild_id: int, tournament_id: int) -> Tournament | None:
    return next(iter(await _select(db, "guild_id = ? AND tournaments.id = ?", guild_id, tournament_id)), None)


async def of_guild(db: Reader, guild_id: int) -> list[Tournament]:
    return await _select(db, "guild_id = ?", guild_id)


async def live(db: Reader, guild_id: int) -> list[Tournament]:
    return await _select(db, "guild_id = ? AND status IN ('signup', 'running')", guild_id)


async def of_game(db: Reader, game_id: int) -> Tournament | None:
    owner = "tournaments.id = (SELECT tournament_id FROM tournament_games WHERE game_id = ?)"
    return next(iter(await _select(db, owner, game_id)), None)


async def of_matches(db: Reader, match_ids: Iterable[int]) -> list[Tournament]:
    owners = """tournaments.id IN (SELECT tournament_id FROM json_each(?) CROSS JOIN games ON match_id = value
                                   CROSS JOIN tournament_games ON game_id = games.id)"""
    return await _select(db, owners, json.dumps(sorted(match_ids)))


async def of_players(db: Reader, *player_ids: int) -> list[Tournament]:
    """Those that every one of them has entered."""
    entered = """SELECT tournament_id FROM tournament_members
                 JOIN tournament_entrants ON tournament_entrants.id = entrant_id WHERE player_id = ?"""
    return await _select(db, f"tournaments.id IN ({' INTERSECT '.join([entered] * len(player_ids))})", *player_ids)


async def won_by(db: Reader, player_id: int) -> list[Tournament]:
    won = """SELECT tournament_id FROM tournament_members
             JOIN tournament_entrants ON tournament_entrants.id = entrant_id WHERE player_id = ? AND place = 1"""
    return await _select(db, f"tournaments.id IN ({won})", player_id)


async def left_by(db: Reader, player_id: int, ended_since: int) -> list[str]:
    return await db.column(
        """SELECT tournaments.name FROM tournament_members JOIN tournament_entrants AS own ON own.id = entrant_id
           JOIN tournaments ON tournaments.id = tournament_id WHERE player_id = ? AND left_turn
           AND (status = 'running' OR (status = 'finished' AND ended_at >= ?)) ORDER BY tournament_id""",
        player_id,
        ended_since,
    )


async def name_of_match(db: Reader, match_id: int) -> str | None:
    name: str | None = await db.value(
        """SELECT name FROM games CROSS JOIN tournament_games ON game_id = games.id
           CROSS JOIN tournaments ON tournaments.id = tournament_id WHERE match_id = ?""",
        match_id,
    )
    return name


async def event_of(db: Reader, tournament_id: int) -> Row | None:
    """The number and the moment of the league's event that has its places."""
    return await db.one(
        "SELECT number, played_at FROM tournaments JOIN league_events ON league_events.id = event_id "
        "WHERE tournaments.id = ?",
        tournament_id,
    )


async def add(
    db: Writer, ladder: Ladder, name: str, shape: str, settings: Mapping[str, Any], channel_id: int, at: int
) -> int:
    added: int = await db.value(
        """INSERT INTO tournaments (ladder_id, name, format, status, settings, channel_id, created_at)
           VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING id""",
        *(ladder.id, name, shape, Status.SIGNUP, json.dumps(settings), channel_id, at),
    )
    return added


async def update(db: Writer, tournament_id: int, **values: object) -> None:
    if "settings" in values:
        values["settings"] = json.dumps(values["settings"])
    await update_rows(db, "tournaments", "id", [tournament_id], values)


async def entrants(db: Reader, tournament_id: int) -> list[Entrant]:
    """In the order of signing up, with teams that are not whole yet last."""
    rows = await db.all(
        f"""SELECT entrant_id, entrant.name, turn, seed, checked_in, left_turn, left_phase, place, confirmed,
                   {players.COLUMNS}
            FROM tournament_entrants AS entrant CROSS JOIN tournament_members ON entrant_id = entrant.id
            CROSS JOIN players ON players.id = player_id
            WHERE tournament_id = ? ORDER BY turn NULLS LAST, entrant_id, tournament_members.id""",
        tournament_id,
    )
    grouped: dict[Row, list[tuple[Player, bool]]] = defaultdict(list)
    for row in rows:
        grouped[row[:8]].append((players.from_row(row[9:]), row[8]))
    return [
        Entrant(
            *(entrant_id, team, turn, seed, bool(checked_in), left_turn, left_phase, place),
            players=tuple(player for player, _agreed in members),
            invited=tuple(player for player, agreed in members if not agreed),
        )
        for (entrant_id, team, turn, seed, checked_in, left_turn, left_phase, place), members in grouped.items()
    ]


async def count_entrants(db: Reader, guild_id: int) -> dict[int, int]:
    """By tournament, with the waiting list."""
    rows = await db.all(
        """SELECT tournament_id, count(turn) FROM ladders CROSS JOIN tournaments ON ladder_id = ladders.id
           CROSS JOIN tournament_entrants ON tournament_id = tournaments.id WHERE guild_id = ? GROUP BY 1""",
        guild_id,
    )
    return dict(rows)


async def enter(db: Writer, tournament_id: int, team: str | None, agreed: Mapping[int, bool]) -> int:
    """`agreed` is by player id."""
    entrant_id: int = await db.value(
        "INSERT INTO tournament_entrants (tournament_id, name) VALUES (?, ?) RETURNING id", tournament_id, team
    )
    await db.run_many(
        "INSERT INTO tournament_members (entrant_id, player_id, confirmed) VALUES (?, ?, ?)",
        [(entrant_id, *each) for each in agreed.items()],
    )
    await _take_turn(db, entrant_id)
    return entrant_id


async def agree(db: Writer, entrant_id: int, player_id: int) -> None:
    await db.run(
        "UPDATE tournament_members SET confirmed = true WHERE entrant_id = ? AND player_id = ?", entrant_id, player_id
    )
    await _take_turn(db, entrant_id)


async def _take_turn(db: Writer, entrant_id: int) -> None:
    await db.run(
        """UPDATE tournament_entrants AS own SET turn = (
               SELECT coalesce(max(turn), 0) + 1 FROM tournament_entrants WHERE tournament_id = own.tournament_id)
           WHERE id = ?1 AND turn IS NULL AND (SELECT min(confirmed) FROM tournament_members WHERE entrant_id = ?1)""",
        entrant_id,
    )


async def withdraw(db: Writer, entrant_id: int, phase: int) -> None:
    await db.run(
        """UPDATE tournament_entrants AS own SET left_phase = ?, left_turn = (
               SELECT coalesce(max(left_turn), 0) + 1 FROM tournament_entrants WHERE tournament_id = own.tournament_id)
           WHERE id = ?""",
        phase,
        entrant_id,
    )


async def update_entrants(db: Writer, entrant_ids: Iterable[int], **values: object) -> None:
    await update_rows(db, "tournament_entrants", "id", entrant_ids, values)


async def number_entrants(db: Writer, column: str, by_id: Mapping[int, int | None]) -> None:
    """Set each one's `seed` or `place`."""
    await db.run_many(f"UPDATE tournament_entrants SET {column} = ?2 WHERE id = ?1", [*by_id.items()])


async def remove_entrants(db: Writer, entrant_ids: Iterable[int]) -> None:
    await db.run_many("DELETE FROM tournament_entrants WHERE id = ?", [(each,) for each in entrant_ids])


async def team_names(db: Reader, player_id: int) -> dict[int, str]:
    """By entrant."""
    rows = await db.all(
        """SELECT entrant_id, name FROM tournament_members JOIN tournament_entrants AS team ON team.id = entrant_id
           WHERE player_id = ? AND name NOT NULL""",
        player_id,
    )
    return dict(rows)


async def update_rows(db: Writer, table: str, key: str, ids: Iterable[int], values: Mapping[str, object]) -> None:
    assignments = ", ".join(f"{column} = ?" for column in values)
    await db.run_many(f"UPDATE {table} SET {assignments} WHERE {key} = ?", [(*values.values(), each) for each in ids])
