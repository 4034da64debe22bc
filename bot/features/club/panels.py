"""Which channels have a club panel."""

from bot.core import audit, changes
from bot.core.context import Actor, Core
from bot.errors import UserError
from bot.i18n import _
from storage import club, guilds
from storage.club import ClubPanel as ClubPanel
from storage.engine.database import Writer

MAX_PANELS = 25

POSTED = audit.action("club.panel_posted", lambda details: audit.in_channel(_("Club panel posted"), details))
REMOVED = audit.action("club.panel_removed", lambda details: audit.in_channel(_("Club panel removed"), details))


async def of_guild(core: Core, guild_id: int) -> dict[int, ClubPanel]:
    return await club.of_guild(core.db.quick, guild_id)


async def post(core: Core, actor: Actor, channel_id: int) -> None:
    """It takes the place of the channel's earlier one."""
    actor.require_moderator()
    async with core.db.write() as db:
        known = await club.of_guild(db, actor.guild_id)
        if channel_id in known:
            await _take_down(db, known[channel_id])
        elif len(known) >= MAX_PANELS:
            raise UserError(
                _(
                    "A server can have at most {limit} club panels. Remove one with the `remove` option.",
                    limit=MAX_PANELS,
                )
            )
        await guilds.ensure(db, actor.guild_id)
        await club.put(db, ClubPanel(actor.guild_id, channel_id))
        await changes.CLUB_PANEL.add(db, actor.guild_id, channel_id, core.now())
        await POSTED.record(db, actor, core.now(), channel_id=channel_id)


async def remove(core: Core, actor: Actor, channel_id: int) -> None:
    actor.require_moderator()
    async with core.db.write() as db:
        if (panel := (await club.of_guild(db, actor.guild_id)).get(channel_id)) is None:
            raise UserError(_("That channel has no club panel. `/board list` shows where they are."))
        await club.delete(db, panel)
        await _take_down(db, panel)
        await REMOVED.record(db, actor, core.now(), channel_id=channel_id)


async def note_shown(core: Core, was: ClubPanel, message_id: int, digest: str) -> None:
    shown = was._replace(message_id=message_id, digest=digest)
    async with core.db.write() as db:
        if await _is_current(db, was):
            await club.put(db, shown)
        else:
            # It was removed or replaced while its message was on the way.
            await _take_down(db, shown)


async def note_gone(core: Core, was: ClubPanel) -> None:
    """Someone deleted its message or its channel, and so no longer wants it."""
    async with core.db.write() as db:
        if await _is_current(db, was):
            await club.delete(db, was)


async def review(core: Core, guild_id: int) -> None:
    if await of_guild(core, guild_id):
        async with core.db.write() as db:
            await changes.competitions(db, guild_id)


async def _is_current(db: Writer, panel: ClubPanel) -> bool:
    return (await club.of_guild(db, panel.guild_id)).get(panel.channel_id) == panel


async def _take_down(db: Writer, panel: ClubPanel) -> None:
    if panel.message_id:
        await changes.TAKE_DOWN.add(db, panel.guild_id, (panel.channel_id, panel.message_id))
