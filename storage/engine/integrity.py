"""Tells a sound database from a damaged one."""

import aiosqlite

# SQLite 3.40 says this of every row of that table as it was laid out before schema 10.
_FALSE_REPORT = "NULL value in league_posts.channel_id"


async def is_sound(connection: aiosqlite.Connection) -> bool:
    """Reads every page."""
    reports = await _reports(connection, limit=1)
    if reports == {_FALSE_REPORT}:
        reports = await _reports_behind_false_one(connection)
    return not reports and not await connection.execute_fetchall("SELECT 1 FROM pragma_foreign_key_check LIMIT 1")


async def _reports_behind_false_one(connection: aiosqlite.Connection) -> set[str]:
    # Not IS NULL, which SQLite answers from the column's declaration.
    [(rows, really_bad)] = await connection.execute_fetchall(
        """SELECT count(*), total(typeof(event_id) != 'integer' OR typeof(channel_id) != 'integer'
                                  OR typeof(message_id) != 'integer') FROM league_posts"""
    )
    return {_FALSE_REPORT} if really_bad else await _reports(connection, limit=rows + 1) - {_FALSE_REPORT}


async def _reports(connection: aiosqlite.Connection, limit: int) -> set[str]:
    return {report for (report,) in await connection.execute_fetchall(f"PRAGMA integrity_check({limit})")} - {"ok"}
