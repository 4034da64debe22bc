"""The settings of a season's final. They are among its rules, so an ended season keeps its own."""

from bot.core import previews
from bot.core.context import Actor, Core
from bot.features.leagues import changes, seasons, tables
from bot.scoring.league.standings import FINAL_SETTINGS
from bot.scoring.settings import Values, check_stored, values_of
from storage.leagues.leagues import League


async def current(core: Core, league: League) -> Values:
    return values_of(seasons.rules_of(await seasons.running(core.db.quick, league)))


async def can_move_table(core: Core, league: League, wanted: Values) -> bool:
    """Only once a final has been played."""
    if "final_decides" not in wanted:
        return False
    table = await tables.get(core, league)
    return bool(table.finals) and wanted["final_decides"] != table.rules.final_decides


async def change(core: Core, actor: Actor, league: League, wanted: Values) -> Values:
    """Returns the settings as they were."""
    actor.require_moderator()
    check_stored(FINAL_SETTINGS, wanted)
    old = await current(core, league)
    if {**old, **wanted} != old:
        await previews.apply(core, actor, changes.changing(league, changes.Change(rules=wanted)))
    return old
