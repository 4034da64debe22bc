"""Choosing a ladder or league, and looking through its seasons."""

from dataclasses import dataclass
from math import ceil

from bot.core.context import Actor, Core
from bot.errors import UserError
from bot.features.ladders import ladders
from bot.features.leagues import directory
from bot.features.seasons.model import Activity, Calendar, Period, Podium
from bot.features.seasons.of_ladder import LadderCalendar
from bot.features.seasons.of_league import LeagueCalendar
from bot.i18n import _
from storage.ladders import channel_defaults
from storage.leagues import leagues

PAGE_SIZE = 8


@dataclass(frozen=True, slots=True)
class Summary:
    period: Period
    activity: Activity
    podium: Podium


@dataclass(frozen=True, slots=True)
class History:
    summaries: list[Summary]
    """The latest first."""
    page: int
    pages: int


async def get(core: Core, guild_id: int, ladder_id: int | None, league_id: int | None) -> Calendar:
    if league_id:
        return LeagueCalendar(await directory.get(core, guild_id, league_id))
    return LadderCalendar(await ladders.get(core, guild_id, ladder_id or 0))


def ids_of(calendar: Calendar) -> tuple[int | None, int | None]:
    """What `get` takes."""
    return (calendar.owner.id, None) if isinstance(calendar, LadderCalendar) else (None, calendar.owner.id)


async def pick(core: Core, actor: Actor, ladder: str | None, league: str | None) -> Calendar:
    """The one named, or else the only one, or else this channel's only default."""
    if ladder and league:
        raise UserError(_("Name a ladder or a league, not both. Each has seasons of its own."))
    if ladder:
        return LadderCalendar(await ladders.pick(core, actor, ladder))
    if league:
        return LeagueCalendar(await directory.pick(core, actor, league))
    everything: list[Calendar] = [
        *map(LadderCalendar, await ladders.of_guild(core, actor.guild_id)),
        *map(LeagueCalendar, await directory.of_guild(core, actor.guild_id)),
    ]
    if not everything:
        raise UserError(_("There is no ladder or league here yet, so there are no seasons."))
    defaults = [
        ((await channel_defaults(core.db.quick, actor.guild_id)).get(actor.channel_id or 0), None),
        (None, await leagues.channel_default(core.db.quick, actor.guild_id, actor.channel_id)),
    ]
    fitting = [each for each in everything if not each.owner.archived] or everything
    fitting = [each for each in fitting if ids_of(each) in defaults] or fitting
    if len(fitting) > 1:
        known = [each.owner.name for each in fitting[:10]]
        raise UserError(_("Whose seasons? This server has {known}: set the `ladder` or `league` option.", known=known))
    return fitting[0]


async def history(core: Core, calendar: Calendar, page: int) -> History:
    async with core.db.read() as db:
        periods = (await calendar.periods(db))[::-1]
        pages = ceil(len(periods) / PAGE_SIZE)
        page = max(1, min(page, pages))
        summaries = [
            Summary(each, await calendar.activity(db, each.number), await calendar.podium(db, each.number, core.now()))
            for each in periods[(page - 1) * PAGE_SIZE : page * PAGE_SIZE]
        ]
    return History(summaries, page, pages)


async def podium(core: Core, calendar: Calendar, number: int) -> Podium:
    async with core.db.read() as db:
        if not 1 <= number <= len(await calendar.periods(db)):
            raise UserError(_("{ladder} has no season called “{name}”.", ladder=calendar.owner.name, name=number))
        return await calendar.podium(db, number, core.now())
