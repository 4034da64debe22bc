"""`/referee night`."""

from random import Random

import pytest

from tests.proof import model
from tests.support.matches import play, ratings, report
from tests.support.refereeing import confirmed, role_moderator

LIST = "Otter 3-1 Marten\nBadger beat Heron 6-4 6-3\nMarten drew with Badger"
SETTLE = "Same game: count it as typed"
ALL_GUESTS = "Add them all as guests"


async def typed(club, text, by=None, **options):
    by = by or club.mod
    return await club.submit(by, await club.run(by, "referee night", **options), results=text)


async def press(club, seen, *labels):
    for label in labels:
        seen = await club.click(club.mod, seen, label)
    return seen


async def recorded(club, text, *answers, **options):
    await press(club, await typed(club, text, **options), *answers, "Confirm")
    return club.posts()[-1]


def expected(*results):
    """By the separate model, from (winner, loser) or (one, other, "draw")."""
    ladder = model.Ladder("elo")
    for seq, (first, second, *draw) in enumerate(results):
        ladder.entries.append(model.Match((0, seq), [([first], 1), ([second], 2 - len(draw))], [], "confirmed", 0))
    return pytest.approx({name: row.earned for name, row in ladder.work_out(0).tables[-1].items()}, abs=0.01)


async def test_a_list_has_one_preview_and_one_undo_that_outlives_a_restart(club):
    preview = await press(club, await typed(club, LIST), ALL_GUESTS)
    assert preview.private
    assert "Record 3 matches?" in preview.text
    assert "`2` Badger beat Heron · 6–4 6–3" in preview.text
    assert "**Otter** unrated → 1548" in preview.text
    await press(club, preview, "Confirm")
    [posted] = club.posts()
    assert "#1 – #3" in posted.text
    assert await ratings(club) == expected(("Otter", "Marten"), ("Badger", "Heron"), ("Marten", "Badger", "draw"))
    await confirmed(club, "referee record", winners="Heron", losers="Otter")

    await club.restart(days=1)
    assert "moderator" in (await club.click(club.otter, posted, "Undo")).refusal
    undoing = await press(club, posted, "Undo")
    assert "Void 3 matches" in undoing.text
    await press(club, undoing, "Confirm")

    assert await ratings(club) == expected(("Heron", "Otter"))
    assert "has undone" in club.posts()[-1].text
    assert "nothing to undo" in (await press(club, posted, "Undo")).refusal
    assert (await club.click(club.otter, posted, "See the results")).text.count("void") == 3


async def test_a_hundred_random_results_equal_the_model(club):
    random, names = Random(4), [f"Player{number}" for number in range(12)]
    results = [(*random.sample(names, 2), *["draw"] * (random.random() < 0.2)) for _each in range(100)]
    text = "\n".join(f"{second} {'2-2' if draw else '1-3'} {first}" for first, second, *draw in results)

    preview = await press(club, await typed(club, text), ALL_GUESTS, "Record all like this")
    assert len(preview.files["results.txt"].splitlines()) == 100
    await press(club, preview, "Confirm")

    assert await ratings(club) == expected(*results)
    page = await club.click(club.otter, club.posts()[-1], "See the results")
    assert "#16" in (await club.click(club.otter, page, "Next ▶")).text


async def test_bad_lines_are_all_named_and_the_list_is_given_back(club):
    text = "Friday night\nStoat 3-1 Vole\nStoat vs Vole"
    refused = await typed(club, text)
    assert "Line 1, “Friday night”" in refused.refusal
    assert "Line 3, “Stoat vs Vole”: It does not say who won" in refused.refusal

    form = await press(club, refused, "Edit the list")
    assert form.answers == {"results": text}
    twice = await press(club, await club.submit(club.mod, form, results="Stoat 3-1 stoat"), "Add as a guest")
    assert "named twice" in twice.refusal
    assert "Edit the list" in twice.buttons


