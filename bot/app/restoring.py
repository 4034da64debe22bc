"""Putting a backup in the database's place."""

from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from bot.core import changes, restores
from bot.core.context import Core
from bot.errors import UserError
from bot.features import privacy
from bot.i18n import raw
from storage import guilds
from storage.engine import backups, bot_state, dump, files
from storage.engine.backups import Contents
from storage.engine.database import Database
from storage.servers import retention

_IN_BUTTONS = ("games", "tournaments", "queue_subs", "party_invitations", "claims", "league_nights", "wheel_spins")


class Restored(NamedTuple):
    contents: Contents
    database: Path
    replaced: Path | None
    """Where the database that was there is kept, if there was one."""
    reapplied: int
    """Deletions and hiding that were chosen after the backup was made."""


async def restore(backup: Path, database: Path, folder: Path, now: datetime) -> Restored:
    """`folder` is the database's backup folder."""
    real, kept_as = _places(backup, database, now)

    async def prepare(copy: Database) -> int:
        """What must not go back in time. The copy takes the database's place only once all of this is on disk."""
        core = Core(copy, lambda: now)
        await _forget_what_is_stale(core)
        return await privacy.reapply(core, database=database, backup=backup, folder=folder)

    contents, reapplied = await backups.restore(backup, real, kept_as, prepare)
    return Restored(contents, real, kept_as if kept_as.exists() else None, reapplied)


async def _forget_what_is_stale(core: Core) -> None:
    async with core.db.write() as db:
        # Discord may have been sent other commands since, by the release that is being undone.
        await bot_state.forget(db, bot_state.SYNCED_COMMANDS)
        await retention.restart_countdowns(db)
        # A lost row's buttons must not act on a new one. The clock outruns the ids, even if the database is gone.
        await dump.skip_ids(db, dict.fromkeys(_IN_BUTTONS, core.now()))
        await restores.note(db, core.now())
        # Discord shows a later state than this.
        for guild_id in await guilds.ids(db):
            await changes.arrived(db, guild_id)


def _places(backup: Path, database: Path, now: datetime) -> tuple[Path, Path]:
    database = database.resolve()
    if not backup.is_file():
        raise UserError(raw("There is no backup at {path}.", path=str(backup)))
    if database.exists() and backup.samefile(database):
        raise UserError(raw("{path} is the database itself. Name a backup.", path=str(backup)))
    if database.is_dir():
        raise UserError(raw("{path} is a folder. Give --db the name of a file.", path=str(database)))
    if not database.parent.is_dir():
        raise UserError(raw("The folder for {path} does not exist.", path=str(database)))
    while (kept_as := files.beside(database, f".replaced-{now:%Y%m%d-%H%M%S}")).exists():
        now += timedelta(seconds=1)
    return database, kept_as
