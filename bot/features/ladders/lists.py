"""A ladder's lists of maps and characters. Matches keep a name that leaves its list, until it is given a new one."""

from typing import NamedTuple

from bot.core import audit, changes, ledger
from bot.core.context import Actor, Core
from bot.errors import UserError
from bot.features.ladders import ladders
from bot.i18n import _
from storage import picks
from storage.ladders import Ladder
from storage.ledger import BEGINNING
from storage.picks import Kind as Kind

RENAMED = audit.action(
    "ladder.pick_renamed",
    lambda details: _(
        "In the matches of {ladder}, “{old}” is now “{new}”",
        ladder=details["name"],
        old=details["old"],
        new=details["new"],
    ),
)


class Usage(NamedTuple):
    listed: tuple[str, ...]
    matches: dict[str, int]
    """By name, for every name that a match has."""


async def usage(core: Core, ladder: Ladder, kind: Kind) -> Usage:
    async with core.db.read() as db:
        listed = (await ledger.rulebook(db, ladder)).current.values[kind]
        return Usage(listed, await picks.in_use(db, ladder.id, kind))


async def rename(core: Core, actor: Actor, ladder: Ladder, kind: Kind, old: str, new: str) -> None:
    """Give the matches that have a name which is off the list one that is on it."""
    actor.require_moderator()
    async with core.db.write() as db:
        ladder = await ladders.by_id(db, actor.guild_id, ladder.id)
        listed = (await ledger.rulebook(db, ladder)).current.values[kind]
        if old in listed or new not in listed or old not in await picks.in_use(db, ladder.id, kind):
            raise UserError(_("The list or its matches have changed in the meantime, so nothing was renamed."))
        await picks.rename(db, ladder.id, kind, old, new)
        await RENAMED.record(db, actor, core.now(), ladder_id=ladder.id, name=ladder.name, old=old, new=new)
        await changes.ladder(db, ladder, BEGINNING)
