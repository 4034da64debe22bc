"""Takes a community's record out: as spreadsheets, or the whole server as JSON."""

from bot.services.downloads import Export
from bot.services.exports.exporting import What, download, export
from bot.services.exports.server import is_server_file, load_server

__all__ = ["Export", "What", "download", "export", "is_server_file", "load_server"]
