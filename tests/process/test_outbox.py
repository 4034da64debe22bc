"""`ladderkeep run` when Discord asks for a long wait, and when it is killed with updates still to make."""

import asyncio
import time

from tests.process.test_hosting import host
from tests.process.test_late_and_lost import Club
from tests.standin.crashes import query
from tests.standin.process import BotProcess, until
from tests.standin.rest import Break

NO_GATHERING = "from bot.core.changes import BOARD; object.__setattr__(BOARD, 'gather_seconds', 0)"


async def pinned(club):
    await club.play()
    await club.discord.slash(club.mod, "board pin").answer()
    [board] = club.posts("Live board")
    return board


def edits(club, message):
    return club.discord.rest.requests.count(("PATCH", f"/channels/{message.channel_id}/messages/{message.id}"))


def boards_waiting(database, club, column="due_at"):
    return query(database, f"SELECT {column} FROM outbox WHERE topic = 'board' AND guild_id = {club.server.id}")


async def test_a_long_rate_limit_stays_on_its_server_and_a_kill_loses_and_doubles_nothing(discord, database):
    """A start is slow, so the cases share two, and each has a server of its own."""
    limited, other, failing, cut_off = clubs = [Club(discord) for _each in range(4)]
    async with BotProcess(discord, database, **host(database.parent, NO_GATHERING)) as first:
        await first.logged("Ready as")
        boards = dict(zip(clubs, await asyncio.gather(*map(pinned, clubs)), strict=True))
        pictures = {club: board.files for club, board in boards.items()}

        discord.fail("PATCH", f"/channels/{limited.server.channel_id}/", 429, times=100, retry_after=600)
        await limited.play()
        await until(lambda: boards_waiting(database, limited, "attempts") == [1])
        assert boards_waiting(database, limited)[0] > time.time() + 500
        await limited.play()
        await other.play()
        await until(lambda: boards[other].files != pictures[other])

        # One edit is lost on its way, and one new message is made whose id the bot never hears.
        discord.fail("PATCH", f"/channels/{failing.server.channel_id}/", Break.NO_ANSWER)
        await failing.play()
        await until(lambda: edits(failing, boards[failing]) == 1)
        boards[failing].files = pictures[failing]
        card = await cut_off.report()
        await until(lambda: cut_off.posts("please confirm"))
        del discord.messages[boards[cut_off].id]
        discord.fail("POST", f"/channels/{cut_off.server.channel_id}/messages", Break.NO_ANSWER)
        discord.click(cut_off.marten, card, "Confirm")
        [unheard_of] = await until(lambda: cut_off.posts("Live board"))

    discord.rest.nonces.clear()
    async with BotProcess(discord, database) as second:
        await until(lambda: boards[failing].files != pictures[failing])
        await until(lambda: unheard_of.id in query(database, "SELECT message_id FROM boards"))
        assert await second.stop() == 0

    assert cut_off.posts("Live board") == [unheard_of]
    assert [edits(club, boards[club]) for club in (limited, other, failing)] == [1, 1, 2]
    assert boards[limited].files == pictures[limited]
    assert "Traceback" not in first.log + second.log
