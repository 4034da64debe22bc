"""Plays tournaments through the pure draw, with no storage."""

from dataclasses import replace

from bot.scoring.tournaments import Forfeit, History, Result, Status, derive, pair_round


def start(plan, count):
    """Entrants are their seeds, from 1."""
    plan.check(count)
    return paired(History(plan, tuple(range(1, count + 1))))


def paired(history):
    while derive(history).to_pair:
        history = replace(history, pairings=(*history.pairings, pair_round(history).pairing))
    return history


def ready(draw):
    return [game for game in draw.games if game.status is Status.READY]


def with_results(history, *results):
    return replace(history, results=(*history.results, *results))


def won(history, key, winner):
    game = next(game for game in derive(history).games if game.key == key)
    return with_results(history, Result(key, game.sides, [1 if side == winner else 2 for side in game.sides]))


def forfeited(history, game, *absent):
    return replace(history, forfeits=(*history.forfeits, Forfeit(game.key, game.sides, absent)))


def withdrawn(history, entrant):
    return replace(history, withdrawn={**history.withdrawn, entrant: derive(history).phase})


def by_seed(game):
    return Result(game.key, game.sides, game.sides)


def at_random(random, draws=0.15):
    def result(game):
        sides = random.sample(game.sides, len(game.sides))
        places = [*range(1, len(sides) + 1)]
        if game.allows_draw and random.random() < draws:
            places[1] = 1
        scores = None if game.round.stage.is_lobby else (2, 2 if places[1] == 1 else random.randrange(2))
        return Result(game.key, sides, places, scores)

    return result


def play(history, decide=by_seed, waves=1000):
    """A wave is every game that is ready and has no earlier one in its way."""
    for _wave in range(waves):
        if not (games := [game for game in ready(derive(history)) if not game.queued]):
            break
        history = paired(with_results(history, *map(decide, games)))
    return history


def eventful(history, random, *, forfeits=0.08, both_absent=0.2, withdrawals=0.3):
    """Yields each history and its draw, up to the end. Some of the ready games are settled at each step."""
    decide = at_random(random)
    for _step in range(500):
        draw = derive(history)
        yield history, draw
        if draw.finished:
            return
        if draw.to_pair:
            history = replace(history, pairings=(*history.pairings, pair_round(history).pairing))
            continue
        games = ready(draw)
        assert games, "The tournament is stuck"
        # The last few are settled together, or most steps would be for one game.
        for game in games if len(games) < 4 else random.sample(games, random.randint(len(games) * 2 // 3, len(games))):
            if random.random() < forfeits:
                history = forfeited(history, game, *random.sample(game.sides, 1 + (random.random() < both_absent)))
            else:
                history = with_results(history, decide(game))
        if random.random() < withdrawals and (entrant := random.choice(history.entrants)) not in history.withdrawn:
            history = withdrawn(history, entrant)
    raise AssertionError("The tournament never ends")
