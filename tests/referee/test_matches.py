"""Correcting matches in Discord. Two newcomers end at 1548 and 1452, and K is 92.8 in a second match."""

import asyncio
import csv
import io

import pytest

from bot.core.context import Person
from bot.features.matches import result
from tests.support.matches import beats, play, ratings, record, report
from tests.support.refereeing import confirmed, dispute, form_values, role_moderator

OTTER_WON = {"Otter": 1548, "Marten": 1452}
MARTEN_WON = {"Marten": 1548, "Otter": 1452}


async def test_a_void_is_previewed_then_replays_what_followed_and_updates_the_card(club):
    card = await play(club, club.otter, club.marten)
    await play(club, club.otter, club.badger)
    before = await ratings(club)
    preview = await club.run(club.mod, "referee void", number=1, reason="A friendly")
    assert preview.private
    assert preview.buttons == ["Confirm", "Cancel"]
    # Otter's second win was worth 92.8 × (1 − 0.5686) = 40, and cost Badger 96 × 0.4314 = 41.
    for line in ("**Otter** 1588 → 1548 (−40)", "**Badger** 1459 → 1452 (−7)", "**Marten** 1452 → unrated"):
        assert line in preview.text
    assert await ratings(club) == before

    await club.click(club.mod, preview, "Confirm")
    assert "Done" in preview.text
    assert preview.buttons == []
    assert await ratings(club) == {"Otter": 1548, "Badger": 1452}
    await club.run_jobs()
    assert "🚫 Void" in card.text
    assert "> A friendly" in card.text

    await confirmed(club, "referee restore", number=1)
    assert await ratings(club) == before
    await club.run_jobs()
    assert "✅ Confirmed: By Keeper." in card.text


async def test_cancel_changes_nothing_and_a_double_click_applies_once(club):
    await play(club, club.otter, club.marten)
    await club.click(club.mod, await club.run(club.mod, "referee void", number=1, reason="x"), "Cancel")
    assert await ratings(club) == OTTER_WON
    preview = await club.run(club.mod, "referee record", winners="Otter", losers="Marten")
    await club.together(club.click(club.mod, preview, "Confirm"), club.click(club.mod, preview, "Confirm"))
    assert "no match #3" in (await club.run(club.mod, "match show", number=3)).refusal


async def test_a_ladder_that_moved_after_the_preview_gets_a_fresh_one(club):
    await play(club, club.otter, club.marten)
    preview = await club.run(club.mod, "referee void", number=1, reason="x")
    await play(club, club.otter, club.badger)
    await club.click(club.mod, preview, "Confirm")
    assert "has changed since that preview" in preview.text
    assert "**Badger** 1459 → 1452" in preview.text
    assert "Marten" in await ratings(club)
    await club.click(club.mod, preview, "Confirm")
    assert await ratings(club) == {"Otter": 1548, "Badger": 1452}


async def test_a_match_that_another_moderator_changed_is_not_overwritten(club):
    await play(club, club.otter, club.marten, score="3-1")
    mine = await club.run(club.mod, "referee edit", number=1, reason="mine", score="3-0")
    form = await club.run(club.mod, "referee edit", number=1, reason="mine")
    other, _role = await role_moderator(club)
    await confirmed(club, "referee edit", by=other, number=1, reason="theirs", score="3-2")
    assert "changed in the meantime" in (await club.click(club.mod, mine, "Confirm")).refusal
    late = await club.submit(club.mod, form, **form_values(form) | {"score": "5-0"})
    assert "changed in the meantime" in late.refusal
    assert "3–2" in (await club.run(club.mod, "match show", number=1)).text


async def test_a_correction_stands_when_the_card_is_gone(club):
    card = await play(club, club.otter, club.marten)
    await club.bot.get_partial_messageable(card.channel_id).get_partial_message(card.id).delete()
    assert "Done" in (await confirmed(club, "referee void", number=1, reason="x")).text
    assert await ratings(club) == {}


@pytest.mark.parametrize(
    ("options", "words", "after"),
    [
        ({"result": "reversed"}, "**Marten** beat **Otter** · 3–1", MARTEN_WON),
        ({"winners": "marten", "score": "-"}, "**Marten** beat **Otter**\n", MARTEN_WON),
        ({"result": "draw"}, "**Otter** drew with **Marten**\n", {"Otter": 1500, "Marten": 1500}),
        ({"score": "2:2"}, "**Otter** drew with **Marten** · 2–2", {"Otter": 1500, "Marten": 1500}),
        ({"losers": "Keeper"}, "**Otter** beat **Keeper** · 3–1", {"Otter": 1548, "Keeper": 1452}),
    ],
)
async def test_an_edit_changes_only_what_was_given(club, options, words, after):
    card = await play(club, club.otter, club.marten, score="3-1")
    done = await confirmed(club, "referee edit", number=1, reason="Typo", **options)
    assert "Before: **Otter** beat **Marten** · 3–1" in done.text
    await club.run_jobs()
    assert words in card.text
    assert await ratings(club) == after


