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
AskColumns = Annotated[
    bool, typer.Option("--ask-columns", help="Ask how to read the columns, in place of any earlier answers.")
]
Dates = Annotated[
    Literal["dmy", "mdy", "ymd"] | None,
    typer.Option("--dates", help="Whether 01/02/03 has the day, the month or the year first."),
]
Encoding = Annotated[str | None, typer.Option("--encoding", help="Such as cp1251.", show_default="detected")]
Tab = Annotated[str | None, typer.Option("--sheet", help="A workbook's tab.", show_default="the one with results")]
SkipBad = Annotated[bool, typer.Option("--skip-bad", help="Leave out bad rows, instead of importing nothing.")]
Deleted = Annotated[
    Literal["anonymous", "new"] | None,
    typer.Option("--deleted", help="For people who deleted their data: keep their rows anonymous, or add them as new."),
]
Changed = Annotated[
    Literal["replace", "add", "keep"] | None,
    typer.Option("--changed", help="Rows that nearly equal stored ones: correct those, add games, or keep those."),
]
Separator = Annotated[
    str | None,
    typer.Option("--separator", help="Between cells, such as ; or tab.", show_default="detected"),
]
GivenAnswers = Annotated[
    list[str] | None,
    typer.Option("--answer", metavar="KEY=VALUE", help="Answers a question, as its message shows. It can be repeated."),
]


def sheet_options(
    columns: str | None,
    dates: str | None,
    encoding: str | None,
    tab: str | None,
    separator: str | None,
    given: list[str] | None,
    ask_reading: bool = False,
    **by_kind: str | None,
) -> "SheetOptions":
    from bot.features.imports.sheets import DateOrder, SheetOptions

    answers = {kind: value for kind, value in by_kind.items() if value}
    for pair in given or ():
        key, _sign, value = pair.rpartition("=")
        if not key:
            raise typer.BadParameter(f"{pair!r} is not KEY=VALUE.", param_hint="--answer")
        answers[key] = value
    order = DateOrder(dates) if dates else None
    return SheetOptions(columns, order, encoding, tab, separator=separator, answers=answers, ask_reading=ask_reading)
