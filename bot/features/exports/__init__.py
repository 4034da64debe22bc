"""Takes a community's record out: as spreadsheets, or the whole server as JSON."""

from bot.core.downloads import Export
from bot.features.exports.exporting import What, download, export
from bot.features.exports.server import is_server_file, load_server

__all__ = ["Export", "What", "download", "export", "is_server_file", "load_server"]
