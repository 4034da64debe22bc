"""Other tools' files, recognised by their content. Anything else goes on to the reader of sheets."""

from bot.features.imports.tools.reader import read_ladder_file, read_league_file

__all__ = ["read_ladder_file", "read_league_file"]
