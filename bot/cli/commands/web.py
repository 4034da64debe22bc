"""`ladderkeep web`, and what `/web` does in Discord."""

import asyncio
import gc
import logging
import os
import sys
from dataclasses import replace
from typing import Annotated

import typer

from bot.cli.data import DatabasePath, GuildId, open_core, operator

# Where cores are few, the bot has 3 seconds to acknowledge and a visitor can wait.
NICENESS = 10

app = typer.Typer()


@app.command()
def web(
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="The port.", show_default="LADDERKEEP_WEB_PORT, or 8080")
    ] = None,
    db: DatabasePath = None,
) -> None:
    """Serve the published servers' sites, and the API."""
    from bot.app import logs
    from bot.app.config import load_settings
    from bot.app.signals import stop_signal
    from bot.web import server

    settings = load_settings()
    logging.basicConfig(level=max(logging.INFO, logging.getLevelNamesMapping()[settings.log_level]), format=logs.FORMAT)

    async def run() -> None:
        stop = stop_signal()
        async with open_core(db) as core:
            with server.listen(settings.web_host, settings.web_port if port is None else port) as listener:
                await server.serve(
                    replace(core, public_url=settings.public_url),
                    listener,
                    settings,
                    stop,
                    lambda: typer.echo(f"Serving on {server.url_of(listener)}. A published server is at /s/ADDRESS."),
                )

    if sys.platform != "win32":
        os.nice(NICENESS)
    gc.freeze()
    asyncio.run(run())


@app.command()
def publish(
    address: Annotated[
        str | None, typer.Argument(help="The end of its link: riverside-club.", show_default="an unguessable one")
    ] = None,
    title: Annotated[str | None, typer.Option(help="The club's name.", show_default="the address")] = None,
    indexed: Annotated[bool | None, typer.Option(help="Whether search engines may list it.")] = None,
    db: DatabasePath = None,
    guild: GuildId = None,
) -> None:
    """Show a server's tables and results on the web, and print its link."""
    from bot.app.config import load_settings
    from bot.features.web import sites

    async def run() -> str:
        async with open_core(db) as core:
            site = await sites.publish(core, await operator(core, guild), address, title=title, indexed=indexed)
            return site.address

    settings = load_settings()
    typer.echo(f"{settings.public_url or f'http://127.0.0.1:{settings.web_port}'}/s/{asyncio.run(run())}")


@app.command()
def unpublish(db: DatabasePath = None, guild: GuildId = None) -> None:
    """Take a server off the web."""
    from bot.features.web import sites

    async def run() -> None:
        async with open_core(db) as core:
            await sites.unpublish(core, await operator(core, guild))

    asyncio.run(run())
    typer.echo("The server is off the web.")


@app.command()
def api_key(
    name: Annotated[str, typer.Argument(help="What will use it. The audit log shows this name.")],
    revoke: Annotated[bool, typer.Option("--revoke", help="Stop the key of this name from working.")] = False,
    db: DatabasePath = None,
    guild: GuildId = None,
) -> None:
    """Make a key with which a game server can record matches, and print it."""
    from bot.features.web import keys

    async def run() -> str:
        async with open_core(db) as core:
            actor = await operator(core, guild)
            if revoke:
                return f"The key {(await keys.revoke(core, actor, name)).name} no longer works."
            return await keys.create(core, actor, name)

    typer.echo(asyncio.run(run()))
