"""Recording and correcting events, and looking at them."""

import pytest

from bot.features.leagues import seasons
from tests.imports.importing import option
from tests.support.leagues import add_league, audit_trail, form_text, points

NIGHT = "event,date,player,place,buy_in,knockouts\nOpener,2025-12-05,Otter,1,20,2\nOpener,2025-12-05,Stoat,2,20,0\n"
SEASON = NIGHT + "Turbo,2025-12-12,Stoat,1,20,1\nTurbo,2025-12-12,Otter,2,20,0\n"


async def record(club, **options):
    return await club.run(club.mod, "league-admin record", **options)


def crowd(size):
    return ", ".join(f"Guest{number}" for number in range(1, size + 1))


async def test_members_and_guests_are_previewed_and_then_posted(club):
    await add_league(club, formula="p - f + 1 + 2k + w / 100 - c / 10")
    players = f"{club.otter.mention} k3 w100, {club.marten.mention} r2 a1 e1 = Old Stoat"
    asked = await record(club, players=players, buy_in=20, rebuy_price=10, multiplier=2, name="Final")
    preview = await club.click(club.mod, asked, "Add as a guest")
    assert preview.private
    assert "New guests: Old Stoat" in preview.text
    assert await points(club) == {}

    posted = await club.click(club.mod, preview, "Save")
    assert not posted.private
    assert posted.image
    assert "#1 Final" in posted.text
    assert await points(club) == {"Otter": 2 * (3 + 6 + 1 - 2), "Old Stoat": 2 * (1.5 - 2), "Marten": 2 * (1.5 - 8)}
    assert await audit_trail(club) == [("league.event_recorded", None)]


async def test_a_double_click_on_save_records_once(club):
    await add_league(club)
    preview = await record(club, players=club.otter.mention)
    await club.together(club.click(club.mod, preview, "Save"), club.click(club.mod, preview, "Save"))
    assert await points(club) == {"Otter": 1}


async def test_the_same_night_entered_again_draws_a_warning(club):
    await add_league(club, "Otter, Marten")
    assert "Event #1 has the same players" in (await record(club, players="Otter Marten")).text
    assert "the same players" not in (await record(club, players="Marten, Otter")).text


async def test_a_formula_that_fails_for_one_player_scores_the_rest(club):
    await add_league(club, formula="[10, 6][f]")
    preview = await record(club, players=" ".join(m.mention for m in (club.otter, club.marten, club.badger)))
    for seen in (preview.text, (await club.click(club.mod, preview, "Save")).text):
        assert "No points for **Badger**. The table has no entry 3" in seen
    assert "No points for **Badger**" in (await club.run(club.heron, "league event")).text
    assert await points(club) == {"Otter": 10, "Marten": 6, "Badger": 0}


async def test_refusals_keep_the_list_for_mending(club):
    await add_league(club, "Otter, Marten")
    assert "listed twice" in (await record(club, players=f"Otter, {club.otter.mention}")).refusal
    assert "future" in (await record(club, players="Otter", played="tomorrow")).refusal
    assert "field size is 1" in (await record(club, players="Otter, Marten", field_size=1)).refusal
    assert "not both" in (await record(club, players="Otter", sheet=("a.csv", b"a"))).refusal
    refused = await record(club, players="Otter k1 k2, Marten")
    assert "repeats" in refused.refusal
    form = await club.click(club.mod, refused, "Edit the list")
    assert form_text(form) == "Otter k1 k2, Marten"
    await club.click(club.mod, await club.submit(club.mod, form, players="Otter k2\nMarten"), "Save")
    assert await points(club) == {"Otter": 6, "Marten": 2}


async def test_with_no_list_members_are_picked_place_by_place(club):
    await add_league(club)
    prompt = await club.click(club.mod, await record(club), "Pick from menus")
    for tied in ([club.marten, club.heron], [club.otter]):
        prompt = await club.choose(club.mod, prompt, tied)
    await club.click(club.mod, await club.click(club.mod, prompt, "Done"), "Save")
    assert await points(club) == {"Marten": 2.5, "Heron": 2.5, "Otter": 1}


async def test_a_sheet_of_one_event(club):
    await add_league(club, "Otter")
    preview = await record(club, sheet=("night.csv", NIGHT.encode()), multiplier=2)
    assert "#2 Opener. Dec 5, 2025" in preview.text
    assert "New guests: Stoat" in preview.text
    await club.click(club.mod, preview, "Save")
    assert await points(club) == {"Otter": 1 + 8, "Stoat": 2}


