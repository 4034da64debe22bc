"""Publishing a server, and taking it off the web."""

import re
import secrets

from bot.core import audit, changes
from bot.core.context import Actor, Core
from bot.errors import UserError
from bot.features import privacy
from bot.i18n import DEFAULT_LANGUAGE, _
from bot.text.names import checked_name
from storage.engine.database import Reader
from storage.servers import retention
from storage.servers.retention import Presence
from storage.web import sites
from storage.web.sites import Site as Site

MAX_ADDRESS_LENGTH = 40
MAX_TITLE_LENGTH = 100
_ADDRESS = re.compile(rf"[a-z0-9][a-z0-9-]{{0,{MAX_ADDRESS_LENGTH - 2}}}[a-z0-9]")

# The log travels with a server's export, and so does not have the address.
PUBLISHED = audit.action("web.published", lambda _details: _("The web site was published"))
UNPUBLISHED = audit.action("web.unpublished", lambda _details: _("The web site was taken down"))


async def at(core: Core, address: str) -> Site | None:
    site = await sites.at(core.db.quick, address.lower()) if _ADDRESS.fullmatch(address.lower()) else None
    return None if site is None or await has_removed_the_bot(core.db.quick, site.guild_id) else site


async def has_removed_the_bot(db: Reader, guild_id: int) -> bool:
    """Its members then have no command with which to hide, nor its admins one to unpublish or to revoke a key."""
    known = await retention.last_known(db, guild_id)
    return guild_id in known and known[guild_id].presence is Presence.REMOVED


async def link(core: Core, guild_id: int, page: str = "") -> str | None:
    """The full address of a page such as `/ladders/1`, if there is one."""
    site = await sites.of_guild(core.db.quick, guild_id) if core.public_url else None
    return f"{core.public_url}/s/{site.address}{page}" if site else None


async def publish(
    core: Core,
    actor: Actor,
    address: str | None,
    *,
    title: str | None = None,
    language: str | None = None,
    indexed: bool | None = None,
) -> Site:
    """What is None stays as it is. A new site gets an unguessable address, and asks not to be indexed."""
    actor.require_manager()
    address = None if address is None else _checked(address)
    title = None if title is None else checked_name(title, MAX_TITLE_LENGTH)
    async with core.db.write() as db:
        old, now = await sites.of_guild(db, actor.guild_id), core.now()
        address = address or (old.address if old else secrets.token_hex(12))
        if (holder := await sites.at(db, address)) and holder != old:
            raise UserError(_("The address “{address}” is taken. Choose another.", address=address))
        was = old or Site(actor.guild_id, address, address, DEFAULT_LANGUAGE, False, "")
        is_indexed = was.is_indexed if indexed is None else indexed
        is_taken_back = address != was.address or was.is_indexed > is_indexed
        if is_taken_back:
            await privacy.withdraw(db, now, was)
        token = was.token if old and not is_taken_back else secrets.token_hex(16)
        site = Site(actor.guild_id, address, title or was.title, language or was.language, is_indexed, token)
        if site != old:
            await sites.save(db, site)
            await PUBLISHED.record(db, actor, now, indexed=is_indexed)
            await changes.server(db, actor.guild_id)
    if is_taken_back:
        await privacy.keep_list(core)
    return site


async def unpublish(core: Core, actor: Actor) -> None:
    actor.require_manager()
    async with core.db.write() as db:
        site = await sites.of_guild(db, actor.guild_id)
        if site is None:
            raise UserError(_("This server is not published."))
        await privacy.withdraw(db, core.now(), site)
        await UNPUBLISHED.record(db, actor, core.now())
        await changes.server(db, actor.guild_id)
    await privacy.keep_list(core)


def _checked(typed: str) -> str:
    address = typed.strip().lower()
    if not _ADDRESS.fullmatch(address):
        raise UserError(
            _(
                "An address has 2 to {limit} Latin letters and digits, with hyphens between words: riverside-club.",
                limit=MAX_ADDRESS_LENGTH,
            )
        )
    return address
