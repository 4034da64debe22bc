"""Copies a database while it is in use. A plain file copy would miss whatever is still in the write-ahead log."""

import asyncio
import os
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import aiosqlite

from storage.engine.errors import naming_faults
from storage.engine.files import beside, companions


async def copy_to(source: aiosqlite.Connection, source_path: Path, target: Path) -> None:
    async with appearing_whole(target) as unfinished:
        await vacuum_into(source, source_path, unfinished, target)


@asynccontextmanager
async def appearing_whole(target: Path) -> AsyncIterator[Path]:
    """Yields an empty, private file. It takes the target's place, on disk, only if the block ends well."""
    unfinished = beside(target, ".part")
    remove(unfinished)
    unfinished.touch(0o600)
    try:
        yield unfinished
        await asyncio.to_thread(move_durably, unfinished, target)
    finally:
        remove(unfinished)


async def vacuum_into(source: aiosqlite.Connection, source_path: Path, unfinished: Path, target: Path) -> None:
    try:
        with naming_faults(source_path, written=target):
            await source.execute("VACUUM INTO ?", (str(unfinished),))
    except BaseException:
        await source.interrupt()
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


def free_bytes(beside: Path) -> int:
    return shutil.disk_usage(beside.parent).free
