"""A tournament as the terminal and the API give it."""

from typing import Any

from bot.features.tournaments.views import TournamentView
from storage.tournaments import Status


def tournament_json(view: TournamentView) -> dict[str, Any]:
    """A side that is not yet known has no names, and nothing is ready once it is cancelled."""
    games, places = (view.draw.games, view.draw.places) if view.draw else ((), ())
    is_off = view.status is Status.CANCELLED
    return {
        "name": view.name,
        "format": view.plan.format.value,
        "status": view.status.value,
        "games": [
            {
                "round": game.round.overall,
                "sides": [
                    [] if side is None else [player.label for player in view.players[side]] for side in game.sides
                ],
                "status": "waiting" if is_off and not game.places else game.status.value,
                "winner": None if game.winner is None else game.sides.index(game.winner),
                "places": game.places and list(game.places),
            }
            for game in games
        ],
        "standings": [{"rank": place.rank, "name": view.names[place.entrant]} for place in places],
    }
