"""`ladderkeep attach` and `delete-server`: for a history that no Discord server sees."""

import asyncio
from typing import Annotated

import typer

from bot.cli.data import MAX_ID, DatabasePath, open_core, operator
from bot.cli.output import progress_bar

app = typer.Typer()


@app.command()
def attach(
    guild: Annotated[
        int | None, typer.Option(min=0, max=MAX_ID, help="The server's id.", show_default="the one that the bot is in")
    ] = None,
    source: Annotated[
        int, typer.Option("--from", min=0, max=MAX_ID, help="The id that the history is under.", show_default="none")
    ] = 0,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show what would happen, and write nothing.")] = False,
    db: DatabasePath = None,
) -> None:
    """Give a Discord server the history that was imported without --guild, or under a wrong id."""
    from bot.features.servers import attaching

    async def run() -> attaching.Attached:
        async with open_core(db, dry_run=dry_run) as core:
            if dry_run:
                async with core.db.read() as snapshot:
                    return await attaching.plan(snapshot, source, guild)
            with progress_bar("Attaching") as progress:
                return await attaching.attach(core, source, guild, progress)

    done = asyncio.run(run())
    for old, new in done.tables:
        typer.echo(old if old == new else f"{old}, as “{new}”, since the server already has one of that name")
    if done.joined_players:
        typer.echo(f"Players whom the server already knows: {done.joined_players:,}.")
    for what, offset in (("Match", done.match_offset), ("Import", done.import_offset)):
        if offset:
            typer.echo(f"{what} numbers follow the server's own: 1 becomes {offset + 1}.")
    if done.address:
        typer.echo(f"Its web site goes off. In the server, /web publish address:{done.address} brings it back.")
    if dry_run:
        typer.echo(f"That would go to server {done.guild_id}. Nothing was written.")
    else:
        typer.echo(f"Attached to server {done.guild_id}. There, /referee link joins a guest to a member.")


@app.command()
def delete_server(
    guild: Annotated[int, typer.Option(min=0, max=MAX_ID, help="The server's id.")],
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
    db: DatabasePath = None,
) -> None:
    """Delete all that is stored for a server that the bot is not in."""
    from bot.features.servers import retention

    async def names() -> list[str]:
        async with open_core(db, dry_run=True) as core:
            return await retention.names_to_delete(core, (await operator(core, guild)).guild_id)

    async def delete() -> None:
        async with open_core(db) as core:
            await retention.delete_now(core, (await operator(core, guild)).guild_id)

    if not yes:
        tables = ", ".join(asyncio.run(names())) or "none"
        typer.confirm(f"Delete server {guild} for good, with its ladders and leagues ({tables})?", abort=True)
    asyncio.run(delete())
    typer.echo(f"Deleted server {guild}. Backups hold it until they expire.")
