"""A player's word that they are away. It changes no rating, and their decay runs as usual."""

from typing import NamedTuple

from bot.core import changes, people
from bot.core.context import Actor, Core, Person
from bot.core.outbox import Topic
from bot.errors import UserError
from bot.i18n import _
from bot.scoring.ratings.decay import DAY
from storage import absence
from storage.engine.database import Writer

MAX_DAYS = 366

TIMER = Topic[int]("away.timer", needs_discord=False)
"""The next moment at which someone on a server is back."""


class Absence(NamedTuple):
    ends_at: int | None


async def go(core: Core, actor: Actor, person: Person, ends_at: int | None) -> Absence:
    """With no end given, someone who is away already keeps the one that they have."""
    now = core.now()
    if ends_at is not None and ends_at <= now:
        raise UserError(_("That date has passed. Give the last day on which you are away, such as `Sunday` or `2w`."))
    if ends_at is not None and ends_at > now + MAX_DAYS * DAY:
        raise UserError(_("That is more than a year ahead. Leave `until` out to be away until you say otherwise."))
    async with core.db.write() as db:
        player = await people.enrol(db, actor.guild_id, person)
        ends_at = ends_at or (await absence.away(db, actor.guild_id, now)).get(player.id)
        await absence.set_away(db, player.id, ends_at)
        await changes.server(db, actor.guild_id)
        if ends_at:
            await TIMER.add(db, actor.guild_id, 0, ends_at)
    return Absence(ends_at)


async def come_back(core: Core, actor: Actor, person: Person) -> None:
    async with core.db.write() as db:
        player = await people.find(db, actor.guild_id, person)
        if player is None or player.id not in await absence.away(db, actor.guild_id, core.now()):
            raise UserError(_("You are not marked as away."))
        await absence.set_back(db, player.id)
        await changes.server(db, actor.guild_id)


async def catch_up(core: Core, guild_id: int) -> int | None:
    async with core.db.write() as db:
        now = core.now()
        if await absence.clear_ended(db, guild_id, now):
            await changes.server(db, guild_id)
        return min(filter(None, (await absence.away(db, guild_id, now)).values()), default=None)


async def plan(db: Writer, guild_id: int, now: int) -> None:
    if ends := [*filter(None, (await absence.away(db, guild_id, now)).values())]:
        await TIMER.add(db, guild_id, 0, min(ends))
