"""Whatever is in the way, the game reaches a result, and the moderators are told once."""

import pytest

from tests.support.queues import card, cards, configure
from tests.support.rooms import allow, finish, members_thread, settle, start, threads, voice_channels, whereabouts
from tests.support.upkeep import open_log


@pytest.fixture
async def log(club):
    return await open_log(club)


def warnings(club, log):
    return [post.text for post in club.posts(log) if "game" in post.text]


async def play_twice(club):
    """Returns where Otter was in voice during the last game."""
    pair = [club.otter, club.marten]
    for _game in range(2):
        await start(club, pair)
        [during], live = whereabouts(club, pair[:1]), [each for each in threads(club) if cards(club, "Game on", each)]
        await finish(club, pair, next(iter(live), None))
    return during


@pytest.mark.parametrize(
    ("permission", "name", "made_threads", "during"),
    [
        ("create_public_threads", "Create Public Threads", 0, "Main · game 2"),
        ("send_messages_in_threads", "Send Messages in Threads", 0, "Main · game 2"),
        ("manage_channels", "Manage Channels", 2, "Lounge"),
        ("connect", "Connect", 2, "Lounge"),
        ("move_members", "Move Members", 2, "Lounge"),
    ],
)
async def test_each_permission_missing_in_turn(club, lounge, log, permission, name, made_threads, during):
    await configure(club, place="voice")
    await allow(club, **{permission: False})
    assert await play_twice(club) == during
    [warning] = warnings(club, log)
    assert name in warning
    assert (len(threads(club)), [*voice_channels(club)]) == (made_threads, ["Lounge"])


@pytest.mark.parametrize(("count", "said"), [(49, "limit of 50 channels"), (0, "category that was chosen")])
async def test_a_category_that_is_full_or_gone(club, lounge, log, count, said):
    category = club.guild.create_category("Games")
    await configure(club, place="voice", voice_category=category.id)
    for number in range(count + 1):
        club.guild.create_text_channel(f"filler-{number}", category=category)
    if not count:
        club.env.backend.delete_channel(category.id)
    assert await play_twice(club) == "Lounge"
    [warning] = warnings(club, log)
    assert said in warning


@pytest.mark.parametrize(
    ("path", "status", "code", "said"),
    [
        ("/guilds/*/channels", 400, 30013, "500 channels"),
        ("/channels/*/threads", 400, 160006, "active threads"),
        ("/channels/*/threads", 403, 50013, "Create Public Threads"),
    ],
)
async def test_a_refusal_by_discord(club, lounge, log, path, status, code, said):
    await configure(club, place="voice")
    club.env.inject_error("POST", path, status=status, code=code, times=None)
    await play_twice(club)
    [warning] = warnings(club, log)
    assert said in warning
    assert [*voice_channels(club)] == ["Lounge"]


@pytest.mark.parametrize("kind", ["thread", "voice chat"])
async def test_a_queue_that_can_have_no_threads_plays_in_place(club, lounge, log, kind):
    club.channel = lounge if kind == "voice chat" else members_thread(club)
    await configure(club, place="voice")
    game = await start(club, [club.otter, club.marten])
    assert "Lobby code" in game.buttons
    assert whereabouts(club, [club.otter]) == ["Main · game 1"]
    await finish(club, [club.otter, club.marten])
    [warning] = warnings(club, log)
    assert "Only a text or announcement channel" in warning


@pytest.mark.parametrize("while_stopped", [False, True])
@pytest.mark.parametrize("how", ["deleted", "locked"])
async def test_a_thread_that_is_lost_sends_the_game_home(club, log, how, while_stopped):
    await configure(club, place="thread")
    await start(club, [club.otter, club.marten])
    [thread], backend = threads(club), club.env.backend
    if while_stopped:
        await club.bot.close()
    if how == "deleted":
        backend.delete_channel(thread.id)
    else:
        backend.edit_channel(thread.id, {}, thread_metadata={"locked": True})
    if while_stopped:
        await club.restart()
    await settle(club)
    await finish(club, [club.otter, club.marten])
    [warning] = warnings(club, log)
    assert "deleted, locked or closed" in warning


async def test_a_voice_channel_that_is_deleted_by_hand_leaves_the_card(club, log):
    await configure(club, place="voice")
    await start(club, [club.otter, club.marten])
    [made], [thread] = voice_channels(club).values(), threads(club)
    club.env.backend.delete_channel(made.id)
    await settle(club)
    assert (voice_channels(club), str(made.id) in card(club, "Game on", thread).text) == ({}, False)
    await finish(club, [club.otter, club.marten], thread)
    [warning] = warnings(club, log)
    assert "was deleted" in warning


async def test_a_waiting_room_that_is_gone_sends_players_back(club, lounge, log):
    waiting = club.guild.create_voice_channel("Waiting")
    await configure(club, place="voice", waiting_room=waiting.id)
    club.env.backend.delete_channel(waiting.id)
    await play_twice(club)
    assert whereabouts(club, [club.otter, club.marten]) == ["Lounge"] * 2
    [warning] = warnings(club, log)
    assert "waiting room" in warning


async def test_a_channel_that_cannot_be_deleted_is_once_it_can(club, lounge, log):
    await configure(club, place="voice")
    await start(club, [club.otter, club.marten])
    await allow(club, manage_channels=False)
    await finish(club, [club.otter, club.marten], threads(club)[0])
    await club.advance(minutes=6)
    assert not [each for each in club.env.http_requests if each.method == "DELETE" and "messages" not in each.path]
    await allow(club, manage_channels=True)
    await club.advance(minutes=6)
    await settle(club)
    assert (whereabouts(club, [club.otter]), [*voice_channels(club)]) == (["Lounge"], ["Lounge"])
    [warning] = warnings(club, log)
    assert "cannot delete" in warning


async def test_an_outage_is_not_sat_out(club, log):
    await configure(club, place="thread", ready_minutes=0)
    club.env.inject_error("POST", "/channels/*/threads", status=503, times=None)
    for member in (club.otter, club.marten):
        await club.run(member, "queue join")
    for _attempt in range(3):
        await club.advance(seconds=31)
    await settle(club)
    await finish(club, [club.otter, club.marten])
    [warning] = warnings(club, log)
    assert "did not answer" in warning


async def test_a_channel_that_a_moderator_makes_in_place_of_a_refused_one_stays(club):
    await configure(club, place="voice")
    club.env.inject_error("POST", "/guilds/*/channels", status=403, code=50013)
    await start(club, [club.otter, club.marten])
    club.guild.create_voice_channel("Main · game 1")
    await finish(club, [club.otter, club.marten], threads(club)[0])
    await club.advance(minutes=6)
    assert [*voice_channels(club)] == ["Main · game 1"]


async def test_a_backup_from_the_moment_of_a_request_claims_no_later_namesake(club):
    await club.run(club.otter, "queue join")
    async with club.core.db.write() as db:
        await db.run(
            """INSERT INTO rooms (guild_id, game_id, side, name, asked_at, after_id, home_channel_id)
               VALUES (?, 1, 0, 'Main · game 1', ?, 0, ?)""",
            *(club.guild.id, club.core.now(), club.channel.id),
        )
    await club.advance(minutes=6)
    club.guild.create_voice_channel("Main · game 1")
    await club.restart()
    await settle(club)
    assert await club.core.db.quick.column("SELECT id FROM rooms") == []
    assert [*voice_channels(club)] == ["Main · game 1"]