async def test_one_event_in_a_guessed_encoding(club):
    await add_league(club)
    question = await record(club, sheet=("night.csv", "Player;Place\nРысь;1\nЁж;2".encode("cp1251")))
    assert "Which of these is spelt right?" in question.text
    assert "New guests: Рысь and Ёж" in (await club.choose(club.mod, question, [option(question, "Рысь, Ёж")])).text


async def test_a_sheet_of_several_events_counts_once(club):
    await add_league(club)
    sheet = ("season.csv", SEASON.encode())
    assert "for one event" in (await record(club, sheet=sheet, multiplier=2)).refusal
    await club.click(club.mod, await record(club, sheet=sheet), "Import")
    assert (await record(club, sheet=sheet)).buttons == ["Read it another way"]
    assert await points(club) == {"Otter": 5, "Stoat": 4}


async def test_a_bad_sheet_names_its_line(club):
    await add_league(club)
    assert "Line 5" in (await record(club, sheet=("a.csv", SEASON.replace("Otter,2", "Otter,soon").encode()))).text
    assert await points(club) == {}


async def test_an_edit_starts_from_the_stored_list_and_is_audited(club):
    await add_league(club, 'Otter k1, "Agent K9" = Marten')
    form = await club.click(
        club.mod, await club.run(club.mod, "league-admin edit", number=1, reason="Swap"), "Edit the list"
    )
    assert form_text(form) == '1. Otter k1\n2. "Agent K9"\n2. Marten'
    preview = await club.submit(club.mod, form, players='1. Marten\n2. "Agent K9"\n3. Otter k1')
    assert "**Marten** 1.50 → 3 ▲1" in preview.text
    assert "was corrected" in (await club.click(club.mod, preview, "Save")).text
    assert await points(club) == {"Marten": 3, "Agent K9": 2, "Otter": 2}
    assert await audit_trail(club) == [("league.event_edited", "Swap")]
    was = "SELECT details ->> '$.was.finishes[0][2]' FROM audit_log WHERE reason = 'Swap'"
    assert await club.core.db.quick.value(was) == 1


async def test_an_edit_does_not_overwrite_one_made_meanwhile(club):
    await add_league(club, "Otter, Marten")
    slow = await club.run(club.mod, "league-admin edit", number=1, multiplier=3)
    await club.click(club.mod, await club.run(club.mod, "league-admin edit", number=1, players="Marten, Otter"), "Save")
    assert "in the meantime" in (await club.click(club.mod, slow, "Save")).refusal
    assert "no event #7" in (await club.run(club.mod, "league-admin edit", number=7)).refusal


async def test_void_and_restore(club):
    await add_league(club, "Otter, Marten", "Marten k4, Otter")
    assert "not void" in (await club.run(club.mod, "league-admin restore", number=2)).refusal
    preview = await club.run(club.mod, "league-admin void", number=2, reason="Misdeal")
    assert "**Marten** 7 → 1 ▼1" in preview.text
    await club.click(club.mod, preview, "Confirm")
    assert await points(club) == {"Otter": 2, "Marten": 1}
    assert "~~Event #2~~" in (await club.run(club.otter, "league events")).text
    assert "Voided" in (await club.run(club.otter, "league event", number=2)).text
    assert "already void" in (await club.run(club.mod, "league-admin void", number=2, reason="Again")).refusal
    await club.click(club.mod, await club.run(club.mod, "league-admin restore", number=2), "Confirm")
    assert await points(club) == {"Marten": 7, "Otter": 3}
    assert await audit_trail(club) == [("league.event_voided", "Misdeal"), ("league.event_restored", None)]


async def test_a_bonus_and_a_penalty_show_with_their_reasons(club):
    await add_league(club, "Otter, Marten")
    given = await club.run(
        club.mod, "league-admin bonus", player=club.marten.mention, points=5, reason="@everyone's host"
    )
    assert "1 (place 2) → 6 (place 1)" in given.text
    assert "@everyone" not in given.text
    await club.run(club.mod, "league-admin bonus", player="marten", points=-1.5, reason="Late")
    assert (
        "other than zero"
        in (await club.run(club.mod, "league-admin bonus", player="Otter", points=0, reason="x")).refusal
    )
    own = await club.run(club.marten, "league player")
    assert own.image
    assert "Points: 4.50" in own.text
    assert "**−1.50** Late" in own.text
    assert (await audit_trail(club))[-1] == ("league.bonus", "Late")


