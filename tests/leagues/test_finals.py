"""A final always counts, has a line for those who qualify, and can decide the champion."""

import json

import pytest

from bot.features.leagues import seasons, tables
from tests.support.cli import ladderkeep
from tests.support.leagues import add_league, points
from tests.support.nights import close, enter, seat
from tests.support.panels import set_repeat
from tests.support.seasons import end_season

WEEKS = ("Otter, Marten, Badger, Heron", "Otter, Badger, Marten, Heron")
DECIDES = "The final decides the champion"


async def admin(club, command, **options):
    return await club.run(club.mod, f"league-admin {command}", **options)


async def saved(club, command, **options):
    return await club.click(club.mod, await admin(club, command, **options), "Save")


async def final_settings(club):
    return await club.choose(club.mod, await admin(club, "settings"), ["1"])


async def set_qualifiers(club, typed):
    form = await club.click(club.mod, await final_settings(club), "Players who qualify…")
    return await club.submit(club.mod, form, value=typed)


async def order(club, league, season=None):
    table = await tables.get(club.core, league, season)
    return [(row.rank, table.players[row.player].name) for row in table.rows]


async def test_a_league_that_turns_nothing_on_hears_of_no_final(club):
    await add_league(club, *WEEKS)
    seen = [
        await club.run(club.otter, f"league {each}") for each in ("standings", "rules", "player", "event", "events")
    ]
    seen.append(await admin(club, "record", players="Otter, Marten"))
    assert not [each for each in seen if "final" in each.text.lower() or "improve" in each.text]
    [sheet] = (await club.run(club.mod, "data export", what="matches", league="Poker")).files.values()
    assert b"final" not in sheet


async def test_a_final_counts_on_top_of_the_best_results_until_it_is_corrected_or_voided(club):
    await add_league(club, *WEEKS)
    await saved(club, "rules", counting="best", count=1)
    assert "Final" in (await saved(club, "record", players="Marten, Otter", final=True)).text
    assert await points(club) == {"Otter": 5, "Marten": 5, "Badger": 3, "Heron": 1}
    assert "The final always counts" in (await club.run(club.otter, "league standings")).text
    assert "has a final already: Event #3" in (await admin(club, "edit", number=2, final=True)).text
    await saved(club, "edit", number=3, players="Otter k1")
    assert (await points(club))["Otter"] == 6
    await saved(club, "edit", number=3, final=False)
    assert await points(club) == {"Otter": 4, "Marten": 3, "Badger": 3, "Heron": 1}
    assert "Final: yes → no" in (await club.run(club.mod, "referee log")).text


async def test_the_line_takes_in_ties_and_goes_once_the_final_is_played(club):
    await add_league(club, *WEEKS)
    assert "must be from 0 to 1000" in (await set_qualifiers(club, "-1")).text
    assert "everyone → **2**" in (await set_qualifiers(club, "2")).text
    assert (
        "Badger, 5. ▲ The top 2 qualify for the final. 4. Heron"
        in (await club.run(club.otter, "league standings")).text
    )
    preview = await admin(club, "record", players="Heron, Badger, Otter", final=True)
    assert "Not in the top 2, who qualify for the final: Heron." in preview.text
    await club.click(club.mod, preview, "Save")
    assert "qualify" not in (await club.run(club.otter, "league standings")).text
    assert "Players who qualify: everyone → 2" in (await club.run(club.mod, "referee log")).text
    assert (await club.run(club.otter, "league rules")).text.endswith("The top 2 qualify for the final")


async def test_the_winner_of_a_deciding_final_is_champion_and_an_ended_season_keeps_that(club):
    league = await add_league(club, *WEEKS, formula="p - f + 1")
    card = await admin(club, "open", final=True)
    assert "**Final**" in card.text
    await seat(club, card, ["Heron", "Otter"])
    await enter(club, card, "Out", "Otter")
    await close(club, card)
    assert (await order(club, league))[0] == (1, "Otter")
    preview = await club.click(club.mod, await final_settings(club), f"✕ {DECIDES}")
    assert "**Heron** 4 ▲3" in preview.text
    assert (await order(club, league))[0] == (1, "Otter")
    await club.click(club.mod, preview, "Save")
    decided = [(1, "Heron"), (2, "Otter"), (3, "Marten"), (3, "Badger")]
    assert await order(club, league) == decided
    await end_season(club.core, club.operator, league)
    assert "yes → **no**" in (await club.click(club.mod, await final_settings(club), f"✓ {DECIDES}")).text
    first = (await seasons.of_league(club.core, league))[0]
    assert await order(club, league, first) == decided
    assert "changes the podium" in (await admin(club, "edit", number=3, final=False)).text
    await club.click(club.mod, await admin(club, "void", number=3, reason="Misdeal"), "Confirm")
    assert (await order(club, league, first))[0] == (1, "Otter")


