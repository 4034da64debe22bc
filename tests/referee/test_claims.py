"""`/claim`, from the member's command to the moderator's verdict."""

import pytest

from tests.support.linking import board, bring_guests, check_whole
from tests.support.matches import play, report
from tests.support.refereeing import confirmed, role_moderator


@pytest.fixture(autouse=True)
async def guests(club):
    await bring_guests(club)


async def claim(club, member, name="Stoat"):
    """The private answer, and the moderators' alert."""
    answer = await club.run(member, "claim", name=name)
    await club.run_jobs()
    return answer, club.posts()[-1]


async def approve(club, alert, by=None):
    by = by or club.mod
    await club.click(by, await club.click(by, alert, "Approve"), "Confirm")
    await club.run_jobs()


async def test_an_approved_claim_links_the_guest(club):
    assert [each["name"] for each in await club.complete(club.otter, "claim", "name", "sto")] == ["Stoat"]
    answer, alert = await claim(club, club.otter)
    assert answer.private
    assert f"<@{club.otter.id}> says that they are the guest **Stoat**" in alert.text
    assert "Under that name: 1 match, 1 event." in alert.text
    assert "Stoat" in await board(club)
    assert "Only moderators" in (await club.click(club.otter, alert, "Approve")).refusal
    await approve(club, alert)
    assert await board(club) == {"Otter": 1548, "Vole": 1452}
    assert ("Claim approved" in alert.text, alert.buttons) == (True, [])
    assert club.notified()[-1] == (f"<@{club.otter.id}>, the results of **Stoat** are now yours.", [club.otter.id])
    assert "already been settled" in (await club.click(club.otter, answer, "Withdraw")).refusal
    await check_whole(club)


async def test_a_declined_claim_changes_nothing_and_is_logged(club):
    _answer, alert = await claim(club, club.otter)
    preview = await club.click(club.mod, alert, "Approve")
    await club.click(club.mod, alert, "Decline")
    await club.run_jobs()
    assert "already been settled" in (await club.click(club.mod, preview, "Confirm")).refusal
    assert "Claim declined" in alert.text
    assert "was not approved" in club.posts()[-1].text
    assert "Stoat" in await board(club)
    assert "Claim to be Stoat declined" in (await club.run(club.mod, "referee log")).text


async def test_two_claims_of_one_guest(club):
    _answer, first = await claim(club, club.otter)
    _answer, second = await claim(club, club.marten)
    assert f"Also claimed by <@{club.marten.id}>" in first.text
    assert f"Also claimed by <@{club.otter.id}>" in second.text
    stale = await club.click(club.mod, first, "Approve")
    await approve(club, second)
    assert "linked to someone else" in first.text
    assert "already been settled" in (await club.click(club.mod, stale, "Confirm")).refusal
    assert await board(club) == {"Marten": 1548, "Vole": 1452}


async def test_a_link_by_command_settles_the_claim_and_a_restart_loses_none(club):
    await club.run(club.otter, "claim", name="Stoat")
    await club.restart(hours=1)
    await club.run_jobs()
    [alert] = club.posts()
    await confirmed(club, "referee link", guest="Stoat", player=club.otter)
    await club.run_jobs()
    assert "Claim approved" in alert.text


async def test_a_moderator_cannot_approve_their_own_claim(club):
    owl, role = await role_moderator(club)
    _answer, alert = await claim(club, owl)
    assert club.notified()[-1][1] == [role.id]
    assert "another moderator" in (await club.click(owl, alert, "Approve")).refusal
    assert "No likely pairs" in (await club.run(owl, "referee link")).text
    await approve(club, alert)
    assert "Owl" in await board(club)


async def test_claiming_and_withdrawing_does_not_keep_pinging(club):
    _owl, role = await role_moderator(club)

    def pings():
        return sum(ids == [role.id] for _text, ids in club.notified())

    await claim(club, club.otter)
    await claim(club, club.otter)
    assert pings() == 1
    for _round in range(8):
        answer, _alert = await claim(club, club.otter)
        await club.click(club.otter, answer, "Withdraw")
    await claim(club, club.otter)
    assert pings() == 4
    await claim(club, club.marten, "Vole")
    assert pings() == 5
    await club.advance(hours=1)
    assert pings() == 6


async def test_refusals(club):
    async def refusal(name, member=club.otter):
        return (await club.run(member, "claim", name=name)).refusal

    assert "Similar names: Stoat" in await refusal("Stoatt")
    await play(club, club.otter, club.marten)
    assert "is a member already" in await refusal("Marten")
    await confirmed(club, "referee record", winners="Otter", losers="Vole")
    assert "both took part in #3" in await refusal("Vole")
    await club.run(club.mod, "referee ban", player=club.marten, reason="Cheating")
    assert "You are banned" in await refusal("Stoat", club.marten)
    await bring_guests(club, "winner,loser\nAsh,Birch\nCedar,Elm")
    for name in ("Ash", "Birch", "Cedar"):
        await club.run(club.otter, "claim", name=name)
    assert "waiting for a moderator: Ash, Birch, and Cedar" in await refusal("Elm")


@pytest.mark.parametrize("who", ["member", "guest"])
async def test_a_deletion_takes_the_claim_and_its_alert(club, who):
    _answer, alert = await claim(club, club.otter)
    by, options = (club.otter, {}) if who == "member" else (club.mod, {"player": "Stoat"})
    await confirmed(club, "privacy delete", by=by, **options)
    await club.run_jobs()
    assert not alert.exists
    assert await club.core.db.quick.value("SELECT count(*) FROM claims") == 0


async def test_in_russian_and_in_the_log_channel(club):
    log = club.guild.create_text_channel("log")
    await club.run(club.mod, "setup", log_channel=log, language="ru")
    club.set_locale(club.otter, "ru")
    assert "ждёт модератора" in (await club.run(club.otter, "claim", name="Stoat")).text
    await club.run_jobs()
    assert (club.posts(log)[-1].buttons, club.posts()) == (["Одобрить", "Отклонить"], [])


async def test_a_member_with_a_guests_name_is_told_before_their_first_match(club):
    stoat, told = club.member("stoat"), "If that is you, `/claim` the name."
    assert told in (await club.run(stoat, "profile")).refusal
    joined = await club.run(stoat, "queue join")
    assert (joined.private, told in joined.text) == (True, True)
    await club.run(stoat, "queue leave")
    card = await report(club, club.otter, stoat)
    assert told in card.text
    await club.click(stoat, card, "Confirm")
    assert told not in card.text
    assert told not in (await report(club, stoat, club.marten)).text
    assert "is waiting for a moderator" in (await club.run(stoat, "claim", name="stoat")).text
    vole = club.member("Vole")
    await club.run(vole, "claim", name="Vole")
    assert told not in (await report(club, vole, club.marten)).text
