"""Backups by hand and by the day, and restoring one."""

import glob
import logging
from datetime import UTC, datetime, time, timedelta
from pathlib import Path

from bot.errors import UserError
from bot.i18n import raw
from storage import backups, copying, files
from storage.backups import Contents
from storage.errors import StorageError

RETRY = timedelta(hours=1)
# The copies made before an upgrade or a restore hold personal data too, so they cannot stay for ever.
SAFETY_COPY_DAYS = 30
SPARE_BYTES = 50 << 20

log = logging.getLogger(__name__)


async def back_up(database: Path, target: Path) -> Contents:
    _require_file(database, "database")
    await backups.back_up(database, target)
    return await backups.examine(target)


async def restore(backup: Path, database: Path, now: datetime) -> tuple[Contents, Path | None]:
    """Returns what was restored, and where the database that it replaced is kept."""
    _require_file(backup, "backup")
    database, kept_as = _places_for_restore(backup, database, now)
    contents = await backups.restore(backup, database, kept_as)
    return contents, kept_as if kept_as.exists() else None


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

    async def keep_up(self, now: datetime) -> float:
        """Make today's if it is missing, and return when to come back."""
        today = now.astimezone(UTC).date()
        try:
            if self._keep:
                await self._make(self._folder / self._name(today.isoformat()))
            self._expire_safety_copies(now)
        except (OSError, StorageError, UserError) as error:
            log.error("The daily backup failed, and will be tried again in an hour. %s", error)
            return (now + RETRY).timestamp()
        return datetime.combine(today + timedelta(days=1), time(), UTC).timestamp()

    async def _make(self, target: Path) -> None:
        if target not in self.existing():
            self._prepare_folder(target)
            await backups.back_up(self._database, target)
            log.info("Backed up to %s.", target)
        # Today's is spared by name: a clock that once ran ahead may have left later ones.
        for old in [path for path in reversed(self.existing()) if path != target][self._keep - 1 :]:
            copying.remove(old)

    def _prepare_folder(self, target: Path) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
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


def _require_file(path: Path, what: str) -> None:
    if not path.is_file():
        raise UserError(raw("There is no {what} at {path}.", what=what, path=str(path)))


def _places_for_restore(backup: Path, database: Path, now: datetime) -> tuple[Path, Path]:
    database = database.resolve()
    if backup.resolve() == database:
        raise UserError(raw("{path} is the database itself. Name a backup.", path=str(backup)))
    while (kept_as := database.with_name(f"{database.name}.replaced-{now:%Y%m%d-%H%M%S}")).exists():
        now += timedelta(seconds=1)
    return database, kept_as
