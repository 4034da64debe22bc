"""Whose server a request to the API is about, and whether it may write there."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, HTTPException, Path, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from bot.core.context import Core
from bot.features.web import keys, sites
from bot.features.web.keys import Key
from bot.i18n import DEFAULT_LANGUAGE
from bot.web.visits import backend_of, not_found

OWN = "-"

_bearer = HTTPBearer(auto_error=False, scheme_name="key", description="From `/web key create`.")


@dataclass(frozen=True, slots=True)
class Server:
    core: Core
    """It reads only what the web may show, with a key or without."""
    id: int
    key: Key | None


def unauthorised() -> HTTPException:
    return HTTPException(401, headers={"WWW-Authenticate": "Bearer"})


async def _server(
    request: Request,
    address: Annotated[str, Path(description="The server's address, or `-` for the key's own.", examples=[OWN])],
    sent: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)],
) -> Server:
    backend = backend_of(request)
    core = backend.public[DEFAULT_LANGUAGE]
    key = await keys.identify(backend.private, sent.credentials) if sent else None
    # Before the address is looked up, so that the answer says nothing of it.
    if key is None and (sent or address == OWN or request.method == "POST"):
        raise unauthorised()
    if key and address == OWN:
        return Server(core, key.guild_id, key)
    site = await sites.at(core, address)
    if site is None:
        raise not_found()
    return Server(core, site.guild_id, key)


Asked = Annotated[Server, Depends(_server)]