async def test_a_new_date_reorders_the_ledger(club):
    await play(club, club.otter, club.marten)
    await play(club, club.marten, club.otter)
    # The later win, by 96 points' underdog, is worth 92.8 × 0.6347 = 58.9.
    assert await ratings(club) == {"Marten": 1510.9, "Otter": 1489.1}
    await confirmed(club, "referee edit", number=2, reason="Played first", played="3h ago")
    assert await ratings(club) == {"Otter": 1510.9, "Marten": 1489.1}


async def test_the_form_keeps_names_that_a_list_could_not_spell(club):
    lobby = result.lobby([[Person("Smith, J")], [Person("a=b")], [Person("Otter"), club.person(club.otter)]])
    await record(club.core, club.operator, [lobby])
    form = await club.run(club.mod, "referee edit", number=1, reason="Order")
    assert form_values(form)["players"] == f'"Smith, J"\n"a=b"\nOtter = "Otter #{club.otter.id % 10_000:04}"'
    order = f"{club.otter.mention}\nOtter\na=b\nSmith, J"
    await club.click(club.mod, await club.submit(club.mod, form, **form_values(form) | {"players": order}), "Confirm")
    assert (await ratings(club))["Smith, J"] == 800 - 127
    assert "927" in (await club.run(club.otter, "match history", player=club.otter)).text


async def test_editing_a_void_match_leaves_it_void(club):
    await play(club, club.otter, club.marten)
    await confirmed(club, "referee void", number=1, reason="x")
    assert (
        "still does not count" in (await confirmed(club, "referee edit", number=1, reason="x", result="reversed")).text
    )
    assert await ratings(club) == {}
    await confirmed(club, "referee restore", number=1)
    assert await ratings(club) == MARTEN_WON


async def test_record_takes_guests_teams_lobbies_and_old_dates_and_posts_a_card(club):
    question = await club.run(
        club.mod,
        "referee record",
        winners=f"{club.otter.mention} {club.heron.mention}",
        losers=f"{club.marten.mention}, Рысь",
        score="10-7",
        played="40 days ago",
    )
    await club.click(club.mod, question, "Add as a guest")
    assert not club.posts()
    await club.click(club.mod, question, "Confirm")
    [card] = club.posts()
    assert "**Otter** and **Heron** beat **Marten** and **Рысь** · 10–7" in card.text
    assert await ratings(club) == {"Otter": 1538, "Heron": 1538, "Marten": 1442, "Рысь": 1442}
    await confirmed(club, "referee void", number=1, reason="x")
    await club.run_jobs()
    assert "🚫 Void" in card.text

    await confirmed(club, "referee record", players="Рысь, Otter = Marten, Heron")
    assert await ratings(club, "Auto Chess") == {"Рысь": 927, "Otter": 800, "Marten": 800, "Heron": 673}
    assert "Who took place 1" in str((await club.run(club.mod, "referee record", ladder="Auto Chess")).menus)


async def test_record_from_menus(club):
    menus = await club.run(club.mod, "referee record", draw=True)
    await club.choose(club.mod, menus, [club.otter])
    await club.choose(club.mod, menus, [club.marten], menu=1)
    await club.click(club.mod, menus, "Done")
    await club.click(club.mod, menus, "Confirm")
    assert await ratings(club) == {"Otter": 1500, "Marten": 1500}


