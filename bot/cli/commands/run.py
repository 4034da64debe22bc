"""`ladderkeep run`."""

import asyncio
import logging

import typer

app = typer.Typer()


@app.command()
def run() -> None:
    """Run the bot, with DISCORD_TOKEN from the environment or .env."""
    import discord

    from bot.config import load_settings
    from bot.runner import serve

    settings = load_settings()
    logging.basicConfig(level=settings.log_level, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    asyncio.run(serve(settings))
