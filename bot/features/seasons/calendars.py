"""Choosing a ladder or league, and looking through its seasons."""

from dataclasses import dataclass

from bot.core import competitions
from bot.core.competitions import Competition
from bot.core.context import Actor, Core
from bot.core.pages import Page, page_of
from bot.features.seasons.model import Activity, Calendar, Period, Podium
from bot.features.seasons.of_ladder import LadderCalendar
from bot.features.seasons.of_league import LeagueCalendar
from storage.engine.database import Reader
from storage.ladders import Ladder

PAGE_SIZE = 8


@dataclass(frozen=True, slots=True)
class Summary:
    period: Period
    activity: Activity
    podium: Podium


def of(owner: Competition) -> Calendar:
    return LadderCalendar(owner) if isinstance(owner, Ladder) else LeagueCalendar(owner)


async def reloaded(db: Reader, calendar: Calendar) -> Calendar:
    return of(await competitions.by_ids(db, calendar.owner.guild_id, *competitions.ids_of(calendar.owner)))


async def get(core: Core, guild_id: int, ladder_id: int | None, league_id: int | None) -> Calendar:
    return of(await competitions.by_ids(core.db.quick, guild_id, ladder_id, league_id))


async def pick(core: Core, actor: Actor, ladder: str | None, league: str | None) -> Calendar:
    """An ended season cannot be reopened, so between a ladder and a league this never guesses."""
    return of(await competitions.pick(core, actor, ladder, league, ask=True))


async def history(core: Core, calendar: Calendar, number: int) -> Page[Summary]:
    """The latest season first."""
    async with core.db.read() as db:
        page = page_of((await calendar.periods(db))[::-1], number, PAGE_SIZE)
        summaries = [
            Summary(each, await calendar.activity(db, each.number), await calendar.podium(db, each.number, core.now()))
            for each in page.rows
        ]
    return Page(summaries, page.number, page.count)
