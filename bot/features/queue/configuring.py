"""Changing a queue's settings."""

from bot.core import audit, ledger
from bot.core.context import Actor, Core
from bot.features.ladders import ladders
from bot.features.queue import flow, settings, team_settings, waiting
from bot.features.queue.names import logged, logged_name
from bot.i18n import Text, raw
from bot.scoring.settings import Values, changes_in_words, check_stored, values_of
from storage.queue import queues
from storage.queue.queues import Queue


def _describe(details: audit.Details) -> Text:
    changed = changes_in_words(settings.SETTINGS, details["was"], details["now"])
    return raw("{queue}: {changes}", queue=logged_name(details), changes=changed)


CHANGED = audit.action("queue.settings", _describe)


async def current(core: Core, guild_id: int, queue_id: int) -> tuple[Queue, Values]:
    async with core.db.read() as db:
        queue = await waiting.get(db, guild_id, queue_id)
        return queue, values_of(await settings.of_queue(db, queue))


async def lacks_maps(core: Core, queue: Queue) -> bool:
    """Whether it is set to choose from a list that is empty."""
    wants_one = (await settings.of_queue(core.db.quick, queue)).maps != team_settings.Maps.NONE
    return wants_one and not (await ledger.rulebook(core.db.quick, queue.ladder)).current.maps


async def change(core: Core, actor: Actor, queue_id: int, wanted: Values) -> Values:
    """Returns the settings as they were. Games under way keep their own."""
    actor.require_moderator()
    async with core.db.write() as db:
        queue = await waiting.get(db, actor.guild_id, queue_id)
        ladders.check_open(queue.ladder)
        check_stored(settings.offered(queue), wanted)
        old = values_of(await settings.of_queue(db, queue))
        if new := {name: value for name, value in wanted.items() if value != old[name]}:
            stored = {name: value for name, value in (old | new).items() if value != settings.SETTINGS[name].default}
            settings.check(stored)
            team_settings.check_for(queue, new)
            await queues.save_settings(db, queue.id, stored)
            was = {name: old[name] for name in new}
            await CHANGED.record(db, actor, core.now(), was=was, now=new, **logged(queue))
            await flow.redraw_panels(db, queue)
            await flow.settle(db, actor.guild_id, core.now())
    return old
