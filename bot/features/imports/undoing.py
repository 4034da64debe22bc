"""Taking an import back as a whole."""

from bot.core import audit, ledger
from bot.core.context import Actor, Core
from bot.errors import UserError
from bot.features.imports.plan import Progress
from bot.features.imports.wording import amount
from bot.features.ladders import ladders
from bot.i18n import _
from storage import imports
from storage.engine.database import Reader
from storage.imports import Import

UNDONE = audit.action(
    "import.undone",
    lambda details: _(
        "Import #{number} into {name} undone: {amount}",
        number=details["number"],
        name=details["name"],
        amount=amount(details["content"], details["added"]),
    ),
)


async def undoable(core: Core, guild_id: int, limit: int) -> list[Import]:
    return await imports.standing(core.db.quick, guild_id, limit)


async def find(core: Core, guild_id: int, number: int | None) -> Import:
    """The import with that number, or the latest."""
    return await _find(core.db.quick, guild_id, number)


async def undo(core: Core, actor: Actor, number: int | None, progress: Progress | None = None) -> Import:
    """The guests, and the ladder or league, that only this import needed go with it."""
    actor.require_manager()
    async with core.db.write() as db:
        record = await _find(db, actor.guild_id, number)
        earliest = await imports.delete_entries(db, record.id)
        if record.ladder_id is not None and earliest is not None:
            await ledger.replay(db, await ladders.by_id(db, actor.guild_id, record.ladder_id), (earliest, 0), progress)
            if record.made_target:
                await imports.delete_ladder_if_unused(db, record.ladder_id)
        if record.league_id is not None and record.made_target:
            await imports.delete_league_if_unused(db, record.league_id)
        await imports.delete_unused_guests(db, actor.guild_id)
        await imports.mark_undone(db, record.id)
        await UNDONE.record(
            db, actor, core.now(), number=record.number, name=record.target, content=record.content, added=record.added
        )
    return record


async def _find(db: Reader, guild_id: int, number: int | None) -> Import:
    if number is None:
        if latest := await imports.standing(db, guild_id, 1):
            return latest[0]
        raise UserError(_("There is no import to undo."))
    record = await imports.by_number(db, guild_id, number)
    if record is None:
        raise UserError(_("There is no import #{number}.", number=number))
    if record.undone:
        raise UserError(_("Import #{number} has already been undone.", number=number))
    return record
