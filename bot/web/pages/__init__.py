"""The site's pages. A module turns use cases' records into a `Page`, and `routes` serves it in each of its forms."""

from fastapi import FastAPI, Request, Response
from fastapi.responses import HTMLResponse

from bot.i18n import Text, Translator
from bot.web.pages import assets, front, ladders, leagues, matches, players, tournaments
from bot.web.pages.routes import add_page
from bot.web.pages.templating import render

PAGES = (*front.PAGES, *ladders.PAGES, *players.PAGES, *matches.PAGES, *leagues.PAGES, *tournaments.PAGES)


def install(app: FastAPI) -> None:
    """Add the pages' routes."""
    app.add_api_route("/static/{name}", assets.serve, include_in_schema=False)
    for page in PAGES:
        add_page(app, page)


def error_page(request: Request, say: Translator, status: int, text: Text) -> Response:
    """It must be the same whatever address was asked for."""
    return HTMLResponse(render("error.html", say.language, status=status, text=text), status)
