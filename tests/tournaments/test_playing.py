"""Between the start and the end: deadlines, threads, forfeits, reports that fall through, and the live message."""

from bot.features.ladders import ladders, rules
from tests.support import cups
from tests.support.matches import ratings, report


def alerts(club):
    return [post.text for post in club.posts() if "games with no result" in post.text]


async def set_rules(club, **values):
    await rules.change(club.core, club.operator, await ladders.pick(club.core, club.operator, "Main"), values)


async def test_a_deadline_tells_the_moderators_once_and_decides_nothing(club):
    otter, marten, badger, heron = everyone = cups.field(club, 4)
    await cups.started(club, "single", everyone, deadline_hours=24)
    await cups.win(club, otter, heron)
    await club.restart(hours=25)
    await club.advance(days=9)

    [alert] = alerts(club)
    assert "Marten – Badger" in alert
    assert "Otter" not in alert
    await cups.win(club, badger, marten)
    assert await cups.ready(club) == [("Otter", "Badger")]


async def test_a_league_of_weeks_announces_each_round_in_its_week(club):
    otter, _marten, badger, _heron = everyone = cups.field(club, 4)
    await cups.started(club, "round_robin", everyone, round_days=7)
    assert "🏆" not in (await report(club, otter, badger)).text
    assert len(cups.open_cards(club)) == 2
    await club.advance(days=7)
    assert len(cups.open_cards(club)) == 4
    assert alerts(club)[0].count("- Round 1") == 2
    assert "Round 2" not in alerts(club)[0]


async def test_a_report_that_falls_through_leaves_the_game_to_be_played(club):
    otter, marten = everyone = cups.field(club, 2)
    await cups.started(club, "single", everyone)
    await set_rules(club, auto_confirm=False)
    await club.click(otter, await cups.claim(club, otter, marten), "Withdraw")
    await cups.claim(club, otter, marten)
    assert "does not count yet" in (await club.run(marten, "tournament next")).text
    assert "match #2" in (await cups.admin(club, "forfeit", player="Marten")).refusal

    await club.advance(days=4)
    assert "match #2 is not confirmed" in alerts(club)[0]
    await club.advance(days=8)
    await club.click(marten, await club.run(marten, "tournament next"), "🟠 Marten won")
    await club.click(otter, cups.last_match(club), "Confirm")
    assert (await cups.places(club))["Marten"] == 1
    assert await cups.problems(club) == []


async def test_the_ladders_limits_do_not_strand_a_tournament(club):
    otter, marten, badger, _heron = cups.field(club, 4)
    await cups.started(club, "single", [otter, marten])
    await set_rules(club, max_open_reports=1)
    await report(club, otter, badger)
    await set_rules(club, team_sizes=("2v2",))
    await cups.win(club, otter, marten)
    assert (await cups.view(club)).status == "finished"


async def test_forfeits_and_withdrawals_move_no_rating_and_can_be_taken_back(club):
    otter, marten, _badger, heron = everyone = cups.field(club, 4)
    await cups.started(club, "single", everyone)
    card = cups.card_of(club, otter, heron)
    await cups.admin(club, "forfeit", player="Otter")
    assert "**Heron** wins by forfeit" in card.text
    club.guild.remove_member(marten)
    await cups.confirmed(club, "remove", player=f"<@{marten.id}>")
    assert await cups.ready(club) == [("Heron", "Badger")]
    assert await ratings(club) == {}
    assert "was forfeited" in (await cups.admin(club, "result", winner="Otter", loser="Heron")).refusal
    assert "no more games" in (await club.run(otter, "tournament leave")).refusal

    question = await cups.admin(club, "forfeit", player="Otter", undo=True)
    assert "undoes 1 later game:\n• Final, Heron – Badger" in question.text
    await club.click(club.mod, question, "Confirm")
    await cups.confirmed(club, "add", players="Marten")
    assert await cups.ready(club) == [("Otter", "Heron"), ("Marten", "Badger")]
    await cups.admin(club, "forfeit", player="Badger", both=True)
    await cups.win(club, otter, heron)
    assert (await cups.places(club))["Otter"] == 1
    assert await cups.problems(club) == []


async def test_a_game_in_a_thread_is_announced_once_and_played_there(club):
    otter, marten = everyone = cups.field(club, 2)
    await cups.started(club, "single", everyone, threads=True)
    [thread] = club.channel.threads
    assert thread.name.startswith("Cup · Final")
    assert [ids for _text, ids in club.notified()] == [[otter.id, marten.id]]
    [card] = cups.open_cards(club, thread)
    await club.click(otter, card, "🔵 Otter won")
    await club.click(marten, cups.last_match(club, thread), "Confirm")
    await club.run_jobs()
    assert len(cups.podiums(club)) == 1


async def test_a_large_draw_is_shown_in_sections_and_finds_its_player(club):
    otter = club.otter
    live = await cups.admin(club, "create", name="Open", format="single")
    guests = await cups.admin(
        club, "add", players=", ".join(f"Guest{chr(97 + n // 26)}{chr(97 + n % 26)}" for n in range(49))
    )
    await club.click(club.mod, guests, "Add them all as guests")
    await club.run(otter, "tournament join")
    await club.run_jobs()
    page = await club.click(otter, live, "Everyone")
    assert "`50` Otter" in (await club.click(otter, page, "Next ▶")).text
    await cups.admin(club, "start")
    await club.run_jobs()

    found = await club.click(otter, live, "Find me")
    assert found.private
    # Seed 50 meets seed 15.
    assert "Guestao v Otter" in found.text
    assert "Otter" not in (await club.choose(club.marten, live, ["0"])).text
    assert "Chances of the title" in (await club.click(otter, live, "Title chances")).text
