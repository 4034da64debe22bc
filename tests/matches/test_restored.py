"""A restore gives the numbers of lost matches to new ones. A lost match's buttons must not act on those."""

import pytest

from tests.support.matches import play, ratings, report
from tests.support.restores import back_up, restore

TAKEN_BACK = "Restoring a backup took this match back, and #2 is now another one."


@pytest.mark.parametrize("label", ["Confirm", "Fix the result", "Dispute", "Withdraw", "Ask a moderator"])
async def test_a_lost_reports_buttons_leave_the_next_match_of_its_number_alone(club, label):
    await play(club, club.badger, club.heron)
    backup = back_up(club, "backup.db")
    lost = await report(club, club.otter, club.marten, "loss")
    await restore(club, backup)

    new = await report(club, club.otter, club.marten, "win")
    presser = club.otter if label in ("Withdraw", "Ask a moderator") else club.marten
    assert TAKEN_BACK in (await club.click(presser, lost, label)).refusal
    assert "Otter" not in await ratings(club)

    await club.click(club.marten, new, "Confirm")
    after = await ratings(club)
    assert after["Otter"] > after["Marten"]


async def test_a_lost_card_stays_refused_after_a_second_restore_and_kept_cards_work(club):
    kept = await report(club, club.badger, club.heron)
    first = back_up(club, "first.db")
    lost = await report(club, club.otter, club.marten, "loss")
    await restore(club, first)
    new = await report(club, club.otter, club.marten, "win")
    await restore(club, back_up(club, "second.db"))

    assert TAKEN_BACK in (await club.click(club.marten, lost, "Confirm")).refusal
    await club.click(club.heron, kept, "Confirm")
    await club.click(club.marten, new, "Confirm")
    after = await ratings(club)
    assert after["Otter"] == after["Badger"] > after["Marten"]


async def test_a_lost_disputes_verdicts_are_refused(club):
    await play(club, club.badger, club.heron)
    backup = back_up(club, "backup.db")
    card = await report(club, club.otter, club.marten, "loss")
    await club.submit(club.marten, await club.click(club.marten, card, "Dispute"), reason="Never played")
    alert = club.posts()[-1]
    await restore(club, backup)
    await report(club, club.otter, club.marten, "win")

    assert len(alert.buttons) == 3
    for label in alert.buttons:
        assert TAKEN_BACK in (await club.click(club.mod, alert, label)).refusal
