"""One against one: a challenge from its card to its match."""

import discord

from tests.support import queues
from tests.support.challenges import accepted, pinged, set_rules
from tests.support.matches import play, ratings, report
from tests.support.refereeing import confirmed


async def rated(club):
    await queues.rate(club, {club.otter: 1400, club.marten: 1600, club.badger: 1500, club.heron: 1450})


async def test_a_challenge_shows_the_stakes_and_becomes_a_match(club):
    await rated(club)
    card = await club.run(club.otter, "challenge", opponent=club.marten)
    # 200 points behind is a chance of 1 / (1 + 10^0.5) = 24%, and K is 32.
    assert "**Otter** challenges **Marten**" in card.text
    assert "Otter: 1400 (+24 / −8)\nChance to win: **24%**" in card.text
    assert card.buttons == ["Accept", "Decline", "Withdraw"]
    assert pinged(club, "challenged you") == [{club.marten.id}]

    await club.click(club.marten, card, "Accept")
    assert card.text.startswith("Game on: Main")
    assert pinged(club, "is arranged") == [{club.otter.id}]
    assert len(club.posts()) == 2
    await club.advance(days=5)
    await club.click(club.otter, card, "🔵 Otter won")
    await club.click(club.marten, queues.card(club, "Match #"), "Confirm")
    assert "Reported as match #1" in card.text
    assert (await ratings(club))["Otter"] == 1424.31
    assert not [post for post in club.posts() if "is arranged" in post.text]


async def test_anyone_takes_up_an_open_challenge_and_only_one_of_two_at_once(club):
    card = await club.run(club.otter, "challenge")
    assert "It takes 1 more player" in card.text
    assert not club.notified()
    assert "already in this game" in (await club.click(club.otter, card, "Accept")).refusal
    answers = await club.together(club.click(club.badger, card, "Accept"), club.click(club.heron, card, "Accept"))
    assert sum("already full" in each.text for each in answers) == 1
    assert ("Badger" in card.text) != ("Heron" in card.text)


async def test_only_those_concerned_answer(club):
    card = await club.run(club.otter, "challenge", opponent=club.marten)
    assert "for someone else" in (await club.click(club.badger, card, "Accept")).refusal
    assert "not in this game" in (await club.click(club.badger, card, "Decline")).refusal
    assert "Only whoever made" in (await club.click(club.marten, card, "Withdraw")).refusal
    await club.click(club.mod, card, "Withdraw")
    assert "Called off" in card.text
    assert card.buttons == []
    assert pinged(club, "is off") == [{club.otter.id}]


async def test_a_deleted_card_comes_back_and_either_player_calls_the_game_off(club):
    card = await accepted(club, club.otter, club.marten)
    await club.bot.http.delete_message(club.channel.id, card.id)
    refusal = (await club.run(club.otter, "challenge", opponent=club.marten)).refusal
    card = queues.card(club, "Game on")
    assert refusal.endswith(f"/{card.id}")
    await club.click(club.marten, card, "Call off")
    assert "Called off" in card.text
    assert pinged(club, "is off") == [{club.otter.id}]


async def test_an_open_challenge_is_open_again_if_its_taker_backs_out(club):
    card = await club.run(club.otter, "challenge")
    for label in ("Accept", "Can't play"):
        await club.click(club.marten, card, label)
    await club.click(club.badger, card, "Accept")
    assert "🟠 Badger won" in card.buttons


async def test_an_opponent_who_cannot_view_the_channel_is_not_challenged(club):
    closed = club.guild.create_text_channel(
        "committee", overwrites={club.marten: discord.PermissionOverwrite(view_channel=False)}
    )
    refused = await club.run(club.otter, "challenge", opponent=club.marten, where=closed)
    assert "Marten cannot view this channel" in refused.refusal
    assert not club.posts(closed)


