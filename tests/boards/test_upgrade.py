"""What a database from before the outbox was keeping current."""

import json
import sqlite3
from contextlib import closing

from storage.engine.database import Database
from tests.compatibility.stored import unpack


async def test_every_board_recap_and_role_is_queued(tmp_path):
    path = unpack("schema-9", tmp_path)
    with closing(sqlite3.connect(path)) as old:
        boards = [board_id for (board_id,) in old.execute("SELECT id FROM boards ORDER BY id")]
        recaps = [list(row) for row in old.execute("SELECT ladder_id, done_at FROM recaps")]
    assert boards
    assert recaps
    async with Database(path) as database:
        subjects = "SELECT subject FROM outbox WHERE topic = ? ORDER BY subject"
        assert await database.quick.column(subjects, "board") == boards
        assert await database.quick.column(subjects, "roles") == [0]
        assert list(map(json.loads, await database.quick.column(subjects, "recap.timer"))) == recaps