async def test_an_unknown_name_is_asked_about_once(club):
    await play(club, club.otter, club.marten)
    asked = await typed(club, "Martin 3-1 Otter\nmartin 3-0 Otter")

    preview = await press(club, asked, "I meant Marten")

    assert preview.text.count("Marten beat Otter") == 2


async def test_results_that_are_here_already_are_asked_about(club):
    await play(club, club.otter, club.marten, score="3-1")
    await report(club, club.badger, club.heron)
    text = "Otter 3-0 Marten\nOtter 3-1 Marten\nHeron beat Badger\nMarten 2-0 Heron\nHeron 0-2 Marten"

    asked = await typed(club, text)
    assert "Line 2, “Otter 3-1 Marten”: This looks like match #1" in asked.text
    asked = await press(club, asked, "Same game: leave it out")
    assert "match #2" in asked.text
    assert "another outcome" in asked.text
    asked = await press(club, asked, SETTLE)
    assert "Line 4 has the same result" in asked.text
    preview = await press(club, asked, "Same game: leave it out")
    assert preview.text.count("Left out") == 2
    await press(club, preview, "Confirm")

    assert await ratings(club) == expected(
        ("Otter", "Marten"), ("Heron", "Badger"), ("Otter", "Marten"), ("Marten", "Heron")
    )


@pytest.mark.parametrize(
    ("line", "counted", "winner", "loser"),
    [
        ("Otter 3-1 Marten", "3–1", "Otter", "Marten"),
        ("Otter beat Marten", "3–1", "Otter", "Marten"),
        ("Otter 3-2 Marten", "3–2", "Otter", "Marten"),
        ("Otter 1-3 Marten", "3–1", "Marten", "Otter"),
    ],
)
@pytest.mark.parametrize("more", ["", "\nMarten 2-0 Badger"])
async def test_a_line_settles_the_open_report_of_its_game_and_undo_voids_that_too(
    club, line, counted, winner, loser, more
):
    card = await report(club, club.otter, club.marten, score="3-1")
    await play(club, club.heron, club.badger)
    await club.advance(hours=1)
    preview = await press(club, await typed(club, line + more), SETTLE)
    assert "(settles match #1)" in preview.text
    preview_text = preview.text
    await press(club, preview, "Confirm")
    await club.run_jobs()

    [posted] = [each for each in club.posts() if "Undo" in each.buttons]
    assert posted.text.endswith("#1, #3" if more else "1 match\n#1")
    assert f"**{winner}** beat **{loser}** · {counted}" in card.text
    assert "✅ Confirmed" in card.text
    after = await ratings(club)
    assert after == expected((winner, loser), ("Heron", "Badger"), *[("Marten", "Badger")] * bool(more))
    assert f"→ {round(after['Marten'])}" in preview_text

    await club.restart(days=3)
    assert "#1" in (await club.click(club.otter, posted, "See the results")).text
    await press(club, posted, "Undo", "Confirm")
    assert await ratings(club) == expected(("Heron", "Badger"))


async def test_a_report_that_is_confirmed_during_the_preview_is_asked_about_again(club):
    card = await report(club, club.otter, club.marten, score="3-1")
    preview = await press(club, await typed(club, "Otter 3-1 Marten"), SETTLE)
    await club.click(club.marten, card, "Confirm")

    assert "which counts" in (await press(club, preview, "Confirm")).text
    assert await ratings(club) == expected(("Otter", "Marten"))


async def test_members_hear_once_of_a_list_and_of_its_undoing(club, monkeypatch):
    monkeypatch.setattr("cogs.referee.night.MENTIONS_IN_A_MESSAGE", 2)
    otter, marten, badger = (each.mention for each in (club.otter, club.marten, club.badger))
    text = f"{otter} 3-1 {marten}\n{marten} 3-0 {badger}\nme 1-0 {otter}\n{otter} 2-0 Stoat"
    await recorded(club, text, "Add as a guest")
    await press(club, club.posts()[0], "Undo", "Confirm")

    assert [ids for _text, ids in club.notified()] == [[club.otter.id, club.marten.id], [club.badger.id]] * 2


