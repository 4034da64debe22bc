"""Challenges beside unanswered reports, match formats and suggestions."""

from tests.support.challenges import accepted, set_rules
from tests.support.matches import beats, record, report


async def ignore_a_loss(club):
    """Marten lets Otter's report expire."""
    await report(club, club.otter, club.marten)
    await club.advance(days=4)


async def test_an_ignored_report_is_answered_before_a_challenge_is_made(club):
    await ignore_a_loss(club)
    asked = await club.run(club.marten, "challenge", opponent=club.badger)
    assert asked.private
    assert "1 report has expired with no answer from you" in asked.text
    await club.click(club.marten, asked, "Confirm #1")
    await club.run_jobs()
    [card] = [post for post in club.posts() if "Accept" in post.buttons]
    assert "**Marten** challenges **Badger**" in card.text


async def test_an_ignored_report_is_answered_before_a_challenge_is_accepted(club):
    await ignore_a_loss(club)
    card = await club.run(club.badger, "challenge", opponent=club.marten)
    asked = await club.click(club.marten, card, "Accept")
    assert "Accept" in card.buttons
    await club.click(club.marten, asked, "Dispute #1")
    await club.run_jobs()
    assert "You are in this game now" in asked.text
    assert "Enter a score" in card.buttons


async def test_an_agreed_length_has_a_winner_where_it_must_and_is_named_as_the_cause(club):
    await record(club.core, club.operator, [beats("Ash", "Elm")])
    await set_rules(club, draws=False)
    assert "Main has no draws, and best of 2" in (await club.run(club.otter, "challenge", best_of=2)).refusal
    await accepted(club, club.otter, club.marten, best_of=5)
    refusal = (await report(club, club.otter, club.marten, score="2-0")).refusal
    assert "cannot happen in the game that these players arranged.\nIn best of 5" in refusal


async def test_only_those_who_can_be_challenged_are_suggested(club):
    async def suggested():
        card = (await club.run(club.heron, "opponents")).message.embeds[0]
        return {field.name.split(" · ")[0] for field in card.fields}

    otter, marten, badger, heron = map(club.person, (club.otter, club.marten, club.badger, club.heron))
    await record(club.core, club.operator, [beats(otter, marten), beats(otter, badger), beats(marten, badger)] * 2)
    await record(club.core, club.operator, [beats(badger, heron)] * 2 + [beats(marten, heron)] * 2)
    await club.advance(days=8)
    await record(club.core, club.operator, [beats(badger, heron)])
    assert await suggested() == {"Otter", "Marten", "Badger"}
    await set_rules(club, challenge_rest_days=7)
    assert await suggested() == {"Otter", "Marten"}
    await set_rules(club, challenge_rest_days=0, challenge_reach=1)
    [nearest] = await suggested()
    for member in (club.otter, club.marten, club.badger):
        assert (await club.run(club.heron, "challenge", opponent=member)).private == (member.name != nearest)
