"""Backing up a club, and taking it back to that backup."""

from bot.app import restoring
from bot.app.client import create_bot
from tests.support.cli import ladderkeep


def back_up(club, name):
    backup = club.database.with_name(name)
    assert ladderkeep("backup", backup, "--db", club.database).code == 0
    return backup


async def restore(club, backup):
    await club.advance(minutes=1)
    now = club.core.clock()
    await club.bot.close()
    await restoring.restore(backup, club.database, backup.parent / "backups", now)
    await club.env.restart_bot(create_bot(club.database))
    await club.run_jobs()
