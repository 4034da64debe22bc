"""A short hash of text that fits an SQLite integer. Stored rows hold these, so it must never change."""

import hashlib


def digest(text: str) -> int:
    return int.from_bytes(hashlib.blake2b(text.encode(errors="replace"), digest_size=8).digest(), signed=True)
