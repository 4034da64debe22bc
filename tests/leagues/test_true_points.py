"""Points that would be wrong are refused or asked about, and stored seasons keep theirs."""

import pytest

from bot.features.leagues import seasons, tables
from tests.support.cli import ladderkeep
from tests.support.leagues import add_league, points

FOUR = "Otter, Marten, Badger = Heron"


async def admin(club, command, **options):
    return await club.run(club.mod, f"league-admin {command}", **options)


async def saved(club, command, **options):
    return await club.click(club.mod, await admin(club, command, **options), "Save")


async def ranks(club, league):
    table = await tables.get(club.core, league)
    return {table.players[row.player].name: row.rank for row in table.rows}


async def test_a_missing_buy_in_is_asked_for_and_a_typed_zero_is_a_figure(club):
    await add_league(club, formula="b / f + k + w")
    two = f"{club.otter.mention}, {club.marten.mention}"
    asked = await admin(club, "record", players=two)
    assert "needs the event's buy-in" in asked.refusal
    assert asked.buttons == ["Give the buy-in", "It was free", "Cancel"]
    slip = await club.submit(club.mod, await club.click(club.mod, asked, "Give the buy-in"), buy_in="lots")
    preview = await club.submit(club.mod, await club.click(club.mod, slip, "Correct it"), buy_in="1 000")
    await club.click(club.mod, preview, "Save")
    await saved(club, "record", players="Marten k1, Otter", buy_in=0)
    assert await points(club) == {"Otter": 1000, "Marten": 501}
    assert "Save" in (await club.click(club.mod, await admin(club, "record", players=two), "It was free")).buttons


async def test_a_pool_can_be_given_outright_or_by_what_was_spent(club):
    await add_league(club, formula="sqrt(p+1)/f*z/500")
    players = [each.mention for each in (club.otter, club.marten, club.badger)]
    assert "prize pool" in (await admin(club, "record", players=", ".join(players))).refusal
    await saved(club, "record", players=", ".join(players), prize_pool=1500)
    await saved(club, "record", players=", ".join(f"{each} c500" for each in players))
    assert await points(club) == {"Otter": 12, "Marten": 6, "Badger": 4}


async def test_a_formula_cannot_rescore_events_that_lack_its_figures(club):
    await add_league(club, "Otter, Marten")
    assert "there is none for Event #1" in (await admin(club, "formula", formula="z / f")).refusal
    await saved(club, "edit", number=1, buy_in=10)
    await saved(club, "formula", formula="z / f")
    assert await points(club) == {"Otter": 20, "Marten": 10}


def test_in_a_sheet_an_event_with_no_buy_in_is_a_bad_row(tmp_path):
    rows = "A,2025-03-07,Otter,1,20\nA,2025-03-07,Marten,2,\nB,2025-03-14,Marten,1,\nB,2025-03-14,Otter,2,\n"
    (sheet := tmp_path / "season.csv").write_text("event,date,player,place,buy_in\n" + rows)
    where = ("--league", "Poker", "--db", tmp_path / "club.db")
    refused = ladderkeep("league", "import", sheet, "--formula", "z / b / f", *where)
    assert "Line 4: The formula needs the event's buy-in" in refused.out + refused.err
    ladderkeep("league", "import", sheet, "--formula", "z / b / f", "--skip-bad", *where)
    table = ladderkeep("league", "standings", "--json", *where).json()
    assert [(row["name"], row["points"], row["events"]) for row in table] == [("Otter", 2, 1), ("Marten", 1, 1)]


def test_a_dated_sheet_whose_only_event_is_bad_is_not_called_undated(tmp_path):
    (sheet := tmp_path / "a.csv").write_text("event,date,player,place\nA,2025-03-07,Otter,1\nA,2025-03-07,Otter,2\n")
    run = ladderkeep("league", "import", sheet, "--league", "Poker", "--db", tmp_path / "club.db")
    assert "Line 3" in run.out + run.err
    assert "no dates" not in run.out + run.err


def test_a_terminal_takes_a_short_table_and_marks_the_results_past_its_end(tmp_path):
    (sheet := tmp_path / "a.csv").write_text("player,place,knockouts\nOtter,1,16\nMarten,2,0\nBadger,3,0\n")
    where = ("--league", "Poker", "--db", tmp_path / "club.db")
    preview = ladderkeep("league", "import", sheet, "--formula", "[100,60][f]", *where).out
    assert "Line 2: The knockouts add up to 16" in preview
    assert "Results for which the formula has no points: 1" in preview
    assert "no points for Badger in #1" in ladderkeep("league", "standings", *where).out


async def test_a_tie_across_the_end_of_a_table_shares_what_there_is(club):
    await add_league(club, f"{FOUR}, Stoat", formula="[100,60,30][f]")
    assert await points(club) == {"Otter": 100, "Marten": 60, "Badger": 15, "Heron": 15, "Stoat": 0}
    assert "× The formula has no points" in (await club.run(club.otter, "league standings")).text


