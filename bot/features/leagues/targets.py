"""What a player must score at the next event, where not every result counts."""

from dataclasses import dataclass

from bot.core.context import Core
from bot.features.leagues import trials
from bot.features.leagues.tables import SeasonTable
from bot.scoring.formula import parse
from bot.scoring.league.points import rounded
from bot.scoring.league.standings import Counting, SeasonTotal, to_beat


@dataclass(frozen=True, slots=True)
class Target:
    points: float
    """More than this improves the total."""
    field: int
    place: int | None
    """Every place down to this one earns more in such a field, with no extras. None if not even a win does."""


async def of(core: Core, table: SeasonTable, row: SeasonTotal) -> Target | None:
    """None if every result counts, or if no regular event is to come."""
    is_over = table.season.ended_at is not None or table.finals or table.league.archived
    if is_over or table.rules.counting is Counting.ALL:
        return None
    points, sample = rounded(to_beat(row, table.rules)), await trials.usual_sample(core, table.league)
    earned = await trials.points_by_place(parse(table.season.formula), sample)
    enough = next((index for index, each in enumerate(earned) if rounded(each or 0) <= points), len(earned))
    return Target(points, sample.players, enough or None)
