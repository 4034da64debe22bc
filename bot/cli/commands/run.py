"""`ladderkeep run`."""

import asyncio

import typer

# EX_CONFIG, which tells a service manager that a restart would be in vain.
BAD_SETTING = 78

app = typer.Typer()


@app.command()
def run() -> None:
    """Run the bot, with DISCORD_TOKEN from the environment or .env."""
    from bot import logs
    from bot.config import SettingError, load_settings
    from bot.runner import serve

    try:
        settings = load_settings()
        logs.start(settings.log_level, settings.token())
        asyncio.run(serve(settings))
    except SettingError as error:
        typer.echo(f"Error: {error}", err=True)
        raise typer.Exit(BAD_SETTING) from None