async def test_refusals(club):
    await rated(club)
    await queues.rate(club, {club.otter: 900}, ladder="Chess", kind="autochess")
    await queues.flag(club, club.heron, "banned")
    await set_rules(club, lengths="best of 3")
    for options, cause in [
        ({"opponent": club.otter}, "cannot challenge yourself"),
        ({"opponent": club.member("Robot", bot=True)}, "bot"),
        ({"opponent": club.heron}, "Heron does not play here"),
        ({"ladder": "Chess"}, "played in lobbies"),
        ({"best_of": 5}, "are best of 3, not best of 5"),
        ({"when": "tomorrow"}, "no time of day"),
        ({"when": "yesterday 10:00"}, "next 60 days"),
        ({"when": "in 61 days"}, "next 60 days"),
        ({"when": "soonish"}, "cannot read"),
    ]:
        assert cause in (await club.run(club.otter, "challenge", **options)).refusal
    assert "barred you" in (await club.run(club.heron, "challenge")).refusal
    assert not club.posts()


async def test_it_expires_even_while_the_bot_is_down(club):
    card = await club.run(club.otter, "challenge", opponent=club.marten)
    await club.restart(hours=71)
    assert "Accept" in card.buttons
    await club.restart(hours=2)
    await club.run_jobs()
    assert "No answer in time from **Marten**" in card.text
    assert pinged(club, "not taken up") == [{club.otter.id}]
    await club.advance(days=1)
    assert await club.core.db.quick.value("SELECT count(*) FROM games") == 0


async def test_its_card_is_closed_after_a_downtime_of_any_length(club):
    waiting = await club.run(club.otter, "challenge", opponent=club.marten)
    arranged = await accepted(club, club.badger, club.heron)
    await club.restart(days=20)
    await club.run_jobs()
    assert "No answer in time from **Marten**" in waiting.text
    assert "No result came in time" in arranged.text
    assert waiting.buttons == arranged.buttons == []


async def test_stale_buttons_are_refused(club):
    card = await club.run(club.otter, "challenge", opponent=club.marten)
    answers = await club.in_turn(club.click(club.otter, card, "Withdraw"), club.click(club.marten, card, "Accept"))
    assert "That challenge is over" in answers[1].refusal


async def test_nobody_can_be_pestered(club):
    card = await club.run(club.otter, "challenge", opponent=club.marten)
    assert "still open" in (await club.run(club.otter, "challenge", opponent=club.marten, team_size=2)).refusal
    assert "challenge to settle" in (await club.run(club.marten, "challenge", opponent=club.otter)).refusal
    await club.click(club.marten, card, "Decline")
    assert pinged(club, "**Marten** declined") == [{club.otter.id}]
    await club.advance(hours=23)
    assert "came to nothing" in (await club.run(club.otter, "challenge", opponent=club.marten)).refusal
    await club.advance(hours=1)
    for victim in (club.marten, club.badger, club.heron, club.mod):
        await club.click(club.otter, await club.run(club.otter, "challenge", opponent=victim), "Withdraw")
    assert "Too many" in (await club.run(club.otter, "challenge", opponent=club.member("Vole"))).refusal
    await club.advance(hours=1)
    assert not [post for post in club.posts() if "challenged you" in post.text]
    for _each in range(5):
        await club.run(club.otter, "challenge")
    assert "5 challenges waiting" in (await club.run(club.otter, "challenge")).refusal


async def test_a_ladder_limits_how_far_up_and_steps_over_those_away(club):
    await rated(club)
    await set_rules(club, min_matches=0, challenge_reach=2)
    refusal = (await club.run(club.otter, "challenge", opponent=club.marten)).refusal
    assert "at most 2 places up. Otter can reach #2, and Marten is #1" in refusal
    assert "Keeper can reach #3" in (await club.run(club.mod, "challenge", opponent=club.badger)).refusal
    anyone = await club.run(club.otter, "challenge")
    assert "at most 2 places" in (await club.click(club.marten, anyone, "Accept")).refusal
    assert "Accept" in (await club.run(club.marten, "challenge", opponent=club.heron)).buttons
    await club.run(club.badger, "away")
    assert "Accept" in (await club.run(club.otter, "challenge", opponent=club.marten)).buttons


