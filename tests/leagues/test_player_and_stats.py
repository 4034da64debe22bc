"""What `/league player` says of dropped results, `/league stats`, and pictures that can be forwarded."""

from datetime import timedelta

from bot.features.leagues import tables
from bot.features.leagues.pictures import building
from bot.i18n import ENGLISH
from tests.support.leagues import add_league
from tests.support.seasons import end_season


async def saved(club, command, **options):
    return await club.click(club.mod, await club.run(club.mod, f"league-admin {command}", **options), "Save")


async def test_every_dropped_result_is_listed_with_what_would_improve_the_total(club):
    last, first = "Marten, Badger, Heron, Otter", "Otter, Marten, Badger, Heron"
    league = await add_league(club, last, "Marten, Otter, Badger, Heron", *[first] * 15)
    await saved(club, "edit", number=1, name="Opener")
    await saved(club, "rules", counting="best", count=15)
    own = (await club.run(club.otter, "league player")).text
    day = f"{club.env.now():%b} {club.env.now().day}"
    assert f"Dropped results: 2: Opener · {day}: 1 (place 4)\n{day}: 3 (place 2)" in own
    assert "more than **4** at the next event.\nIn a field of 4, no place earns that without extras." in own
    assert (
        "more than **2** at the next event.\nIn a field of 4, place 2 is enough."
        in (await club.run(club.badger, "league player")).text
    )
    await saved(club, "rules", counting="best", count=20)
    assert "Any points at the next event" in (await club.run(club.otter, "league player")).text
    await end_season(club.core, club.operator, league)
    assert "improve" not in (await club.run(club.otter, "league player", season="1")).text


async def test_a_long_list_of_dropped_results_is_a_file(club):
    await add_league(club, *["Otter, Marten"] * 60, "Marten, Heron")
    await saved(club, "rules", counting="drop", count=59)
    listed = (await club.run(club.otter, "league player")).files["dropped.txt"].decode().splitlines()
    assert (len(listed), listed[-1].endswith("missed")) == (59, True)


async def with_money(club):
    await add_league(club, "Otter, Marten, Badger, Vole")
    await saved(
        club, "edit", number=1, players="Otter k2 w70, Marten k1 r1 w20, Badger, Vole", buy_in=20, rebuy_price=10
    )
    await saved(club, "record", players="Marten k1.5 w55, Otter k0.5 e1", buy_in=10, prize_pool=55)


async def test_statistics_add_up_and_follow_a_void(club):
    await with_money(club)
    seen = await club.run(club.heron, "league stats", sort="profit")
    assert "2 events · average field 3. Knockouts: 5. Buy-ins: 120. Winnings: 145. Profit: +25." in seen.text
    marten = "Marten: Events 2, Wins 1, Knockouts 2.5, Buy-ins 40, Winnings 75, Profit +35."
    otter = "Otter: Events 2, Wins 1, Knockouts 2.5, Buy-ins 40, Winnings 70, Profit +30."
    assert f"{marten} {otter} Badger: Events 1, Wins 0, Knockouts 0, Buy-ins 20, Winnings 0, Profit −20." in seen.text
    await club.click(club.mod, await club.run(club.mod, "league-admin void", number=2, reason="Misdeal"), "Confirm")
    await club.restart()
    await club.click(club.otter, seen, "Buy-ins")
    assert "Buy-ins: 90. Winnings: 90. Profit: 0. Marten: Events 1" in seen.text
    await saved(club, "record", players="Otter, Vole", buy_in=5)
    assert "no recorded winnings: 1" in (await club.run(club.heron, "league stats", player="Vole")).text


async def test_a_hidden_player_is_in_no_sum(club):
    await with_money(club)
    await club.run(club.marten, "privacy hide")
    seen = await club.run(club.heron, "league stats")
    assert "Knockouts: 2.5. Buy-ins: 80. Winnings: 70. Profit: −10." in seen.text
    assert "Marten" not in seen.text
    assert "no results to show" in (await club.run(club.heron, "league stats", player="Marten")).refusal


async def test_a_league_without_money_or_events_shows_none(club):
    assert "no league" in (await club.run(club.otter, "league stats")).refusal.lower()
    league = await add_league(club, "Otter, Marten")
    assert (await club.run(club.otter, "league stats", sort="profit")).buttons == ["Events", "Wins"]
    await end_season(club.core, club.operator, league)
    empty = await club.run(club.otter, "league stats")
    assert (empty.buttons, "0 events" in empty.text) == ([], True)


async def test_25_players_fit_one_picture_and_its_stand_in(club):
    field = ", ".join(f"Honourable Guest {letter * 9} k1 r2 w100" for letter in "ABCDEFGHIJKLMNOPQRSTUVWXY")
    league = await add_league(club, *[field] * 4, formula="100 / f")
    for command in ("standings", "event", "stats"):
        assert "Next ▶" not in (await club.run(club.otter, f"league {command}")).buttons
    assert "YYY" in building.standings(await tables.get(club.core, league)).as_text()
    await saved(club, "record", players=club.heron.mention)
    for command in ("standings", "stats"):
        seen = await club.run(club.otter, f"league {command}")
        assert "page 2 of 2" in (await club.click(club.otter, seen, "Next ▶")).text
    assert "page 2 of 2" in (await club.run(club.otter, "league stats", player="Heron")).text


async def test_columns_are_headed_by_name_or_by_the_servers_date(club):
    league = await add_league(club, "Otter, Marten")
    await club.run(club.mod, "setup", time_zone="Pacific/Kiritimati")
    await saved(club, "record", players="Marten, Otter", name="Week 14")
    await saved(club, "record", players="Otter, Marten k1", final=True)
    day = club.env.now() + timedelta(hours=14)
    row = building.standings(await tables.get(club.core, league)).rows[0]
    assert [ENGLISH(cell.label) for cell in row.recent] == [f"{day:%b} {day.day}", "Week 14", "Final"]
