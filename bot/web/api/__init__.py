"""The JSON API, and the OpenAPI document that describes it."""

from typing import Any

from fastapi import FastAPI
from fastapi.openapi.utils import get_openapi

from bot.web.api import reading, writing

PREFIX = "/api/v1"
_ABOUT = (
    "A server's ladders, leagues and tournaments. A published server is read at its address, with no key. "
    "With a key, the address `-` is the key's own server, published or not."
)


def install(app: FastAPI) -> None:
    for router in (reading.router, writing.router):
        app.include_router(router, prefix=f"{PREFIX}/{{address}}")
    described = document()
    app.add_api_route(f"{PREFIX}/openapi.json", lambda: described)


def document() -> dict[str, Any]:
    alone = FastAPI(openapi_url=None, generate_unique_id_function=lambda route: route.name)
    for router in (reading.router, writing.router):
        alone.include_router(router, prefix=f"{PREFIX}/{{address}}")
    described = get_openapi(title="Ladderkeep", version="1", description=_ABOUT, routes=alone.routes)
    for operations in described["paths"].values():
        if read := operations.get("get"):
            # A key is optional, which FastAPI has no way to say.
            read["security"].append({})
    return described