async def test_the_same_list_from_two_previews_counts_once(club):
    await play(club, club.otter, club.marten)
    first, second = [await typed(club, "Marten 3-1 Otter") for _each in range(2)]
    await press(club, first, "Confirm")

    asked = await press(club, second, "Confirm")

    assert "nothing to record" in (await press(club, asked, "Leave out all like this")).refusal


async def test_a_moderator_cannot_record_or_undo_their_own_match(club):
    owl, _role = await role_moderator(club)
    await play(club, club.otter, club.marten)
    refused = await typed(club, f"Marten 3-1 Otter\n{owl.mention} 3-0 Otter\nme 1-0 Marten", by=owl)
    assert refused.refusal.count("another moderator") == 2
    assert "Edit the list" in refused.buttons

    posted = await recorded(club, f"Otter 3-0 {owl.mention}")

    assert "You played in match #2" in (await club.click(owl, posted, "Undo")).refusal


async def test_doubles_can_go_to_a_ladder_of_their_own_and_are_undone_with_the_rest(club):
    await play(club, club.otter, club.marten)
    await play(club, club.badger, club.heron)
    before = await ratings(club)
    asked = await typed(club, "Marten 3-1 Otter\nOtter & Badger 6-4 Marten & Heron", played="3h ago")
    assert "For the 2v2 matches" in asked.text
    await press(club, asked, "On its own ladder, “2v2”", "Confirm")

    assert await ratings(club, "2v2") == {"Otter": 1548, "Badger": 1548, "Marten": 1452, "Heron": 1452}
    assert await ratings(club, "Main") == expected(("Marten", "Otter"), ("Otter", "Marten"), ("Badger", "Heron"))
    await press(club, club.posts()[-1], "Undo", "Confirm")
    assert await ratings(club, "Main") == before
    assert await ratings(club, "2v2") == {}


async def test_options_are_refused_before_anything_is_typed(club):
    await club.run(club.mod, "ladder create", name="Chess", kind="autochess")
    assert "for lobbies" in (await club.run(club.mod, "referee night", ladder="Chess")).refusal
    assert "Nowhere" in (await club.run(club.mod, "referee night", ladder="Nowhere")).refusal
    assert "future" in (await club.run(club.mod, "referee night", played="2031-01-01")).refusal


async def test_a_line_closes_the_queues_game_of_its_players(club):
    for member in (club.otter, club.marten):
        await club.run(member, "queue join")
    for member in (club.otter, club.marten):
        for post in [each for each in club.posts() if "Ready" in each.buttons]:
            await club.click(member, post, "Ready")
    [game] = [each for each in club.posts() if "Game on" in each.text]

    await recorded(club, "Otter 3-1 Marten\nMarten 3-2 Otter")
    await club.run_jobs()

    assert "Reported as match #1" in game.text


async def test_in_russian(club):
    club.set_locale(club.mod, "ru")
    asked = await typed(club, "Выдра — Куница 3:1\nКуница и Ёж сыграли вничью")
    preview = await press(club, asked, asked.buttons[1])
    assert "Записать 2 матча?" in preview.text

    await press(club, preview, "Подтвердить")

    assert await ratings(club) == expected(("Выдра", "Куница"), ("Куница", "Ёж", "draw"))


async def test_only_the_matches_of_a_hidden_player_lose_their_figures(club):
    await play(club, club.otter, club.marten)
    await play(club, club.badger, club.heron)
    await club.run(club.otter, "privacy hide")

    preview = await typed(club, "Marten 3-1 Otter\nHeron 3-1 Badger")

    assert "**Heron** 1452 →" in preview.text
    assert "**Marten**" not in preview.text
    assert "private: Marten, Otter" in preview.text
