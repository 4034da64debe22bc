"""The terms of the games that players arrange among themselves."""

from dataclasses import dataclass

from storage import games, players
from storage.engine.database import Reader, Writer
from storage.games import Game, Phase
from storage.players import Player

_OURS = "owner = 'challenge' AND games.ladder_id IN (SELECT id FROM ladders WHERE guild_id = ?1)"
_LIVE = "phase IN ('checking', 'playing')"


@dataclass(frozen=True, slots=True)
class Challenge:
    game: Game
    challenger: Player
    opponent_id: int | None
    """None if it is open to anyone."""
    team_size: int
    starts_at: int | None
    card_digest: int | None

    @property
    def free_places(self) -> int:
        """An invited opponent's is kept for them."""
        return 2 * self.team_size - len(self.game.seats)

    @property
    def is_duel(self) -> bool:
        """Between two particular players, so that nobody can stand in for either."""
        return self.team_size == 1 and self.opponent_id is not None

    def is_ahead(self, now: int) -> bool:
        return self.starts_at is not None and now < self.starts_at

    def has_begun(self, now: int) -> bool:
        """It may have been played by now, and have only its report to come."""
        return self.game.phase is not Phase.CHECKING and not self.is_ahead(now)


async def of_game(db: Reader, game: Game) -> Challenge:
    [(opponent_id, team_size, starts_at, digest, *challenger)] = await db.all(
        f"""SELECT opponent_id, team_size, starts_at, card_digest, {players.COLUMNS}
            FROM challenges JOIN players ON players.id = challenger_id WHERE game_id = ?""",
        game.id,
    )
    return Challenge(game, players.from_row(tuple(challenger)), opponent_id, team_size, starts_at, digest)


async def _select(db: Reader, guild_id: int, condition: str, *parameters: object) -> list[Challenge]:
    return [
        await of_game(db, game) for game in await games.select(db, f"{_OURS} AND {condition}", guild_id, *parameters)
    ]


async def get(db: Reader, guild_id: int, game_id: int) -> Challenge | None:
    return next(iter(await _select(db, guild_id, "games.id = ?2", game_id)), None)


async def live(db: Reader, guild_id: int) -> list[Challenge]:
    return await _select(db, guild_id, _LIVE)


async def count_live(db: Reader, guild_id: int) -> int:
    return int(await db.value(f"SELECT count(*) FROM games WHERE {_OURS} AND {_LIVE}", guild_id))


async def involving(db: Reader, guild_id: int, player_id: int) -> list[Challenge]:
    """Those that a player made or is in, even if they are over."""
    theirs = """SELECT game_id FROM challenges WHERE challenger_id = ?2
        UNION SELECT game_id FROM game_seats WHERE player_id = ?2"""
    return await _select(db, guild_id, f"games.id IN ({theirs})", player_id)


async def add(
    db: Writer, game: Game, challenger_id: int, opponent_id: int | None, team_size: int, starts_at: int | None
) -> None:
    await db.run(
        "INSERT INTO challenges VALUES (?, ?, ?, ?, ?, NULL)", game.id, challenger_id, opponent_id, team_size, starts_at
    )


async def set_digest(db: Writer, game_id: int, digest: int) -> None:
    await db.run("UPDATE challenges SET card_digest = ? WHERE game_id = ?", digest, game_id)


async def clear_away(db: Writer, guild_id: int, ended_by: int) -> int | None:
    """Returns the earliest deadline among those that are over and stay."""
    over = f"{_OURS} AND NOT {_LIVE}"
    await db.run(f"DELETE FROM games WHERE {over} AND deadline <= ?2", guild_id, ended_by)
    earliest: int | None = await db.value(f"SELECT min(deadline) FROM games WHERE {over}", guild_id)
    return earliest
