"""One player on one ladder: their standing, their rating over time, their partners and their titles."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import takewhile
from math import ceil

from bot.core import ledger, people
from bot.core.context import Actor, Core
from bot.errors import UserError
from bot.features.ladders import standings
from bot.features.ladders.model import Record
from bot.features.stats import titles
from bot.features.stats.model import Partner, Profile
from bot.i18n import _
from bot.scoring.ratings.breaks import clock_of
from bot.scoring.ratings.decay import HOUR, decay_at, idle_for
from bot.scoring.ratings.rules import Rules
from bot.scoring.ratings.standing import whole
from bot.scoring.ratings.system import Format
from bot.text.moments import moment_at
from storage import guilds, matches, players, ratings
from storage.engine.database import Reader
from storage.ladders import Ladder
from storage.ledger import END, Position
from storage.players import Player
from storage.ratings import Step

# The graph and the partners cover this many of the latest entries, so a long career costs no more than a short one.
RECENT_STEPS = 150
MAX_PARTNERS = 3

Point = tuple[datetime, float, float]
"""A moment, the earned rating and the shown rating."""


async def profile(core: Core, ladder: Ladder, player: Player, viewer: Actor | None = None) -> Profile:
    people.check_viewable(player, viewer)
    async with core.db.read() as db:
        steps = await ratings.last_steps(db, ladder.id, player.id, END, RECENT_STEPS)
        if not steps:
            raise UserError(_("{name} has no confirmed matches on {ladder} yet.", name=player.name, ladder=ladder.name))
        table = await standings.table(db, ladder, core.now())
        [placing] = table.ranking.everyone().among([player.id])
        history = await rating_history(db, ladder, steps, core.now())
        since = max(table.season.start, (steps[0].at, steps[0].seq))
        partners = await _best_partners(db, ladder, player, since) if table.rules.format is Format.SIDES else ()
        won = await titles.of_player(db, ladder, player.id)
        left = await matches.count_left(db, ladder.id, player.id, table.season.start, END)

    latest = steps[-1]
    standing = ledger.standing_after(latest)
    this_season = [step for step in steps if (step.at, step.seq) > table.season.start]
    rating, decay = standings.shown_figures(placing)
    return Profile(
        player.label,
        ladder.name,
        (placing.rank, len(table.ranked)) if placing.rank else standings.why_unranked(player, latest, table),
        rating,
        whole(latest.peak),
        standings.results_of(latest, placing.rating, this_season, table.rules),
        history,
        decay,
        provisional=table.rules.is_provisional(standing, table.at),
        streak=streak(this_season),
        season=standings.season_caption(table.season),
        partners=partners,
        titles=won,
        left=left if left or table.rules.leavers else None,
        unit=table.rules.system.unit,
        remark=table.rules.system.remark(standing, table.at),
        deviation=table.rules.system.deviation(standing, table.at),
    )


def streak(steps: Sequence[Step]) -> int:
    """The wins in a row that these steps end with, or minus the losses."""
    outcomes = [step.outcome for step in reversed(steps) if step.outcome is not None]
    return sum(takewhile(lambda outcome: outcome == outcomes[0], outcomes))


async def rating_history(db: Reader, ladder: Ladder, steps: Sequence[Step], now: int) -> tuple[Point, ...]:
    """A player's steps as a line, with the decay between them and since the last. A step is two points at one moment.

    It starts from the rating that they brought to their first match: an imported one replaces one that was never held.
    """
    book, zone = await ledger.rulebook(db, ladder), (await guilds.get(db, ladder.guild_id)).zone
    unplayed = sum(1 for _step in takewhile(lambda step: step.outcome is None, steps))
    steps = steps[max(0, unplayed - 1) :]
    points: list[tuple[int, float, float]] = []
    for previous, step in zip([None, *steps], steps, strict=False):
        rules = book.before((step.at, step.seq))
        if previous:
            points += _decay_corners(previous, step.at, rules)
        before = step.at, step.earned_before, step.decay_before
        if (previous or not unplayed) and points[-1:] != [before]:
            points.append(before)
        decay = decay_at(step.at, step.last_played, step.carried_decay, rules)
        points.append((step.at, step.earned, decay if step.outcome is None else step.carried_decay))
    last, rules = steps[-1], book.current
    points += _decay_corners(last, now, rules)
    # To the hour, so that an unchanged profile is drawn once.
    end = max(points[-1][0], now - now % HOUR), last.earned, decay_at(now, last.last_played, last.carried_decay, rules)
    if end != points[-1]:
        points.append(end)
    return tuple((moment_at(at, zone), earned, earned - decay) for at, earned, decay in points)


def _decay_corners(step: Step, until: int, rules: Rules) -> Iterator[tuple[int, float, float]]:
    """Where decay begins to grow after a step, where a break halts it, and where it reaches its cap."""
    if step.last_played is None or not rules.decay or not rules.decay_per_day:
        return
    growing_days = max(0, ceil((rules.decay_cap - step.carried_decay) / rules.decay_per_day))
    begins, capped = (idle_for(rules.decay_after_days + days, step.last_played, rules) for days in (0, growing_days))
    pauses = [edge for span in clock_of(rules.breaks).spans for edge in span if begins < edge < capped]
    for at in (begins, *pauses, capped):
        if step.at < at < until:
            yield at, step.earned, decay_at(at, step.last_played, step.carried_decay, rules)


async def _best_partners(db: Reader, ladder: Ladder, player: Player, since: Position) -> tuple[Partner, ...]:
    together = await ratings.partners(db, ladder.id, player.id, since)
    names = await players.by_ids(db, ladder.guild_id, (row[0] for row in together))
    records = [
        Partner(names[partner].label, Record(wins, losses, matches - wins - losses))
        for partner, matches, wins, losses in together
        if not names[partner].hidden
    ]
    return tuple(sorted(records, key=lambda partner: -_win_rate(partner.record))[:MAX_PARTNERS])


def _win_rate(record: Record) -> float:
    """With one win and one loss thrown in, so that 9–1 ranks above 1–0."""
    return (record.wins + record.draws / 2 + 1) / (record.wins + record.draws + record.losses + 2)
