"""Tournament draws. `derive(History(plan, entrants, …))` works out everything from what is stored."""

from bot.scoring.tournaments.derive import derive
from bot.scoring.tournaments.draw import Draw, Feed, Game, Phase, Place, Round, Row, Stage, Status, Table
from bot.scoring.tournaments.history import Forfeit, History, Pairing, Result
from bot.scoring.tournaments.pairing import Paired, pair_round
from bot.scoring.tournaments.plan import MAX_ENTRANTS, MAX_GROUP, MAX_ROUNDS, Format, Plan

__all__ = [
    "MAX_ENTRANTS",
    "MAX_GROUP",
    "MAX_ROUNDS",
    "Draw",
    "Feed",
    "Forfeit",
    "Format",
    "Game",
    "History",
    "Paired",
    "Pairing",
    "Phase",
    "Place",
    "Plan",
    "Result",
    "Round",
    "Row",
    "Stage",
    "Status",
    "Table",
    "derive",
    "pair_round",
]
