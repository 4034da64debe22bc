"""What a user is told when a handler fails."""

import logging
from types import SimpleNamespace
from typing import cast

import aiohttp
import discord
from discord import app_commands

from bot.errors import UserError
from bot.i18n import Text, _
from storage.errors import Fault, StorageError

log = logging.getLogger(__name__)


def explain(error: Exception) -> Text:
    """Also logs whatever the operator should know of."""
    match error:
        case UserError():
            return error.text
        case StorageError():
            log.error("%s", error)
            return _("Nothing was changed, because {cause}. Tell whoever hosts the bot.", cause=_cause(error.fault))
        case discord.HTTPException():
            log.warning("Discord refused a request: %s", error)
            return _("Discord did not take the reply. What you did may have been saved, so check before repeating it.")
        case app_commands.TransformerError():
            return _("I cannot use “{value}” here. Pick a value from the list.", value=str(error.value)[:100])
        case app_commands.CommandNotFound() | app_commands.CommandSignatureMismatch():
            return _("That command has changed. Reload Discord and try again.")
    log.error("A handler failed", exc_info=error)
    return _("Something went wrong on my side. The details are in the bot's log.")


def _cause(fault: Fault) -> Text:
    return {
        Fault.FULL: _("the bot's disk is full"),
        Fault.LOCKED: _("another program has locked the database"),
        Fault.READ_ONLY: _("the database is read-only"),
    }.get(fault, _("the database cannot be read or written"))


def connection_faults_as_refusals() -> aiohttp.TraceConfig:
    """Makes a request that got no answer raise `discord.HTTPException`, so that callers have one failure to handle."""

    async def convert(_session: object, _context: object, failed: aiohttp.TraceRequestExceptionParams) -> None:
        if isinstance(failed.exception, aiohttp.ClientError | TimeoutError):
            response = cast("aiohttp.ClientResponse", SimpleNamespace(status=503, reason="No answer"))
            raise discord.DiscordServerError(response, str(failed.exception) or "timed out") from failed.exception

    trace = aiohttp.TraceConfig()
    trace.on_request_exception.append(convert)
    return trace
