"""The files that belong to a database, and who may read them."""

import glob
from pathlib import Path

SQLITE_HEADER = b"SQLite format 3\0"


def beside(database: Path, suffix: str) -> Path:
    return database.with_name(database.name + suffix)


def companions(database: Path) -> list[Path]:
    """The files that SQLite keeps beside a database, and would apply to any other that took its name."""
    return [beside(database, suffix) for suffix in ("-wal", "-shm", "-journal")]


def working_files(database: Path) -> list[Path]:
    """The database and all that serves it, whether or not they exist at the moment."""
    real = database.resolve()
    return [real, *companions(real), beside(real, ".lock"), beside(real, ".write.lock")]


def safety_copies(database: Path) -> list[Path]:
    """What upgrades and restores have set aside."""
    real = database.resolve()
    kinds = ("before-v[0-9]*", "replaced-[0-9]*")
    return [copy for kind in kinds for copy in sorted(real.parent.glob(f"{glob.escape(real.name)}.{kind}"))]
