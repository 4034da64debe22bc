"""Games with a time and a size."""

import json
from datetime import UTC, datetime
from itertools import permutations

from hypothesis import given
from hypothesis import strategies as st

from bot.core import changes
from bot.scoring.teams import foursome
from tests.support import queues
from tests.support.challenges import accepted, gathered, pinged, set_rules, teams_on
from tests.support.matches import play, report, side

SATURDAY = int(datetime(2026, 1, 3, 9, tzinfo=UTC).timestamp())


async def four(club):
    members = [club.otter, club.marten, club.badger, club.heron]
    await queues.rate(club, dict(zip(members, (1400, 1700, 1500, 1580), strict=True)))
    return members


async def test_four_gather_for_saturday_get_even_pairs_and_a_reminder(club):
    members = await four(club)
    await club.run(club.mod, "setup", time_zone="Berlin")
    card = await gathered(club, members, when="Saturday 10:00")
    assert card.text.startswith(f"Arranged: Main · 2v2\n📅 **<t:{SATURDAY}:F>**")
    assert teams_on(card) == [{"Otter", "Marten"}, {"Badger", "Heron"}]
    assert card.buttons == ["Played early", "Other pairs", "Can't play", "Call off"]

    await club.restart(seconds=SATURDAY - club.core.now() - 3 * 3600 - 120)
    await club.run_jobs()
    assert not pinged(club, "starts")
    await club.advance(minutes=2)
    assert pinged(club, "starts") == [{each.id for each in members}]
    await club.advance(hours=3)
    assert card.text.startswith("Game on")
    await club.click(club.otter, card, "🟠 Orange team won")
    assert "Reported as match #1" in card.text
    assert len(pinged(club, "starts")) == 1


async def test_the_pairs_go_round_and_a_named_opponent_stays_opposite(club):
    members = await four(club)
    card = await gathered(club, members, opponent=club.marten)
    # 2980 against 3200, where Otter and Badger would be 2900 against 3280.
    assert teams_on(card) == [{"Otter", "Heron"}, {"Marten", "Badger"}]
    assert "not in this game" in (await club.click(club.mod, card, "Other pairs")).refusal
    partners = []
    for _each in range(3):
        await club.click(club.badger, card, "Other pairs")
        partners += teams_on(card)[0] - {"Otter"}
    assert partners == ["Marten", "Badger", "Heron"]


async def test_a_game_days_ahead_holds_nobody_and_takes_no_other_report(club):
    members = await four(club)
    doubles = await gathered(club, members, when="in 3 days")
    single = await accepted(club, club.otter, club.marten, when="in 3 days")
    await play(club, club.otter, club.marten)
    teams = {"winners": side(club.otter, club.marten), "losers": side(club.badger, club.heron)}
    await set_rules(club, team_sizes="1v1, 2v2")
    assert "Match #2" in (await club.run(club.otter, "match teams", **teams)).text
    assert "Game on" in (await queues.start(club, members[2:])).text
    assert doubles.text.startswith("Arranged")
    assert single.text.startswith("Arranged")

    await club.advance(days=3, hours=1)
    other = {**teams, "losers": side(club.badger, club.mod)}
    assert "Match #3" in (await club.run(club.otter, "match teams", **other)).text
    await report(club, club.marten, club.otter)
    assert "Reported as match #4" in single.text
    assert doubles.text.startswith("Game on")


async def test_a_game_played_early_is_reported_from_its_card(club):
    card = await accepted(club, club.otter, club.marten, when="in 3 days")
    await club.submit(club.marten, await club.click(club.marten, card, "Played early"), score="1-2")
    assert "Reported as match #1" in card.text
    await club.advance(days=2, hours=22)
    assert not pinged(club, "starts")


async def test_a_place_that_is_given_up_can_be_taken(club):
    members = await four(club)
    card = await gathered(club, members, when="in 3 days")
    await club.click(club.otter, card, "Can't play")
    assert "It takes 1 more player" in card.text
    assert pinged(club, "short of players") == [{each.id for each in members[1:]}]
    assert "Only whoever made" in (await club.click(club.otter, card, "Withdraw")).refusal
    await club.click(club.mod, card, "I'm in")
    assert set.union(*teams_on(card)) == {"Keeper", "Marten", "Badger", "Heron"}
    await club.run(club.heron, "away", until="2d")
    await club.run(club.badger, "away", until="4d")
    await club.run_jobs()
    assert "Heron" in card.text
    assert "Badger" not in card.text
    await club.advance(days=3)
    assert "Too few players joined in time" in card.text


async def test_joining_and_leaving_over_and_over_stops_pinging(club):
    members = await four(club)
    card = await gathered(club, members, when="in 3 days")
    for _each in range(12):
        await club.click(club.heron, card, "Can't play")
        await club.click(club.heron, card, "I'm in")
    assert len(club.notified()) <= 8


async def test_an_archived_ladder_calls_its_games_off(club):
    card = await gathered(club, await four(club), when="in 3 days")
    await club.run(club.mod, "ladder archive", ladder="Main")
    await club.run_jobs()
    assert "can no longer be played" in card.text


async def test_challenges_and_absence_are_exported(club):
    await gathered(club, await four(club), when="in 3 days", best_of=3)
    await club.run(club.otter, "away", until="1d")
    [own] = (await club.run(club.otter, "privacy export")).files.values()
    assert all(word in own.decode() for word in ("challenges", "absences", "bo3"))
    [server] = (await club.run(club.mod, "data export", what="server")).files.values()
    assert "team_size" in json.dumps(json.loads(server))


async def test_a_server_that_arrives_with_no_timers_gets_them_back(club):
    card = await gathered(club, await four(club), when="in 3 days")
    await club.run(club.otter, "away", until="1d")
    await club.run_jobs()
    async with club.core.db.write() as db:
        await changes.departed(db, club.guild.id)
        await changes.arrived(db, club.guild.id)
    await club.run_jobs()
    await club.advance(days=2, hours=22)
    assert len(pinged(club, "starts")) == 1
    assert await club.core.db.quick.value("SELECT count(*) FROM absences") == 0
    await club.advance(days=3)
    assert "No result came in time" in card.text


async def test_a_doubles_ladder_suggests_a_foursome(club):
    await four(club)
    vole = club.member("Vole")
    await queues.rate(club, {vole: 1490})
    await set_rules(club, k_new=1, k_settled=1)
    for winner, loser in [(club.otter, club.marten), (club.badger, club.heron), (vole, club.marten)]:
        await play(club, winner, loser)
    assert "foursome" not in (await club.run(club.otter, "opponents")).text
    await set_rules(club, team_sizes="2v2")
    text = (await club.run(club.otter, "opponents")).text
    assert "You and **Heron** 1579\nagainst **Vole** 1491 and **Badger** 1501" in text
    await club.run(vole, "away")
    assert "You and **Marten**" in (await club.run(club.otter, "opponents")).text
    assert "2v2" in (await club.run(club.otter, "challenge")).text


@given(st.integers(1000, 2000), st.lists(st.integers(1000, 2000), min_size=3, max_size=3))
def test_three_others_are_paired_as_evenly_as_they_can_be(own, others):
    partner, first, second = (others[each] for each in foursome(own, dict(enumerate(others))))
    assert abs(own + partner - first - second) == min(abs(own + a - b - c) for a, b, c in permutations(others))
