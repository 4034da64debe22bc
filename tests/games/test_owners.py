"""Any owner gets the one card and its buttons, and hears of its game's match."""

import sqlite3
import subprocess
import sys

import pytest

from bot.chat import Reply
from bot.core import games, people
from bot.i18n import raw
from cogs.games.buttons import result_buttons
from cogs.games.card import game_card
from cogs.games.posts import GameCards
from tests.support.queues import card, rate, start


async def hear(db, game, _now):
    """It writes with the connection that it is given, so its note stands or falls with the change."""
    await db.run("INSERT INTO bot_state SELECT 'toy ' || count(*), ? FROM bot_state", game.match.status)


async def word(_core, view):
    return Reply(card=game_card(view, raw("Toy final")), controls=result_buttons(view))


async def heard(club):
    return await club.core.db.quick.column("SELECT value FROM bot_state WHERE key LIKE 'toy %' ORDER BY rowid")


@pytest.fixture
async def game(club, monkeypatch):
    monkeypatch.setitem(games.OWNERS, "toy", f"{__name__}:hear")
    GameCards("toy", word).register(club.bot)
    ladder = await rate(club, {club.otter: 1500, club.marten: 1500})
    async with club.core.db.write() as db:
        ids = [(await people.enrol(db, club.guild.id, club.person(each))).id for each in (club.otter, club.marten)]
        scheduled = await games.schedule(db, "toy", ladder, ids, club.channel.id)
        await games.start(db, scheduled, [ids[:1], ids[1:]], club.core.now())
    await club.run_jobs()
    return card(club, "Game on: Toy final")


async def test_it_hears_of_a_report_its_confirmation_an_edit_and_a_void(club, game):
    assert game.buttons == ["🔵 Otter won", "🟠 Marten won", "Draw", "Enter a score"]
    assert "closes" not in game.text
    await club.click(club.marten, game, "🟠 Marten won")
    assert "Toy final\n**Otter**, **Marten**\nReported as match #1." in game.text
    await club.click(club.otter, card(club, "Match #1"), "Confirm")
    for command, options in [("edit", {"score": "2-0"}), ("void", {})]:
        preview = await club.run(club.mod, f"referee {command}", number=1, reason="A test", **options)
        await club.click(club.mod, preview, "Confirm")
    assert await heard(club) == ["pending", "confirmed", "confirmed", "void"]


@pytest.mark.parametrize("ending", ["withdrawn", "expired"])
async def test_it_hears_of_a_report_that_falls_through(club, game, ending):
    await club.click(club.otter, game, "Draw")
    await (club.advance(days=2) if ending == "expired" else club.click(club.otter, card(club, "Match #1"), "Withdraw"))
    assert await heard(club) == ["pending", ending]


async def test_one_match_cannot_be_the_report_of_two_games(club, game):
    await club.click(club.otter, game, "Draw")
    await start(club, [club.badger, club.heron])
    with pytest.raises(sqlite3.IntegrityError, match="match_id"):
        async with club.core.db.write() as db:
            await db.run("UPDATE games SET match_id = (SELECT id FROM matches)")


WITHDRAW = """
import asyncio, sys
from datetime import datetime
from pathlib import Path
from bot.core.context import Actor, Core, Person
from bot.features.matches import confirmation
from storage.engine.database import Database

async def withdraw(path, now, guild_id, member_id):
    assert "bot.features.queue" not in sys.modules
    async with Database(Path(path)) as db:
        core = Core(db, lambda: datetime.fromisoformat(now))
        await confirmation.withdraw(core, Actor(int(guild_id), Person("Otter", int(member_id))), 1)

asyncio.run(withdraw(*sys.argv[1:]))
"""


async def test_the_queue_hears_in_a_process_that_never_imported_it(club):
    game = await start(club, [club.otter, club.marten])
    await club.click(club.otter, game, "Draw")
    arguments = [club.database, club.env.now().isoformat(), club.guild.id, club.otter.id]
    subprocess.run([sys.executable, "-c", WITHDRAW, *map(str, arguments)], check=True)  # noqa: ASYNC221
    assert await club.core.db.quick.value("SELECT count(*) FROM queue_holds") == 2
    await club.run_jobs()
    assert "Game on" in game.text
