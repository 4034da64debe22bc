"""A posted podium follows its season, and is posted once."""

import asyncio
import gzip
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from bot.chat import posting
from bot.core.context import Core
from bot.features.seasons import posts
from storage import outbox
from storage.engine.database import Database
from tests.compatibility.stored import DATA
from tests.support.leagues import add_league
from tests.support.matches import beats, record
from tests.support.seasons import confirmed, end_season


@pytest.fixture
async def ladder(club):
    return await record(club.core, club.operator, [beats(club.person(club.otter), club.person(club.marten))])


@pytest.fixture
def edits(monkeypatch):
    """The ids of the messages that the bot edits by itself."""
    edited, edit = [], posting.edit

    async def noting(bot, guild_id, channel_id, message_id, reply):
        edited.append(message_id)
        await edit(bot, guild_id, channel_id, message_id, reply)

    monkeypatch.setattr(posting, "edit", noting)
    return edited


def podiums(club):
    return [post for post in club.posts() if "Season podium" in post.text]


async def moderate(club, command, label="Confirm", **options):
    await club.click(club.mod, await club.run(club.mod, command, **options), label)
    await club.run_jobs()


async def swap_the_winner(club):
    await moderate(club, "referee edit", number=1, winners="Marten", losers="Otter", reason="Swapped")


@pytest.mark.parametrize("options", [{}, {"when": "today"}])
async def test_a_correction_redraws_every_post_of_the_podium(club, ladder, options):
    await confirmed(club, "season end", **options)
    await club.advance(days=1)
    await club.choose(club.mod, await club.run(club.mod, "season list"), ["1"])
    await club.restart()
    await swap_the_winner(club)
    announced, repeated = podiums(club)
    assert "Congratulations, **Marten**!" in announced.text
    assert "Congratulations" not in repeated.text
    assert all("1. Marten, 1548" in post.text for post in (announced, repeated))


async def test_only_a_podium_that_has_changed_is_redrawn(club, ladder, edits):
    await confirmed(club, "season end", reset="full")
    await record(club.core, club.operator, [beats("Stoat", "Wren")])
    await confirmed(club, "season end")
    await club.run_jobs()
    await swap_the_winner(club)
    await club.restart()
    await club.run_jobs()
    assert edits == [podiums(club)[0].id]


async def test_hiding_takes_the_rating_off_and_a_deletion_the_name(club, ladder):
    podium = await confirmed(club, "season end")
    await club.run(club.otter, "privacy hide")
    await club.run_jobs()
    assert "1. Otter" in podium.text
    assert "1548" not in podium.text
    asked = await club.run(club.otter, "privacy delete")
    await club.click(club.otter, asked, asked.buttons[0])
    await club.run_jobs()
    assert "Otter" not in podium.text
    assert "2. Marten, 1452" in podium.text


async def test_a_corrected_event_redraws_its_leagues_podium(club):
    await add_league(club, "Otter, Marten")
    podium = await confirmed(club, "season end")
    await moderate(club, "league-admin edit", "Save", number=1, players="Marten, Otter")
    assert "Congratulations, **Marten**!" in podium.text


async def test_a_deleted_podium_stays_deleted_and_is_tried_once(club, ladder, edits):
    podium = await confirmed(club, "season end")
    await club.bot.get_partial_messageable(podium.channel_id).get_partial_message(podium.id).delete()
    await swap_the_winner(club)
    await club.run(club.otter, "privacy hide")
    await club.run_jobs()
    assert (podiums(club), edits) == ([], [podium.id])


@pytest.mark.parametrize("options", [{}, {"when": "today"}])
async def test_a_podium_whose_id_was_never_stored_is_found_and_not_posted_again(club, ladder, monkeypatch, options):
    async def killed(*_arguments):
        raise asyncio.CancelledError

    with monkeypatch.context() as patch:
        patch.setattr(posts, "note", killed)
        await club.click(club.mod, await club.run(club.mod, "season end", **options), "Confirm")
        if options:
            await club.advance(days=1)
        assert len(podiums(club)) == 1
        await club.bot.close()
    await club.restart(hours=1)
    await club.run_jobs()
    await swap_the_winner(club)
    [podium] = podiums(club)
    assert "Congratulations, **Marten**!" in podium.text


async def test_a_command_that_was_killed_before_its_answer_still_gets_its_podium(club, ladder):
    await end_season(club.core, replace(club.operator, channel_id=club.channel.id), ladder)
    await club.restart(hours=1)
    await club.run_jobs()
    [podium] = podiums(club)
    assert "Congratulations, **Otter**!" in podium.text


async def test_a_podium_that_an_older_version_had_yet_to_post_is_still_due(tmp_path):
    path = tmp_path / "old.db"
    path.write_bytes(gzip.decompress((DATA / "schema-9.db.gz").read_bytes()))
    with closing(sqlite3.connect(path)) as old, old:
        guild_id, ladder_id = old.execute("SELECT guild_id, id FROM ladders WHERE name = 'Main'").fetchone()
        old.execute("INSERT INTO unposted_podiums VALUES (5, ?, ?, NULL, 1, 77)", (guild_id, ladder_id))
    async with Database(path) as database:
        assert await outbox.get(database.quick, posts.PODIUM.key(guild_id, 5))
        post = await posts.start_drawing(Core(database), guild_id, 5)
        assert (post.channel_id, post.message_id) == (77, None)
        assert (await posts.ending_of(Core(database), post)).podium.title == "Main"
