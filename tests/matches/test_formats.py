"""Match formats: a length, draws and a required score, by every way of entering a result."""

import pytest

from bot.features.ladders import ladders, rules, verify
from tests.support import queues
from tests.support.matches import beats, play, ratings, record, report, side


@pytest.fixture
async def ladder(club):
    return await ladders.create(club.core, club.operator, "Main", "elo")


async def set_format(club, ladder, **given):
    await rules.change(club.core, club.operator, ladder, rules.read_settings(ladder, given))


async def test_a_format_is_set_in_the_panel_and_shown_only_then(club, ladder):
    assert "Match format" not in (await club.run(club.otter, "rules")).text
    panel = await club.run(club.mod, "ladder settings")
    await club.pick(club.mod, panel, "Match format")
    await club.submit(club.mod, await club.click(club.mod, panel, "Match length…"), value="long")
    assert "cannot be “long”. Such as: best of 3" in panel.text
    await club.submit(club.mod, await club.click(club.mod, panel, "Match length…"), value="Bo3 or FT 5")
    await club.click(club.mod, panel, "✓ Draws exist")
    shown = (await club.run(club.otter, "rules")).text
    assert "Match length: **best of 3, first to 5**\nDraws exist: **no**\nA score is required: **no**" in shown
    await club.run(club.mod, "ladder create", name="Lobbies", kind="autochess")
    lobbies = await club.run(club.mod, "ladder settings", ladder="Lobbies")
    assert "Match format" not in [each["label"] for each in lobbies.menus[0]["options"]]


async def test_a_report_is_refused_with_the_reason(club, ladder):
    await set_format(club, ladder, lengths="best of 3", draws=False, score_required=True)
    for outcome, score, reason in [
        ("win", "3-0", "3–0 cannot happen on Main.\nIn best of 3, it ends as soon as one side has 2."),
        ("loss", "4-6", "it ends as soon as one side has 2"),
        ("win", "1-0", "it is not over at 1–0. If someone retired"),
        ("win", "6-4 6-4 3-6", "it was over after 2 sets"),
        ("draw", "1-1", "Main has no draws"),
        ("win", None, "Main needs a score"),
    ]:
        options = {"score": score} if score else {}
        assert reason in (await report(club, club.otter, club.marten, outcome, **options)).refusal
    assert not club.posts()
    for loser, score in [(club.marten, "6-4 3-6 [10-8]"), (club.badger, "3-6 0-1 ret."), (club.heron, "ret.")]:
        assert "Confirmed" in (await play(club, club.otter, loser, score=score)).text
    teams = {"winners": side(club.otter, club.heron), "losers": side(club.marten, club.badger)}
    await set_format(club, ladder, team_sizes="1v1, 2v2")
    assert "cannot happen" in (await club.run(club.otter, "match teams", **teams, score="3-1")).refusal
    club.set_locale(club.otter, "ru")
    assert "В формате «лучший из 3» матч кончается" in (await report(club, club.otter, club.heron, score="3-0")).refusal


async def test_the_form_and_a_proposal_offer_and_take_only_what_can_happen(club, ladder):
    await set_format(club, ladder, lengths="first to 5", score_required=True)
    form = await club.context_menu(club.otter, "Report a match", club.marten)
    assert [each["value"] for each in form.inputs["result"]["options"]] == ["win", "loss"]
    assert form.inputs["score"]["required"]
    refused = await club.amend(club.otter, form, result="win", score="6-2")
    assert "one side has 5" in refused.refusal
    card = await club.amend(club.otter, await club.click(club.otter, refused, "Back to the form"), score="5-2")
    fixing = await club.click(club.marten, card, "Fix the result")
    assert "not over at 4–3" in (await club.amend(club.marten, fixing, result="loss", score="3-4")).refusal
    await club.amend(club.marten, await club.click(club.marten, card, "Fix the result"), result="loss", score="3-5")
    assert "beat **Marten** · 5–3" in card.text


async def test_a_game_has_only_the_buttons_that_can_be_true(club, ladder):
    game = await queues.start(club, [club.otter, club.marten])
    await set_format(club, ladder, lengths="bo3", draws=False, score_required=True)
    assert "needs a score" in (await club.click(club.otter, game, game.buttons[0])).refusal
    await club.run_jobs()
    assert "Draw" not in game.buttons
    assert game.buttons[0] == "Enter a score"
    form = await club.click(club.otter, game, "Enter a score")
    assert "cannot happen" in (await club.submit(club.otter, form, score="2-3")).refusal
    await club.submit(club.otter, await club.click(club.otter, game, "Enter a score"), score="1-2")
    assert "2–1" in queues.card(club, "Match #1").text


async def test_a_moderator_is_held_to_it_but_for_matches_from_before_it(club):
    ladder = await record(club.core, club.operator, [beats("Stoat", "Vole")], at=club.core.now() - 9 * 86400)
    await set_format(club, ladder, lengths="bo3", score_required=True)
    sides = {"winners": side(club.otter), "losers": side(club.marten)}
    assert "cannot happen" in (await club.run(club.mod, "referee record", **sides, score="3-0")).refusal
    for options in [{"score": "3-0", "played": "3 days ago"}, {"score": "2-0"}]:
        await club.click(club.mod, await club.run(club.mod, "referee record", **sides, **options), "Confirm")
    assert "cannot happen" in (await club.run(club.mod, "referee edit", number=3, score="3-1", reason="Typo")).refusal
    assert "needs a score" in (await club.run(club.mod, "referee edit", number=3, score="-", reason="Typo")).refusal
    await set_format(club, ladder, lengths="bo5")
    edit = await club.run(club.mod, "referee edit", number=3, result="reversed", reason="Backwards")
    await club.click(club.mod, edit, "Confirm")
    assert "**Marten** beat **Otter** · 2–0" in (await club.run(club.otter, "match show", number=3)).text
    other = await ladders.create(club.core, club.operator, "Race", "elo")
    await set_format(club, other, lengths="ft7")
    assert "on Race" in (await club.run(club.mod, "referee edit", number=3, ladder="Race", reason="Moved")).refusal
    assert not any(verdict.problems for verdict in await verify.verify(club.core, club.guild.id, lambda *_: None))


async def test_imported_history_comes_in_as_it_was_played(club, ladder):
    await set_format(club, ladder, lengths="bo3", draws=False, score_required=True)
    sheet = b"date,player1,player2,score1,score2\n2020-01-05,Stoat,Vole,5,0\n2020-01-06,Stoat,Vole,2,2\n"
    preview = await club.run(club.mod, "data import", file=("old.csv", sheet), ladder="Main")
    await club.click(club.mod, preview, preview.buttons[0])
    assert set(await ratings(club)) == {"Stoat", "Vole"}


async def test_a_night_of_results_names_each_line_that_cannot_be(club, ladder):
    await set_format(club, ladder, lengths="bo3")
    await record(club.core, club.operator, [beats("Stoat", "Vole")])
    form = await club.run(club.mod, "referee night")
    refusal = (await club.submit(club.mod, form, results="Stoat 2-1 Vole\nVole 3-1 Stoat")).refusal
    assert "3–1 cannot happen" in refusal
    assert "2–1" not in refusal
