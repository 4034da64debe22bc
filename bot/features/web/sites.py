"""Publishing a server, and taking it off the web."""

import secrets

from bot.core.context import Actor, Core
from storage.web import sites
from storage.web.sites import Site


async def at(core: Core, address: str) -> Site | None:
    return await sites.at(core.db.quick, address.lower())


async def publish(
    core: Core, actor: Actor, address: str, *, title: str, language: str = "en", indexed: bool = False
) -> Site:
    actor.require_manager()
    site = Site(actor.guild_id, address, title, language, indexed, secrets.token_hex(16))
    async with core.db.write() as db:
        await sites.save(db, site)
    return site
