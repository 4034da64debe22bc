"""Who confirms a queue's game, a moderator's press, and the results channel."""

import pytest

from bot.features.ladders import ladders, rules
from storage import games
from tests.support import queues, upkeep


async def play(club, **settings):
    """A 3v3. Returns its card, and the members of each team with the captain first."""
    members = [club.otter, club.marten, club.badger, club.heron, club.member("Wren"), club.member("Stoat")]
    await queues.configure(club, team_size=3, ready_minutes=0, **settings)
    for member in members:
        await club.run(member, "queue join", team_size=3)
    game = await games.get(club.core.db.quick, club.guild.id, 1)
    teams = [sorted(team, key=lambda player: player not in game.captains) for team in game.teams]
    return queues.card(club, "Game on"), *([club.members[player.discord_id] for player in team] for team in teams)


async def press(club, member, game, label):
    """Returns the report's card."""
    await club.click(member, game, label)
    return queues.card(club, "Match #")


def mentions(members):
    return " ".join(f"<@{member.id}>" for member in members)


async def test_a_majority_takes_more_than_a_whole_team(club):
    game, blue, orange = await play(club, confirmed_by="majority")
    assert "once 4 of you have confirmed" in game.text
    await queues.configure(club, team_size=3, confirmed_by="opponent")
    report = await press(club, blue[0], game, "🔵 Blue team won")
    assert "Confirmations: 1 of the 4 it needs" in report.text
    await club.click(orange[0], report, "Confirm")
    await club.restart(hours=30)
    await club.click(blue[1], report, "Confirm")
    assert "Confirmations: 3 of the 4 it needs" in report.text
    assert "With no answer, it expires" in report.text
    waiting = report.text.partition("it needs.")[2].partition(": press")[0]
    assert [member.name in waiting for member in (*blue, *orange)] == [False, False, True, False, True, True]
    assert "already confirmed" in (await club.click(blue[1], report, "Confirm")).refusal
    await club.click(blue[2], report, "Confirm")
    assert "By 4 of its players" in report.text


async def test_a_team_that_outnumbers_the_other_still_needs_an_opponent(club):
    _game, blue, orange = await play(club, confirmed_by="majority")
    asked = await club.run(blue[0], "match teams", winners=mentions([*blue, orange[0]]), losers=mentions(orange[1:]))
    for label in ("That game", "Main"):
        if label in asked.buttons:
            asked = await club.click(blue[0], asked, label)
    report = queues.card(club, "Match #")
    for member in (*blue[1:], orange[0]):
        await club.click(member, report, "Confirm")
    assert "Waiting for confirmation" in report.text
    await club.click(orange[1], report, "Confirm")
    assert "✅ Confirmed" in report.text


async def test_a_correction_needs_the_majority_again(club):
    game, blue, orange = await play(club, confirmed_by="majority")
    report = await press(club, blue[0], game, "🔵 Blue team won")
    await club.submit(orange[0], await club.click(orange[0], report, "Fix the result"), result="win")
    for member in (blue[0], orange[1]):
        await club.click(member, report, "Accept")
    assert "3 of the 4" in report.text
    await club.click(orange[2], report, "Accept")
    assert "✅ Confirmed" in report.text


@pytest.mark.parametrize("is_typed", [False, True])
async def test_both_captains_and_nobody_else_confirm(club, is_typed):
    game, blue, orange = await play(club, confirmed_by="captains")
    assert f"once both captains have confirmed: **{blue[0].name}**, **{orange[0].name}**" in game.text
    if is_typed:
        report = await club.run(blue[1], "match teams", winners=mentions(blue), losers=mentions(orange))
    else:
        report = await press(club, blue[1], game, "🔵 Blue team won")
    assert f"confirmed it.\n{blue[0].name} and {orange[0].name}: press" in report.text
    assert "It still needs" in (await club.click(orange[1], report, "Confirm")).refusal
    await club.click(orange[0], report, "Confirm")
    assert f"confirmed it.\n{blue[0].name}: press" in report.text
    await club.click(blue[0], report, "Confirm")
    assert "✅ Confirmed" in report.text


async def test_leaving_a_captain_out_of_the_report_takes_a_majority(club):
    _game, blue, orange = await play(club, confirmed_by="captains")
    losers = mentions([*orange[1:], club.member("Vole")])
    await club.click(
        blue[0], await club.run(blue[0], "match teams", winners=mentions(blue), losers=losers), "That game"
    )
    assert "1 of the 4" in queues.card(club, "Match #").text


async def test_a_captain_cannot_sit_out_a_loss_that_a_teammate_reported(club):
    game, blue, orange = await play(club, confirmed_by="captains")
    await club.click(blue[0], await press(club, orange[1], game, "🔵 Blue team won"), "Confirm")
    await club.advance(hours=49)
    assert "Confirm #1" in (await club.run(orange[0], "queue join")).buttons
    assert "Join" in (await club.run(orange[2], "queue join")).buttons


async def test_silence_confirms_for_a_majority_where_the_ladder_says_so(club):
    await queues.configure(club, team_size=3)
    await rules.change(
        club.core, club.operator, await ladders.pick(club.core, club.operator, "Main"), {"auto_confirm": True}
    )
    game, blue, _orange = await play(club, confirmed_by="majority")
    report = await press(club, blue[0], game, "Draw")
    assert "With no answer, it counts" in report.text
    await club.advance(hours=49)
    assert "Nobody objected in time" in report.text