async def test_a_player_with_no_results(club):
    await add_league(club, "Otter, Stoat")
    assert "Place: 2" in (await club.run(club.badger, "league player", player="stoat")).text
    assert "no results" in (await club.run(club.badger, "league player")).refusal
    assert "Stoat" in (await club.run(club.badger, "league player", player="Stoot")).refusal


@pytest.mark.parametrize(
    ("size", "buttons"), [(0, []), (1, ["Find me"]), (25, ["Find me"]), (26, ["Next ▶", "Find me"])]
)
async def test_tables_at_the_edges_of_a_page(club, size, buttons):
    await add_league(club, *([crowd(size)] if size else []))
    table = await club.run(club.otter, "league standings")
    assert table.image
    assert table.buttons == buttons
    assert table.text.count("Guest") == min(size, 25)


async def test_pages_keep_ties_and_outlive_a_restart(club):
    await add_league(club, f"{crowd(49)}, Marten = Otter")
    table, event = await club.run(club.otter, "league standings"), await club.run(club.otter, "league event")
    await club.restart()
    await club.click(club.heron, table, "Next ▶")
    assert "50. Marten, 1.50" in table.text
    assert "50. Otter, 1.50" in (await club.click(club.otter, table, "Find me")).text
    assert "not in this table" in (await club.click(club.heron, table, "Find me")).refusal
    await club.click(club.heron, event, "Next ▶")
    assert "26. Guest26, 26" in event.text
    assert "League standings" in (await club.click(club.heron, event, "Standings")).text


async def test_events_are_listed_latest_first_and_past_seasons_stay_readable(club):
    league = await add_league(club, "Marten, Otter", *["Otter, Marten"] * 10)
    listed = await club.run(club.otter, "league events")
    assert listed.text.splitlines()[1].startswith("**Event #11**")
    await club.click(club.otter, listed, "Next ▶")
    assert "2 players · 🏆 Marten" in listed.text
    assert [choice["value"] for choice in await club.complete(club.otter, "league event", "number", "11")] == [11]

    async with club.core.db.write() as db:
        await seasons.end(db, club.operator, club.core.now(), league)
    assert "No events yet" in (await club.run(club.otter, "league events")).text
    offered = await club.complete(club.otter, "league standings", "season")
    assert [choice["value"] for choice in offered] == ["Season 2", "Season 1"]
    assert "1. Otter, 21" in (await club.run(club.otter, "league standings", season="Season 1")).text
    assert "has no season" in (await club.run(club.otter, "league standings", season="9")).refusal


async def test_a_hidden_player_is_named_nowhere(club):
    await add_league(club, "Otter, Marten", formula="1 / (f - 1)")
    async with club.core.db.write() as db:
        await db.run("UPDATE players SET hidden = 1 WHERE name = 'Otter'")
    for command in ("standings", "events", "event"):
        assert "Otter" not in (await club.run(club.marten, f"league {command}")).text
    assert "no results" in (await club.run(club.marten, "league player", player="Otter")).refusal


async def test_a_bonus_before_any_event(club):
    await add_league(club)
    await club.run(club.mod, "league-admin bonus", player=club.otter.mention, points=2, reason="Founder")
    assert "Events: 0/0" in (await club.run(club.otter, "league player")).text
    assert "1. Otter, 2" in (await club.run(club.otter, "league standings")).text


@pytest.mark.parametrize("locale", ["en-US", "ru"])
async def test_the_longest_names_and_formula_fit_discord(club, locale):
    names = [f"{'_' * 62}{number}" for number in range(10, 22)]
    await add_league(club, ", ".join(names), name="*" * 64)
    club.set_locale(club.mod, locale)
    formula = "k + " * 490 + "f < 4 ? [1e11, 9e11][f] : -7e11 / 3"
    [card] = (await club.run(club.mod, "league-admin formula", formula=formula)).message.embeds
    assert len(card) <= 6000
    assert len(card.fields) == 5
    assert not any(field.value.endswith("…") for field in card.fields)


async def test_a_member_with_no_results_is_told_how_to_see_anothers(club):
    await add_league(club, "Otter, Marten")
    assert "You have no results to show in Poker · Season 1" in (await club.run(club.mod, "league player")).refusal
