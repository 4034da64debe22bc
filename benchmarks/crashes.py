"""Kills the real bot with SIGKILL at random moments, and checks its database each time.

python -m benchmarks.crashes [--kills 180] [--seed 1]
"""

import argparse
import asyncio
import random
import sys
import traceback
from collections import Counter, defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.standin import crashes, game_crashes
from tests.standin.crashes import make_history

TRIALS = (*crashes.TRIALS, *game_crashes.TRIALS)
AT_ONCE = 4


async def main(kills, seed):
    tallies, slots = defaultdict(Counter), asyncio.Semaphore(AT_ONCE)

    async def kill(number, history):
        kind = TRIALS[number % len(TRIALS)]
        async with slots:
            with TemporaryDirectory() as folder:
                trial = kind(history, Path(folder) / "ladderkeep.db", random.Random(f"{seed}:{number}"))
                tally = tallies[kind.__name__]
                try:
                    await trial.run()
                except Exception:
                    traceback.print_exc()
                    tally["failed"] += 1
        tally.update(kills=1, writing=trial.killed_while_writing, acknowledged=len(trial.acknowledged))
        print(f"\r{sum(each['kills'] for each in tallies.values())} of {kills}", end="", file=sys.stderr)

    with TemporaryDirectory() as folder:
        history = await make_history(Path(folder) / "history.db")
        await asyncio.gather(*(kill(number, history) for number in range(kills)))
    print(file=sys.stderr)
    for name, tally in tallies.items():
        print(
            f"{'MISS' if tally['failed'] else 'ok  '} {name}: {tally['kills']} kills, {tally['writing']} of them"
            f" mid-write, {tally['acknowledged']} requests answered, {tally['failed']} checks failed"
        )
    return any(tally["failed"] for tally in tallies.values())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=180)
    parser.add_argument("--seed", type=int, default=1)
    sys.exit(asyncio.run(main(**vars(parser.parse_args()))))
