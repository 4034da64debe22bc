"""The files that belong to a database, and who may read them."""

import glob
import stat
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

SQLITE_HEADER = b"SQLite format 3\0"
BOT_LOCK = ".lock"
WRITE_LOCK = ".write.lock"
RUNNING = ".running"
RESTORING = ".restoring"


def beside(database: Path, suffix: str) -> Path:
    return database.with_name(database.name + suffix)


def companions(database: Path) -> list[Path]:
    """The files that SQLite keeps beside a database, and would apply to any other that took its name."""
    return [beside(database, suffix) for suffix in ("-wal", "-shm", "-journal")]


def working_files(database: Path) -> list[Path]:
    """The database and all that serves it, whether or not they exist at the moment."""
    real = database.resolve()
    return [real, *companions(real), *(beside(real, suffix) for suffix in (BOT_LOCK, WRITE_LOCK, RUNNING))]


def safety_copies(database: Path) -> list[Path]:
    """What upgrades and restores have set aside."""
    return [*_found_beside(database, ".before-v[0-9]*"), *_found_beside(database, ".replaced-[0-9]*")]


def remove_unfinished_restore(database: Path) -> None:
    for path in _found_beside(database, f"{RESTORING}*"):
        path.unlink()


def is_missing(database: Path) -> bool:
    """SQLite takes a file of no length for a new database, too."""
    return not database.exists() or (database.is_file() and not database.stat().st_size)


def create_private(path: Path) -> None:
    """Unless it exists. SQLite gives a database's companions the same mode, and names the fault if this fails."""
    with suppress(OSError):
        path.resolve().touch(0o600, exist_ok=False)


def make_private(paths: Iterable[Path]) -> None:
    """Take away all access but the owner's. Some may be absent, another account's, or on a disk without modes."""
    for path in paths:
        with suppress(OSError):
            if (mode := stat.S_IMODE(path.stat().st_mode)) & 0o077:
                path.chmod(mode & ~0o077)


def _found_beside(database: Path, pattern: str) -> list[Path]:
    real = database.resolve()
    return sorted(real.parent.glob(glob.escape(real.name) + pattern))
