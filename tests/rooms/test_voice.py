"""A voice channel for each team."""

import json

import pytest

from bot.core import changes
from bot.core.context import Core
from bot.errors import UserError
from bot.features.exports.server import dump_server, load_server
from storage.engine.database import Database
from storage.servers import retention
from tests.support.queues import card, configure, rate
from tests.support.rooms import finish, is_archived, settle, start, threads, voice_channels, whereabouts

BLUE, ORANGE = "🔵 Blue team · game 1", "🟠 Orange team · game 1"


async def two_a_side(club, four, **settings):
    """Otter and Heron are the only even match for Marten and Badger."""
    await rate(club, dict(zip(four, (1800, 1600, 1400, 1200), strict=True)))
    await configure(club, team_size=2, place="voice", **settings)
    await start(club, four, team_size=2)
    return threads(club)[0]


@pytest.mark.parametrize("restarts", [False, True])
async def test_teams_land_in_their_channels_and_go_back_to_where_they_were(club, four, lounge, restarts):
    await club.marten.join_voice(club.guild.create_voice_channel("Music"))
    await club.badger.leave_voice()
    thread = await two_a_side(club, four)
    assert whereabouts(club, four) == [BLUE, ORANGE, None, BLUE]
    made = voice_channels(club)
    assert f"<#{made[BLUE].id}> <#{made[ORANGE].id}>" in card(club, "Game on", thread).text
    if restarts:
        await club.restart()
    await finish(club, four, thread)
    assert whereabouts(club, four) == ["Lounge", "Music", None, "Lounge"]
    assert [*voice_channels(club)] == ["Lounge", "Music"]


async def test_everyone_inside_goes_to_the_waiting_room(club, four, lounge):
    waiting = club.guild.create_voice_channel("Waiting")
    thread = await two_a_side(club, four, waiting_room=waiting.id)
    await club.mod.join_voice(club.guild.channels[BLUE])
    await club.heron.join_voice(lounge)
    await club.click(club.otter, card(club, "Game on", thread), "Call off")
    await settle(club)
    assert whereabouts(club, [club.heron]) == ["Lounge"]
    await club.click(club.marten, card(club, "Game on", thread), "Call off (1/2)")
    await settle(club)
    assert whereabouts(club, [*four, club.mod]) == ["Waiting", "Waiting", "Waiting", "Lounge", "Waiting"]


async def test_they_are_in_the_category_of_the_queues_channel(club, four):
    category = club.guild.create_category("Pick-up")
    club.channel = club.guild.create_text_channel("queue", category=category)
    await two_a_side(club, four)
    assert [each.parent_id for each in voice_channels(club).values()] == [category.id] * 2


async def test_a_lobby_shares_one(club, four, lounge):
    await rate(club, dict.fromkeys(four, 1500), ladder="Auto Chess", kind="autochess")
    await configure(club, ladder="Auto Chess", lobby_size=4, place="voice")
    await start(club, four, ladder="Auto Chess", lobby_size=4)
    assert whereabouts(club, four) == ["Auto Chess · game 1"] * 4
    assert len(voice_channels(club)) == 2


async def test_a_report_leaves_them_ten_minutes_and_its_withdrawal_brings_them_back(club, four, lounge):
    thread = await two_a_side(club, four)
    await club.click(club.otter, card(club, "Game on", thread), "Draw")
    await club.advance(minutes=9)
    await settle(club)
    assert whereabouts(club, four) == [BLUE, ORANGE, ORANGE, BLUE]
    await club.advance(minutes=1)
    await settle(club)
    assert ([*voice_channels(club)], is_archived(club, thread)) == (["Lounge"], False)
    await club.click(club.otter, card(club, "Match #1", thread), "Withdraw")
    await settle(club)
    assert whereabouts(club, four) == [BLUE, ORANGE, ORANGE, BLUE]


async def test_the_next_game_remembers_where_they_were_before_the_last(club, four, lounge):
    thread = await two_a_side(club, four)
    await club.click(club.otter, card(club, "Game on", thread), "Draw")
    await start(club, four, team_size=2)
    assert all(name.endswith("game 2") for name in whereabouts(club, four))
    await club.advance(hours=5)
    await settle(club)
    assert (whereabouts(club, four), [*voice_channels(club)]) == (["Lounge"] * 4, ["Lounge"])


async def test_a_player_who_has_left_the_server_holds_up_nobody(club, four, lounge):
    club.env.inject_error("PATCH", f"*/members/{club.otter.id}", status=404, code=10007, times=None)
    await two_a_side(club, four)
    assert whereabouts(club, four)[1:] == [ORANGE, ORANGE, BLUE]
    assert not [post for post in club.posts() if "could not move" in post.text]


async def test_they_are_tidied_when_the_game_is_deleted_with_its_ladder(club, four, lounge):
    thread = await two_a_side(club, four)
    async with club.core.db.write() as db:
        await db.run("DELETE FROM ladders")
    for _look in range(2):
        await club.advance(minutes=5)
        await settle(club)
    assert (whereabouts(club, four), [*voice_channels(club)]) == (["Lounge"] * 4, ["Lounge"])
    assert is_archived(club, thread)


async def test_they_are_tidied_when_the_bot_meets_a_server_whose_data_was_deleted(club, four, lounge):

    await two_a_side(club, four, waiting_room=lounge.id)
    async with club.core.db.write() as db:
        await retention.delete_server(db, club.guild.id)
        await changes.departed(db, club.guild.id)
    await club.restart()
    await settle(club)
    assert (whereabouts(club, four), [*voice_channels(club)]) == (["Lounge"] * 4, ["Lounge"])


async def test_a_namesake_of_a_made_channel_is_never_deleted(club, four):
    earlier = club.guild.create_voice_channel(BLUE)
    thread = await two_a_side(club, four)
    copy = club.guild.create_voice_channel(ORANGE)
    await finish(club, four, thread)
    assert [each.id for each in voice_channels(club).values()] == [earlier.id, copy.id]


async def test_a_servers_file_cannot_name_a_channel_to_delete(club, four, lounge, tmp_path):
    await two_a_side(club, four)
    exported = await dump_server(club.core, club.guild.id)
    forged = json.loads(exported)
    forged["tables"]["rooms"] = {"columns": ["channel_id"], "rows": [[lounge.id]]}
    async with Database(tmp_path / "other.db") as other:
        with pytest.raises(UserError, match="there is no table rooms"):
            await load_server(Core(other), json.dumps(forged).encode(), None)
        await load_server(Core(other), exported, None)
        assert await other.quick.column("SELECT has_voice FROM game_venues") == [1]
        assert await other.quick.column("SELECT id FROM rooms") == []
