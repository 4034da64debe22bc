"""A night beside the league's settings and seasons, and players' links and privacy."""

import json

import pytest

from bot.core import competitions
from bot.features.leagues import results
from tests.support.cli import ladderkeep
from tests.support.leagues import add_league
from tests.support.nights import close, enter, finishes, labels, open_night, seat
from tests.support.refereeing import role_moderator
from tests.support.seasons import end_season


async def confirmed(club, member, command, /, **options):
    seen = await club.run(member, command, **options)
    await club.click(member, seen, seen.buttons[0])
    await club.run_jobs()


async def set_usual(club, label, value):
    panel = await club.run(club.mod, "league-admin settings")
    return await club.submit(club.mod, await club.click(club.mod, panel, f"{label}…"), value=value)


async def event(club, number=2):
    return await results.report(club.core, await competitions.pick_league(club.core, club.operator, None), number)


async def test_usual_prices_reach_an_open_night_and_a_typed_event_unless_it_has_its_own(club):
    card = await open_night(club, ["Otter", "Marten"], rebuy_price=5)
    assert "Buy-in: not set → **20**" in (await set_usual(club, "Buy-in", "£20")).text
    await set_usual(club, "Rebuy price", "12,5")
    await set_usual(club, "Paid places", "3")
    await club.run_jobs()
    assert "Buy-in: **20** · Rebuy price: **5** · Prize pool: **40** · Paid places: **3**" in card.text
    await close(club, card)
    await confirmed(club, club.mod, "league-admin record", players="Marten r1, Otter", paid_places=1)
    assert "20 → **not set**" in (await set_usual(club, "Buy-in", "")).text

    terms = [(await event(club, number)).held.terms for number in (1, 2, 3)]
    assert [(each.buy_in, each.rebuy_price, each.paid_places) for each in terms] == [
        (None, None, None),
        (20, 5, 3),
        (20, 12.5, 1),
    ]
    assert "Poker: Buy-in not set → 20" in (await club.run(club.mod, "referee log")).text


async def test_a_setting_that_makes_no_sense_is_refused(club):
    await add_league(club)
    for label, typed, cause in [
        ("Buy-in", "ten", "not a number"),
        ("Buy-in", "-1", "must be from 0"),
        ("Buy-in", "1,500", "thousands or a fraction"),
        ("Paid places", "2.5", "A whole number"),
    ]:
        assert cause in (await set_usual(club, label, typed)).text
    assert "not set → **0**" in (await set_usual(club, "Buy-in", "0")).text


async def test_regulars_are_the_leagues_own_players_who_may_play_and_have_no_seat(club):
    await add_league(club, "Otter, Marten, Badger, Stoat, Vole")
    await add_league(club, "Heron, Mink", name="Darts")
    await club.run(club.mod, "referee ban", player=club.badger, reason="Cheating")
    await confirmed(club, club.mod, "privacy delete", player="Vole")
    card = await club.run(club.mod, "league-admin open", league="Poker")
    await club.click(club.otter, card, "Join")
    assert "banned" in (await club.click(club.badger, card, "Join")).refusal
    assert labels(await club.click(club.mod, card, "Add players")) == [["Marten", "Stoat"]]


async def test_a_linked_guest_hands_over_their_seat_and_gets_it_back(club):
    card = await open_night(club, ["Otter", "Stoat", "Marten"])
    await enter(club, card, "Out", "Marten", by=["Stoat"])
    asked = await club.run(club.mod, "referee link", guest="Stoat", player=club.heron)
    linked = await club.click(club.mod, asked, "Confirm")
    await club.run_jobs()
    assert "Heron (1 KO), Otter" in card.text
    asked = await club.click(club.mod, linked, "Undo a link")
    if asked.menus:
        asked = await club.choose(club.mod, asked, [asked.menus[0]["options"][0]["value"]])
    await club.click(club.mod, asked, "Confirm")
    await club.run_jobs()
    assert "Otter, Stoat (1 KO)" in card.text


async def test_two_players_of_one_night_cannot_be_linked(club):
    card = await open_night(club, ["Otter", "Stoat"])
    await club.click(club.heron, card, "Join")
    refused = await club.run(club.mod, "referee link", guest="Stoat", player=club.heron)
    assert "the open night of Poker" in refused.refusal


async def test_a_hidden_player_is_counted_but_never_named_and_keeps_their_result(club):
    card = await open_night(club)
    await club.run(club.marten, "privacy hide")
    await club.run_jobs()
    assert "1 player keeps their results private" in card.text
    for name, by in (("Heron", "Marten"), ("Marten", "Otter"), ("Badger", "Otter")):
        assert "Marten" not in card.text
        await enter(club, card, "Out", name, by=[by])
    assert "`3`" not in card.text
    assert "Marten" not in (await close(club, card)).text
    assert ("Marten", 3, 1, 0, 0, 3) in await finishes(club)


