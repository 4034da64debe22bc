"""Knows people again by a keyed hash of their id or name, where the id or name itself must not be kept."""

import hmac
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from storage import marks
from storage.engine.database import Reader, Writer
from storage.marks import Kind, Mark


def account(discord_id: int) -> str:
    return f"account:{discord_id}"


def sheet_name(digest: int) -> str:
    """By its digest, which is all that imports keep of a name."""
    return f"name:{digest}"


@dataclass(frozen=True, slots=True)
class Hasher:
    keys: Sequence[str]

    @classmethod
    async def for_writing(cls, db: Writer) -> "Hasher":
        if not await marks.keys(db):
            await marks.add_keys(db, [secrets.token_hex(32)])
        return cls(await marks.keys(db))

    def one(self, subject: str) -> str:
        """The hash to store."""
        return self.every(subject)[0]

    def every(self, subject: str) -> list[str]:
        """The hashes to look for."""
        return [hmac.digest(key.encode(), subject.encode(), "sha256")[:16].hex() for key in self.keys]


@dataclass(frozen=True, slots=True)
class Marked:
    """Those who bear one kind of mark on one server."""

    hasher: Hasher
    by_hash: Mapping[str, Mark]

    @classmethod
    async def load(cls, db: Reader, guild_id: int, kind: Kind, since: int = 0) -> "Marked":
        by_hash = await marks.of_guild(db, guild_id, kind, since)
        return cls(Hasher(await marks.keys(db) if by_hash else ()), by_hash)

    def get(self, subject: str) -> Mark | None:
        return next((self.by_hash[each] for each in self.hasher.every(subject) if each in self.by_hash), None)
