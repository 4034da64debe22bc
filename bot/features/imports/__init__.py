"""Brings a community's history in from a sheet, and takes an import back."""

from bot.features.imports.importing import AnyRequest, LeagueRequest, Request, answered, planner, read
from bot.features.imports.listing import some
from bot.features.imports.summary import Forecast, ImportSummary
from bot.features.imports.undo import Undoing, undoable, undoing
from bot.features.imports.wording import amount, headline, sections
from storage.imports import Import

__all__ = [
    "AnyRequest",
    "Forecast",
    "Import",
    "ImportSummary",
    "LeagueRequest",
    "Request",
    "Undoing",
    "amount",
    "answered",
    "headline",
    "planner",
    "read",
    "sections",
    "some",
    "undoable",
    "undoing",
]
