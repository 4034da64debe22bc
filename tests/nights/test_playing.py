"""A night from its card to its event."""

import discord
import pytest

from bot.features.leagues import results
from bot.features.nights import play
from tests.support.leagues import add_league, form_text
from tests.support.nights import REGULARS, close, enter, finishes, labels, open_night, pick, seat


@pytest.fixture
def dealer(club):
    return club.member("Dealer", permissions=discord.Permissions(manage_guild=True))


async def events_held(club):
    return await club.core.db.quick.value("SELECT count(*) FROM league_events")


async def test_a_night_of_15_takes_a_tick_and_then_three_actions_for_a_bust_out_or_a_rebuy(club):
    await add_league(club, ", ".join(REGULARS))
    with club.counting_actions() as opening:
        card = await club.run(club.mod, "league-admin open", buy_in=10)
        await seat(club, card, REGULARS)
    assert opening == ["command", "press", "choice"]
    assert "Signed up: 15" in card.text

    for button, name in [("Rebuy", "Yew"), *(("Out", name) for name in REGULARS[:-1])]:
        with club.counting_actions() as actions:
            await enter(club, card, button, name, by=["Otter"])
        assert actions == ["press", "choice", "choice"]
    assert "Winner**\nOtter (15 KO)" in card.text
    with club.counting_actions() as closing:
        posted = await close(club, card)
    assert closing == ["press", "press"]

    assert not posted.private
    assert posted.image
    assert "recorded as event #2" in card.text
    assert card.buttons == []
    recorded = await finishes(club)
    assert recorded[:3] == [("Otter", 1, 15, 0, 0, 30), ("Yew", 2, 0, 1, 0, 14), ("Willow", 3, 0, 0, 0, 13)]
    assert [row[0] for row in recorded] == REGULARS[::-1]


async def test_the_card_shows_who_is_left_and_what_each_place_is_worth(club):
    card = await open_night(club, formula="[10, 6, 3, 3][f] + 2 * k", name="Final", buy_in=20, multiplier=2)
    assert "`1` **20** · `2` **12** · `3–4` **6**" in card.text.replace("\xa0", " ")
    await enter(club, card, "Add-on", "Otter", "Heron")
    await enter(club, card, "Out", "Badger", by=["Heron"])
    await enter(club, card, "Out", "Heron", by=["Otter", "Marten"])
    assert card.text.replace("\xa0", " ").splitlines()[:9] == [
        "Poker · Final",
        "Buy-in: **20** · Prize pool: **120** · points ×2",
        "",
        "**Still in: 2 of 4**",
        "Marten (0.5 KO), Otter (0.5 KO, 1 add-on)",
        "",
        "**Out**",
        "`3` Heron (1 KO, 1 add-on) · **10**",
        "`4` Badger · **6**",
    ]
    assert "Out: Heron · knocked out by Marten and Otter" in card.text


async def test_members_sign_themselves_up_until_the_first_bust_out(club):
    await add_league(club)
    card = await club.run(club.mod, "league-admin open")
    assert card.buttons == ["Join", "Leave", "Add players", "Call off"]
    assert "not signed up" in (await club.click(club.otter, card, "Leave")).refusal
    await club.together(*(club.click(each, card, "Join") for each in (club.otter, club.marten, club.badger)))
    assert "already signed up" in (await club.click(club.otter, card, "Join")).refusal
    await club.click(club.badger, card, "Leave")
    assert "Signed up: 2**\nMarten, Otter" in card.text
    for button in ("Add players", "Out", "Rebuy", "Add-on", "Close the night", "Call off"):
        assert "Only moderators" in (await club.click(club.otter, card, button)).refusal

    asked = await club.click(club.mod, card, "Out")
    _out, late, gone = await club.in_turn(
        pick(club, club.mod, asked, "Otter"),
        club.click(club.heron, card, "Join"),
        club.click(club.marten, card, "Leave"),
    )
    assert "late entry" in late.refusal
    assert "only a moderator" in gone.refusal
    assert "Join" not in card.buttons


