"""The one form for a report, and Rematch."""

import pytest

from bot.core.context import Person
from bot.features.matches.guests import seated
from bot.questions import OpenQuestionError
from tests.support.club_panel import post_panel, report_by_form
from tests.support.matches import beats, play, ratings, record


@pytest.fixture
async def panel(club):
    return await post_panel(club)


async def test_a_report_is_two_actions(club, panel):
    with club.counting_actions() as actions:
        card = await report_by_form(club, club.otter, panel, opponents=[club.marten], result="loss", score=" 1-3 ")
    assert actions == ["press", "submit"]
    assert "**Marten** beat **Otter** · 3–1" in card.text
    assert [ids for _text, ids in club.notified()] == [[club.marten.id]]
    await club.click(club.marten, card, "Confirm")
    assert await ratings(club) == {"Marten": 1548, "Otter": 1452}


async def test_picking_oneself_as_a_partner_is_harmless(club, panel):
    sides = {"opponents": [club.marten, club.badger], "partners": [club.otter, club.heron]}
    card = await report_by_form(club, club.otter, panel, **sides, result="win")
    assert "**Otter** and **Heron** beat **Marten** and **Badger**" in card.text


@pytest.mark.parametrize(
    ("answers", "cause"),
    [
        ({}, "Whom did you play?"),
        ({"guests": "  "}, "Whom did you play?"),
        ({"opponents": ["otter"]}, "against yourself"),
        ({"opponents": ["marten"], "score": "1-3"}, "the score 1-3 is a loss"),
        ({"guests": "Stoat", "score": "lots"}, "lots"),
        ({"opponents": ["marten", "badger"], "partners": ["marten"]}, "Marten"),
    ],
)
async def test_a_refused_report_comes_back_with_its_answers(club, panel, answers, cause):
    given = {
        name: [getattr(club, m) for m in each] if isinstance(each, list) else each for name, each in answers.items()
    }
    refusal = await report_by_form(club, club.otter, panel, **given, result="win")
    assert cause in refusal.refusal
    form = await club.click(club.otter, refusal, "Back to the form")
    assert form.answers == {**given, "result": "win"}
    card = await club.submit(club.otter, form, opponents=[club.marten], result="win")
    assert "**Otter** beat **Marten**" in card.text
    assert [each.id for each in club.posts()][:2] == [panel.id, card.id]
    assert not refusal.exists


async def test_the_ladder_is_asked_for_after_submit_and_a_refusal_there_keeps_the_form(club, panel):
    for name in ("Chess", "Darts"):
        await club.run(club.mod, "ladder create", name=name, kind="elo")
    await club.run(club.mod, "ladder rules", ladder="Darts", max_open_reports=1)
    with club.counting_actions() as actions:
        question = await report_by_form(club, club.otter, panel, opponents=[club.marten], result="draw")
        assert (question.private, question.buttons) == (True, ["Chess", "Darts", "Cancel"])
        assert "Match #1 · Darts" in (await club.click(club.otter, question, "Darts")).text
    assert len(actions) == 3
    await club.run(club.badger, "match report", opponent=club.heron, result="win", ladder="Chess")
    question = await report_by_form(club, club.otter, panel, opponents=[club.heron], result="win")
    refusal = await club.click(club.otter, question, "Darts")
    assert "1 open report" in refusal.refusal
    assert (await club.click(club.otter, refusal, "Back to the form")).answers["opponents"] == [club.heron]


async def test_a_match_against_a_new_guest_counts_once_a_moderator_confirms_it(club, panel):
    question = await report_by_form(club, club.otter, panel, guests="Stoat", result="win")
    card = await club.click(club.otter, question, "Add as a guest")
    assert "**Otter** beat **Stoat**" in card.text
    assert "Waiting for a moderator" in card.text
    assert (await club.click(club.otter, card, "Confirm")).refusal
    assert await ratings(club) == {}
    await club.click(club.mod, await club.click(club.mod, club.posts()[-1], "Uphold"), "Confirm")
    assert await ratings(club) == {"Otter": 1548, "Stoat": 1452}
    with club.counting_actions() as actions:
        again = await report_by_form(club, club.marten, panel, guests="stoat", result="loss")
    assert ("**Stoat** beat **Marten**" in again.text, len(actions)) == (True, 2)


