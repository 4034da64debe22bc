"""Which formula holds on a date. A change holds from its own day on, since few events are dated by the hour."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.core.context import Core
from bot.text.moments import moment_at
from storage import guilds
from storage.engine.database import Reader
from storage.leagues import league_results, leagues
from storage.leagues.league_results import Event
from storage.leagues.leagues import League, LeagueSeason


class Period(NamedTuple):
    formula: str
    since: date | None
    """None for the season's first formula."""


@dataclass(frozen=True, slots=True)
class Formulas:
    """Those of one season, oldest first."""

    periods: Sequence[Period]
    zone: ZoneInfo

    def at(self, moment: int) -> str:
        day = moment_at(moment, self.zone).date()
        return next(each.formula for each in reversed(self.periods) if each.since is None or each.since <= day)


async def of_season(db: Reader, league: League, season: LeagueSeason) -> Formulas:
    zone = (await guilds.get(db, league.guild_id)).zone
    earlier = await leagues.earlier_formulas(db, season.id)
    days = [None, *(moment_at(replaced_at, zone).date() for _formula, replaced_at in earlier)]
    # Of several changes in a day, the last one holds.
    by_day = dict(zip(days, [*(formula for formula, _at in earlier), season.formula], strict=True))
    periods: list[Period] = []
    for since, formula in by_day.items():
        if not periods or periods[-1].formula != formula:
            periods.append(Period(formula, since))
    return Formulas(periods, zone)


async def of_league(db: Reader, league: League) -> Callable[[int], str]:
    """The formula of any moment, in whichever season."""
    every = [(each.ended_at, await of_season(db, league, each)) for each in await leagues.seasons(db, league.id)]
    return lambda moment: next(own for end, own in every if end is None or moment < end).at(moment)


async def at(db: Reader, league: League, season: LeagueSeason, moment: int) -> str:
    return (await of_season(db, league, season)).at(moment)


async def in_use(core: Core, league: League, season: LeagueSeason) -> tuple[Sequence[Period], list[Event]]:
    """Also the events that keep another formula than that of their date."""
    async with core.db.read() as db:
        formulas, events = await of_season(db, league, season), await league_results.of_season(db, season.id)
    return formulas.periods, [e for e in events if not e.voided and e.formula != formulas.at(e.played_at)]
