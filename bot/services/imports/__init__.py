"""Brings a community's history in from a sheet, and takes an import back."""

from bot.services.imports.deleted import Deleted, DeletedPlayersError
from bot.services.imports.importing import AnyRequest, LeagueRequest, Request, apply, preview, read
from bot.services.imports.listing import some
from bot.services.imports.report import Report
from bot.services.imports.undoing import find, undo, undoable
from bot.services.imports.wording import amount, headline, sections
from storage.imports import Import

__all__ = [
    "AnyRequest",
    "Deleted",
    "DeletedPlayersError",
    "Import",
    "LeagueRequest",
    "Report",
    "Request",
    "amount",
    "apply",
    "find",
    "headline",
    "preview",
    "read",
    "sections",
    "some",
    "undo",
    "undoable",
]
