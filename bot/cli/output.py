"""What commands print: tables for people, JSON for programs, and progress bars."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated

import typer

from bot.progress import Progress

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON document and nothing else.")]


def print_json(document: object) -> None:
    typer.echo(json.dumps(document, ensure_ascii=False, allow_nan=False, indent=2))


def print_table(headers: Sequence[str], rows: Iterable[Sequence[str]], *, left: Sequence[int] = (0,)) -> None:
    """Columns are right-aligned, except those whose index is in `left`."""
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    columns = (Column(header, justify="left" if index in left else "right") for index, header in enumerate(headers))
    table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False)
    for row in rows:
        table.add_row(*row)
    Console(markup=False, emoji=False, highlight=False).print(table)


@contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    """Yields `report(done, total)`. The bar is drawn on standard error, and only on a terminal."""
    from rich.console import Console
    from rich.progress import Progress as Bar

    console = Console(stderr=True)
    with Bar(console=console, transient=True, disable=not console.is_terminal, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