async def test_guests_on_both_sides_take_one_question(club, panel):
    await club.run(club.mod, "ladder create", name="Pairs", kind="elo")
    question = await report_by_form(
        club, club.otter, panel, opponents=[club.marten], guests="Stoat, Wren", result="win"
    )
    await club.click(club.otter, question, "Add them all as guests")
    assert "Which side was **Stoat** on?" in question.text
    card = await club.click(club.otter, question, "On my side")
    assert "**Otter** and **Stoat** beat **Marten** and **Wren**" in card.text


@pytest.mark.parametrize(
    ("ours", "theirs", "guests", "sides"),
    [
        ("a", "", "x", ("a", "x")),
        ("ab", "", "x", ("ab", "x")),
        ("ab", "", "xy", ("ab", "xy")),
        ("ab", "c", "x", ("ab", "cx")),
        ("a", "cd", "x", ("ax", "cd")),
        ("a", "c", "x", None),
        ("a", "", "xyz", None),
    ],
)
def test_a_guests_side_is_asked_unless_the_sizes_tell_it(ours, theirs, guests, sides):
    people = [[Person(name) for name in names] for names in (ours, theirs, guests)]
    if sides is None:
        with pytest.raises(OpenQuestionError):
            seated(*people, {})
    else:
        assert tuple("".join(each.name for each in side) for side in seated(*people, {})) == sides


async def test_a_rematch_is_two_actions_on_the_same_ladder_and_no_duplicate(club):
    for name in ("Chess", "Darts"):
        await club.run(club.mod, "ladder create", name=name, kind="elo")
    await club.run(club.mod, "ladder default", ladder="Chess")
    first = await play(club, club.otter, club.marten, ladder="Darts")
    await club.restart()
    with club.counting_actions() as actions:
        second = await club.amend(club.marten, await club.click(club.marten, first, "Rematch"), result="loss")
    assert len(actions) == 2
    assert "Match #2 · Darts\n**Otter** beat **Marten**" in second.text
    assert "Match #1" in first.text
    both_reported = await club.amend(club.otter, await club.click(club.otter, first, "Rematch"), result="win")
    assert "This looks like match #2" in both_reported.text


async def test_a_rematch_has_the_sides_as_its_presser_saw_them(club):
    await record(club.core, club.operator, [beats("Stoat, Jr", "Wren")])
    winners, losers = f'{club.otter.mention}, "Stoat, Jr"', f"{club.marten.mention} {club.badger.mention}"
    question = await club.run(club.otter, "match teams", winners=winners, losers=losers)
    card = await club.click(club.otter, question, "On Main")
    await club.click(club.marten, card, "Confirm")
    theirs = await club.click(club.marten, card, "Rematch")
    assert (theirs.answers["opponents"], theirs.answers["partners"]) == ([club.otter], [club.badger])
    again = await club.amend(club.otter, await club.click(club.otter, card, "Rematch"), result="draw")
    assert "**Otter** and **Stoat, Jr** drew with **Marten** and **Badger**" in again.text


async def test_a_rematch_is_for_its_players_on_an_open_ladder(club):
    card = await play(club, club.otter, club.marten)
    assert "Only its players" in (await club.click(club.badger, card, "Rematch")).refusal
    await club.run(club.mod, "ladder archive")
    assert "archived" in (await club.click(club.otter, card, "Rematch")).refusal


async def test_a_lobbys_rematch_opens_its_order(club):
    card = await club.run(
        club.otter, "match lobby", players=f"{club.otter.mention} {club.marten.mention} {club.heron.mention}"
    )
    await club.click(club.marten, card, "Confirm")
    await club.restart()
    form = await club.click(club.heron, card, "Rematch")
    assert form.answers == {"players": "Otter\nMarten\nHeron"}
    second = await club.submit(club.heron, form, players="Heron\nOtter\nMarten")
    assert "Match #2 · Auto Chess\n**Heron** won a lobby of 3" in second.text
    assert "✅ Confirmed" in card.text