async def test_a_deleted_player_leaves_the_sign_up_or_keeps_a_nameless_place(club):
    card = await open_night(club, name="Marten's birthday")
    assert "Marten's birthday" in card.text
    await confirmed(club, club.heron, "privacy delete")
    assert "Signed up: 3**\nBadger, Marten, Otter" in card.text
    await enter(club, card, "Out", "Badger", by=["Marten"])
    await confirmed(club, club.marten, "privacy delete")
    assert "Marten" not in card.text
    await enter(club, card, "Out", "Deleted player 2")
    await close(club, card)
    assert [row[:3] for row in await finishes(club)] == [("Otter", 1, 0), ("Deleted player 2", 2, 1), ("Badger", 3, 0)]


async def test_the_card_follows_new_names(club):
    card = await open_night(club)
    club.rename(club.otter, "Sea Otter")
    await club.run(club.otter, "league standings")
    await club.run_jobs()
    assert "Sea Otter" in card.text
    await club.run(club.mod, "league-admin manage", name="Fridays")
    await club.run_jobs()
    assert card.text.startswith("Fridays")


async def test_in_an_archived_league_the_night_waits_or_is_called_off(club):
    card = await open_night(club)
    remote = await enter(club, card, "Out", "Heron")
    await club.run(club.mod, "league-admin manage", archived=True)
    await club.run_jobs()
    assert card.buttons == ["Call off"]
    assert "is archived" in (await club.click(club.mod, remote, "Undo")).refusal
    assert "is archived" in (await club.run(club.mod, "league-admin open", league="Poker")).refusal
    assert "Call it off" in (await club.click(club.mod, card, "Call off")).buttons
    await club.run(club.mod, "league-admin manage", league="Poker", archived=False)
    await club.run_jobs()
    await enter(club, card, "Out", "Otter")
    assert "Still in: 2 of 4" in card.text


@pytest.mark.parametrize(("has_started", "season"), [(True, 1), (False, 2)])
async def test_a_night_belongs_to_the_season_of_its_first_bust_out(club, has_started, season):
    card = await open_night(club, ["Otter", "Marten", "Heron"])
    await enter(club, card, "Out" if has_started else "Add-on", "Heron")
    await club.advance(hours=1)
    await end_season(club.core, club.operator, (await event(club, 1)).league)
    await enter(club, card, "Out", "Marten")
    preview = await club.click(club.mod, card, "Close the night")
    assert ("which has ended" in preview.text) == has_started
    await club.click(club.mod, preview, "Save")
    assert (await event(club)).season.number == season


@pytest.mark.parametrize(("scope", "days", "points"), [("season", 1, 50), ("now", 0, 50), ("now", 1, 1)])
async def test_the_card_and_the_event_agree_after_a_change_of_formula(club, scope, days, points):
    card = await open_night(club, ["Otter", "Marten"])
    await enter(club, card, "Out", "Marten")
    await club.advance(days=days)
    await confirmed(club, club.mod, "league-admin formula", formula="100 / f", scope=scope)
    assert f"`2` Marten · **{points}**" in card.text
    await close(club, card)
    assert (await finishes(club))[1][-1] == points


async def test_a_moderator_who_plays_can_record_the_night_in_public_but_not_correct_their_result(club):
    dealer, _role = await role_moderator(club)
    await add_league(club, "Otter, Marten")
    card = await club.run(dealer, "league-admin open")
    await club.click(dealer, card, "Join")
    await seat(club, card, ["Otter"], by=dealer)
    await enter(club, card, "Out", "Otter", by=[dealer.name], member=dealer)
    assert f"knocked out by {dealer.name}" in card.text
    assert not (await close(club, card, dealer)).private
    refused = await club.run(dealer, "league-admin edit", number=2, players=f"{dealer.name} k2")
    assert "your own record" in refused.refusal


async def test_an_open_night_goes_into_exports_and_unfit_values_are_refused(club, tmp_path):
    card = await open_night(club, name="Final", buy_in=5)
    await set_usual(club, "Paid places", "2")
    await enter(club, card, "Out", "Heron", by=["Otter"])
    own = await club.run(club.otter, "privacy export")
    assert any(b"night_seats" in content for content in own.files.values())

    first, second, unfit = (tmp_path / f"{name}.json" for name in ("first", "second", "unfit"))
    assert ladderkeep("export", first, "--db", club.database).code == 0
    assert ladderkeep("import", first, "--db", tmp_path / "new.db").code == 0
    assert ladderkeep("export", second, "--db", tmp_path / "new.db").code == 0
    before, after = (json.loads(path.read_text())["tables"] for path in (first, second))
    for table in ("leagues", "league_nights", "night_seats", "night_moves", "night_move_seats"):
        assert before[table] == after[table] != []

    for good, bad, column in [
        ('buy_in\\": 5', 'buy_in\\": -5', "league_nights.terms"),
        ('paid_places\\": 2', 'paid_places\\": 2.5', "leagues.settings"),
        ('"out"', '"gone"', "night_moves.kind"),
    ]:
        unfit.write_text(first.read_text().replace(good, bad))
        assert column in ladderkeep("import", unfit, "--db", tmp_path / "other.db").err
