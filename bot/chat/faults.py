"""Which failures may pass, and what a user is told when a handler fails."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from math import ceil
from types import SimpleNamespace
from typing import Any, cast

import aiohttp
import discord
from discord import app_commands

from bot.drawing.renderer import RendererBusyError
from bot.errors import UserError
from bot.i18n import Text, _
from storage.engine.errors import Fault, StorageError

UNKNOWN_CHANNEL = 10003
TOO_MANY_OLD_EDITS = 30046
TOKEN_EXPIRED = 50027
THREAD_ARCHIVED = 50083
TWO_FACTOR_REQUIRED = 60003
TOO_MANY_THREADS = 160006

log = logging.getLogger(__name__)


def will_pass(error: Exception) -> bool:
    """Whether it is worth another try, unlike a deleted message, a lost permission or an archived thread."""
    if isinstance(error, discord.HTTPException):
        # The host can replace a token that was reset, and what was waiting must still be there then.
        is_logged_out = error.status == 401 and error.code != TOKEN_EXPIRED
        return error.status >= 500 or error.status == 429 or error.code == TOO_MANY_OLD_EDITS or is_logged_out
    return isinstance(error, RendererBusyError)


def explain(error: Exception) -> Text:
    """Also logs whatever the operator should know of."""
    match error:
        case UserError():
            return error.text
        case StorageError():
            log.error("%s", error)
            return _("Nothing was changed, because {cause}. Tell whoever hosts the bot.", cause=_cause(error.fault))
        case discord.HTTPException(code=code) if code == TWO_FACTOR_REQUIRED:
            return two_factor_needed()
        case LongWaitError():
            log.warning("Discord refused a request: %s", error)
            return _(
                "Discord is limiting my requests here for the next {minutes} min. "
                "What you did may have been saved, so check before repeating it.",
                minutes=ceil(error.retry_after / 60),
            )
        case discord.HTTPException():
            log.warning("Discord refused a request: %s", error)
            return _("Discord did not take the reply. What you did may have been saved, so check before repeating it.")
        case app_commands.TransformerError():
            return _("I cannot use “{value}” here. Pick a value from the list.", value=str(error.value)[:100])
        case app_commands.CommandNotFound() | app_commands.CommandSignatureMismatch():
            return _("That command has changed. Reload Discord and try again.")
    log.error("A handler failed", exc_info=error)
    return _("Something went wrong on my side. The details are in the bot's log.")


def two_factor_needed() -> Text:
    return _(
        "This server requires two-factor authentication (2FA) for moderation, and the Discord account that owns "
        "the bot does not have it. Ask whoever hosts the bot to turn it on."
    )


@contextmanager
def unless_expired() -> Iterator[None]:
    """Carries on after the block if it met an interaction's token that has run out."""
    try:
        yield
    except discord.HTTPException as error:
        if error.code != TOKEN_EXPIRED:
            raise


def _cause(fault: Fault) -> Text:
    return {
        Fault.FULL: _("the bot's disk is full"),
        Fault.LOCKED: _("another program has locked the database"),
        Fault.READ_ONLY: _("the database is read-only"),
    }.get(fault, _("the database cannot be read or written"))


def response(status: int, reason: str) -> aiohttp.ClientResponse:
    """All that `discord.HTTPException` reads of one."""
    return cast("aiohttp.ClientResponse", SimpleNamespace(status=status, reason=reason))


class LongWaitError(discord.HTTPException):
    def __init__(self, retry_after: float) -> None:
        super().__init__(response(429, "Too Many Requests"), f"Discord asks for a wait of {retry_after:,.0f} seconds")
        self.retry_after = retry_after


def refuse_long_waits(http: discord.http.HTTPClient) -> None:
    """discord.py's `RateLimited` is no `HTTPException`. This makes it one, so that callers have one failure to handle.

    The answers to interactions go another way, and have no such limit.
    """
    request = http.request

    async def refusing(*arguments: Any, **options: Any) -> Any:
        try:
            return await request(*arguments, **options)
        except discord.RateLimited as limit:
            raise LongWaitError(limit.retry_after) from None

    http.request = refusing  # type: ignore[method-assign]


class NoAnswerError(discord.DiscordServerError, OSError):
    """Also an `OSError` with its cause's number, which is how discord.py knows a reset that it should retry."""

    def __init__(self, cause: BaseException) -> None:
        super().__init__(response(503, "No answer"), str(cause) or "timed out")
        self.errno = getattr(cause, "errno", None)


def connection_faults_as_refusals() -> aiohttp.TraceConfig:
    """Makes a request that got no answer raise `discord.HTTPException`, so that callers have one failure to handle."""

    async def convert(_session: object, _context: object, failed: aiohttp.TraceRequestExceptionParams) -> None:
        if isinstance(failed.exception, aiohttp.ClientError | OSError):
            raise NoAnswerError(failed.exception) from failed.exception

    async def read_body(_session: object, _context: object, ended: aiohttp.TraceRequestEndParams) -> None:
        # Read any later, an answer that breaks off would fail out of the trace's sight.
        if ended.response.status != HTTPStatus.SWITCHING_PROTOCOLS:
            await ended.response.read()

    trace = aiohttp.TraceConfig()
    trace.on_request_end.append(read_body)
    trace.on_request_exception.append(convert)
    return trace
