"""What every upload needs first: a size limit, unpacking and a text encoding."""

import codecs
import io
import zipfile
import zlib
from pathlib import Path, PurePosixPath

from bot.errors import UserError
from bot.i18n import _

MAX_FILE_MB = 100
MAX_UNPACKED_MB = 400
CODE_PAGES = ["cp1251", "cp1252"]
LIKELY_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", *CODE_PAGES]

_ZIP = b"PK\x03\x04"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_WORKBOOK_PARTS = {"[Content_Types].xml", "xl/workbook.xml", "content.xml"}


def check_size(size: int) -> None:
    if size > MAX_FILE_MB << 20:
        raise UserError(_("The file is larger than {limit} MB. Split it into parts.", limit=MAX_FILE_MB))


def read_file(path: Path) -> bytes:
    with path.open("rb") as file:
        data = file.read((MAX_FILE_MB << 20) + 1)
    check_size(len(data))
    return data


def is_workbook(unpacked: bytes) -> bool:
    return unpacked.startswith((_ZIP, _OLD_EXCEL))


def unpack(data: bytes) -> bytes:
    """The one file inside a zip archive. A workbook, or anything that is no archive, comes back as it is."""
    if not data.startswith(_ZIP):
        return data
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_MB << 20:
                raise UserError(
                    _("The file unpacks to more than {limit} MB. Split it into parts.", limit=MAX_UNPACKED_MB)
                )
            if _WORKBOOK_PARTS.intersection(archive.namelist()):
                return data
            names = [name for name in archive.namelist() if PurePosixPath(name).suffix and "__MACOSX" not in name]
            if len(names) != 1:
                raise UserError(_("The archive must hold exactly one file. Unpack it and import each file by itself."))
            with archive.open(names[0]) as member:
                return member.read(MAX_UNPACKED_MB << 20)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError, OSError):
        raise damaged() from None


def zipped(name: str, data: bytes) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, data)
    return out.getvalue()


def damaged() -> UserError:
    return UserError(_("The file is damaged, has a password, or is no spreadsheet. Save it again as CSV or xlsx."))


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text, and the name of the encoding that it was read in."""
    import chardet

    if encoding is None:
        # Without an end of line, chardet takes the last letters of a code page for UTF-8 that was cut short.
        found = chardet.detect(data + b"\r\n", include_encodings=LIKELY_ENCODINGS, max_bytes=MAX_UNPACKED_MB << 20)
        encoding = found["encoding"]
    try:
        return data.decode(encoding or "utf-8").removeprefix("\ufeff"), codecs.lookup(encoding or "utf-8").name
    except LookupError:
        raise UserError(_("“{name}” is not an encoding. Try utf-8, cp1251 or cp1252.", name=encoding)) from None
    except ValueError:
        raise UserError(
            _(
                "The file is not text in {name}. Save it as CSV UTF-8 or xlsx, or name its encoding with the "
                "encoding option (--encoding).",
                name=encoding or "utf-8",
            )
        ) from None
