"""Hiding from a server's boards, and coming back."""

from bot.core import marks, people
from bot.core.context import Actor, Core, Person
from bot.core.marks import Hasher
from bot.features.privacy import record, visibility
from bot.features.privacy.restoring import keep_list


async def set_hidden(core: Core, guild_id: int, person: Person, hidden: bool) -> None:
    """Someone can hide before their first match."""
    account = marks.account(person.discord_id or 0)
    async with core.db.write() as db:
        player = await people.find(db, guild_id, person)
        was_hidden = player.hidden if player else await people.hid_earlier(db, guild_id, person.discord_id)
        if was_hidden == hidden:
            return
        player = await people.enrol(db, guild_id, person)
        hasher = await Hasher.for_writing(db)
        choice = await record.add(
            db,
            core.now(),
            subject=hasher.one(f"{guild_id}:{account}"),
            kind="hidden" if hidden else "shown",
            guild_id=guild_id,
            account=hasher.one(account),
        )
        await visibility.change(db, Actor(guild_id, person), player, choice)
    await keep_list(core)
