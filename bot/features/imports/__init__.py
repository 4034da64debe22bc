"""Brings a community's history in from a sheet, and takes an import back."""

from bot.features.imports.importing import (
    AnyRequest,
    LeagueRequest,
    Request,
    answered,
    asking_afresh,
    planner,
    read,
    showing,
)
from bot.features.imports.listing import some
from bot.features.imports.summary import Forecast, ImportSummary
from bot.features.imports.undo import Undoing, undoable, undoing
from bot.features.imports.wording import MISREAD, amount, headline, reading, refusal, sections
from storage.imports import Import

__all__ = [
    "MISREAD",
    "AnyRequest",
    "Forecast",
    "Import",
    "ImportSummary",
    "LeagueRequest",
    "Request",
    "Undoing",
    "amount",
    "answered",
    "asking_afresh",
    "headline",
    "planner",
    "read",
    "reading",
    "refusal",
    "sections",
    "showing",
    "some",
    "undoable",
    "undoing",
]
