"""A challenge as its card shows it."""

import hashlib
from dataclasses import replace
from typing import NamedTuple

from bot.core import ledger
from bot.core.context import Core
from bot.features.games import figures
from bot.features.games.figures import Lineup, Rated
from bot.scoring.ratings.rules import Rules
from storage import challenges, guilds
from storage.challenges import Challenge
from storage.engine.database import Reader
from storage.games import Game, Phase


class ChallengeView(NamedTuple):
    challenge: Challenge
    is_ahead: bool
    players: list[Rated]
    """In the order of the seats."""
    lineups: list[Lineup]
    """Its sides with their stakes, as soon as they are known."""
    rules: Rules


def as_if_accepted(duel: Game) -> Game:
    seats = tuple(replace(seat, side=side) for side, seat in enumerate(duel.seats))
    return replace(duel, phase=Phase.PLAYING, seats=seats)


async def view_of(db: Reader, challenge: Challenge, now: int) -> ChallengeView:
    game = challenge.game
    players = await figures.rated(db, game.ladder, [seat.player for seat in game.seats], now)
    if challenge.is_duel and game.phase is Phase.CHECKING:
        game = as_if_accepted(game)
    rules = (await ledger.rulebook(db, game.ladder)).current
    return ChallengeView(challenge, challenge.is_ahead(now), players, await figures.lineups(db, game, now), rules)


async def digest(db: Reader, challenge: Challenge, now: int) -> int:
    """Of what can change on its card with no change to the game. It may be up for weeks."""
    view, game = await view_of(db, challenge, now), challenge.game
    odds = [(f"{side.odds.chance:.2f}", side.odds.wins, side.odds.losses) for side in view.lineups if side.odds]
    facts = (
        [(each.player.label, each.rating) for each in view.players],
        (odds, view.is_ahead, view.rules.can_draw, view.rules.score_required),
        (challenge.challenger.label, game.ladder.name, (await guilds.get(db, game.guild_id)).language),
    )
    return int.from_bytes(hashlib.sha256(ascii(facts).encode()).digest()[:6])


async def show(core: Core, game: Game) -> ChallengeView:
    async with core.db.read() as db:
        return await view_of(db, await challenges.of_game(db, game), core.now())


async def find(core: Core, guild_id: int, game_id: int) -> Challenge | None:
    async with core.db.read() as db:
        return await challenges.get(db, guild_id, game_id)


async def of_interest(core: Core, guild_id: int, member_id: int) -> list[Challenge]:
    """A member's own, and then those that they could join, each the soonest first."""
    async with core.db.read() as db:
        live = [each for each in await challenges.live(db, guild_id) if not each.game.is_overdue(core.now())]
    found = [each for each in live if each.free_places or each.game.seat_of(member_id)]
    return sorted(found, key=lambda each: (not each.game.seat_of(member_id), each.starts_at or 0))
