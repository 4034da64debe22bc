"""Brings a community's history in from a sheet, and takes an import back."""

from bot.services.imports.importing import AnyRequest, LeagueRequest, Request, apply, preview, read
from bot.services.imports.report import Report
from bot.services.imports.undoing import find, undo, undoable
from bot.services.imports.wording import amount, headline, sections
from storage.imports import Import

__all__ = [
    "AnyRequest",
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
    "undo",
    "undoable",
]