async def test_a_moderator_adds_members_and_guests_and_removes_a_no_show(club):
    await add_league(club)
    card = await club.run(club.mod, "league-admin open")
    seen = await club.choose(club.mod, await club.click(club.mod, card, "Add players"), [club.otter, club.marten])
    form = await club.click(club.mod, seen, "Type names or guests")
    asked = await club.submit(club.mod, form, players="Grey Seal\n*Toad*\nOtter")
    seen = await club.click(club.mod, asked, "Add them all as guests")
    assert "Signed up: 4" in seen.text
    assert "on the list already" in (await club.choose(club.mod, seen, [club.otter])).text
    assert "is a bot" in (await club.choose(club.mod, seen, [club.member("Robot", bot=True)])).refusal
    await enter(club, card, "Add-on", "Otter")
    asked = await club.click(club.mod, seen, "Remove a player")
    assert "Otter" not in labels(asked)[0]
    seen = await pick(club, club.mod, asked, "Marten")
    assert "Signed up: 3" in card.text
    assert "Out" in (await club.click(club.mod, seen, "Done")).buttons


async def test_a_late_entry_and_a_rebuy_move_those_who_are_out_down(club):
    card = await open_night(club, ["Otter", "Marten", "Badger"])
    await enter(club, card, "Out", "Badger", by=["Marten"])
    await enter(club, card, "Out", "Marten")
    await club.choose(club.mod, await club.click(club.mod, card, "Late entry"), [club.heron])
    assert "`4` Badger" in card.text
    back = await enter(club, card, "Rebuy", "Badger")
    assert not back.menus, "the bust is already recorded"
    assert "`4` Marten" in card.text
    await enter(club, card, "Out", "Heron", "Otter", by=["Badger"])
    await close(club, card)
    assert await finishes(club) == [
        ("Badger", 1, 2, 1, 0, 6),
        ("Heron", 2, 0, 0, 0, 2.5),
        ("Otter", 2, 0, 0, 0, 2.5),
        ("Marten", 4, 1, 0, 0, 2),
    ]


async def test_undo_goes_back_step_by_step(club):
    card = await open_night(club)
    cards = []
    for button, name, by in (("Rebuy", "Otter", ["Heron"]), ("Out", "Marten", ["Otter"]), ("Add-on", "Heron", [])):
        cards.append(card.text)
        await enter(club, card, button, name, by=by)
    cards.append(card.text)
    await club.choose(club.mod, await club.click(club.mod, card, "Late entry"), [club.mod])
    for earlier in reversed(cards):
        assert "Undone" in (await club.click(club.mod, card, "Undo")).text
        assert card.text == earlier
    await club.click(club.mod, card, "Undo")
    assert "Nobody has joined" in card.text


async def test_the_private_message_runs_the_night_by_itself(club):
    card = await open_night(club)
    remote = await enter(club, card, "Out", "Heron")
    for name in ("Badger", "Marten"):
        assert (await enter(club, remote, "Out", name)).id == remote.id
    assert "Out" not in remote.buttons
    await close(club, remote)
    assert [row[0] for row in await finishes(club)] == ["Otter", "Marten", "Badger", "Heron"]


async def test_it_survives_a_restart_at_every_step(club):
    async def then(action):
        await club.restart(minutes=1)
        return await action()

    mod = club.mod
    await add_league(club, "Otter, Marten, Badger")
    card = await club.run(mod, "league-admin open")
    await then(lambda: club.click(club.heron, card, "Join"))
    seen = await then(lambda: club.click(mod, card, "Add players"))
    await then(lambda: pick(club, mod, seen, "Otter", "Marten", "Badger"))
    for button, name, by in [
        ("Rebuy", "Otter", "Heron"),
        ("Out", "Otter", "Heron"),
        ("Undo", None, None),
        ("Add-on", "Heron", None),
        *(("Out", name, "Otter") for name in ("Heron", "Badger", "Marten")),
    ]:
        seen = await then(lambda button=button: club.click(mod, card, button))
        for choice in filter(None, [name, by]):
            await then(lambda seen=seen, choice=choice: pick(club, mod, seen, choice))
    preview = await then(lambda: club.click(mod, card, "Close the night"))
    assert "expired" in (await then(lambda: club.click(mod, preview, "Save"))).refusal
    await close(club, card)
    assert await finishes(club) == [
        ("Otter", 1, 3, 1, 0, 7),
        ("Marten", 2, 0, 0, 0, 3),
        ("Badger", 3, 0, 0, 0, 2),
        ("Heron", 4, 1, 0, 1, 2),
    ]


async def test_the_outbox_draws_what_a_stopped_bot_did_not_and_replaces_a_deleted_card(club):
    card = await open_night(club)
    night, first = (await club.core.db.quick.all("SELECT night_id, min(id) FROM night_seats"))[0]
    await play.record(club.core, club.operator, night, play.Kind.OUT, [first], seen=0)
    await club.restart()
    await club.run_jobs()
    assert "Still in: 3 of 4" in card.text

    asked = await club.click(club.mod, card, "Out")
    await club.bot.get_partial_messageable(card.channel_id).get_partial_message(card.id).delete()
    await pick(club, club.mod, asked, labels(asked)[0][0])
    await club.run_jobs()
    [again] = club.posts()
    assert "Still in: 2 of 4" in again.text


