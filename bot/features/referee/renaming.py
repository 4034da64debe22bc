"""Giving a guest another name. A member's name follows Discord."""

from bot.core import audit, changes, people
from bot.core.context import Actor, Core, Person
from bot.errors import UserError
from bot.i18n import _
from bot.text.digests import digest
from bot.text.names import name_key
from bot.text.roster import read_player
from storage import imports, players
from storage.engine.database import Reader
from storage.players import Player

RENAMED = audit.action("referee.renamed", lambda _details: _("Guest renamed, from the name below"))


async def rename(core: Core, actor: Actor, guest: Player, typed: str) -> str:
    """Returns the new name. Sheets that have the old one go on meaning this guest."""
    actor.require_moderator()
    if not isinstance(name := read_player(typed), str):
        raise UserError(_("Give a name, not a mention. To hand a guest's results to a member, use `/referee link`."))
    if not people.check_not_deleted(guest).is_guest:
        raise UserError(
            _("{name} is a member, whose name follows Discord. Only a guest can be renamed.", name=guest.name)
        )
    guild_id = actor.guild_id
    async with core.db.write() as db:
        current = await people.find(db, guild_id, Person(guest.name, player_id=guest.id))
        if current is None or (current.name, current.is_guest) != (guest.name, True):
            raise UserError(_("{name} is no longer a player here. Run the command again.", name=guest.name))
        if name == guest.name:
            raise UserError(_("{name} already has that name.", name=name))
        in_sheets = await imports.names(db, guild_id)
        if name_key(name) != name_key(guest.name):
            await _require_free(db, guild_id, guest, name, in_sheets.get(digest(name_key(name)), guest.id))
        if (old := digest(name_key(guest.name))) not in in_sheets:
            await imports.remember_names(db, guild_id, {old: guest.id})
        # The old name goes in as the reason, which is erased with the player's data; details are not.
        await RENAMED.record(db, actor, core.now(), player_id=guest.id, reason=guest.name)
        await players.rename(db, guest.id, name, name_key(name))
        await changes.renamed(db, guild_id, guest.id)
        await changes.player(db, guild_id, guest.id)
    return name


async def _require_free(db: Reader, guild_id: int, guest: Player, name: str, meant_in_sheets: int) -> None:
    if await players.named(db, guild_id, name_key(name)):
        raise UserError(
            _("There is already a player called {name}. If they are one person, use `/referee link`.", name=name)
        )
    if meant_in_sheets != guest.id:
        raise UserError(
            _("In sheets, {name} already means another player, who once had that name. Choose another.", name=name)
        )
