"""What was withdrawn: a name on the web, a site, a key or a rating in a nickname. No restore may bring it back."""

from bot.core import marks, people
from bot.core.context import Core, Person
from bot.core.marks import Hasher
from bot.features.privacy import record
from bot.features.privacy.restoring import keep_list
from storage.engine.database import Writer
from storage.privacy import privacy_choices
from storage.web import keys, sites
from storage.web.keys import Key
from storage.web.sites import Site


async def set_named(core: Core, guild_id: int, person: Person, named: bool) -> bool:
    """Whether the web may show a member's name. Returns whether they are hidden, which outweighs it."""
    async with core.db.write() as db:
        player = await (people.enrol if named else people.find)(db, guild_id, person)
        if player and named:
            await sites.agree(db, player.id, core.now())
        elif player and await sites.withdraw(db, player.id):
            hashed, account = (await Hasher.for_writing(db)).one, marks.account(person.discord_id or 0)
            subject = hashed(f"web:{guild_id}:{account}")
            await record.add(
                db, core.now(), subject=subject, kind="unnamed", guild_id=guild_id, account=hashed(account)
            )
    if not named:
        await keep_list(core)
    return bool(player and player.hidden)


async def note_nickname(db: Writer, now: int, guild_id: int, member: Person, wanted: bool) -> None:
    """Call `keep_list` once it is committed. Asking is listed only to replace a stop."""
    hashed, account = (await Hasher.for_writing(db)).one, marks.account(member.discord_id or 0)
    subject, kind = hashed(f"nickname:{guild_id}:{account}"), "worn" if wanted else "unworn"
    if not wanted or await privacy_choices.has(db, subject):
        await record.add(db, now, subject=subject, kind=kind, guild_id=guild_id, account=hashed(account))


async def withdraw(db: Writer, now: int, what: Site | Key) -> None:
    """Call `keep_list` once it is committed."""
    await Hasher.for_writing(db)
    if isinstance(what, Site):
        await sites.remove(db, what.token)
        await record.add(db, now, subject=what.token, kind="unpublished", guild_id=what.guild_id)
    else:
        await keys.remove(db, what.hash)
        await record.add(db, now, subject=what.hash, kind="revoked", guild_id=what.guild_id)
