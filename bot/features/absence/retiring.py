"""Takes someone who has left off the ladders' tables from now on. Unlike a ban, it leaves past seasons alone."""

from bot.core import audit, changes, people
from bot.core.context import Actor, Core, Person
from bot.errors import UserError
from bot.i18n import _
from storage import absence
from storage.players import Player

RETIRED = audit.action("referee.retired", lambda _details: _("Player retired"))
BROUGHT_BACK = audit.action("referee.brought_back", lambda _details: _("Retired player brought back"))


async def set_retired(core: Core, actor: Actor, person: Person, retired: bool, reason: str | None = None) -> Player:
    actor.require_moderator()
    actor.require_not_self(person)
    why = None if reason is None else audit.checked_reason(reason)
    async with core.db.write() as db:
        now, player = core.now(), await people.find(db, actor.guild_id, person)
        if player is None:
            raise UserError(_("{name} has never played here.", name=person.name))
        people.check_not_deleted(player)
        if (player.id in await absence.retired(db, actor.guild_id)) == retired:
            raise UserError(
                _("{name} is already retired. `back: True` brings them back.", name=player.label)
                if retired
                else _("{name} is not retired.", name=player.label)
            )
        await (absence.retire if retired else absence.bring_back)(db, player.id, now)
        await changes.server(db, actor.guild_id)
        await (RETIRED if retired else BROUGHT_BACK).record(db, actor, now, player_id=player.id, reason=why)
    return player
