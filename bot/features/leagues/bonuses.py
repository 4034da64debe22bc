"""Bonus and penalty points. They belong to the running season, and are neither multiplied nor dropped."""

from bot.core import audit, changes, people
from bot.core.context import Actor, Core, Person
from bot.errors import UserError
from bot.features.leagues import directory, tables
from bot.features.leagues.tables import Move
from bot.i18n import _
from bot.scoring.league.points import MAX_POINTS, rounded, shown
from storage.engine.database import Writer
from storage.leagues import league_results
from storage.leagues.league_results import BonusEntry
from storage.leagues.leagues import League

GIVEN = audit.action(
    "league.bonus",
    lambda details: _("{league}: {points} to a player", league=details["league"], points=shown(details["points"], "+")),
)


async def give(core: Core, actor: Actor, league: League, person: Person, points: float, reason: str) -> Move:
    actor.require_moderator()
    actor.require_not_self(person)
    if not abs(points) <= MAX_POINTS or not rounded(points):
        raise UserError(_("Give the points as a number other than zero. A penalty has a minus sign."))
    reason = audit.checked_reason(reason)
    async with core.db.write() as db:
        player = await people.enrol(db, actor.guild_id, person)
        before = await tables.read(db, league)
        await add(db, league, before.season.id, BonusEntry(player.id, points, reason, core.now()))
        await GIVEN.record(
            db,
            actor,
            core.now(),
            player_id=player.id,
            reason=reason,
            league_id=league.id,
            league=league.name,
            points=points,
        )
        return Move(player, before.row_of(player.id), (await tables.read(db, league)).row_of(player.id))


async def add(db: Writer, league: League, season_id: int, bonus: BonusEntry) -> None:
    """Writes no audit entry."""
    await directory.require_open(db, league)
    await league_results.add_bonus(db, season_id, bonus)
    await changes.league(db, league.guild_id, league.id)
