"""`ladderkeep run`."""

import asyncio
from contextlib import suppress
from typing import Annotated

import typer

from bot.errors import UserError
from storage.engine.errors import StorageError

# EX_CONFIG, which tells a service manager that a restart would be in vain.
BAD_SETTING = 78
# Discord resets the token of a bot that connects 1,000 times in a day.
RESTART_PAUSE_SECONDS = 90

app = typer.Typer()

Supervised = Annotated[
    bool,
    typer.Option(
        "--supervised",
        envvar="LADDERKEEP_SUPERVISED",
        help="For Docker, which restarts whatever exits: pause after a fault, and stay idle after a bad setting.",
    ),
]


@app.command()
def run(supervised: Supervised = False) -> None:
    """Run the bot, with DISCORD_TOKEN from the environment or .env."""
    from bot.app import logs
    from bot.app.config import SettingError, load_settings
    from bot.app.runner import serve

    try:
        settings = load_settings()
        logs.start(settings.log_level, settings.token())
        asyncio.run(serve(settings))
    except (UserError, StorageError) as error:
        typer.echo(f"Error: {error}", err=True)
        restart_may_help = not isinstance(error, SettingError)
        if supervised:
            asyncio.run(_hold_back_restart(RESTART_PAUSE_SECONDS if restart_may_help else None))
        raise typer.Exit(1 if restart_may_help else BAD_SETTING) from None


async def _hold_back_restart(seconds: float | None) -> None:
    from bot.app.signals import stop_signal

    stop = stop_signal()
    until = f"for {seconds} seconds" if seconds else "until you mend that and start it again"
    typer.echo(f"The bot has stopped, and will not contact Discord {until}.", err=True)
    with suppress(TimeoutError):
        await asyncio.wait_for(stop.wait(), seconds)
