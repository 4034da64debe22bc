"""Backups by hand and by the day, and noticing that a database has been lost."""

import glob
import logging
from datetime import UTC, datetime, time, timedelta
from pathlib import Path

from bot.app.config import SettingError
from bot.core.outbox import Topic
from bot.errors import UserError
from bot.i18n import raw
from storage.engine import backups, copying, files
from storage.engine.backups import Contents
from storage.engine.errors import Fault, StorageError

RETRY = timedelta(hours=1)
# The copies made before an upgrade or a restore hold personal data too, so they cannot stay for ever.
SAFETY_COPY_DAYS = 30
SPARE_BYTES = 50 << 20

DAILY_BACKUP = Topic[int]("database.backup", gather_seconds=0, needs_discord=False)

log = logging.getLogger(__name__)


async def back_up(database: Path, target: Path, folder: Path) -> Contents:
    require_database(database, folder)
    return await backups.back_up(database, target)


def require_database(database: Path, folder: Path) -> None:
    refuse_to_start_empty(database, folder)
    if files.is_missing(database):
        raise UserError(raw("There is no database at {path}. Name it with --db.", path=str(database.absolute())))


def refuse_to_start_empty(database: Path, folder: Path) -> None:
    """A database that has backups was lost, and an empty one in its place would rotate them all away."""
    if not files.is_missing(database):
        return
    daily = DailyBackups(database, folder, keep=0).existing()
    # The rest are the logs of a replaced database.
    safety = [copy for copy in files.safety_copies(database) if copy.name[-1].isdigit()]
    if not daily and not safety:
        return
    newest = daily[-1] if daily else max(safety, key=lambda copy: copy.stat().st_mtime)
    places = [folder.absolute() / f"{database.stem}-*.db"] if daily else []
    raise SettingError(
        raw(
            "The database {path} is missing or empty, but it has backups. To bring it back, run: "
            'ladderkeep restore "{newest}" --db "{path}". '
            "To start afresh, first move these to another folder: {copies}",
            path=str(database.absolute()),
            newest=str(newest.absolute()),
            copies=", ".join(map(str, places + safety)),
        )
    )


def copies_of(database: Path, folder: Path) -> list[Path]:
    """Every copy that Ladderkeep made of its own accord."""
    return [*files.safety_copies(database), *DailyBackups(database, folder, keep=0).existing()]


class DailyBackups:
    """One for each UTC day on which the bot runs. Rotation goes by count, so that downtime never empties the folder."""

    def __init__(self, database: Path, folder: Path, keep: int) -> None:
        self._database, self._folder, self._keep = database, folder, keep

    def existing(self) -> list[Path]:
        """Oldest first."""
        return sorted(self._folder.glob(self._name("[0-9]" * 4 + "-[0-9][0-9]" * 2, pattern=True)))

    async def keep_up(self, now: datetime) -> int:
        """Make today's if it is missing, and return when to come back."""
        today = now.astimezone(UTC).date()
        try:
            self._make_private()
            if self._keep:
                await self._make(self._folder / self._name(today.isoformat()))
            self._expire_safety_copies(now)
            files.remove_unfinished_restore(self._database)
        except (OSError, StorageError, UserError) as error:
            log.error("The daily backup failed, and will be tried again in an hour. Older ones are kept. %s", error)
            return int((now + RETRY).timestamp())
        return int(datetime.combine(today + timedelta(days=1), time(), UTC).timestamp())

    async def _make(self, target: Path) -> None:
        # Today's is spared by name: a clock that once ran ahead may have left later ones.
        surplus = [path for path in reversed(self.existing()) if path != target][self._keep - 1 :]
        # Nothing is deleted on the word of a file that was not checked just now.
        if target not in self.existing() or (surplus and await _is_damaged(target)):
            self._prepare_folder(target)
            await backups.back_up(self._database, target)
            log.info("Backed up to %s.", target)
        for old in surplus:
            copying.remove(old)

    def _make_private(self) -> None:
        files.make_private(self.existing())
        # The host may have named a folder that serves others too.
        held = list(self._folder.glob("*"))
        if held and all(path.name.startswith(self._database.stem) for path in held):
            files.make_private([self._folder])

    def _prepare_folder(self, target: Path) -> None:
        self._folder.mkdir(0o700, parents=True, exist_ok=True)
        for unfinished in self._folder.glob(self._name("????-??-??", pattern=True) + ".part*"):
            unfinished.unlink()
        # A backup that filled the disk would stop results from being saved.
        if copying.free_bytes(target) < self._database.stat().st_size + SPARE_BYTES:
            raise UserError(raw("There is too little free space in {folder}.", folder=str(self._folder)))

    def _expire_safety_copies(self, now: datetime) -> None:
        oldest = (now - timedelta(days=SAFETY_COPY_DAYS)).timestamp()
        for copy in files.safety_copies(self._database):
            if copy.stat().st_mtime < oldest:
                copy.unlink()
                log.info("Deleted %s, which was over %d days old.", copy, SAFETY_COPY_DAYS)

    def _name(self, day: str, *, pattern: bool = False) -> str:
        return f"{glob.escape(self._database.stem) if pattern else self._database.stem}-{day}.db"


async def _is_damaged(backup: Path) -> bool:
    try:
        await backups.examine(backup)
    except StorageError as error:
        if error.fault is not Fault.DAMAGED:
            raise
        return True
    return False