@pytest.mark.parametrize(("button", "once"), [("Out", "`4` Otter ·"), ("Rebuy", "1 rebuy)"), ("Add-on", "1 add-on)")])
async def test_the_same_thing_entered_by_two_moderators_counts_once(club, dealer, button, once):
    card = await open_night(club)
    asked = {each: await club.click(each, card, button) for each in (club.mod, dealer)}
    answers = await club.together(*(pick(club, each, seen, "Otter") for each, seen in asked.items()))
    assert sorted(answer.text[0] for answer in answers) == ["⚠", "✅"]
    assert once in card.text


async def test_two_bust_outs_at_once_both_count_but_leave_a_winner(club, dealer):
    card = await open_night(club)
    for pair, left in ((("Heron", "Badger"), "Still in: 2 of 4"), (("Otter", "Marten"), "Winner")):
        asked = [(each, await club.click(each, card, "Out")) for each in (club.mod, dealer)]
        answers = await club.together(*(pick(club, *ask, name) for ask, name in zip(asked, pair, strict=True)))
        assert left in card.text
    assert sum("left to win" in answer.text for answer in answers) == 1


async def test_two_undos_at_once_take_back_one_step(club, dealer):
    card = await open_night(club)
    await enter(club, card, "Out", "Heron")
    await enter(club, card, "Out", "Badger")
    answers = await club.together(club.click(club.mod, card, "Undo"), club.click(dealer, card, "Undo"))
    assert sum("already been undone" in answer.text for answer in answers) == 1
    assert "Still in: 3 of 4" in card.text


async def test_two_closes_at_once_make_one_event(club, dealer):
    card = await open_night(club, ["Otter", "Marten"])
    await enter(club, card, "Out", "Marten")
    previews = {each: await club.click(each, card, "Close the night") for each in (club.mod, dealer)}
    await club.together(*(club.click(each, seen, "Save") for each, seen in previews.items()))
    [second] = [seen for seen in previews.values() if seen.exists]
    assert "already recorded as event #2" in second.refusal
    assert second.buttons == []
    assert await events_held(club) == 2


async def test_stale_controls_change_nothing(club, dealer):
    card = await open_night(club)
    old_menu = await club.click(club.mod, card, "Out")
    old_undo = await enter(club, card, "Out", "Heron")
    old_hunters = await enter(club, card, "Out", "Badger")
    await club.click(dealer, card, "Undo")
    await enter(club, card, "Rebuy", "Otter", member=dealer)
    shown = card.text
    assert "recorded since" in (await club.click(club.mod, old_undo, "Undo")).refusal
    assert "already been undone" in (await pick(club, club.mod, old_hunters, "Otter")).refusal
    assert "did not count it twice" in (await pick(club, club.mod, old_menu, "Otter")).refusal
    assert card.text == shown

    await close(club, card)
    next_week = await club.run(club.mod, "league-admin open")
    assert "already recorded" in (await club.click(club.mod, old_undo, "Undo")).refusal
    assert "Nobody has joined" in next_week.text


async def test_a_preview_that_the_night_has_overtaken_is_shown_afresh(club, dealer):
    card = await open_night(club)
    await enter(club, card, "Out", "Heron")
    preview = await club.click(club.mod, card, "Close the night")
    assert "3 players were still in, and share first place" in preview.text
    await enter(club, card, "Out", "Badger", member=dealer)
    await club.click(club.mod, preview, "Save")
    assert "The night has changed" in preview.text
    assert await events_held(club) == 1
    await club.click(club.mod, preview, "Save")
    assert [row[:2] for row in await finishes(club)] == [("Marten", 1), ("Otter", 1), ("Badger", 3), ("Heron", 4)]


async def test_the_preview_takes_a_buy_in_and_winnings_and_still_closes_the_night(club):
    league = await add_league(club, formula="w / b")
    card = await club.run(club.mod, "league-admin open")
    assert "depend on the buy-in" in card.text
    await club.choose(club.mod, await club.click(club.mod, card, "Add players"), [club.otter, club.marten])
    await enter(club, card, "Out", "Marten", by=["Otter"])
    form = await club.click(club.mod, await club.click(club.mod, card, "Close the night"), "Give the buy-in")
    preview = await club.submit(club.mod, form, buy_in="10")
    assert "counts winnings" in preview.text
    form = await club.click(club.mod, preview, "Edit the list")
    assert form_text(form) == "1. Otter k1\n2. Marten"
    await club.click(club.mod, await club.submit(club.mod, form, players="1. Otter k1 w20\n2. Marten"), "Save")
    assert [line.points for line in (await results.report(club.core, league, 1)).held.lines] == [2, 0]
    assert "recorded as event #1" in card.text


