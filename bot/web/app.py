"""The application: its routes, and what surrounds them."""

from fastapi import FastAPI, Request, Response
from starlette.types import ASGIApp

from bot.web import api, pages, refusals
from bot.web.backend import Backend
from bot.web.headers import Guarded
from bot.web.limits import Limited


def create_app(backend: Backend, rate: float) -> ASGIApp:
    """`rate` is the requests a second that one visitor may keep up."""
    app = FastAPI(openapi_url=None, redirect_slashes=False)
    app.state.backend = backend
    api.install(app)
    pages.install(app)
    for kind in (*refusals.EXPECTED, Exception):
        app.add_exception_handler(kind, _refuse)
    return Guarded(Limited(app, rate, refusals.refuse))


async def _refuse(request: Request, error: Exception) -> Response:
    return refusals.refuse(request, error)
