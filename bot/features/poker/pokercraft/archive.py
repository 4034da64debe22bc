"""Opens uploads and the zips among them, within limits."""

import io
import zipfile
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Self

from bot.errors import UserError
from bot.i18n import Text, _
from bot.scoring.poker.records import Skipped

MAX_UPLOAD_MB = 100
MAX_UNPACKED_MB = 200
MAX_FILES = 20_000
MAX_ZIP_DEPTH = 2

_ZIP_START = (b"PK\x03\x04", b"PK\x05\x06")
_DIRECTORY_ENTRY = b"PK\x01\x02"
_ENCRYPTED = 0x1
# Python unpacks the other methods without a bound on their output.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError)


@dataclass(frozen=True, slots=True)
class Upload:
    name: str
    data: bytes

    @classmethod
    def read(cls, path: Path) -> Self:
        """Stops just past the limit, since a pipe does not tell its size."""
        with path.open("rb") as file:
            return cls(path.name, file.read(path.stat().st_size or (MAX_UPLOAD_MB << 20) + 1))


def require_upload_size(sizes: Iterable[int]) -> None:
    if sum(sizes) > MAX_UPLOAD_MB << 20:
        raise UserError(
            _("An upload can be up to {limit} MB in all. Zip the files, or send fewer.", limit=MAX_UPLOAD_MB)
        )


def unpack(uploads: list[Upload]) -> tuple[list[Upload], list[Skipped]]:
    """Every plain file, and what could not be opened."""
    require_upload_size(len(upload.data) for upload in uploads)
    unpacker = _Unpacker()
    unpacker.admit(files=len(uploads), size=0)
    for upload in uploads:
        unpacker.add(upload, depth=0)
    return unpacker.plain, unpacker.skipped


@dataclass
class _Unpacker:
    plain: list[Upload] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    files: int = 0
    size: int = 0

    def admit(self, files: int, size: int) -> None:
        self.files += files
        self.size += size
        if self.files > MAX_FILES:
            raise UserError(_("An upload can hold up to {limit:,} files. Export a shorter period.", limit=MAX_FILES))
        if self.size > MAX_UNPACKED_MB << 20:
            raise UserError(_("An upload can unpack to {limit} MB. Export a shorter period.", limit=MAX_UNPACKED_MB))

    def add(self, file: Upload, depth: int) -> None:
        if not file.data.startswith(_ZIP_START):
            self.plain.append(file)
        elif depth == MAX_ZIP_DEPTH:
            self._skip(file.name, _("it is a zip inside a zip inside a zip"))
        else:
            try:
                self._add_zip(file, depth)
            except _DAMAGE:
                self._skip(file.name, _("the zip is damaged; download it again"))

    def _add_zip(self, file: Upload, depth: int) -> None:
        # Counted before zipfile reads the directory, which for a million entries is itself slow.
        self.admit(files=file.data.count(_DIRECTORY_ENTRY), size=0)
        with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
            members = [member for member in archive.infolist() if not _is_clutter(member.filename)]
            self.admit(files=0, size=sum(member.file_size for member in members))
            if not members:
                self._skip(file.name, _("the zip is empty"))
            elif any(member.flag_bits & _ENCRYPTED or member.compress_type not in _METHODS for member in members):
                self._skip(file.name, _("the zip has a password or an unusual compression method"))
            else:
                for member in members:
                    with archive.open(member) as stream:
                        self.add(Upload(PurePosixPath(member.filename).name, stream.read(member.file_size)), depth + 1)

    def _skip(self, name: str, reason: Text) -> None:
        self.skipped.append(Skipped("broken", name, reason))


def _is_clutter(path: str) -> bool:
    """Folders, and what macOS adds to a zip."""
    return path.endswith("/") or PurePosixPath(path).name.startswith((".DS_Store", "._"))
