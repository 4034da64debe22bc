"""GGPoker's PokerCraft exports: hand histories and tournament summaries, as text or zips."""

from bot.features.poker.pokercraft.archive import Upload, require_upload_size
from bot.features.poker.pokercraft.reader import read_records

__all__ = ["Upload", "read_records", "require_upload_size"]
