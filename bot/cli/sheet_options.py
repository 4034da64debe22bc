"""The options of every command that reads a sheet."""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from bot.scoring.ratings.kinds import KINDS

if TYPE_CHECKING:
    from bot.features.imports.sheets import SheetOptions

_Kinds = StrEnum("_Kinds", {kind: kind for kind in KINDS})  # type: ignore[misc]

LadderKind = Annotated[
    _Kinds | None,
    typer.Option("--kind", help="For a ladder that does not exist yet.", show_default="as the file needs"),
]
Columns = Annotated[
    str | None,
    typer.Option("--columns", help="Each column in order, - to skip one: date,-,player1,player2,score1,score2."),
]
Dates = Annotated[
    Literal["dmy", "mdy"] | None, typer.Option("--dates", help="Whether 01/02/2025 has the day or the month first.")
]
Encoding = Annotated[str | None, typer.Option("--encoding", help="Such as cp1251.", show_default="detected")]
Tab = Annotated[str | None, typer.Option("--sheet", help="A workbook's tab.", show_default="the first with results")]
SkipBad = Annotated[bool, typer.Option("--skip-bad", help="Leave out bad rows, instead of importing nothing.")]
Deleted = Annotated[
    Literal["anonymous", "new"] | None,
    typer.Option("--deleted", help="For people who deleted their data: keep their rows anonymous, or add them as new."),
]


def sheet_options(columns: str | None, dates: str | None, encoding: str | None, tab: str | None) -> "SheetOptions":
    from bot.features.imports.sheets import DateOrder, SheetOptions

    return SheetOptions(columns, DateOrder(dates) if dates else None, encoding, tab)