async def test_a_stored_tie_keeps_its_zero_until_a_preview_is_accepted(club):
    await add_league(club, FOUR, formula="[100,60,30][f]")
    async with club.core.db.write() as db:
        await db.run("UPDATE league_finishes SET points = NULL WHERE place = 3")
    await saved(club, "rules", min_events=1)
    assert (await points(club))["Badger"] == 0
    assert "No points for **Badger**" in (await club.run(club.otter, "league event")).text
    await saved(club, "edit", number=1)
    assert (await points(club))["Badger"] == 15


@pytest.mark.parametrize(
    ("typed", "guarded"),
    [
        ("[100,60,30][f]", "f < 4 ? [100,60,30][f] : 0"),
        ("1 + [4,2][f] * [3,2,1][f]", "1 + (f < 3 ? [4,2][f] : 0) * (f < 4 ? [3,2,1][f] : 0)"),
    ],
)
async def test_a_table_that_runs_out_is_offered_guarded_first(club, typed, guarded):
    preview = await admin(club, "create", name="Poker", formula=typed)
    assert preview.buttons[:2] == ["Use the guarded formula", "Save"]
    await club.click(club.mod, await club.click(club.mod, preview, "Use the guarded formula"), "Save")
    assert guarded in (await club.run(club.otter, "league rules")).text
    assert (await admin(club, "formula", formula=typed)).buttons[0] == "Use the guarded formula"


async def test_a_list_may_end_in_a_comma_and_a_misspelt_preset_is_named(club):
    assert "[10, 7, 5, 3][f]" in (await admin(club, "create", name="A", formula="10, 7, 5, 3,")).text
    assert "the preset **Linear**" in (await admin(club, "create", name="A", formula="linar")).refusal
    assert "The presets are Linear" in (await admin(club, "create", name="A", formula="standard")).refusal


async def test_an_event_takes_the_formula_of_its_date(club):
    await add_league(club, "Otter, Marten", formula="10 / f")
    await saved(club, "formula", formula="100 / f", scope="now")
    await saved(club, "record", players="Otter, Marten", played="7d ago")
    assert await points(club) == {"Otter": 20, "Marten": 10}
    await saved(club, "record", players="Marten, Otter")
    sheet = "event,date,player,place\nA,2025-03-07,Otter,1\nB,2025-03-14,Otter,1\n"
    await club.click(club.mod, await admin(club, "record", sheet=("a.csv", sheet.encode())), "Import")
    await saved(club, "edit", number=1, name="Opener")
    assert await points(club) == {"Otter": 90, "Marten": 110}

    rules = (await club.run(club.otter, "league rules")).text
    assert all(part in rules for part in ("From ", "100 / f", "Until ", "Kept by #1 Opener: `10 / f`"))
    await saved(club, "edit", number=3, played="3d ago")
    assert await points(club) == {"Otter": 45, "Marten": 20}
    await saved(club, "formula", formula="100 / f")
    assert "Until" not in (await club.run(club.otter, "league rules")).text


async def test_the_tie_break_is_a_rule_of_the_season(club):
    nights = ("Badger, Marten, Otter", "Otter, Marten, Badger", "Marten, Heron, Stoat, Badger, Otter")
    league = await add_league(club, *nights, formula="10 - f")
    await saved(club, "rules", counting="best", count=2)
    assert [(await ranks(club, league))[name] for name in ("Badger", "Otter")] == [2, 2]
    for command in ("league standings", "league rules"):
        assert "best places among the counted results" in (await club.run(club.otter, command)).text

    async with club.core.db.write() as db:
        await db.run("UPDATE league_seasons SET tie_break = NULL")
    await saved(club, "rules", min_events=1)
    assert [(await ranks(club, league))[name] for name in ("Badger", "Otter")] == [2, 3]
    assert "best places among all results" in (await club.run(club.otter, "league standings")).text
    assert "**Otter** 16 ▲1" in (await admin(club, "rules", tie_break="none")).text

    async def next_seasons_rules():
        async with club.core.db.write() as db:
            await seasons.end(db, club.operator, club.core.now(), league)
        return (await club.run(club.otter, "league rules")).text

    assert "among the counted results" in await next_seasons_rules()
    await saved(club, "rules", tie_break="all")
    assert "among all results" in await next_seasons_rules()


async def test_figures_that_do_not_add_up_are_a_question(club):
    await add_league(club, "Otter, Marten, Badger", formula="k + w")
    asked = await admin(club, "record", players="Otter k16 w100, Marten, Badger", buy_in=10)
    assert "The knockouts add up to 16, but there were only 3 entries" in asked.text
    assert asked.buttons == ["Yes, it is right", "Edit the list", "Cancel"]
    asked = await club.click(club.mod, asked, "Yes, it is right")
    assert "The prizes add up to 100, but the prize pool is only 30" in asked.text
    preview = await club.submit(club.mod, await club.click(club.mod, asked, "Give the prize pool"), prize_pool="100")
    await club.click(club.mod, preview, "Save")
    assert (await points(club))["Otter"] == 116
    assert "Save" in (await admin(club, "edit", number=2, name="Bounty")).buttons
    assert "Save" in (await admin(club, "record", players="Otter k16, Marten", field_size=20)).buttons
