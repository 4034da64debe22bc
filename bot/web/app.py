"""The application: its routes, what surrounds them, and how errors are answered."""

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp

from bot.drawing.renderer import RendererBusyError
from bot.errors import UserError
from bot.i18n import DEFAULT_LANGUAGE, Translator, _
from bot.web import pages
from bot.web.backend import Backend
from bot.web.headers import Guarded
from bot.web.visits import asked_language


def create_app(backend: Backend) -> ASGIApp:
    app = FastAPI(openapi_url=None, redirect_slashes=False)
    app.state.backend = backend
    pages.install(app)
    for kind in (HTTPException, RequestValidationError, UserError):
        app.add_exception_handler(kind, _refuse)
    return Guarded(app)


async def _refuse(request: Request, error: Exception) -> Response:
    say = Translator(asked_language(request) or DEFAULT_LANGUAGE)
    if isinstance(error, RendererBusyError):
        return pages.error_page(request, say, 429, error.text)
    return pages.error_page(request, say, 404, _("There is no such page."))
