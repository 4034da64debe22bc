"""What linking, deletion and reporting need of claims. The rest is in `bot/features/referee/claims.py`."""

from collections.abc import Iterable

from bot.core import changes
from bot.core.context import Core, Person
from bot.core.outbox import Topic
from bot.i18n import Text, _
from bot.text.names import name_key
from storage import claims
from storage.claims import Claim, Status
from storage.engine.database import Reader, Writer

MESSAGES = Topic[int]("claim.messages", gather_seconds=0)
"""By the claim's id: the moderators' alert, and the news for the member once it is settled."""


async def settle(db: Writer, guild_id: int, claim: Claim, status: Status) -> None:
    await claims.settle(db, claim.id, status)
    await MESSAGES.add(db, guild_id, claim.id)


async def forget(db: Writer, guild_id: int, player_id: int) -> None:
    """The claims of or to a deleted player go, with the alerts that name them."""
    for claim in await claims.about(db, guild_id, player_id):
        if claim.alert_channel_id and claim.alert_id:
            await changes.TAKE_DOWN.add(db, guild_id, (claim.alert_channel_id, claim.alert_id))
        await claims.remove(db, claim.id)


async def namesakes(db: Reader, guild_id: int, everyone: Iterable[Person]) -> dict[int, str]:
    """By Discord id, the unclaimed guest with the name of each member who has yet to play."""
    members = [(person.discord_id, name_key(person.name)) for person in everyone if person.discord_id]
    return await claims.namesakes(db, guild_id, members)


async def hint_for(core: Core, guild_id: int, member: Person) -> Text | None:
    if name := (await namesakes(core.db.quick, guild_id, [member])).get(member.discord_id or 0):
        return _("A guest called **{name}** has results here. If that is you, `/claim` the name.", name=name)
    return None
