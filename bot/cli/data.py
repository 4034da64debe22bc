"""What the commands that use the database share."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.errors import UserError
from bot.i18n import raw

if TYPE_CHECKING:
    from bot.services.core import Actor, Core
    from storage.ladders import Ladder

DatabasePath = Annotated[
    Path | None, typer.Option("--db", help="The database file.", show_default="LADDERKEEP_DATABASE, or ladderkeep.db")
]
GuildId = Annotated[
    int | None, typer.Option("--guild", min=0, max=2**63 - 1, help="The server's id.", show_default="the only server")
]
LadderName = Annotated[str | None, typer.Option("--ladder", metavar="NAME", show_default="the only ladder")]


def database_path(given: Path | None) -> Path:
    from bot.config import load_settings

    return given or load_settings().database


@asynccontextmanager
async def open_core(given: Path | None, *, create: bool = False) -> AsyncIterator["Core"]:
    from bot.services.core import Core
    from storage.database import Database

    path = database_path(given)
    if not create and not path.exists():
        raise UserError(raw("There is no database at {path}. Name it with --db.", path=str(path)))
    async with Database(path) as database:
        yield Core(database)


async def operator(core: "Core", guild_id: int | None, *, create: bool = False) -> "Actor":
    """The command line's actor on the given server, the only one, or a local one in an empty database."""
    from bot.services import guilds
    from bot.services.core import Actor

    if guild_id is not None and not create and guild_id not in await guilds.ids(core):
        raise UserError(raw("This database has no server {id}.", id=str(guild_id)))
    if guild_id is None:
        known = await guilds.ids(core) or [guilds.LOCAL_GUILD_ID]
        if len(known) > 1:
            listed = ", ".join(map(str, known[:10]))
            raise UserError(raw("This database holds several servers ({ids}). Choose one with --guild.", ids=listed))
        guild_id = known[0]
    return Actor.operator(guild_id)


async def pick_ladder(core: "Core", actor: "Actor", name: str | None) -> "Ladder":
    from bot.services import ladders

    fitting = await ladders.candidates(core.db.quick, actor, name)
    if not fitting:
        raise UserError(raw("There is no ladder here yet. `ladderkeep import` makes one from a sheet of results."))
    if len(fitting) > 1:
        raise UserError(raw("Choose a ladder with --ladder: {names}.", names=", ".join(each.name for each in fitting)))
    return fitting[0]
