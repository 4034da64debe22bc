"""A ladder's seasons, whose starts are entries in its ledger."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from bot.core import audit, changes, ledger
from bot.core.context import Actor
from bot.features.ladders import standings
from bot.features.seasons.model import Activity, Medallist, Period, Podium, reset_label
from bot.features.seasons.podiums import top_three
from bot.i18n import _, _n, join
from bot.scoring.ratings.entries import SeasonStart
from bot.scoring.ratings.fold import fold
from bot.scoring.ratings.standing import whole
from storage import ledger as stored
from storage import players
from storage.engine.database import Reader, Writer
from storage.ladders import Ladder
from storage.seasons import contents, ends
from storage.seasons.ends import ScheduledEnd

ENDED = audit.action(
    "season.ended",
    lambda details: _(
        "{ladder}: season {number} ended ({reset})",
        ladder=details["name"],
        number=details["number"],
        reset=reset_label(details["keep"]),
    ),
)
SCHEDULED = audit.action(
    "season.scheduled",
    lambda details: join(" · ", [audit.end_moved(details["name"], details), reset_label(details["keep"])]),
)
CALLED_OFF = audit.action("season.called_off", lambda details: audit.end_moved(details["name"], details))
NAMED = audit.action(
    "season.named",
    lambda details: _("{ladder}: the season is now called {name}", ladder=details["name"], name=details["season"]),
)
RESET_CHANGED = audit.action(
    "season.reset",
    lambda details: _(
        "{ladder}: the start of season {number} changed ({reset})",
        ladder=details["name"],
        number=details["number"],
        reset=reset_label(details["keep"]),
    ),
)


class Shift(NamedTuple):
    """A player's rating on either side of a reset."""

    name: str
    shown: tuple[int, int]
    earned: tuple[int, int]


@dataclass(frozen=True, slots=True)
class LadderCalendar:
    owner: Ladder

    async def periods(self, db: Reader) -> list[Period]:
        periods = [
            Period(
                season.number,
                season.name,
                standings.season_label(season),
                season.start[0] if season.number > 1 else None,
                season.end[0] if season.is_closed else None,
                season.keep if season.number > 1 else None,
            )
            for season in await stored.seasons(db, self.owner.id)
        ]
        if end := await ends.scheduled_end(db, self.owner.id):
            periods[-1] = replace(periods[-1], ends_at=end.at, next_keep=end.keep, channel_id=end.channel_id)
        return periods

    async def activity(self, db: Reader, number: int) -> Activity:
        season = await self._season(db, number)
        return Activity(
            await contents.count_confirmed(db, self.owner.id, season),
            await contents.count_open(db, self.owner.id, season),
        )

    async def has_results(self, db: Reader, before: int) -> bool:
        season = replace(await self._running(db), end=(before, 0))
        return any(
            [await count(db, self.owner.id, season) for count in (contents.count_confirmed, contents.count_open)]
        )

    async def podium(self, db: Reader, number: int, now: int) -> Podium:
        season = await self._season(db, number)
        table = await standings.table(db, self.owner, now, season)
        top = top_three(await standings.every_row(table.placings))
        names = await players.by_ids(db, self.owner.guild_id, (placing.player for placing in top))
        worded = table.rules.worded
        places = [
            (p.rank or 0, names[p.player].label, None if p.player in table.hidden else worded(whole(p.rating)))
            for p in top
        ]
        facts = [
            _n("{n:,} match", "{n:,} matches", await contents.count_confirmed(db, self.owner.id, season)),
            _n("{n:,} player", "{n:,} players", table.places_taken),
        ]
        label = standings.season_label(season)
        return Podium(self.owner.name, label, Medallist.lineup(places), join(" · ", facts))

    async def shifts(self, db: Reader, number: int, now: int, keep: float) -> list[Shift]:
        """What a reset after a season would do to the ratings of its first three players and its last."""
        table = await standings.table(db, self.owner, now, await self._season(db, number))
        ranked = table.ranked
        sample = [*ranked[:3], *ranked[max(3, len(ranked) - 1) :]]
        ids = [placing.player for placing in sample]
        names = await players.by_ids(db, self.owner.guild_id, ids)
        before = await ledger.standings_before(db, self.owner, table.before, ids)
        _rules, after = fold(table.rules, before, [SeasonStart(*table.before, keep)])
        return [
            Shift(
                names[p.player].label,
                (whole(p.rating), whole(after[p.player].earned - p.decay)),
                (whole(p.earned), whole(after[p.player].earned)),
            )
            for p in sample
        ]

    async def end(self, db: Writer, actor: Actor, now: int, keep: float, due_at: int | None = None) -> None:
        running = await self._running(db)
        # Nothing else has the seq 0, so a match played at the very moment of a scheduled end comes after it.
        start = (due_at, 0) if due_at else await ledger.next_position(db, self.owner, max(now, running.start[0]))
        await stored.add_season(db, self.owner.id, None, start, keep)
        await ends.schedule_end(db, self.owner.id, None)
        await ledger.replay(db, self.owner, start)
        await self._log(ENDED, db, actor, now, number=running.number, keep=keep, places_at=start[0])

    async def schedule(self, db: Writer, actor: Actor, now: int, moment: int | None, keep: float) -> None:
        was = await ends.scheduled_end(db, self.owner.id)
        await ends.schedule_end(db, self.owner.id, ScheduledEnd(moment, keep, actor.channel_id) if moment else None)
        await changes.ladder(db, self.owner, stored.END)
        await self._log(
            SCHEDULED if moment else CALLED_OFF, db, actor, now, ends_at=moment, keep=keep, was=was and was.at
        )

    async def rename(self, db: Writer, actor: Actor, now: int, name: str) -> None:
        await stored.rename_season(db, (await self._running(db)).id, name)
        await changes.ladder(db, self.owner, stored.END)
        await self._log(NAMED, db, actor, now, season=name)

    async def change_reset(self, db: Writer, actor: Actor, now: int, keep: float) -> None:
        """Begin the running season with another reset."""
        running = await self._running(db)
        await stored.change_reset(db, running.id, keep)
        await ledger.replay(db, self.owner, running.start)
        await self._log(RESET_CHANGED, db, actor, now, number=running.number, was=running.keep, keep=keep)

    async def _season(self, db: Reader, number: int) -> stored.Season:
        return (await stored.seasons(db, self.owner.id))[number - 1]

    async def _running(self, db: Reader) -> stored.Season:
        return (await stored.seasons(db, self.owner.id))[-1]

    async def _log(self, action: audit.Action, db: Writer, actor: Actor, now: int, **details: Any) -> None:
        await action.record(db, actor, now, ladder_id=self.owner.id, name=self.owner.name, **details)
