"""`ladderkeep demo`."""

import asyncio
import logging
import sys
import webbrowser
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.sheet_options import (
    Columns,
    Dates,
    Encoding,
    GivenAnswers,
    LadderKind,
    Separator,
    SkipBad,
    Tab,
    sheet_options,
)
from bot.errors import UserError
from bot.i18n import raw
from bot.text.names import MAX_NAME_LENGTH

app = typer.Typer()

_TOUR = """\
The demo is at {url}
Its web site is at {site}

  1. You are Otter, and Marten has reported your win: press Confirm. In ten seconds, the board below has you first.
  2. Press Report on the club panel, then choose your opponent under "Viewing as", and confirm it.
  3. Scroll up and join the Arena queue: you captain a 5v5, with a draft and map bans. The others take their own turns.
  4. Above it is the Arcade Cup. Report your semi-final and then the final, and see your title in /profile.
  5. Try /versus, /match stakes, /league standings, /wheel spin or /help.
  6. View as Keeper for the moderators' commands, such as /referee void, or /setup for public replies in Russian.
  7. Join the Auto Chess queue, further up. Press I'm out as each player, or use Change places.
  8. As Keeper, run a poker night with /league-admin open: add the regulars, and press Out until one is left.
  9. On the web site, Wren is "Player" and a number. View as Wren, run /privacy web, and reload it.

Nothing is saved, and nothing is sent to Discord. Press Ctrl+C to stop."""


_IMPORT_TOUR = """\
The demo is at {url}
Its web site is at {site}

  1. The channel shows the table that your file gives: page through it.
  2. Try /profile, /versus or /match history, with a player from it in the option `name`.
  3. Choose Keeper under "Viewing as", and try /ladder rules or /data export.

Nothing is saved, and nothing is sent to Discord. Press Ctrl+C to stop."""


@app.command()
def demo(
    port: Annotated[int | None, typer.Option(min=0, max=65535, help="The port.", show_default="any free one")] = None,
    file: Annotated[
        Path | None, typer.Option("--import", help="A history to show, in place of the sample club.")
    ] = None,
    kind: LadderKind = None,
    columns: Columns = None,
    dates: Dates = None,
    encoding: Encoding = None,
    separator: Separator = None,
    sheet: Tab = None,
    skip_bad: SkipBad = False,
    answer: GivenAnswers = None,
) -> None:
    """Try the real bot on a simulated server, in your browser. It needs no token."""
    if find_spec("simcord") is None:
        raise UserError(raw("The demo needs its extra: install Ladderkeep with [demo]."))

    import discord

    from bot.cli.importing import import_sheet
    from bot.demo import imported, scenes, session
    from bot.features.imports import Request
    from bot.files.uploads import read_file

    def on_ready(url: str, site: str) -> None:
        typer.echo((_IMPORT_TOUR if file else _TOUR).format(url=url, site=site))
        if sys.stdout.isatty():
            webbrowser.open(url)

    seed: session.Seed = scenes.seed_all
    if file:
        request = Request(
            file.stem[:MAX_NAME_LENGTH].strip().capitalize() or None,
            kind,
            sheet_options(columns, dates, encoding, sheet, separator, answer),
        )
        seed = partial(imported.seed, partial(import_sheet, data=read_file(file), request=request, skip_bad=skip_bad))
    logging.basicConfig(level=logging.WARNING)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    asyncio.run(session.serve(seed, port, on_ready))
