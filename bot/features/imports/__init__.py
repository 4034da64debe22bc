"""Brings a community's history in from a sheet, and takes an import back."""

from bot.features.imports.deleted import Deleted, DeletedPlayersError
from bot.features.imports.importing import AnyRequest, LeagueRequest, Request, apply, preview, read
from bot.features.imports.listing import some
from bot.features.imports.report import Report
from bot.features.imports.undoing import find, undo, undoable
from bot.features.imports.wording import amount, headline, sections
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