async def test_refusals(club):
    await play(club, club.otter, club.marten, score="3-1")
    await report(club, club.otter, club.badger)
    await record(club.core, club.operator, [result.lobby([[Person("A")], [Person("B")]])], ladder="Lobbies")
    await confirmed(club, "referee void", number=3, reason="x")
    sides = {"winners": "Otter", "losers": "Marten"}
    for command, options, cause in [
        ("void", {"number": 9, "reason": "x"}, "no match #9"),
        ("void", {"number": 1, "reason": " "}, "Give a reason"),
        ("void", {"number": 3, "reason": "x"}, "already void"),
        ("restore", {"number": 1}, "already confirmed"),
        ("restore", {"number": 2}, "still open"),
        ("resolve", {"number": 1}, "already confirmed"),
        ("resolve", {}, "No match is waiting"),
        ("edit", {"number": 1, "reason": "x", "score": "3:1"}, "nothing changes"),
        ("edit", {"number": 1, "reason": "x", "score": "1-3"}, "the score 1-3 is a loss"),
        ("edit", {"number": 1, "reason": "x", "played": "tomorrow"}, "in the future"),
        ("edit", {"number": 1, "reason": "x", "winners": "Otter, Marten"}, "named twice"),
        ("edit", {"number": 1, "reason": "x", "players": "Otter, Marten"}, "is a ladder for two sides"),
        ("edit", {"number": 3, "reason": "x", "score": "1-0"}, "is a ladder for lobbies"),
        ("record", {**sides, "played": "tomorrow"}, "in the future"),
        ("record", {**sides, "ladder": "Lobbies"}, "is a ladder for lobbies"),
        ("record", {**sides, "players": "A, B"}, "but not both"),
    ]:
        assert cause in (await club.run(club.mod, f"referee {command}", **options)).refusal, (command, options)
    await club.run(club.mod, "ladder archive", ladder="Main")
    assert "is archived" in (await club.run(club.mod, "referee record", ladder="Main", **sides)).refusal
    assert await ratings(club, "Main") == OTTER_WON


async def test_an_alerts_buttons_outlive_a_restart_and_settle_it_once(club):
    log = club.guild.create_text_channel("log")
    await club.run(club.mod, "setup", log_channel=log)
    card = await dispute(club, club.otter, club.marten)
    [alert] = club.posts(log)
    assert alert.buttons == ["Uphold", "Correct", "Void"]
    await club.restart(days=30)
    slower = await club.click(club.mod, alert, "Void")
    await club.click(club.mod, await club.click(club.mod, alert, "Uphold"), "Confirm")
    assert "changed in the meantime" in (await club.submit(club.mod, slower, reason="x")).refusal
    assert await ratings(club) == OTTER_WON
    await club.run_jobs()
    assert "✅ Confirmed: By Keeper." in card.text
    assert "is settled" in alert.text
    assert (alert.buttons, card.buttons) == ([], ["Rematch"])


@pytest.mark.parametrize(
    ("button", "typed", "words", "after"),
    [
        ("Correct", {"winners": "Marten", "losers": "Otter", "score": "2-0"}, "**Marten** beat", MARTEN_WON),
        ("Correct", {"score": "="}, "drew with", {"Otter": 1500, "Marten": 1500}),
        ("Void", {}, "🚫 Void", {}),
    ],
)
async def test_correct_and_void_ask_in_a_form(club, button, typed, words, after):
    card = await dispute(club, club.otter, club.marten)
    alert = club.posts()[-1]
    form = await club.click(club.mod, alert, button)
    preview = await club.submit(club.mod, form, **form_values(form) | typed | {"reason": "Saw the replay"})
    assert preview.private
    await club.click(club.mod, preview, "Confirm")
    await club.run_jobs()
    assert words in card.text
    assert "> Saw the replay" in card.text
    assert alert.buttons == []
    assert await ratings(club) == after


async def test_upholding_can_give_a_reason_which_the_card_and_the_log_show(club):
    card = await dispute(club, club.otter, club.marten)
    preview = await club.click(club.mod, club.posts()[-1], "Uphold")
    form = await club.click(club.mod, preview, "Add a reason")
    preview = await club.submit(club.mod, form, reason="The replay shows it")
    assert preview.buttons == ["Confirm", "Cancel"]
    await club.click(club.mod, preview, "Confirm")
    await club.run_jobs()
    assert "> The replay shows it" in card.text
    assert "> The replay shows it" in (await club.run(club.mod, "referee log")).text


async def test_disputes_are_listed_oldest_first_and_resolved_by_command(club):
    assert "No match is waiting" in (await club.run(club.mod, "referee disputes")).text
    await report(club, club.badger, club.heron)
    await dispute(club, club.otter, club.marten, reason="We never played")
    assert (await club.run(club.mod, "referee resolve")).buttons == ["Uphold", "Correct", "Void"]
    for number in range(8):
        await club.click(club.heron, await report(club, club.heron, club.member(f"P{number}")), "Ask a moderator")
    assert "Several matches" in (await club.run(club.mod, "referee resolve")).refusal
    assert [choice["value"] for choice in await club.complete(club.mod, "referee resolve", "number", "1")] == [10]

    listed = await club.run(club.mod, "referee disputes")
    assert "Waiting for a moderator: 9\n`#2` **Otter** beat **Marten**" in listed.text
    assert "We never played" in listed.text
    assert "Match #2" in (await club.choose(club.mod, listed, ["2"])).text
    await club.click(club.mod, listed, "Next ▶")
    assert "`#10`" in listed.text

    await confirmed(club, "referee resolve", number=3, decision="void", reason="Spam")
    await confirmed(club, "referee resolve", number=2, decision="uphold")
    assert "moderator: 7" in (await club.run(club.mod, "referee disputes")).text
    assert await ratings(club) == OTTER_WON


