"""What a result and a game's card cost in the largest round robin, half played, against deriving its draw afresh.

Run it with `python -m benchmarks.tournaments`.
"""

import asyncio
import gc
import sys
import time
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.timing import report
from bot.app.runner import COLLECTION_THRESHOLD, THREAD_SWITCH_SECONDS
from bot.core import previews
from bot.core.context import Actor, Core, Person
from bot.features.tournaments import entries, mending, results, running, views
from bot.features.tournaments.memo import Memo
from bot.scoring.tournaments import MAX_ENTRANTS, Format
from storage import games, matches
from storage.engine.database import Database

ROUNDS = 7
MODERATOR = Actor(1, is_moderator=True, manages_server=True, channel_id=1)


async def half_played(core):
    cup = await running.create(core, MODERATOR, "Cup", Format.ROUND_ROBIN, given={"rated": False})
    await entries.add(core, MODERATOR, cup, [Person(f"player{n}") for n in range(MAX_ENTRANTS)])
    await previews.apply(core, MODERATOR, running.starting(cup))
    state, now = await views.state_of(core, 1, cup), core.now()
    played = state.ready[: len(state.ready) // 2]
    sides = ([([state.by_seed[seed].players[0].id], n) for n, seed in enumerate(game.sides, 1)] for game in played)
    async with core.db.write() as db:
        new = [matches.NewMatch(played_at=now, sides=each, score="2-1") for each in sides]
        ids, _numbers = await matches.add(db, state.tournament.ladder, new, matches.Status.CONFIRMED, now, None)
        for game, match_id in zip(played, ids, strict=True):
            await games.link(db, state.booked[game.key].game_id, match_id)
            await games.set_phase(db, state.booked[game.key].game_id, games.Phase.REPORTED, None)
        await mending.mend(db, state.tournament, now)
    return cup


async def timed(work):
    """Its processor time, and the longest that the event loop's own thread worked without a break."""
    task, started, longest = asyncio.ensure_future(work), time.process_time(), 0.0
    while not task.done():
        before = time.thread_time()
        await asyncio.wait([task], timeout=0.002)
        longest = max(longest, time.thread_time() - before)
    task.result()
    return time.process_time() - started, longest


async def main():
    gc.freeze()
    gc.set_threshold(COLLECTION_THRESHOLD)
    sys.setswitchinterval(THREAD_SWITCH_SECONDS)
    with TemporaryDirectory() as folder:
        async with Database(Path(folder, "cup.db")) as database:
            core, rounds = Core(database), []
            cup = await half_played(core)
            for _round in range(ROUNDS):
                state = await views.state_of(core, 1, cup)
                result = results.of_duel(state, *(state.by_seed[seed] for seed in state.ready[0].sides), False, None)
                jobs = (
                    replace(state, memo=Memo()).derived(),
                    views.state_of(core, 1, cup),
                    previews.apply(core, MODERATOR, result, show=lambda _outcome: None),
                )
                rounds.append([await timed(each) for each in jobs])
    afresh, card, result = (min(seconds for seconds, _longest in job) for job in zip(*rounds, strict=True))
    longest = max(longest for each in rounds for _seconds, longest in each[1:])
    print(f"Deriving afresh: {afresh:.3f} s. Reading it for a card: {card:.3f} s. A result: {result:.3f} s")
    holds = [
        report("a card, against deriving afresh", card / afresh, at_most=0.5),
        report("the event loop's longest stretch, in ms", longest * 1000, at_most=100),
    ]
    return all(holds)


if __name__ == "__main__":
    sys.exit(not asyncio.run(main()))
