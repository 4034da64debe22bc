"""Refolds every ledger from nothing, and compares the result with the stored ratings. Tournaments' draws too."""

from collections.abc import Callable
from dataclasses import dataclass, field
from math import isclose

from bot.core import draws, ledger
from bot.core.context import Core
from bot.progress import Progress
from bot.scoring.ratings.fold import fold
from bot.scoring.ratings.standing import Standing
from storage import guilds, ladders, matches, ratings
from storage.engine.database import Reader, Row
from storage.ladders import Ladder
from storage.ledger import BEGINNING, END

# Machines differ in the last bits of a power.
TOLERANCE = 1e-6


@dataclass(slots=True)
class Verdict:
    ladder: Ladder
    matches: int
    problems: list[str] = field(default_factory=list)


async def verify(core: Core, guild_id: int | None, progress: Progress) -> list[Verdict]:
    async with core.db.read() as db:
        ids = await guilds.ids(db) if guild_id is None else [guild_id]
        every_ladder = [ladder for each in ids for ladder in await ladders.of_guild(db, each)]
        verdicts = [Verdict(ladder, await matches.count_confirmed(db, ladder.id)) for ladder in every_ladder]
        done, total = 0, sum(verdict.matches for verdict in verdicts)

        def advance(entries: int) -> None:
            nonlocal done
            done += entries
            progress(min(done, total), total)

        for verdict in verdicts:
            verdict.problems = await _problems(db, verdict.ladder, advance) + await draws.problems(db, verdict.ladder)
    return verdicts


async def repair(core: Core, ladder: Ladder) -> None:
    async with core.db.write() as db:
        await ledger.replay(db, ladder, BEGINNING)
        await ratings.refresh_standings(db, ladder.id, await ratings.rated_players(db, ladder.id), END)
        await draws.repair(db, ladder, core.now())


async def _problems(db: Reader, ladder: Ladder, advance: Callable[[int], None]) -> list[str]:
    book = await ledger.rulebook(db, ladder)
    rules, standings = book.defaults, dict[int, Standing]()
    expected_steps = wrong_steps = 0
    async for entries in ledger.batches(db, ladder, book):
        steps: list[Row] = []
        rules, standings = fold(rules, standings, entries, steps)
        if steps:
            stored = {
                step[:3]: step for step in await ratings.steps_between(db, ladder.id, steps[0][:2], steps[-1][:2])
            }
            wrong_steps += sum(not _same(step, stored.get(step[:3])) for step in steps)
        expected_steps += len(steps)
        advance(len(entries))
    wrong_steps = max(wrong_steps, abs(await ratings.count_steps(db, ladder.id) - expected_steps))

    summaries = {row[0]: row[1:-1] for row in await ratings.summaries_before(db, ladder.id, END)}
    wrong_ratings = len(summaries.keys() - standings.keys()) + sum(
        not _same((each.earned, each.last_played, each.carried_decay, each.qualifying), summaries.get(player))
        for player, each in standings.items()
    )
    found = {"current ratings": wrong_ratings, "before-and-after values": wrong_steps}
    return [f"{what} that differ from the ledger: {count}" for what, count in found.items() if count]


def _same(expected: object, stored: object) -> bool:
    if expected == stored:
        return True
    if isinstance(expected, tuple) and isinstance(stored, tuple):
        return len(expected) == len(stored) and all(map(_same, expected, stored))
    return isinstance(expected, float) and isinstance(stored, float) and isclose(expected, stored, abs_tol=TOLERANCE)