async def test_winnings_have_a_box_for_each_paid_place(club):
    card = await open_night(club, REGULARS[-7:], formula="w + 1", buy_in=100, paid_places=6)
    for name in REGULARS[-7:-1]:
        await enter(club, card, "Out", name)
    preview = await club.click(club.mod, card, "Close the night")
    assert "Press **Winnings**" in preview.text
    form = await club.click(club.mod, preview, "Winnings 1–5")
    boxes = {each["label"]: name for name, each in form.inputs.items()}
    assert [*boxes] == ["1. Otter", "2. Yew", "3. Willow", "4. Spruce", "5. Rowan"]

    refused = await club.submit(club.mod, form, **{boxes["1. Otter"]: "$300", boxes["2. Yew"]: "lots"})
    assert "Yew: " in refused.refusal
    form = await club.click(club.mod, refused, "Back to the form")
    preview = await club.amend(club.mod, form, **{boxes["2. Yew"]: "120,5"})
    assert "counts winnings" not in preview.text
    form = await club.click(club.mod, preview, "Winnings 6–7")
    await club.click(club.mod, await club.submit(club.mod, form, **{next(iter(form.inputs)): "10"}), "Save")

    assert [row[-1] for row in await finishes(club)] == [301, 121.5, 1, 1, 1, 11, 1]
    assert "recorded as event #2" in card.text


async def test_edits_are_given_back_when_the_night_overtakes_them(club, dealer):
    card = await open_night(club, ["Otter", "Marten"])
    form = await club.click(club.mod, await club.click(club.mod, card, "Close the night"), "Edit the list")
    await enter(club, card, "Add-on", "Otter", member=dealer)
    assert "1. Otter w75" in (await club.submit(club.mod, form, players="Otter w75, Marten")).text


async def test_calling_it_off_asks_first_and_records_nothing(club, dealer):
    card = await open_night(club)
    asked = await club.click(club.mod, card, "Call off")
    await enter(club, card, "Out", "Heron", member=dealer)
    assert "still on" in (await club.click(club.mod, asked, "Call it off")).refusal
    preview = await club.click(dealer, card, "Close the night")
    await club.click(club.mod, await club.click(club.mod, card, "Call off"), "Call it off")
    assert "called off" in card.text
    assert card.buttons == []
    assert "called off" in (await club.click(dealer, preview, "Save")).refusal
    assert await events_held(club) == 1
    assert "Poker: the night was called off" in (await club.run(club.mod, "referee log")).text


async def test_opening_again_brings_the_card_down_with_new_terms(club, dealer):
    old = await open_night(club, buy_in=10)
    await enter(club, old, "Out", "Heron")
    assert "already has a night" in (await club.run(club.mod, "league-admin open", rebuy_price=5)).text
    await club.together(club.run(club.mod, "league-admin open"), club.run(dealer, "league-admin open"))
    await club.run_jobs()
    [card] = club.posts()
    assert card.id != old.id
    assert "Buy-in: **10** · Rebuy price: **5**" in card.text
    assert "`4` Heron" in card.text


async def test_a_hundred_players_fit_and_one_more_is_refused(club):
    names = [f"{first}{second} {'x_' * 14}y" for first in "ABCDEFGHIJ" for second in "abcdefghij"]
    await add_league(club, "\n".join(f'"{name}"' for name in names), formula="1000 * sqrt(p / f)")
    card = await club.run(club.mod, "league-admin open")
    await seat(club, card, names)
    await seat(club, card, names)
    assert "Signed up: 100" in card.text
    assert "at most 100 players" in (await club.click(club.otter, card, "Join")).refusal

    asked = await club.click(club.mod, card, "Out")
    assert [name for menu in labels(asked) for name in menu] == names
    assert len({menu["placeholder"] for menu in asked.menus}) == 4
    for start in (75, 50, 25, 1):
        await enter(club, card, "Out", *names[start : start + (24 if start == 1 else 25)], by=[names[0]])
        assert "`76` Jj" in card.text
        assert not card.message.embeds[0].description.endswith("…")
    await close(club, card)
    assert (await finishes(club))[0] == (names[0], 1, 99, 0, 0, 10_000)
