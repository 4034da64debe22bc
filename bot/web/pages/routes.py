"""Serves a page as HTML and as a link preview's image, and its table as an embeddable form and a PNG."""

from collections.abc import Awaitable, Callable
from typing import Annotated

from fastapi import Depends, FastAPI, Request, Response
from fastapi.responses import HTMLResponse

from bot.drawing.link_preview import LinkPreview
from bot.drawing.picture import Picture
from bot.features.ladders import ladders
from bot.features.leagues import directory
from bot.features.tournaments import views as tournaments
from bot.web.headers import allow_framing
from bot.web.pages.links import Links
from bot.web.pages.page import Link, Page, Route
from bot.web.pages.templating import render
from bot.web.pages.tournaments import TOURNAMENTS
from bot.web.visits import Visit, Visiting, backend_of, not_found

LINKS_IN_THE_MENU = 6


def add_page(app: FastAPI, route: Route) -> None:
    built = Depends(route.build)

    def html(request: Request, visit: Visit, page: Page, frame: str, menu: list[Link]) -> Response:
        links, preview = Links.of(request, visit, route.path), _preview(visit, page)
        shared = {"page": page, "visit": visit, "links": links, "preview": preview, "frame": frame, "menu": menu}
        return HTMLResponse(render(page.template, visit.say.language, **shared, **page.values))

    async def whole(request: Request, visit: Visiting, page: Annotated[Page, built]) -> Response:
        return html(request, visit, page, "site.html", await _menu(visit))

    async def embed(request: Request, visit: Visiting, page: Annotated[Page, built]) -> Response:
        allow_framing(request)
        return html(request, visit, page, "embed.html", [])

    async def table(request: Request, page: Annotated[Page, built]) -> Response:
        return await _png(request, page.picture)

    async def preview(request: Request, visit: Visiting, page: Annotated[Page, built]) -> Response:
        return await _png(request, _preview(visit, page))

    forms: dict[str, Callable[..., Awaitable[Response]]] = {"": whole, "/preview.png": preview}
    if route.has_table:
        forms |= {"/embed": embed, "/table.png": table}
    for suffix, endpoint in forms.items():
        app.add_api_route(f"/s/{{address}}{route.path}{suffix}", endpoint, include_in_schema=False)


def _preview(visit: Visit, page: Page) -> LinkPreview:
    return LinkPreview(visit.say.language, visit.site.title, page.heading, tuple(page.highlights))


async def _png(request: Request, picture: Picture | None) -> Response:
    """A picture is its own cache key, so none outlives a change to what it shows."""
    if picture is None:
        raise not_found()
    return Response(await backend_of(request).renderer.render(picture), media_type="image/png")


async def _menu(visit: Visit) -> list[Link]:
    of_ladders = await ladders.of_guild(visit.core, visit.guild.id)
    of_leagues = await directory.of_guild(visit.core, visit.guild.id)
    menu = [Link(each.name, f"/ladders/{each.id}") for each in of_ladders if not each.archived]
    menu += [Link(each.name, f"/leagues/{each.id}") for each in of_leagues if not each.archived]
    has_tournaments = await tournaments.live_first(visit.core.db.quick, visit.guild.id)
    return [*menu[:LINKS_IN_THE_MENU], *([Link(TOURNAMENTS, "/tournaments")] if has_tournaments else [])]
