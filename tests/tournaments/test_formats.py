"""Each format from sign-up to podium."""

from tests.support import cups
from tests.support.leagues import add_league, points
from tests.support.lobbies import go_out
from tests.support.matches import play, ratings, report
from tests.support.queues import rate
from tests.support.seasons import confirmed as season_confirmed


async def test_single_elimination_with_a_bye_a_dispute_a_restart_and_a_new_season(club):
    otter, marten, badger, heron, stoat = everyone = cups.field(club, 5)
    await rate(club, {stoat: 1900, heron: 1800, badger: 1700, marten: 1600, otter: 1550})
    live = await cups.admin(club, "create", name="Spring Cup", format="single", third_place=True)
    for member in everyone:
        assert "You are in **Spring Cup**" in (await club.click(member, live, "Sign up")).text
    await cups.admin(club, "start")
    await club.run_jobs()

    # Seeds 4 and 5 play for the right to meet seed 1, and 2 meets 3.
    assert await cups.ready(club) == [("Marten", "Otter"), ("Heron", "Badger")]
    assert {frozenset(ids) for _text, ids in club.notified()} == {
        frozenset([marten.id, otter.id]),
        frozenset([heron.id, badger.id]),
    }
    assert "Draw" not in cups.card_of(club, marten, otter).buttons
    assert "cannot be drawn" in (await report(club, otter, marten, "draw")).refusal
    assert "🏆 Spring Cup" in (await play(club, otter, marten)).text

    claim = await cups.claim(club, badger, heron)
    await club.submit(heron, await club.click(heron, claim, "Dispute"), reason="I won")
    assert ("Heron", "Badger") in await cups.ready(club)
    assert "Match #2 was waiting" in (await cups.admin(club, "result", winner="Heron")).text
    await club.run_jobs()
    assert "**Heron** beat **Badger**" in claim.text

    await club.restart(hours=1)
    await season_confirmed(club, "season end")
    await cups.win(club, otter, stoat)
    await cups.win(club, otter, heron)
    assert not cups.podiums(club)
    await cups.win(club, badger, stoat)
    await club.run_jobs()

    assert await cups.places(club) == {"Otter": 1, "Heron": 2, "Badger": 3, "Stoat": 4, "Marten": 5}
    [podium] = cups.podiums(club)
    assert "1. Otter. 2. Heron. 3. Badger" in podium.text
    assert podium.image
    assert "Won by **Otter**" in live.text
    assert "Spring Cup (#1)" in (await club.run(otter, "profile")).text
    assert "Spring Cup" not in (await club.run(heron, "profile")).text
    assert await cups.problems(club) == []


async def test_double_elimination_of_teams_with_a_reset_and_a_longer_final(club):
    otter, marten, badger, heron, stoat, vole = cups.field(club, 6)
    live = await cups.admin(club, "create", name="Pairs", format="double", team_size=2, best_of=3)
    await cups.set_in(club, "Its games", "Best of, in the final", "5")
    for name, maker, mate in (("Reeds", otter, marten), ("Setts", badger, heron), ("Burrows", stoat, vole)):
        await club.submit(maker, await club.click(maker, live, "Enter a team"), team=name, mates=[mate])
        assert f"**{name}** has signed up" in (await club.click(mate, club.posts()[-1], "Join the team")).text
    await cups.admin(club, "start")

    card = cups.card_of(club, badger, heron, stoat, vole)
    assert card.buttons[:2] == ["🔵 Setts won", "🟠 Burrows won"]
    assert "Setts, then Burrows" in str((await club.click(vole, card, "Enter a score")).result.modal)
    mixed = await club.run(badger, "match teams", winners="Badger, Stoat", losers="Heron, Vole")
    assert "🏆" not in mixed.text
    await club.click(badger, card, "🔵 Setts won")
    await club.click(vole, cups.last_match(club), "Confirm")
    assert "best of 3" in (await cups.admin(club, "result", winner="Reeds", score="3-0")).refusal
    await cups.admin(club, "result", winner="Reeds", score="2-0")
    await cups.admin(club, "result", loser="Vole")
    assert "best of 5" in cups.card_of(club, otter, badger).text
    await cups.admin(club, "result", winner=f"<@{heron.id}>", score="3-2")
    assert "Grand final reset" in cups.card_of(club, otter, badger).text
    await cups.admin(club, "result", winner="Setts", loser="Reeds", score="3-1")
    await club.run_jobs()

    assert await cups.places(club) == {"Setts": 1, "Reeds": 2, "Burrows": 3}
    assert club.notified()[-1][1] == [badger.id, heron.id]
    assert "Pairs (#1)" in (await club.run(heron, "profile")).text
    assert await cups.problems(club) == []


