"""Bonus and penalty points. They belong to the running season, and are neither multiplied nor dropped."""

from collections.abc import Sequence
from typing import Any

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

MAX_PLAYERS = 100

GIVEN = audit.action(
    "league.bonus",
    lambda details: _("{league}: {points} to a player", league=details["league"], points=shown(details["points"], "+")),
)


def check_reach(count: int) -> None:
    if count > MAX_PLAYERS:
        raise UserError(_("One bonus can go to at most {limit} players.", limit=MAX_PLAYERS))


async def give(
    core: Core, actor: Actor, league: League, everyone: Sequence[Person], points: float, reason: str
) -> list[Move]:
    """The same points to each, or to none of them."""
    actor.require_moderator()
    check_reach(len(everyone))
    for person in everyone:
        actor.require_not_self(person)
    if not abs(points) <= MAX_POINTS or not rounded(points):
        raise UserError(_("Give the points as a number other than zero. A penalty has a minus sign."))
    reason = audit.checked_reason(reason)
    details: dict[str, Any] = {"reason": reason, "league_id": league.id, "league": league.name, "points": points}
    async with core.db.write() as db:
        await directory.require_open(db, league)
        enrolled = [await people.enrol(db, actor.guild_id, person) for person in everyone]
        if twice := next((player for at, player in enumerate(enrolled) if player in enrolled[:at]), None):
            raise UserError(_("{name} is named twice. Name each player once.", name=twice.name))
        before, now = await tables.read(db, league), core.now()
        for player in enrolled:
            await add(db, league, before.season.id, BonusEntry(player.id, points, reason, now))
            await GIVEN.record(db, actor, now, player_id=player.id, **details)
        after = await tables.read(db, league)
    return [Move(player, before.row_of(player.id), after.row_of(player.id)) for player in enrolled]


async def add(db: Writer, league: League, season_id: int, bonus: BonusEntry) -> None:
    """Writes no audit entry."""
    await directory.require_open(db, league)
    await league_results.add_bonus(db, season_id, bonus)
    await changes.league(db, league.guild_id, league.id)
