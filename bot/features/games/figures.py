"""The ratings, averages, chances and stakes that the messages about a game may show."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.core.games import is_for_lobbies
from bot.features.matches.outlook import LOSS, WIN, Outlook, outlook_of
from bot.scoring.ratings.standing import whole
from bot.scoring.ratings.system import Rank
from storage.engine.database import Reader
from storage.games import Game, Phase
from storage.ladders import Ladder
from storage.players import Player


class Rated(NamedTuple):
    player: Player
    rating: int | None = None
    """None for someone hidden."""
    rank: Rank | None = None


class Odds(NamedTuple):
    chance: float
    wins: Mapping[int, float]
    """The points for a win, by player id."""
    losses: Mapping[int, float]


@dataclass(frozen=True, slots=True)
class Lineup:
    """A team, or a whole lobby. With anyone in the game hidden it has no average or odds, which would tell."""

    players: Sequence[Rated]
    """The strongest first. The hidden come last, since a place in the order would hint at a rating."""
    average: int | None = None
    odds: Odds | None = None


async def rated(db: Reader, ladder: Ladder, players: Sequence[Player], now: int) -> list[Rated]:
    outlook = await outlook_of(db, ladder, (player.id for player in players), now)
    return [_rated(player, outlook) for player in players]


async def lineups(db: Reader, game: Game, now: int) -> list[Lineup]:
    """Of a game that is being played: its lobby, or its two teams."""
    if game.phase is not Phase.PLAYING:
        return []
    outlook = await outlook_of(db, game.ladder, game.player_ids, now)
    teams = [[seat.player for seat in game.seats]] if is_for_lobbies(game.ladder) else game.teams
    return [_lineup(game, team, outlook) for team in teams]


def _lineup(game: Game, team: Sequence[Player], outlook: Outlook) -> Lineup:
    order = sorted(team, key=lambda player: (player.hidden, 0 if player.hidden else -outlook.shown(player.id)))
    players = [_rated(player, outlook) for player in order]
    if game.is_unrated or any(seat.player.hidden for seat in game.seats):
        return Lineup(players)
    ours = [player.id for player in team]
    average = whole(outlook.mean(ours))
    if is_for_lobbies(game.ladder):
        return Lineup(players, average)
    theirs = [player for player in game.player_ids if player not in ours]
    wins, losses = (outlook.points(ours, theirs, places) for places in (WIN, LOSS))
    return Lineup(players, average, Odds(outlook.chance(ours, theirs), wins, losses))


def _rated(player: Player, outlook: Outlook) -> Rated:
    if player.hidden:
        return Rated(player)
    rating = whole(outlook.shown(player.id))
    return Rated(player, rating, outlook.rules.rank_of(rating))
