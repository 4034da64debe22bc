"""The keys with which a game server reads and writes one server's record."""

import hashlib
import secrets

from bot.core import audit
from bot.core.context import Actor, Core
from bot.errors import UserError
from bot.features import privacy
from bot.features.web import sites
from bot.i18n import _
from bot.text.names import checked_name, name_key
from storage.web import keys
from storage.web.keys import Key as Key

MAX_KEYS = 20
PREFIX = "lk_"

CREATED = audit.action("web.key_created", lambda details: _("The API key {name} was made", name=details["name"]))
REVOKED = audit.action("web.key_revoked", lambda details: _("The API key {name} was revoked", name=details["name"]))


async def of_guild(core: Core, actor: Actor) -> list[Key]:
    actor.require_manager()
    return await keys.of_guild(core.db.quick, actor.guild_id)


async def create(core: Core, actor: Actor, name: str) -> str:
    """Returns the key itself, which is not stored."""
    actor.require_manager()
    name, secret = checked_name(name), PREFIX + secrets.token_hex(32)
    async with core.db.write() as db:
        known = await keys.of_guild(db, actor.guild_id)
        if _called(known, name):
            raise UserError(_("There is already a key called “{name}”. Choose another name.", name=name))
        if len(known) >= MAX_KEYS:
            raise UserError(_("A server can have at most {limit} keys. Revoke one first.", limit=MAX_KEYS))
        await keys.add(db, actor.guild_id, name, _hashed(secret), core.now())
        await CREATED.record(db, actor, core.now(), name=name)
    return secret


async def revoke(core: Core, actor: Actor, name: str) -> Key:
    actor.require_manager()
    async with core.db.write() as db:
        key = _called(await keys.of_guild(db, actor.guild_id), name)
        if key is None:
            raise UserError(_("There is no key called “{name}”.", name=name))
        await privacy.withdraw(db, core.now(), key)
        await REVOKED.record(db, actor, core.now(), name=key.name)
    await privacy.keep_list(core)
    return key


async def identify(core: Core, secret: str) -> Key | None:
    key = await keys.by_hash(core.db.quick, _hashed(secret))
    return None if key is None or await sites.has_removed_the_bot(core.db.quick, key.guild_id) else key


def _called(known: list[Key], name: str) -> Key | None:
    return next((key for key in known if name_key(key.name) == name_key(name)), None)


def _hashed(secret: str) -> str:
    """256 random bits need neither a salt nor a slow hash."""
    return hashlib.sha256(secret.encode()).hexdigest()
