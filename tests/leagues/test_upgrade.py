"""What a database from before formulas had dates, and spins had a line, can still tell."""

import json
import sqlite3
from contextlib import closing

from storage.engine.database import Database
from tests.compatibility.stored import unpack


async def test_earlier_formulas_come_from_the_log_and_a_grants_reach_from_its_holders(tmp_path):
    path = unpack("schema-9", tmp_path)
    with closing(sqlite3.connect(path)) as old, old:
        guild_id, league_id, season_id, number, started_at = old.execute(
            """SELECT guild_id, league_id, league_seasons.id, number, started_at
               FROM league_seasons JOIN leagues ON leagues.id = league_id WHERE ended_at IS NULL"""
        ).fetchone()
        for at, formula, whole_season in ((100, "1", False), (200, "2", True), (300, "3", False), (400, "4", False)):
            was = {"number": number, "started_at": started_at, "formula": formula}
            details = json.dumps({"league_id": league_id, "was": was, "whole_season": whole_season})
            sql = "INSERT INTO audit_log (guild_id, at, action, details) VALUES (?, ?, 'league.formula', ?)"
            old.execute(sql, (guild_id, at, details))
        old.execute(
            """INSERT INTO wheel_spins (wheel_id, player_id, event_id, granted_at)
               SELECT (SELECT min(id) FROM wheels), player_id, event_id, 0 FROM league_finishes
               WHERE place <= 2 AND event_id = (SELECT max(id) FROM league_events)"""
        )
    async with Database(path) as database:
        earlier = await database.quick.all("SELECT season_id, formula, replaced_at FROM league_formulas ORDER BY id")
        assert earlier == [(season_id, "3", 300), (season_id, "4", 400)]
        assert await database.quick.column("SELECT top FROM wheel_spins WHERE event_id IS NOT NULL") == [2, 2]
        assert await database.quick.column("SELECT DISTINCT tie_break FROM league_seasons") == [None]
