"""A record of what was read, which can tell later whether the database would still give the same answers."""

import marshal
from hashlib import blake2b

from storage.engine.database import Database, Reader, Row


async def commit_mark(database: Database) -> int:
    """Changes with every commit, by any process."""
    return int(await database.quick.value("PRAGMA data_version"))


class Reads:
    """Queries, each with a digest of its rows."""

    def __init__(self, mark: int) -> None:
        self.mark = mark
        """The `commit_mark` from before the first of them."""
        self.answers: set[tuple[str, tuple[object, ...], bytes]] = set()

    async def still_hold(self, db: Reader, mark: int) -> bool:
        if mark == self.mark:
            return True
        for sql, parameters, digest in self.answers:
            if _digest(await db.all(sql, *parameters)) != digest:
                return False
        return True


class RecordingReader(Reader):
    def __init__(self, db: Reader, reads: Reads) -> None:
        self.source, self._reads = db, reads

    async def all(self, sql: str, *parameters: object) -> list[Row]:
        rows = await self.source.all(sql, *parameters)
        self._reads.answers.add((sql, parameters, _digest(rows)))
        return rows


def unrecorded(db: Reader) -> Reader:
    """For long reads that need not be asked again, because a stamp that changes with them has been read."""
    return db.source if isinstance(db, RecordingReader) else db


def _digest(rows: list[Row]) -> bytes:
    # Later versions of the format write equal values differently, by whether they are the same object.
    return blake2b(marshal.dumps(rows, 2), digest_size=16).digest()
