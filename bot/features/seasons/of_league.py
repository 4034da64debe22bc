"""A league's seasons, each of which starts from zero."""

from dataclasses import dataclass

from bot.core.context import Actor
from bot.features.leagues import posts, seasons, tables
from bot.features.seasons.model import Activity, Medallist, Period, Podium
from bot.i18n import _, _n, join
from bot.scoring.league.points import shown
from storage.engine.database import Reader, Writer
from storage.leagues import league_results, leagues
from storage.leagues.leagues import League, LeagueSeason
from storage.seasons import repeats


@dataclass(frozen=True, slots=True)
class LeagueCalendar:
    owner: League

    async def periods(self, db: Reader) -> list[Period]:
        return [
            Period(
                season.number,
                season.name,
                seasons.label(season),
                season.started_at if season.number > 1 else None,
                season.ended_at,
                ends_at=season.ends_at,
                channel_id=season.channel_id,
            )
            for season in await leagues.seasons(db, self.owner.id)
        ]

    async def activity(self, db: Reader, number: int) -> Activity:
        return Activity(await league_results.count(db, (await self._season(db, number)).id))

    async def has_results(self, db: Reader, before: int) -> bool:
        return await repeats.league_has_results(db, (await seasons.running(db, self.owner)).id, before)

    async def podium(self, db: Reader, number: int, now: int) -> Podium:
        table = await tables.read(db, self.owner, await self._season(db, number))
        places = [
            (rank, player.label, None if points is None else _("{points} pts", points=shown(points)))
            for rank, player, points in table.podium
        ]
        events = _n("{n} event", "{n} events", len(table.events))
        players = _n("{n:,} player", "{n:,} players", len(table.rows) + table.withheld)
        detail = join(" · ", [events, players, _("title won in the final") if table.is_decided else None])
        return Podium(self.owner.name, seasons.label(table.season), Medallist.lineup(places), detail)

    async def end(self, db: Writer, actor: Actor, now: int, keep: float, due_at: int | None = None) -> None:
        await seasons.end(db, actor, now, self.owner, due_at=due_at)
        # Their posts lead to the table of the season that they have left.
        handed_on = await league_results.of_season(db, (await seasons.running(db, self.owner)).id)
        await posts.redraw(db, self.owner, [event.id for event in handed_on])

    async def schedule(self, db: Writer, actor: Actor, now: int, moment: int | None, keep: float) -> None:
        await seasons.schedule_end(db, actor, now, self.owner, moment)

    async def rename(self, db: Writer, actor: Actor, now: int, name: str) -> None:
        await seasons.rename(db, actor, now, self.owner, name)

    async def _season(self, db: Reader, number: int) -> LeagueSeason:
        return (await leagues.seasons(db, self.owner.id))[number - 1]
