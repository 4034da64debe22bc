"""Turns the address in a request into a server, read as the public may know it."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, HTTPException, Request

from bot.core import guilds
from bot.core.context import Actor, Core
from bot.features.web import sites
from bot.i18n import DEFAULT_LANGUAGE, LANGUAGES, Translator, language_of
from bot.web.backend import Backend
from storage.guilds import Guild
from storage.web.sites import Site


@dataclass(frozen=True, slots=True)
class Visit:
    core: Core
    """Every use case that is called with it returns only what the web may show."""
    site: Site
    guild: Guild
    say: Translator

    @property
    def actor(self) -> Actor:
        """Nobody, with no rights."""
        return Actor(self.guild.id)


def not_found() -> HTTPException:
    """The same for what is unknown, unpublished, hidden or another server's."""
    return HTTPException(404)


def backend_of(request: Request) -> Backend:
    backend: Backend = request.app.state.backend
    return backend


def asked_language(request: Request) -> str | None:
    """By `?lang=`, or else the first of the browser's languages that we speak."""
    accepted = (each.partition(";")[0] for each in request.headers.get("accept-language", "").split(","))
    codes = (each.strip().lower().partition("-")[0] for each in (request.query_params.get("lang", ""), *accepted))
    return next((code for code in codes if code in LANGUAGES), None)


async def visit_of(request: Request, address: str) -> Visit:
    public = backend_of(request).public
    site = await sites.at(public[DEFAULT_LANGUAGE], address)
    if site is None:
        raise not_found()
    request.state.is_indexed = site.is_indexed
    guild = await guilds.settings(public[DEFAULT_LANGUAGE], site.guild_id)
    language = asked_language(request) or language_of(guild.language or site.language)
    return Visit(public[language], site, guild, Translator(language))


Visiting = Annotated[Visit, Depends(visit_of)]
"""A parameter of any route that has `{address}` in its path."""