@pytest.mark.parametrize(("threshold", "bars"), [(1, 2), (2, 0)])
async def test_a_long_correction_shows_a_bar_until_its_answer_is_ready(club, monkeypatch, threshold, bars):
    await play(club, club.otter, club.marten)
    monkeypatch.setattr("bot.chat.previews.STEPS_FOR_A_BAR", threshold)
    done = await confirmed(club, "referee edit", number=1, result="reversed", reason="Misreported")
    edits = [request.json.get("content") for request in club.env.http_requests if isinstance(request.json, dict)]
    assert sum("Working out the ratings" in (content or "") for content in edits) == bars
    assert done.text.startswith("✅ Done")
    assert await ratings(club) == MARTEN_WON


async def test_an_expired_report_can_be_restored(club):
    await report(club, club.otter, club.marten)
    await club.advance(days=20)
    await confirmed(club, "referee restore", number=1)
    assert await ratings(club) == OTTER_WON


@pytest.mark.parametrize("locale", ["en-US", "ru"])
async def test_a_long_preview_fits_and_lists_everyone_in_a_file(club, locale):
    club.set_locale(club.mod, locale)
    names = [f"{number:02}" + "*" * 62 for number in range(32)]
    await record(club.core, club.operator, [result.lobby([[Person(name)] for name in names])])
    preview = await club.run(club.mod, "referee edit", number=1, reason="*" * 300, players=",".join(names[::-1]))
    assert "22" in preview.text.splitlines()[-2]
    text = preview.files["ratings-moved.csv"].decode("utf-8-sig")
    rows = list(csv.reader(io.StringIO(text), delimiter=";" if locale == "ru" else ","))
    assert len(rows) == 33
    assert rows[1][1:] == [names[-1], "673", "32", "927", "1"]
    await club.click(club.mod, preview, preview.buttons[0])
    assert (await club.run(club.mod, "referee log", number=1)).text.count("31") >= 4


async def test_rules_for_the_whole_season_are_previewed_and_from_now_on_move_nobody(club):
    await record(club.core, club.operator, [beats("Otter", "Marten")])
    await club.run(club.mod, "ladder rules", k_new=60.0, scope="now")
    assert await ratings(club) == OTTER_WON
    preview = await club.run(club.mod, "ladder rules", k_new=40.0, scope="season")
    assert "`k_new` 60 → 40" in preview.text
    assert "**Otter** 1548 → 1520 (−28)" in preview.text
    assert await ratings(club) == OTTER_WON
    await club.click(club.mod, preview, "Confirm")
    assert await ratings(club) == {"Otter": 1520, "Marten": 1480}
    assert "**40** `k_new`" in (await club.run(club.mod, "ladder rules")).text
    assert "for the whole season: `k_new` 60 → 40" in (await club.run(club.mod, "referee log")).text
    stricter = await club.run(club.mod, "ladder rules", min_matches=2, scope="season")
    assert "rank 1 → off the board" in stricter.text


async def test_a_correction_is_acknowledged_and_reads_go_on_while_another_holds_the_writer(club):
    await play(club, club.otter, club.marten)
    async with club.core.db.write():
        preview = await club.run(club.mod, "referee void", number=1, reason="x")
        sent = len(club.env.http_requests)
        voiding = asyncio.create_task(club.click(club.mod, preview, "Confirm"))
        async with asyncio.timeout(60):
            while len(club.env.http_requests) == sent:  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        assert club.env.http_requests[sent].path.endswith("/callback")
        assert await ratings(club) == OTTER_WON
        assert not voiding.done()
    await voiding
    assert await ratings(club) == {}


async def test_a_card_catches_up_after_a_restart_if_discord_failed_at_the_confirm(club):
    card = await play(club, club.otter, club.marten)
    preview = await club.run(club.mod, "referee void", number=1, reason="x")
    club.env.inject_error("PATCH", "/webhooks/*", status=503)
    assert "may have been saved" in (await club.click(club.mod, preview, "Confirm")).refusal
    await club.restart()
    await club.run_jobs()
    assert "🚫 Void" in card.text
    assert await ratings(club) == {}
