"""Trying a formula, with nothing saved."""

import asyncio
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from bot.core.context import Actor, Core
from bot.errors import UserError
from bot.features.leagues import results, seasons
from bot.i18n import _
from bot.scoring.formula import Formula
from bot.scoring.league import trial
from bot.scoring.league.event import MAX_FINISHERS, field_size, settled
from bot.scoring.league.points import Score, Ties
from bot.scoring.league.trial import SAMPLE_BUY_IN, SAMPLE_PLAYERS, Caution
from storage.leagues import league_results
from storage.leagues.leagues import League

# Trying a larger formula on every field takes over a second, so it is done in another process.
_LARGEST_ON_A_THREAD = 50
# Anyone can ask for a trial, so trials get a thread of their own and cannot crowd out other work.
_TRIAL_THREAD = ThreadPoolExecutor(1, "formula-trial")


@dataclass(frozen=True, slots=True)
class Sample:
    """The made-up event that a preview shows, and the one player in it who is asked about."""

    players: int = SAMPLE_PLAYERS
    buy_in: float = SAMPLE_BUY_IN
    place: int | None = None
    extras: Mapping[str, Any] = field(default_factory=dict)
    """That player's values for fields of `Finish`."""


async def usual_sample(core: Core, league: League) -> Sample:
    """A field like that of the season's latest event."""
    async with core.db.read() as db:
        events = await league_results.of_season(db, (await seasons.running(db, league)).id)
        for held in await results.with_finishes(db, [event for event in events if not event.voided][-1:]):
            players, buy_in = max(2, min(field_size(held.terms, held.finishes), MAX_FINISHERS)), held.terms.buy_in
            return Sample(players, SAMPLE_BUY_IN if buy_in is None else buy_in)
    return Sample()


async def cautions(core: Core, actor: Actor, formula: Formula) -> list[Caution]:
    if formula.size <= _LARGEST_ON_A_THREAD:
        return await asyncio.wrap_future(_TRIAL_THREAD.submit(_remembered_cautions, formula))
    return await core.workers.run(trial.cautions, formula, owner=actor.discord_id)


_remembered_cautions = lru_cache(maxsize=64)(trial.cautions)


async def points_by_place(formula: Formula, sample: Sample) -> tuple[float | None, ...]:
    """None where the formula fails."""
    scores = await _scores(formula, replace(sample, place=None))
    return tuple(None if score.failure else score.points for score in scores)


async def earned(formula: Formula, sample: Sample, place: int) -> Score:
    if place > sample.players:
        raise UserError(
            _("There is no place {place} in a field of {size}. Raise `players`.", place=place, size=sample.players)
        )
    return (await _scores(formula, sample))[place - 1]


async def _scores(formula: Formula, sample: Sample) -> list[Score]:
    terms, finishes = trial.sample_event(sample.players, sample.buy_in)
    finishes = [replace(finish, **sample.extras) if finish.place == sample.place else finish for finish in finishes]
    return await results.scored(formula.text, terms, settled(terms, finishes), Ties.MEAN)
