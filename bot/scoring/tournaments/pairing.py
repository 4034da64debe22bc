"""Pairs the next Swiss or lobby round, which is then stored and never paired again."""

from dataclasses import dataclass

from bot.i18n import Text, _
from bot.scoring.tournaments.derive import derive
from bot.scoring.tournaments.history import History, Pairing
from bot.scoring.tournaments.lobbies import seat
from bot.scoring.tournaments.plan import Format
from bot.scoring.tournaments.swiss import pair_swiss, players_of, repeats


@dataclass(frozen=True, slots=True)
class Paired:
    pairing: Pairing
    notice: Text | None = None
    """For the entrants, if a rematch or a second bye could not be avoided."""


def pair_round(history: History) -> Paired:
    """Run it in a worker: a large Swiss round holds the interpreter."""
    draw = derive(history)
    if history.plan.format is Format.LOBBIES:
        ranked = [row.entrant for row in draw.tables[0].rows if not row.withdrawn]
        return Paired(tuple(map(tuple, seat(ranked, history.plan.lobby_size, first_round=not history.pairings))))
    players = players_of(history, draw)
    pairing = pair_swiss(players)
    if not repeats(players, pairing):
        return Paired(pairing)
    notice = _(
        "Round {number} cannot be paired without a rematch or a second bye, so it has as few as possible.",
        number=len(history.pairings) + 1,
    )
    return Paired(pairing, notice)
