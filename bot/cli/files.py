"""The one way for a command to write a file, so that a slip of the hand destroys nothing."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, BinaryIO, Literal

import typer

from bot.errors import UserError
from bot.i18n import raw
from storage.engine import files

Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace the file if it exists.")]

_PNG_HEADER = b"\x89PNG\r\n\x1a\n"


@dataclass(frozen=True, slots=True)
class OutputFile:
    """Make it before the work, since that is when a bad name is refused. `db` is the command's --db, if it has one."""

    path: Path
    overwrite: bool
    db: Path | None = None
    kind: Literal["png", "backup", "other"] = "other"

    def __post_init__(self) -> None:
        self._check()

    def write(self, content: bytes) -> None:
        with self.open() as file:
            file.write(content)

    @contextmanager
    def open(self, *, private: bool = False) -> Iterator[BinaryIO]:
        """The file appears whole or not at all. A private one is readable by its owner alone."""
        self._check()
        if _is_stream(self.path):
            with self.path.open("wb") as stream:
                yield stream
            return
        target = self.path.resolve()
        unfinished = files.beside(target, f".{secrets.token_hex(4)}.part")
        unfinished.touch(0o600 if private else 0o666, exist_ok=False)
        try:
            if target.exists() and not private:
                shutil.copymode(target, unfinished)
            with unfinished.open("wb") as file:
                yield file
            unfinished.replace(target)
        finally:
            unfinished.unlink(missing_ok=True)

    def _check(self) -> None:
        if problem := self._never_written() or self._problem():
            raise UserError(raw(problem, path=str(self.path)))

    def _never_written(self) -> str | None:
        from bot.app.backups import copies_of
        from bot.app.config import ENV_FILE, load_settings
        from bot.features.privacy import list_path

        if ENV_FILE.name in (self.path.name, self.path.resolve().name) or _same(self.path, ENV_FILE):
            return "{path} is the file for the bot's token and settings. Choose another name."
        settings = load_settings()
        for database in (self.db or settings.database, settings.database):
            if any(_same(self.path, each) for each in files.working_files(database)):
                return "{path} is the database itself, or a part of it. Choose another name."
            folder = settings.backups_of(database)
            if any(_same(self.path, each) for each in (*copies_of(database, folder), list_path(folder, database))):
                return "{path} is one of the bot's own backups. Choose another name."
        return None

    def _problem(self) -> str | None:
        if self.path.is_dir():
            return "{path} is a folder. Give the name of a file."
        if _is_stream(self.path):
            return "{path} is not an ordinary file. Choose another name." if self.kind == "backup" else None
        target = self.path.resolve()
        if not target.parent.is_dir():
            return "The folder for {path} does not exist."
        if not os.access(target.parent, os.W_OK):
            return "The folder for {path} cannot be written to."
        return self._problem_with_replacing(target) if target.exists() else None

    def _problem_with_replacing(self, target: Path) -> str | None:
        with target.open("rb") as file:
            header = file.read(len(files.SQLITE_HEADER))
        in_use = any(each.exists() for each in files.companions(target))
        if header == files.SQLITE_HEADER and (in_use or self.kind != "backup"):
            return "{path} is a database. Choose another name."
        if self.overwrite or (self.kind == "png" and header.startswith(_PNG_HEADER)):
            return None
        return "{path} already exists. Choose another name, or add --overwrite."


def png_file(path: Path | None, overwrite: bool, db: Path | None = None) -> OutputFile | None:
    """For a --png option. A picture may replace a picture without --overwrite."""
    return OutputFile(path, overwrite, db, "png") if path else None


def _same(one: Path, other: Path) -> bool:
    """Under any name: through a symbolic or a hard link, or in another case where the disk ignores case."""
    return one.resolve() == other.resolve() or (one.exists() and other.exists() and one.samefile(other))


def _is_stream(path: Path) -> bool:
    return path.is_char_device() or path.is_fifo()