@pytest.mark.parametrize("leaving", ["hide", "delete"])
async def test_if_the_winner_is_off_the_table_the_runner_up_comes_first(club, leaving):
    league = await add_league(club, *WEEKS)
    await club.click(club.mod, await final_settings(club), f"✕ {DECIDES}")
    await saved(club, "record", players="Marten, Heron, Otter", final=True)
    asked = await club.run(club.marten, f"privacy {leaving}")
    if leaving == "delete":
        await club.click(club.marten, asked, asked.buttons[0])
    assert await order(club, league) == [(1, "Heron"), (2, "Otter"), (3, "Badger")]


async def test_a_final_is_exported_reads_back_and_outlives_a_sheet_that_does_not_mention_it(club):
    await add_league(club, formula="p - f + 1")
    rows = "event,date,player,place\nOpener,2025-03-07,Ash,1\nOpener,2025-03-07,Elm,2\n"
    rows += "Last,2025-03-14,Ash,1\nLast,2025-03-14,Elm,2\n"

    async def bring(league, content, *answers):
        asked = await club.run(club.mod, "data import", file=("events.csv", content), league=league)
        for answer in answers:
            asked = await club.click(club.mod, asked, next(each for each in asked.buttons if each.startswith(answer)))
        return asked

    await bring("Poker", rows.encode(), "Import")
    await saved(club, "edit", number=2, final=True)
    await saved(club, "rules", counting="best", count=1)
    await bring("Poker", rows.replace("14,Elm", "14,Oak").encode(), "Replace", "Import")
    assert await points(club) == {"Ash": 4, "Elm": 1, "Oak": 1}

    [sheet] = (await club.run(club.mod, "data export", what="matches", league="Poker")).files.values()
    assert "Nothing new" in (await bring("Poker", sheet)).text
    await add_league(club, name="Copy", formula="p - f + 1")
    await saved(club, "rules", counting="best", count=1, league="Copy")
    preview = await bring("Copy", sheet)
    assert "1. Ash — 4" in preview.text
    await club.click(club.mod, preview, preview.buttons[0])
    assert await points(club, "Copy") == {"Ash": 4, "Elm": 1, "Oak": 1}
    terms = await club.core.db.quick.column("SELECT terms FROM league_events ORDER BY id")
    assert [json.loads(each)["is_final"] is True for each in terms] == [False, True, False, True]


async def test_the_rules_of_a_final_move_with_the_server(club, tmp_path):
    await add_league(club, *WEEKS)
    await set_qualifiers(club, "3")
    await club.click(club.mod, await final_settings(club), f"✕ {DECIDES}")
    await saved(club, "record", players="Heron, Otter", final=True)
    [(name, content)] = (await club.run(club.mod, "data export", what="server")).files.items()
    (moved := tmp_path / name).write_bytes(content)
    assert ladderkeep("import", moved, "--db", tmp_path / "moved.db").code == 0
    table = ladderkeep("league", "standings", "--db", tmp_path / "moved.db").out
    assert f"The top 3 qualify for the final · {DECIDES}" in table
    assert table.index("Heron") < table.index("Otter")


async def test_a_final_held_after_its_season_ended_says_how_to_count_it_there(club):
    league = await add_league(club, *WEEKS)
    await club.click(club.mod, await final_settings(club), f"✕ {DECIDES}")
    await set_repeat(club, "monthly", command="league-admin settings")
    await club.advance(days=32)
    late = await admin(club, "record", players="Heron, Otter", final=True)
    assert "first event of Season 2. Season 1 ended" in late.text
    await club.click(club.mod, late, "Save")

    moved = await admin(club, "edit", number=3, played="2026-01-31 20:00")
    assert "first event" not in moved.text
    await club.click(club.mod, moved, "Save")
    assert (await order(club, league, (await seasons.of_league(club.core, league))[0]))[0] == (1, "Heron")
    assert "first event" not in (await admin(club, "record", players="Otter, Marten", final=True)).text
