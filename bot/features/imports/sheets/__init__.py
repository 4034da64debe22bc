"""The one reader of clubs' spreadsheets: bytes in, plain typed rows out."""

from bot.features.imports.sheets.model import (
    Column,
    DateOrder,
    Entrant,
    EventRow,
    FinishRow,
    MatchRow,
    Problem,
    RatingRow,
    Shape,
    Sheet,
    SheetOptions,
    Side,
    StandingRow,
    question_key,
)
from bot.features.imports.sheets.reader import read_ladder_sheet, read_league_sheet

__all__ = [
    "Column",
    "DateOrder",
    "Entrant",
    "EventRow",
    "FinishRow",
    "MatchRow",
    "Problem",
    "RatingRow",
    "Shape",
    "Sheet",
    "SheetOptions",
    "Side",
    "StandingRow",
    "question_key",
    "read_ladder_sheet",
    "read_league_sheet",
]
