"""Copies a database while it is in use. A plain file copy would miss whatever is still in the write-ahead log."""

import asyncio
import os
import shutil
from pathlib import Path

import aiosqlite

from storage.errors import naming_faults
from storage.files import companions


async def copy_to(source: aiosqlite.Connection, source_path: Path, target: Path) -> None:
    """The target appears whole and on disk, or not at all."""
    unfinished = target.with_name(f"{target.name}.part")
    _make_empty(unfinished, like=source_path)
    try:
        with naming_faults(source_path, written=target):
            await source.execute("VACUUM INTO ?", (str(unfinished),))
        await asyncio.to_thread(move_durably, unfinished, target)
    except BaseException:
        await source.interrupt()
        remove(unfinished)
        raise


def move_durably(source: Path, target: Path) -> None:
    with source.open("rb+") as file:
        os.fsync(file.fileno())
    source.replace(target)
    if os.name == "posix":
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def remove(database: Path) -> None:
    for path in (*companions(database), database):
        path.unlink(missing_ok=True)


def _make_empty(path: Path, like: Path) -> None:
    """It is readable by no one who cannot read the original."""
    remove(path)
    path.touch(mode=0o600 | like.stat().st_mode & 0o066)


def free_bytes(beside: Path) -> int:
    return shutil.disk_usage(beside.parent).free
