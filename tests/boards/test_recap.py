"""The simulated clock starts on Thursday 1 January 2026, at midnight UTC."""

from tests.support.upkeep import deny_bot, open_log, win


async def test_nothing_is_posted_unless_asked_for(club):
    await win(club, club.otter, club.marten)
    await club.advance(days=8)
    assert not club.posts()


async def test_it_comes_once_a_week_at_ten_in_the_servers_zone(club):
    await club.run(club.mod, "setup", time_zone="Asia/Bishkek")
    await win(club, club.otter, club.marten, times=3)
    preview = await club.run(club.mod, "board recap")
    assert preview.private
    assert "3 matches" in preview.text
    await club.advance(days=4, hours=3, minutes=58)
    assert not club.posts()
    await club.advance(minutes=3)
    await club.restart(days=1)
    await club.run_jobs()
    [recap] = club.posts()
    assert recap.image
    assert "Winning streaks: Otter (3 in a row)" in recap.text


async def test_a_quiet_week_is_skipped_and_downtime_makes_up_only_the_latest(club):
    await win(club, club.otter, club.marten)
    await club.run(club.mod, "board recap", day=4)
    await club.restart(days=10)
    await club.run_jobs()
    assert not club.posts()
    await club.restart(days=20)
    await club.run_jobs()
    [recap] = club.posts()
    assert "About to decay: Otter (in 1 day), Marten (in 1 day)" in recap.text


async def test_a_closed_channel_is_reported_once_and_the_recap_is_kept(club):
    log = await open_log(club)
    await win(club, club.otter, club.marten)
    await club.run(club.mod, "board recap")
    deny_bot(club, club.channel, send_messages=True)
    await club.advance(days=5)
    await club.advance(days=1)
    assert len(club.posts(log)) == 1
    deny_bot(club, club.channel)
    await club.advance(minutes=11)
    assert "Climbers: Otter (+48)" in club.posts()[0].text


async def test_a_recap_that_discord_refuses_is_kept_too(club):
    log = await open_log(club)
    await win(club, club.otter, club.marten)
    await club.run(club.mod, "board recap")
    club.env.inject_error("POST", f"/channels/{club.channel.id}/messages", status=403, code=50013)
    await club.advance(days=5)
    [warning] = club.posts(log)
    assert "weekly recap of Main" in warning.text
    assert "cannot post there" in (await club.run(club.mod, "board list")).text
    await club.restart(hours=1)
    await club.run_jobs()
    [recap] = club.posts()
    assert "Climbers: Otter (+48)" in recap.text


async def test_switching_it_off(club):
    await win(club, club.otter, club.marten)
    assert "no weekly recap" in (await club.run(club.mod, "board recap", day=-1)).refusal
    await club.run(club.mod, "board recap")
    assert club.channel.mention in (await club.run(club.mod, "board list")).text
    assert "is off" in (await club.run(club.mod, "board recap", day=-1)).text
    await club.advance(days=5)
    assert not club.posts()


async def test_a_new_time_zone_moves_it_and_never_repeats_it(club):
    await win(club, club.otter, club.marten)
    await club.run(club.mod, "board recap")
    await club.run(club.mod, "setup", time_zone="Asia/Bishkek")
    await club.advance(days=4, hours=4, minutes=1)
    assert len(club.posts()) == 1
    await club.run(club.mod, "setup", time_zone="America/Lima")
    await club.advance(days=1)
    assert len(club.posts()) == 1


async def test_another_day_replaces_the_first(club):
    await win(club, club.otter, club.marten)
    await club.run(club.mod, "board recap", day=4)
    await club.advance(hours=1)
    await club.run(club.mod, "board recap", day=5)
    await club.advance(days=2)
    assert not club.posts()
    await club.advance(days=1)
    assert len(club.posts()) == 1


async def test_asking_twice_claims_no_second_change(club):
    await win(club, club.otter, club.marten)
    assert "I will post" in (await club.run(club.mod, "board recap")).text
    assert "nothing changes" in (await club.run(club.mod, "board recap")).text
    assert "I will post" in (await club.run(club.mod, "board recap", day=2)).text
    await club.advance(days=7)
    assert len(club.posts()) == 1
