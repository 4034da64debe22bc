"""A wheel's file form. A document is the TOML as plain data, which is also what forms edit."""

from bot.features.wheels.files.ready_made import READY_MADE, ready_made
from bot.features.wheels.files.schema import build_wheel, read_document
from bot.features.wheels.files.toml import MAX_FILE_BYTES, Document, check_size, dump_document, load_document

__all__ = [
    "MAX_FILE_BYTES",
    "READY_MADE",
    "Document",
    "build_wheel",
    "check_size",
    "dump_document",
    "load_document",
    "read_document",
    "ready_made",
]
