"""A database of very many servers. They are copies of one, since playing each history takes too long."""

import shutil
import sqlite3
from contextlib import closing

from benchmarks.world import Club, built
from bot.core.context import Person

PLAYERS, MATCHES = 20, 40
# Ids that are this far apart fall on neighbouring shards.
_NEXT_SHARD = 1 << 22


class Copy(Club):
    @property
    def id(self):
        return Club(0, PLAYERS, MATCHES).id + self.number * _NEXT_SHARD

    def person(self, seat):
        original = Club(0, PLAYERS, MATCHES).person(seat)
        return Person(original.name, original.discord_id + self.number * PLAYERS)


def copies(servers):
    return [Copy(number, PLAYERS, MATCHES) for number in range(servers)]


async def copied(folder, servers):
    """The path of a database that holds `copies(servers)`."""
    path = folder / f"{servers}-copies.db"
    if not path.exists():
        print(f"Building {path.name}", flush=True)
        draft = shutil.copy(await built(folder, copies(1)), path.with_suffix(".draft"))
        with closing(sqlite3.connect(draft)) as db, db:
            _multiply(db, servers)
        draft.rename(path)
    return path


def _multiply(db, servers):
    strides = {"guilds": _NEXT_SHARD, "ladders": 1, "players": PLAYERS, "matches": MATCHES}
    strides |= {"seasons": 1, "audit_log": 1}
    owners = {"guild_id": "guilds", "ladder_id": "ladders", "match_id": "matches"}
    owners |= dict.fromkeys(("player_id", "discord_id"), "players")
    db.execute("CREATE TEMP TABLE copies (copy INTEGER PRIMARY KEY)")
    db.executemany("INSERT INTO copies VALUES (?)", zip(range(1, servers)))
    for table in (*strides, "participants", "steps", "standings"):
        columns = [name for (name,) in db.execute("SELECT name FROM pragma_table_info(?)", [table])]
        values = (
            f"{name} + copy * {strides[of]}" if (of := (owners | {"id": table}).get(name)) else name for name in columns
        )
        db.execute(f"CREATE TEMP TABLE original AS SELECT * FROM {table}")
        db.execute(f"INSERT INTO {table} SELECT {', '.join(values)} FROM copies CROSS JOIN original")
        db.execute("DROP TABLE original")
