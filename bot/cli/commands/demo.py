"""`ladderkeep demo`."""

import asyncio
import logging
import sys
import webbrowser
from importlib.util import find_spec
from typing import Annotated

import typer

from bot.errors import UserError
from bot.i18n import raw

app = typer.Typer()

_TOUR = """\
The demo is at {url}

  1. Marten has reported a match against Otter, and you are Otter: press Confirm.
  2. Type /leaderboard, /profile or /help.
  3. Report a match with /match report, switch user at the top of the page, and confirm it.

Nothing is saved, and nothing is sent to Discord. Press Ctrl+C to stop."""


@app.command()
def demo(
    port: Annotated[int | None, typer.Option(min=0, max=65535, help="The port.", show_default="any free one")] = None,
) -> None:
    """Try the real bot on a simulated server, in your browser. It needs no token."""
    if find_spec("simcord") is None:
        raise UserError(raw("The demo needs its extra: install Ladderkeep with [demo]."))

    import discord

    from bot.demo import scenes, session

    def on_ready(url: str) -> None:
        typer.echo(_TOUR.format(url=url))
        if sys.stdout.isatty():
            webbrowser.open(url)

    logging.basicConfig(level=logging.WARNING)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    asyncio.run(session.serve(scenes.seed_all, port, on_ready))
