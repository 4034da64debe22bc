"""A sheet of one event as a draft, with its names matched as an import would match them."""

from bot.files.sheets import Entrant, Sheet
from bot.services import people
from bot.services.core import Actor, Core, Person
from bot.services.imports.plan import Setting
from bot.services.leagues.events import Draft
from bot.services.leagues.sheets import draft_from


async def only_event(core: Core, actor: Actor, sheet: Sheet) -> Draft:
    [row] = sheet.events
    async with core.db.read() as db:
        setting = await Setting.load(db, actor, core.now(), sheet)

    def person_of(entrant: Entrant) -> Person:
        player = setting.cast.players[setting.cast.id_of(entrant)]
        return people.person_of(player) if player.id > 0 else Person(player.name, player.discord_id)

    return draft_from(row, person_of, setting.moment(row.played) if row.played else None)