async def test_a_round_robin_in_any_order_with_a_leaver_and_a_league(club):
    otter, marten, badger, heron = everyone = cups.field(club, 4)
    await add_league(club, formula="p - f + 1")
    await cups.started(club, "round_robin", everyone, league="Poker")

    # Berger's first round is 1–4 and 2–3.
    assert [cups.card_of(club, otter, heron).id, cups.card_of(club, marten, badger).id] == [
        each.id for each in cups.open_cards(club)
    ]
    assert "🏆 Cup" in (await play(club, otter, badger)).text
    await club.click(marten, cups.card_of(club, marten, badger), "Draw")
    await club.click(badger, cups.last_match(club), "Confirm")
    await cups.win(club, heron, otter)
    before = await ratings(club)
    await club.click(heron, await club.run(heron, "tournament leave"), "Confirm")
    assert await ratings(club) == before
    assert await cups.ready(club) == [("Otter", "Marten")]
    await cups.win(club, marten, otter)
    await club.run_jobs()

    # Marten has 2½, Badger 1½ and Otter 1.
    assert await cups.places(club) == {"Marten": 1, "Badger": 2, "Otter": 3, "Heron": 4}
    assert await points(club) == {"Marten": 4, "Badger": 3, "Otter": 2, "Heron": 1}

    await cups.refereed(club, "void", number=4, reason="Not played")
    await club.run_jobs()
    assert not cups.podiums(club)
    assert await points(club) == {}
    await cups.win(club, otter, marten)
    await club.run_jobs()
    assert (await points(club))["Otter"] == 4
    assert await cups.problems(club) == []


async def test_groups_into_a_knockout(club):
    await cups.started(club, "round_robin", cups.field(club, 6), groups=2)
    assert "Group A · Round 1" in cups.open_cards(club)[0].text
    await cups.play_out(club)
    seen = await cups.view(club)
    assert [game.round.stage for game in seen.draw.games] == ["group"] * 6 + ["knockout"] * 3
    assert [*await cups.places(club)][:2] == ["Otter", "Marten"]
    assert len(cups.podiums(club)) == 1


async def test_swiss_pairs_each_round_when_the_last_is_complete(club):
    otter, marten, badger, heron, stoat = everyone = cups.field(club, 5)
    await club.run(marten, "privacy hide")
    live = await cups.started(club, "swiss", everyone, rounds=2)

    assert {*map(frozenset, await cups.ready(club))} == {frozenset(["Otter", "Badger"]), frozenset(["Marten", "Heron"])}
    assert "bye" in (await club.run(stoat, "tournament next")).text
    assert "Title chances" not in live.buttons
    await cups.win(club, otter, badger)
    assert len(await cups.ready(club)) == 1
    await cups.win(club, heron, marten)
    await club.restart()
    second = await cups.ready(club)
    assert len(second) == 2
    assert "Stoat" in {name for game in second for name in game}

    edit = await cups.edit(club, 1, winners="Badger", losers="Otter")
    assert "Rounds that are already paired stay as they are" in edit.text
    await club.click(club.mod, edit, "Confirm")
    assert await cups.ready(club) == second
    await cups.play_out(club)
    assert (await cups.view(club)).status == "finished"
    assert len(cups.podiums(club)) == 1
    assert await cups.problems(club) == []


async def test_a_swiss_round_that_needs_a_rematch_says_so(club):
    await cups.started(club, "swiss", cups.field(club, 2), rounds=2)
    await cups.admin(club, "result", winner="Otter")
    await club.run_jobs()
    assert any("Round 2 cannot be paired without a rematch" in post.text for post in club.posts())


async def test_lobbies_with_a_no_show_and_a_final(club):
    otter, marten, badger, heron, stoat, vole, wren, newt = everyone = cups.field(club, 8)
    await cups.started(club, "lobbies", everyone, lobby_size=4, rounds=1)
    assert await cups.ready(club) == [("Otter", "Heron", "Stoat", "Newt"), ("Marten", "Badger", "Vole", "Wren")]

    first = cups.card_of(club, otter, heron, stoat, newt)
    await go_out(club, first, [newt, stoat, heron])
    for member in (otter, heron):
        await club.click(member, first, "Confirm")
    second = cups.card_of(club, marten, wren)
    assert "also has Wren" in (await cups.admin(club, "result", players="Vole, Badger, Marten")).refusal
    await cups.admin(club, "forfeit", player="Wren")
    assert "Wren" not in second.text
    await cups.admin(club, "result", players="Vole, Badger, Marten")

    assert [{*game} for game in await cups.ready(club)] == [{"Otter", "Heron", "Vole", "Badger"}]
    assert "in lobbies" in (await cups.admin(club, "result", winner="Vole")).refusal
    await cups.admin(club, "result", players=f"<@{badger.id}> <@{vole.id}> <@{otter.id}> <@{heron.id}>")
    await club.run_jobs()
    assert "1. Badger. 2. Vole. 3. Otter" in cups.podiums(club)[0].text
    assert await cups.problems(club) == []


async def test_an_unrated_tournament_moves_no_rating_even_when_corrected(club):
    otter, marten, badger, heron = everyone = cups.field(club, 4)
    await play(club, otter, marten)
    before = await ratings(club)
    await cups.started(club, "single", everyone, rated=False)

    assert "+" not in cups.card_of(club, otter, marten).text
    assert "It is unrated" in (await cups.win(club, marten, otter)).text
    await cups.admin(club, "result", winner="Badger")
    edit = await cups.edit(club, 3, winners="Heron", losers="Badger")
    assert "No ratings change" in edit.text
    await club.click(club.mod, edit, "Confirm")
    await play(club, heron, marten)

    assert (await cups.places(club))["Heron"] == 1
    assert await ratings(club) == before
    assert await cups.problems(club) == []
    await play(club, badger, otter)
    assert await ratings(club) != before
