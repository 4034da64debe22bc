"""A database of schema 9, stopped with games in every stage and cards waiting to be drawn."""

import sqlite3
from contextlib import closing

import pytest

from bot.core import games
from bot.core.context import Actor, Core, Person
from bot.core.people import person_of
from bot.features.games import Answer, Phase, views
from bot.features.matches import confirmation, reports, result
from bot.features.queue import answers, waiting
from storage.engine.database import Database
from storage.engine.migrate import migration_files
from tests.support.clock import Clock

# Game 11 is a ready check, 12 is on, 13 is reported, and 14 has a report that the queue has not noticed. 20 is gone.
ROWS = """
INSERT INTO guilds (id, last_match_number) VALUES (1, 2);
INSERT INTO players (id, guild_id, discord_id, name, name_key)
SELECT value, 1, 100 + value, 'P' || value, 'p' || value FROM json_each('[1, 2, 3, 4, 5, 6, 7, 8]');
INSERT INTO ladders (id, guild_id, name, name_key, kind, last_seq) VALUES (1, 1, 'Main', 'main', 'elo', 2);
INSERT INTO seasons (ladder_id, number, at, seq, keep) VALUES (1, 1, -4611686018427387904, 0, 1);
INSERT INTO matches (id, guild_id, ladder_id, number, played_at, seq, status, reported_at, reporter_id, expires_at,
                     channel_id, card_id, card_is_stale)
VALUES (41, 1, 1, 1, {now}, 1, 'pending', {now}, 5, {now} + 9000, 7, 71, 0),
       (42, 1, 1, 2, {now}, 2, 'disputed', {now}, 7, {now} + 9000, 7, 72, 1);
INSERT INTO participants (match_id, seat, player_id, side, place)
VALUES (41, 0, 5, 0, 1), (41, 1, 6, 1, 2), (42, 0, 7, 0, 1), (42, 1, 8, 1, 2);
INSERT INTO queues VALUES (3, 1, 1, 5);
INSERT INTO queue_panels VALUES (3, 7, 70, 4), (3, 8, 80, 5);
INSERT INTO queue_games VALUES
    (11, 3, 'checking', {now} + 60, NULL, NULL, NULL, 7, 111, NULL, 2, 1),
    (12, 3, 'playing', {now} + 600, {now} - 60, 0, NULL, 7, 112, 212, 3, 3),
    (13, 3, 'reported', {now} + 600, {now} - 60, 0, 1, 7, 113, 213, 4, 4),
    (14, 3, 'playing', {now} + 600, {now} - 60, 0, NULL, 7, 114, 214, 3, 3),
    (20, 3, 'declined', {now}, NULL, NULL, NULL, 7, 120, NULL, 2, 2);
DELETE FROM queue_games WHERE id = 20;
INSERT INTO queue_seats VALUES
    (11, 1, 0, NULL, 'ready', 1), (11, 2, 1, NULL, NULL, 1), (12, 3, 0, 1, 'ready', 1), (12, 4, 1, 0, 'ready', 1),
    (13, 5, 0, 0, 'ready', 0), (13, 6, 1, 1, 'ready', 0), (14, 7, 0, 0, 'ready', 1), (14, 8, 1, 1, 'ready', 1);
PRAGMA user_version = 9;
"""


def actor(number):
    return Actor(1, Person(f"P{number}", 100 + number), channel_id=7)


@pytest.fixture
async def core(tmp_path):
    clock = Clock()
    with closing(sqlite3.connect(tmp_path / "old.db")) as old:
        schema = "".join(migration_files()[number].read_text("utf-8") for number in range(1, 10))
        old.executescript(f"BEGIN; {schema} {ROWS.format(now=int(clock().timestamp()))} COMMIT;")
    async with Database(tmp_path / "old.db") as database:
        yield Core(database, clock)


async def test_its_games_carry_on_under_the_ids_in_their_buttons(core):
    await answers.answer_check(core, actor(2), 11, Answer.READY)
    assert (await views.find(core, 1, 11)).phase is Phase.PLAYING

    with pytest.raises(waiting.InGameError):
        await waiting.join(core, actor(3), actor(3).person, 3)
    game = await views.to_report(core, actor(3), 12)
    assert [[player.name for player in team] for team in game.teams] == [["P4"], ["P3"]]
    stated = result.two_sides(*([person_of(player)] for [player] in game.teams), 1)
    await reports.submit(core, actor(3), reports.Report(stated, game_id=12))
    assert [(await views.find(core, 1, game_id)).match.number for game_id in (12, 13, 14)] == [3, 1, 2]

    await confirmation.withdraw(core, actor(5), 1)
    assert (await games.in_play(core.db.quick, 1, 13, core.now())).card_id == 113

    for number in (7, 8):
        await waiting.join(core, actor(number), actor(number).person, 3)
    assert (await views.find(core, 1, 21)).player_ids == [7, 8]


async def test_what_was_waiting_to_be_drawn_still_is(core):
    rows = await core.db.quick.all(
        "SELECT topic, subject FROM outbox WHERE topic LIKE 'match.%' OR topic LIKE 'queue.%' ORDER BY 1, 2"
    )
    assert rows == [
        ("match.alert", 2),
        ("match.card", 2),
        ("queue.game", 11),
        ("queue.game", 14),
        ("queue.panel", "[3,7]"),
    ]
