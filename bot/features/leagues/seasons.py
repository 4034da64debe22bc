"""A league's seasons. One is always running: ending it starts the next, from zero, with the same rules."""

from dataclasses import replace

from bot.core import audit, changes
from bot.core.context import Actor, Core
from bot.errors import UserError
from bot.i18n import Text, _, raw
from bot.scoring.league.points import Ties
from bot.scoring.league.standings import Counting, Rules, TieBreak
from bot.text.moments import moment_at
from bot.text.names import name_key
from storage.engine.database import Reader, Writer
from storage.leagues import leagues
from storage.leagues.leagues import League, LeagueSeason

ENDED = audit.action(
    "league.season_ended",
    lambda details: _("{league}: season {number} ended", league=details["league"], number=details["number"]),
)
SCHEDULED = audit.action(
    "league.season_scheduled",
    lambda details: (
        _(
            "{league}: the season now ends {when}",
            league=details["league"],
            when=moment_at(details["ends_at"]),
        )
        if details["ends_at"]
        else _("{league}: the season's end was called off", league=details["league"])
    ),
)
NAMED = audit.action(
    "league.season_named",
    lambda details: _("{league}: the season is now called {name}", league=details["league"], name=details["name"]),
)


def label(season: LeagueSeason) -> Text:
    return raw("{name}", name=season.name) if season.name else _("Season {number}", number=season.number)


def rules_of(season: LeagueSeason) -> Rules:
    tie_break = TieBreak(season.tie_break or TieBreak.ALL)
    final = season.qualifiers, bool(season.final_decides)
    return Rules(Counting(season.counting), season.count, season.min_events, Ties(season.ties), tie_break, *final)


async def of_league(core: Core, league: League) -> list[LeagueSeason]:
    """Oldest first."""
    return await leagues.seasons(core.db.quick, league.id)


async def running(db: Reader, league: League) -> LeagueSeason:
    return (await leagues.seasons(db, league.id))[-1]


async def by_id(db: Reader, league: League, season_id: int) -> LeagueSeason:
    return next(season for season in await leagues.seasons(db, league.id) if season.id == season_id)


async def get(core: Core, league: League, season_id: int) -> LeagueSeason:
    return await by_id(core.db.quick, league, season_id)


async def at(db: Reader, league: League, moment: int) -> LeagueSeason:
    seasons = await leagues.seasons(db, league.id)
    return next(season for season in seasons if season.ended_at is None or moment < season.ended_at)


async def pick(core: Core, league: League, typed: str | None) -> LeagueSeason:
    """A season by its name, its number or its label in any language. With none, the running one."""
    seasons = await of_league(core, league)
    if typed is None:
        return seasons[-1]
    key = name_key(typed)
    named = [season for season in seasons if season.name and name_key(season.name) == key]
    numbered = [season for season in seasons if key.split()[-1:] == [str(season.number)]]
    if not (found := named or numbered):
        known = [label(season) for season in seasons[-10:]]
        raise UserError(
            _("{league} has no season “{name}”. It has {known}.", league=league.name, name=typed[:100], known=known)
        )
    return found[-1]


async def end(db: Writer, actor: Actor, now: int, league: League, *, due_at: int | None = None) -> LeagueSeason:
    """End the running season and return it. With `due_at`, what was played from then on goes to the next one."""
    actor.require_moderator()
    season = await running(db, league)
    moment = now if due_at is None else max(due_at, season.started_at)
    ended = replace(season, ended_at=moment, ends_at=None)
    fresh = replace(ended, number=season.number + 1, name=None, started_at=moment, ended_at=None, channel_id=None)
    following = await leagues.add_season(db, replace(fresh, tie_break=season.tie_break or TieBreak.COUNTED))
    await leagues.save_season(db, ended)
    if due_at is not None:
        await leagues.carry_over(db, ended.id, following.id, moment)
    await changes.league(db, league.guild_id, league.id)
    await ENDED.record(db, actor, now, league_id=league.id, league=league.name, number=season.number, places_at=moment)
    return ended


async def schedule_end(db: Writer, actor: Actor, now: int, league: League, moment: int | None) -> None:
    """Schedule the running season's end, with its podium in the actor's channel. None calls it off."""
    actor.require_moderator()
    season = replace(await running(db, league), ends_at=moment, channel_id=actor.channel_id)
    await leagues.save_season(db, season)
    await changes.league(db, league.guild_id, league.id)
    await SCHEDULED.record(db, actor, now, league_id=league.id, league=league.name, ends_at=moment)


async def rename(db: Writer, actor: Actor, now: int, league: League, name: str) -> None:
    """Give the running season a name that has been checked."""
    actor.require_moderator()
    await leagues.save_season(db, replace(await running(db, league), name=name))
    await changes.league(db, league.guild_id, league.id)
    await NAMED.record(db, actor, now, league_id=league.id, league=league.name, name=name)