async def test_a_ladder_limits_how_soon_again_and_a_void_lifts_that(club):
    await play(club, club.otter, club.marten)
    await play(club, club.otter, club.badger)
    await set_rules(club, challenge_rest_days=7)
    await club.advance(days=6)
    assert "7 days between" in (await club.run(club.marten, "challenge", opponent=club.otter)).refusal
    assert "Accept" in (await club.run(club.marten, "challenge", opponent=club.otter, when="in 25h")).buttons
    await club.click(club.mod, await club.run(club.mod, "referee void", number=2, reason="A friendly"), "Confirm")
    card = await accepted(club, club.badger, club.otter)
    await club.click(club.badger, card, "🔵 Badger won")
    assert "waiting to be confirmed" in (await club.run(club.badger, "challenge", opponent=club.otter)).refusal


async def test_best_of_holds_for_the_report_and_for_its_fix(club):
    card = await accepted(club, club.otter, club.marten, best_of=3)
    assert "Main · best of 3" in card.text
    assert "cannot happen" in (await report(club, club.otter, club.marten, score="3-1")).refusal
    match = await report(club, club.otter, club.marten, score="6-4 6-2")
    await club.run_jobs()
    assert "Reported as match #1" in card.text
    fix = await club.click(club.marten, match, "Fix the result")
    assert "cannot happen" in (await club.amend(club.marten, fix, result="win", score="3-0")).refusal
    await club.click(club.otter, match, "Withdraw")
    assert "Enter a score" in card.buttons


async def test_best_of_holds_for_moderators_too(club):
    await accepted(club, club.otter, club.marten, best_of=3)
    sides = {"winners": "Otter", "losers": "Marten"}
    assert "cannot happen" in (await club.run(club.mod, "referee record", **sides, score="3-1")).refusal
    await confirmed(club, "referee record", **sides, score="2-1")
    assert "cannot happen" in (await club.run(club.mod, "referee edit", number=1, reason="x", score="3-0")).refusal


async def test_an_open_game_yields_to_the_queue(club):
    card = await accepted(club, club.otter, club.marten)
    quick = await queues.start(club, [club.otter, club.marten])
    await report(club, club.otter, club.marten)
    assert "Reported as match #1" in quick.text
    assert "Enter a score" in card.buttons
    await club.advance(days=14)
    assert "No result came in time" in card.text


async def test_the_stakes_follow_other_matches_and_hiding(club):
    await rated(club)
    card = await club.run(club.otter, "challenge", opponent=club.marten)
    await play(club, club.otter, club.badger)
    await club.run_jobs()
    assert "Otter: 1420 (+" in card.text
    await club.run(club.marten, "privacy hide")
    await club.run_jobs()
    assert "1600" not in card.text
    assert "%" not in card.text
    await club.click(club.marten, await club.run(club.marten, "privacy delete"), "Confirm")
    await club.run_jobs()
    assert "This game is off" in card.text
    assert not [post for post in club.posts() if "Marten" in post.text or club.marten.mention in post.text]


async def test_the_club_panel_leads_to_a_challenge(club):
    await rated(club)
    await set_rules(club, lengths="bo3, ft3", team_sizes="1v1, 2v2")
    await club.run(club.mod, "board panel")
    await club.run_jobs()
    panel = queues.card(club, "Club panel")
    form = await club.click(club.otter, await club.click(club.otter, panel, "Find a game"), "Arrange a game")
    refused = await club.submit(club.otter, form, when="tomorrow", size="2", length=["5"])
    form = await club.click(club.otter, refused, "Back to the form")
    await club.amend(club.otter, form, when="tomorrow 10:00")
    card = queues.card(club, "Who's in? Main · 2v2 · first to 3")
    found = await club.click(club.badger, panel, "Find a game")
    assert f"/{card.id})" in found.text
    assert "3 places free" in found.text


async def test_the_rules_say_nothing_of_it_until_something_is_set(club):
    await rated(club)
    before = (await club.run(club.mod, "ladder rules")).text
    assert "Challenges" not in before
    assert "Breaks" not in before
    await set_rules(club, challenge_reach=3)
    assert "Places up that one may challenge: **3**" in (await club.run(club.mod, "ladder rules")).text
