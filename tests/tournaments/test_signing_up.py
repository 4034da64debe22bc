"""Before the start: the cap, check-in, teams, seeds, settings and refusals."""

import pytest

from bot.errors import UserError
from bot.features.tournaments import running
from bot.scoring.tournaments import Format
from tests.support import cups
from tests.support.matches import play
from tests.support.queues import rate


async def test_the_waiting_list_moves_up_and_check_in_leaves_the_absent_out(club):
    otter, marten, badger, heron, stoat = everyone = cups.field(club, 5)
    live = await cups.admin(club, "create", name="Cup", format="single", cap=3)
    for member in everyone:
        answer = await club.run(member, "tournament join")
    assert "number 2 on its waiting list" in answer.text
    assert "already in Cup" in (await club.click(otter, live, "Sign up")).refusal

    await club.click(marten, await club.click(marten, live, "Withdraw"), "Confirm")
    assert club.notified() == [(f"<@{heron.id}>, a place is free, so you are now in **Cup**.", [heron.id])]
    await cups.admin(club, "check-in")
    call = club.posts()[-1]
    assert club.notified()[-1][1] == [otter.id, badger.id, heron.id, stoat.id]
    await club.click(otter, call, "Check in")
    await club.run(stoat, "tournament join")
    await cups.admin(club, "add", players="Heron")
    await club.run_jobs()
    assert "Otter ✅\n`2` Badger\n`3` Heron ✅\nWaiting list: `1` Stoat ✅" in live.text

    question = await cups.admin(club, "start")
    assert "with 3 entrants?" in question.text
    assert "answer: Badger." in question.text
    await club.click(club.mod, question, "Confirm")
    assert [*(await cups.view(club)).names.values()] == ["Otter", "Heron", "Stoat"]
    assert "already started" in (await club.click(badger, call, "Check in")).refusal
    assert "not in Cup" in (await club.run(badger, "tournament next")).refusal


async def test_nobody_is_in_a_team_without_agreeing(club):
    otter, marten, badger, heron = cups.field(club, 4)
    live = await cups.admin(club, "create", name="Pairs", format="single", team_size=2)
    await club.run(otter, "tournament join", team="Reeds", teammates=f"<@{marten.id}>")
    first = club.posts()[-1]
    assert club.notified()[-1][1] == [marten.id]
    assert "not in that team" in (await club.click(badger, first, "Join the team")).refusal
    taken = await club.run(badger, "tournament join", team="reeds", teammates="Marten")
    assert "already a team called" in taken.refusal
    assert "Otter is already in" in (await club.run(badger, "tournament join", teammates="Otter")).refusal
    await club.run(badger, "tournament join", teammates="Marten")
    assert "this has 0" in (await cups.admin(club, "start")).refusal

    await club.click(marten, await club.click(marten, live, "Enter a team"), "Join Badger & Marten")
    assert "no longer signed up" in (await club.click(marten, first, "Join the team")).refusal
    await club.run(otter, "tournament join", teammates=f"<@{heron.id}>")
    assert "said no" in (await club.click(heron, club.posts()[-1], "No, thanks")).text
    assert "has 2 players, and this makes 1" in (await cups.admin(club, "add", players="Otter")).refusal
    await cups.admin(club, "add", players="Otter, Heron", team="Reeds")
    assert [*(await cups.view(club)).names.values()] == ["Badger & Marten", "Reeds"]
    assert "once anyone has signed up" in (await cups.set_in(club, "Sign-up", "Team size", "3")).text


async def test_seeds_by_hand_by_rating_and_at_random_never_tell_a_hidden_rating(club):
    otter, marten, badger, heron = cups.field(club, 4)
    await rate(club, {marten: 2000, badger: 1600, heron: 1400, otter: 1300})
    await club.run(marten, "privacy hide")
    await cups.admin(club, "create", name="Cup", format="single")
    guest = await cups.admin(club, "add", players="Otter, Marten, Badger, Heron, Visitor")
    assert "5 entrants" in (await club.click(club.mod, guest, "Add as a guest")).text

    def order(seen):
        return [line.split()[1] for line in seen.text.splitlines() if line.startswith("`")]

    assert order(await cups.admin(club, "seed")) == ["Badger", "Marten", "Visitor", "Heron", "Otter"]
    by_hand = await cups.admin(club, "seed", players=f"<@{otter.id}>, Visitor")
    assert order(by_hand) == ["Otter", "Visitor", "Badger", "Marten", "Heron"]
    assert "Nobody is not in Cup" in (await cups.admin(club, "seed", players="Nobody")).refusal
    drawn = order(await cups.admin(club, "seed", by="random"))
    await cups.admin(club, "start")
    assert [*(await cups.view(club)).names.values()] == drawn


async def test_commands_find_the_one_tournament_that_fits(club):
    otter, marten, badger, heron = cups.field(club, 4)
    assert "no tournament here yet" in (await club.run(otter, "tournament show")).refusal
    await cups.started(club, "single", [otter, marten], name="North")
    await cups.started(club, "single", [badger, heron], name="South")

    assert "against **Heron**" in (await club.run(badger, "tournament next")).text
    assert "Which tournament?" in (await cups.admin(club, "cancel")).refusal
    assert "no tournament called" in (await club.run(otter, "tournament show", tournament="West")).refusal
    assert "🏆 North" in (await cups.admin(club, "result", winner="Otter")).text
    assert "North is over" in (await cups.admin(club, "cancel", tournament="north")).refusal
    names = await club.complete(club.mod, "tournament-admin result", "winner", "er")
    assert [each["name"] for each in names] == ["Badger", "Heron"]

    card = cups.card_of(club, badger, heron)
    await cups.confirmed(club, "cancel")
    assert "South was cancelled" in card.text
    assert "🏆" not in (await play(club, badger, heron)).text
    listing = (await club.run(otter, "tournament list")).text
    assert "**South** · Cancelled" in listing
    assert "**North** · Finished\n-# Single elimination · 2 entrants" in listing
    assert "Won by **Otter**" in (await club.run(badger, "tournament show")).text


async def test_what_cannot_be_set_up_is_refused_with_its_cause(club):
    async def refusal(**options):
        return (await cups.admin(club, "create", **{"name": "Cup", "format": "single", **options})).refusal

    await cups.started(club, "single", cups.field(club, 2))
    assert "already a tournament" in await refusal()
    assert "no use for `groups`" in await refusal(name="Other", groups=2)
    assert "ladder for two sides" in await refusal(name="Other", format="lobbies", ladder="Main")
    assert "Give the `winner`" in (await cups.admin(club, "result")).refusal
    assert "still has Cup to play" in (await club.run(club.mod, "ladder archive")).refusal
    with pytest.raises(UserError, match="can no longer change"):
        await running.configure(club.core, club.operator, 1, {"rated": False})
    for number in range(24):
        await running.create(club.core, club.operator, f"Cup {number}", Format.SWISS)
    assert "25 tournaments at once" in await refusal(name="One more")
