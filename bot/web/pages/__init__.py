"""The site's pages."""

from fastapi import FastAPI, Request, Response
from fastapi.responses import PlainTextResponse

from bot.i18n import Text, Translator


def install(app: FastAPI) -> None:
    """Add the pages' routes."""


def error_page(request: Request, say: Translator, status: int, text: Text) -> Response:
    """It must be the same whatever address was asked for."""
    return PlainTextResponse(say(text), status)
