"""Each entrant's chance of the title: exact in a single elimination, and otherwise simulated with a fixed seed."""

from collections.abc import Mapping, Sequence

import numpy as np

from bot.scoring.tournaments import wiring
from bot.scoring.tournaments.bracket import nodes_of
from bot.scoring.tournaments.derive import derive
from bot.scoring.tournaments.draw import Draw, Feed
from bot.scoring.tournaments.history import History
from bot.scoring.tournaments.plan import Format
from bot.scoring.tournaments.simulation import Floats, Ints, Simulation

MOST_RUNS = 20_000
FEWEST_RUNS = 1000
_GAMES_IN_ALL = 8_000_000
_GAMES_AT_ONCE = 500_000
_NOBODY = -1


def is_exact(format_: Format, draw: Draw) -> bool:
    return format_ is Format.SINGLE or (bool(draw.qualified) and format_ is not Format.LOBBIES)


def title_chances(history: History, beats: Mapping[int, Mapping[int, float]]) -> dict[int, float]:
    """`beats[a][b]` is the chance that a beats b. Run it in a worker."""
    draw, entrants = derive(history), history.entrants
    if draw.finished:
        return {entrant: float(entrant == draw.champion) for entrant in entrants}
    odds = np.array([[0.5 if one == other else beats[one][other] for other in entrants] for one in entrants])
    if is_exact(history.plan.format, draw):
        chances = _exact(history, draw, _with_walkovers(history, odds))
    else:
        chances = _simulated(history, draw, odds)
    return dict(zip(entrants, chances.tolist(), strict=True))


def _with_walkovers(history: History, odds: Floats) -> Floats:
    odds = odds.copy()
    for entrant in reversed([*history.withdrawn]):
        at = history.entrants.index(entrant)
        odds[at, :], odds[:, at] = 0, 1
    return odds


def _decided(history: History, draw: Draw) -> dict[wiring.Source, int]:
    """The position among the entrants of whoever each finished game sends on."""
    known: dict[wiring.Source, int] = {}
    for game in draw.games:
        if game.places and game.round.stage.is_bracket:
            winner, loser = game.entrants if game.places[0] == 1 else game.entrants[::-1]
            for feed, entrant in ((Feed(game.key), winner), (Feed(game.key, winner=False), loser)):
                known[feed] = _NOBODY if game.winner is None else history.entrants.index(entrant)
    return known


def _exact(history: History, draw: Draw, odds: Floats) -> Floats:
    seeds = draw.qualified or history.entrants
    # The extra row, which is empty, is nobody's.
    certain = np.eye(len(odds) + 1, len(odds))
    decided = _decided(history, draw)
    arrives: dict[wiring.Source, Floats] = {
        seed: certain[history.entrants.index(entrant)] for seed, entrant in enumerate(seeds)
    }
    for node in wiring.single(wiring.depth(len(seeds)), third_place=False):
        one, other = (arrives.get(source, certain[_NOBODY]) for source in node.sources)
        if (won := Feed(node.key)) in decided:
            arrives[won] = certain[decided[won]]
        elif one.any() and other.any():
            arrives[won] = one * (odds @ other) + other * (odds @ one)
        else:
            arrives[won] = one + other
    return arrives[won]


def _simulated(history: History, draw: Draw, odds: Floats) -> Floats:
    plan, count = history.plan, len(odds)
    games = max(len(draw.games), count * (plan.round_count(count) if plan.format is not Format.DOUBLE else 1))
    runs = min(MOST_RUNS, max(FEWEST_RUNS, _GAMES_IN_ALL // games))
    at_once = runs if plan.format.is_knockout else min(runs, _GAMES_AT_ONCE // games)
    simulation = Simulation(history, draw, odds, at_once)
    walkovers = _with_walkovers(history, odds)
    winners = []
    for _batch in range(-(-runs // at_once)):
        seeds = simulation.qualifiers()
        if plan.format is Format.LOBBIES:
            winners.append(simulation.lobby_winners(seeds))
        else:
            winners.append(_bracket_winners(simulation, list(seeds.T), walkovers))
    titles = np.concatenate(winners)
    return np.bincount(titles[titles != _NOBODY], minlength=count) / len(titles)


def _bracket_winners(simulation: Simulation, seeds: Sequence[Ints], odds: Floats) -> Ints:
    plan, nobody = simulation.history.plan, np.full(simulation.runs, _NOBODY)
    decided = _decided(simulation.history, simulation.draw)
    arrives: dict[wiring.Source, Ints] = {seed: entrants for seed, entrants in enumerate(seeds)}  # noqa: C416
    one = winner = nobody
    for node in nodes_of(plan, len(seeds)):
        if node.key == wiring.RESET:
            unbeaten, first_winner = one, winner
        one, other = (arrives.pop(source, nobody) for source in node.sources)
        won, lost = Feed(node.key), Feed(node.key, winner=False)
        if won in decided:
            winner, loser = np.full_like(nobody, decided[won]), np.full_like(nobody, decided[lost])
        else:
            wins = (other == _NOBODY) | ((one != _NOBODY) & (simulation.random.random(len(one)) < odds[one, other]))
            winner, loser = np.where(wins, one, other), np.where(wins, other, one)
        arrives[won], arrives[lost] = winner, loser
        if node.key == wiring.RESET:
            return np.where(plan.reset & (first_winner != unbeaten), winner, first_winner)
    return winner
