"""The `ladderkeep` command: the same services as in Discord, in a terminal."""

import importlib
import io
import pkgutil
import sys

import typer

from bot.cli import commands
from bot.errors import UserError
from storage.engine.errors import StorageError


def build_app() -> typer.Typer:
    app = typer.Typer(
        name="ladderkeep",
        help="A self-hosted Discord bot that keeps a community's ladders and leagues.",
        no_args_is_help=True,
        add_completion=False,
        # Typer's own tracebacks can show local variables, and one of those is the token.
        pretty_exceptions_enable=False,
    )
    for module in pkgutil.iter_modules(commands.__path__, f"{commands.__name__}."):
        app.add_typer(importlib.import_module(module.name).app)
    return app


def main(arguments: list[str] | None = None) -> None:
    for stream in (sys.stdout, sys.stderr):
        # Windows would give a pipe or a file the local code page, which lacks most names and signs.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        build_app()(arguments, prog_name="ladderkeep")
    except (UserError, StorageError) as error:
        sys.exit(f"Error: {error}")
    except OSError as error:
        sys.exit(f"Error: {error.filename}: {error.strerror}." if error.filename else f"Error: {error}")
