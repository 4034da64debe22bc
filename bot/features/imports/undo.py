"""Taking an import back as a whole."""

from functools import partial

from bot.core import audit, changes, ledger
from bot.core.context import Actor, Core
from bot.core.previews import Plan, Planner, Snapshot
from bot.errors import UserError
from bot.features.imports.wording import amount
from bot.features.ladders import ladders
from bot.i18n import _
from bot.progress import Progress
from storage import imports
from storage.engine.database import Reader, Writer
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


def undoing(number: int | None) -> Planner[Import, Import]:
    """Of the import with that number, or the latest."""

    async def plan(snapshot: Snapshot) -> Plan[Import, Import]:
        snapshot.actor.require_manager()
        record = await _find(snapshot.db, snapshot.actor.guild_id, number)
        return Plan(record, partial(_undo, snapshot.actor, record, snapshot.progress))

    return plan


async def _undo(actor: Actor, record: Import, progress: Progress | None, db: Writer, now: int) -> Import:
    """The guests, and the ladder or league, that only this import needed go with it."""
    earliest = await imports.delete_entries(db, record.id)
    if record.ladder_id is not None and earliest is not None:
        await ledger.replay(db, await ladders.by_id(db, actor.guild_id, record.ladder_id), (earliest, 0), progress)
        if record.made_target:
            await imports.delete_ladder_if_unused(db, record.ladder_id)
    if record.league_id is not None and record.made_target:
        await imports.delete_league_if_unused(db, record.league_id)
    await imports.delete_unused_guests(db, actor.guild_id)
    # The table may have been a league's, or may have gone with the import.
    await changes.server(db, actor.guild_id)
    await imports.mark_undone(db, record.id)
    await UNDONE.record(
        db, actor, now, number=record.number, name=record.target, content=record.content, added=record.added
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