async def test_a_moderator_presses_a_result_which_counts_after_a_preview(club):
    results = club.guild.create_text_channel("results")
    game, _blue, _orange = await play(club, confirmed_by="captains", results_channel=results.id)
    assert "not in this game" in (await club.click(club.member("Vole"), game, "Draw")).refusal
    late, preview = [await club.click(club.mod, game, label) for label in ("Draw", "🟠 Orange team won")]
    assert preview.private
    await club.click(club.mod, preview, "Confirm")
    assert "Reported as match #1" in game.text
    assert "✅ Confirmed" in queues.card(club, "Match #1").text
    assert "already reported" in (await club.click(club.mod, late, "Confirm")).text
    await club.run_jobs()
    assert len(club.posts(results)) == 1


async def test_a_moderator_in_the_game_reports_as_a_player(club):
    game = await queues.start(club, [club.mod, club.otter])
    assert "Waiting for confirmation" in (await press(club, club.mod, game, "🔵 Keeper won")).text


async def duel(club):
    game = await queues.start(club, [club.otter, club.marten])
    return await press(club, club.otter, game, next(each for each in game.buttons if "Otter won" in each))


async def test_the_results_channel_has_what_counts_and_follows_corrections(club):
    results = club.guild.create_text_channel("results")
    await queues.configure(club, results_channel=results.id)
    await club.click(club.otter, await duel(club), "Withdraw")
    await club.click(club.otter, queues.card(club, "Game on"), "Call off")
    first = await duel(club)
    await club.restart(hours=40)
    assert club.posts(results) == []
    await club.click(club.marten, first, "Confirm")
    await club.click(club.marten, await duel(club), "Confirm")
    await club.run_jobs()
    older, newer = club.posts(results)
    assert "**Otter** beat **Marten**\n\n**Otter** 1500 → 1548" in older.text
    assert "**Otter** 1548 →" in newer.text
    assert older.buttons == []

    await club.click(club.mod, await club.run(club.mod, "referee void", number=2, reason="A test"), "Confirm")
    await club.run_jobs()
    assert "Void" in older.text
    assert "**Otter** 1500 → 1548" in newer.text
    await club.run(club.marten, "privacy hide")
    await club.run_jobs()
    assert "1548" not in newer.text
    await club.click(club.marten, await club.run(club.marten, "privacy delete"), "Confirm")
    await club.run_jobs()
    assert ["Marten" in post.text for post in club.posts(results)] == [False, False]


async def test_a_game_in_a_thread_takes_a_substitute_and_reaches_the_results_channel(club):
    results = club.guild.create_text_channel("results")
    await queues.configure(club, place="thread", ready_minutes=0, results_channel=results.id)
    for member in (club.otter, club.marten):
        await club.run(member, "queue join")
    [thread] = club.channel.threads
    await club.run(club.marten, "queue sub", where=thread)
    wanted = queues.card(club, "Substitute wanted")
    await club.click(club.badger, wanted, "Step in")
    await club.click(club.otter, wanted, "Allow")
    assert f"<@{club.badger.id}>, you are in" in club.posts(thread)[-1].text
    await club.click(club.badger, queues.card(club, "Game on", thread), "Draw")
    await club.click(club.otter, queues.card(club, "Match #", thread), "Confirm")
    await club.advance(minutes=5)
    [copy] = club.posts(results)
    assert "**Badger** 1500 → 1500" in copy.text
    assert club.posts()[-1].text.startswith("Queue")


async def test_a_deleted_results_channel_stops_nothing(club):
    results = club.guild.create_text_channel("results")
    await queues.configure(club, results_channel=results.id)
    report = await duel(club)
    await club.bot.get_channel(results.id).delete()
    await club.click(club.marten, report, "Confirm")
    await club.run_jobs()
    assert "✅ Confirmed" in report.text
    assert not await club.core.db.quick.all("SELECT * FROM outbox WHERE topic = 'match.result'")


async def test_refused_results_are_posted_in_order_once_the_bot_may(club):
    results = club.guild.create_text_channel("results")
    await queues.configure(club, results_channel=results.id)
    upkeep.deny_bot(club, results, send_messages=True)
    for _game in range(2):
        await club.click(club.marten, await duel(club), "Confirm")
        await club.run_jobs()

    asked = len(club.env.http_requests)
    club.guild.create_text_channel("elsewhere")
    await club.run_jobs()
    assert not [each for each in club.env.http_requests[asked:] if str(results.id) in each.path]

    await club.restart(days=2)
    upkeep.deny_bot(club, results)
    await club.run_jobs()
    assert [post.message.embeds[0].title for post in club.posts(results)] == ["Match #1 · Main", "Match #2 · Main"]
    assert not await club.core.db.quick.all("SELECT * FROM outbox WHERE topic = 'outbox.set_aside'")


async def test_a_name_that_was_deleted_while_the_channel_was_closed_goes_when_it_opens(club):
    results = club.guild.create_text_channel("results")
    await queues.configure(club, results_channel=results.id)
    await club.click(club.marten, await duel(club), "Confirm")
    await club.run_jobs()
    for channel in (results, club.channel):
        upkeep.deny_bot(club, channel, view_channel=True)
    await club.click(club.marten, await club.run(club.marten, "privacy delete"), "Confirm")
    await club.run_jobs()
    for channel in (results, club.channel):
        upkeep.deny_bot(club, channel)
    await club.run_jobs()
    assert not [post for post in (*club.posts(), *club.posts(results)) if "Marten" in post.text]
