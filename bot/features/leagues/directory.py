"""Creating, naming and choosing leagues."""

from dataclasses import asdict, replace
from typing import Any, cast

from bot.core import audit, changes, competitions
from bot.core.context import Actor, Core
from bot.errors import UserError
from bot.features.leagues import posts
from bot.i18n import Markup, Text, _
from bot.scoring.formula import Formula
from bot.scoring.league.standings import Rules
from bot.text.names import checked_name, name_key
from storage.engine.database import Reader, Writer
from storage.leagues import league_results, leagues
from storage.leagues.leagues import League, LeagueSeason

MAX_LEAGUES = 100

CREATED = audit.action("league.created", lambda details: _("League {name} created", name=details["league"]))
RENAMED = audit.action(
    "league.renamed", lambda details: _("League {old} renamed to {new}", old=details["old"], new=details["league"])
)
ARCHIVED = audit.action("league.archived", lambda details: _("League {name} archived", name=details["league"]))
REOPENED = audit.action("league.reopened", lambda details: _("League {name} reopened", name=details["league"]))


def _default_text(details: audit.Details) -> Text:
    if "is_default" not in details:
        return _("A channel's default league changed")
    name, channel = details["league"], Markup(f"<#{details['channel_id']:d}>")
    if details["is_default"]:
        return _("League {name} is now the default in {channel}", name=name, channel=channel)
    return _("League {name} is no longer the default in {channel}", name=name, channel=channel)


DEFAULT_SET = audit.action("league.default", _default_text)


async def of_guild(core: Core, guild_id: int) -> list[League]:
    return await leagues.of_guild(core.db.quick, guild_id)


async def usual_first(core: Core, actor: Actor) -> list[League]:
    """The channel's default, then the other open leagues, then the archived ones."""
    everything = await of_guild(core, actor.guild_id)
    usual = await competitions.unnamed(core.db.quick, actor, everything)
    return sorted(everything, key=lambda league: (league not in usual, league.archived))


async def last_played(
    core: Core, actor: Actor, player_id: int, only: League | None = None
) -> tuple[League, LeagueSeason] | None:
    """The most usual league in which a player has a result, and their latest season of it."""
    played = await leagues.seasons_played(core.db.quick, player_id)
    for league in [only] if only else await usual_first(core, actor) if played else ():
        if own := [season for season in await leagues.seasons(core.db.quick, league.id) if season.id in played]:
            return league, own[-1]
    return None


async def latest_seasons(core: Core, guild_id: int, player_id: int) -> list[tuple[League, LeagueSeason]]:
    """For each league, the open ones first: the latest season in which a player has points of any kind."""
    async with core.db.read() as db:
        theirs = await leagues.seasons_of_player(db, player_id)
        return [
            (league, own[-1])
            for league in sorted(await leagues.of_guild(db, guild_id) if theirs else (), key=lambda each: each.archived)
            if (own := [season for season in await leagues.seasons(db, league.id) if season.id in theirs])
        ]


async def by_id(db: Reader, guild_id: int, league_id: int) -> League:
    return cast("League", await competitions.by_ids(db, guild_id, None, league_id))


async def get(core: Core, guild_id: int, league_id: int) -> League:
    return await by_id(core.db.quick, guild_id, league_id)


async def find(db: Reader, guild_id: int, name: str) -> League | None:
    return competitions.called(await leagues.of_guild(db, guild_id), name)


async def require_open(db: Reader, league: League) -> League:
    """Returns the league as it is now."""
    if (league := await by_id(db, league.guild_id, league.id)).archived:
        raise UserError(_("{name} is archived. Reopen it with `/league-admin manage` first.", name=league.name))
    return league


async def free_name(db: Reader, guild_id: int, name: str, holder: League | None = None) -> str:
    name = checked_name(name)
    if (taken := await find(db, guild_id, name)) and (holder is None or taken.id != holder.id):
        raise UserError(_("There is already a league called “{name}”.", name=taken.name))
    return name


async def unused_name(core: Core, guild_id: int, name: str) -> str:
    return await free_name(core.db.quick, guild_id, name)


async def add(db: Writer, actor: Actor, now: int, name: str, formula: Formula, rules: Rules | None = None) -> League:
    name = await free_name(db, actor.guild_id, name)
    if len(await leagues.of_guild(db, actor.guild_id)) >= MAX_LEAGUES:
        raise UserError(_("A server can have at most {limit} leagues.", limit=MAX_LEAGUES))
    league = await leagues.add(db, actor.guild_id, name, name_key(name))
    await leagues.add_season(
        db, LeagueSeason(0, league.id, 1, None, now, None, formula.text, **asdict(rules or Rules()))
    )
    await CREATED.record(db, actor, now, league_id=league.id, league=name, formula=formula.text)
    await changes.competitions(db, actor.guild_id)
    return league


async def create(core: Core, actor: Actor, name: str, formula: Formula, rules: Rules | None = None) -> League:
    actor.require_moderator()
    async with core.db.write() as db:
        return await add(db, actor, core.now(), name, formula, rules)


async def manage(
    core: Core,
    actor: Actor,
    league: League,
    *,
    name: str | None = None,
    archived: bool | None = None,
    default_here: bool | None = None,
) -> League:
    """Rename, archive or reopen a league, or make it the default of the actor's channel."""
    actor.require_moderator()
    async with core.db.write() as db:
        old = league = await by_id(db, actor.guild_id, league.id)
        if name is not None and checked_name(name) != league.name:
            league = replace(league, name=await free_name(db, actor.guild_id, name, holder=league))
            await RENAMED.record(db, actor, core.now(), league_id=league.id, league=league.name, old=old.name)
            await posts.redraw(db, league, [event.id for event in await league_results.of_league(db, league.id)])
        if archived is not None and archived != league.archived:
            league = replace(league, archived=archived)
            action = ARCHIVED if archived else REOPENED
            await action.record(db, actor, core.now(), league_id=league.id, league=league.name)
        if default_here and league.archived:
            raise UserError(_("{name} is archived. Reopen it with `/league-admin manage` first.", name=league.name))
        is_default = await leagues.channel_default(db, actor.guild_id, actor.channel_id) == league.id
        if default_here is not None and default_here != is_default and actor.channel_id is not None:
            await leagues.set_channel_default(db, league, actor.channel_id, default_here)
            where: dict[str, Any] = {"league": league.name, "channel_id": actor.channel_id, "is_default": default_here}
            await DEFAULT_SET.record(db, actor, core.now(), league_id=league.id, **where)
        elif league == old:
            raise UserError(_as_it_is(league, archived, default_here))
        await leagues.save(db, league, name_key(league.name))
        await changes.league(db, league.guild_id, league.id)
        await changes.competitions(db, league.guild_id)
    return league


def _as_it_is(league: League, archived: bool | None, default_here: bool | None) -> Text:
    if archived is not None:
        closed = _("League {name} is already archived.", name=league.name)
        return closed if archived else _("League {name} is already open.", name=league.name)
    if default_here is not None:
        default = _("League {name} is already this channel's default.", name=league.name)
        return default if default_here else _("League {name} is not this channel's default.", name=league.name)
    return _("League {name} already has that name.", name=league.name)
