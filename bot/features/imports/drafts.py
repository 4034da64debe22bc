"""An event of an uploaded sheet as a draft."""

from collections.abc import Callable
from dataclasses import fields
from typing import Any

from bot.core.context import Person
from bot.features.imports.sheets.model import Entrant, EventRow, FinishRow
from bot.features.leagues.events import Draft
from bot.scoring.league.event import Finish, Terms


def draft_from(row: EventRow, person_of: Callable[[Entrant], Person], played_at: int | None) -> Draft:
    finishers = [(person_of(finish.player), Finish(**_given(finish, Finish))) for finish in row.finishes]
    return Draft(finishers, Terms(**_given(row, Terms)), row.name, played_at)


def _given(row: EventRow | FinishRow, figures: type[Terms | Finish]) -> dict[str, Any]:
    return {field.name: value for field in fields(figures) if (value := getattr(row, field.name, None)) is not None}
