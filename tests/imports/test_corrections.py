"""A sheet that comes again with changes, and taking that back."""

import pytest

from bot.core.context import Actor, Person
from bot.features import imports
from bot.features.leagues import directory, events, results
from bot.features.matches import confirmation, reports
from bot.i18n import ENGLISH
from bot.scoring.league.event import Finish, Terms
from storage import matches
from storage.matches import Status
from tests.imports.importing import OPERATOR, bring, count, earned, foresee, option, question_of, saying, undo
from tests.imports.test_ratings_and_events import EVENTS, LEAGUE, points
from tests.support.matches import beats

OTTER, MARTEN = Person("Otter", 123456789012345678), Person("Marten", 223456789012345678)
HEADER = "date,player1,player2,score1,score2"
ROWS = ["2025-03-05,Otter,Marten,3,1", "2025-03-06,Ёж,Stoat,3,0", "2025-03-07,Mink,Sable,3,2"]
# A newcomer's K is 96, and each has one match against an equal.
WON, LOST = 1548, 1452
FIRST = {"Otter": WON, "Marten": LOST, "Ёж": WON, "Stoat": LOST, "Mink": WON, "Sable": LOST}
FLIPPED = [ROWS[0], "2025-03-06,Ёж,Stoat,0,3", ROWS[2]]
REPLACE = saying(changed="replace")


def sheet(*rows):
    return "\n".join([HEADER, *rows])


async def match(core, number):
    return await matches.by_number(core.db.quick, 1, number)


@pytest.mark.parametrize(
    ("row", "shown"),
    [
        ("2025-03-06,Ёж,Stoat,3,2", "Mar 6, 2025 · Ёж beat Stoat · 3-2"),
        ("2025-02-06,Ёж,Stoat,3,0", "Feb 6, 2025 · Ёж beat Stoat · 3-0"),
        ("2025-03-06,Ёж,Stout,3,0", "Mar 6, 2025 · Ёж beat Stout · 3-0"),
    ],
)
async def test_a_changed_score_date_or_spelling_is_a_question(core, row, shown):
    await bring(core, sheet(*ROWS))
    question = await question_of(core, changed := sheet(ROWS[0], row, ROWS[2]))
    assert ENGLISH(question.text).endswith(f"#2: Mar 6, 2025 · Ёж beat Stoat · 3-0\n  ↳ Line 3: {shown}")
    done = await bring(core, changed, REPLACE)
    assert (done.new, done.known, done.corrected, await count(core, "matches")) == (0, 2, 1, 3)
    assert not (await bring(core, changed)).has_work


@pytest.mark.parametrize(("answer", "stored", "stoat"), [("replace", 3, WON), ("keep", 3, LOST), ("add", 4, None)])
async def test_each_answer(core, answer, stored, stoat):
    await bring(core, sheet(*ROWS))
    foreseen = await foresee(core, sheet(*FLIPPED), saying(changed=answer))
    await bring(core, sheet(*FLIPPED), saying(changed=answer))
    ratings = await earned(core)
    assert (await count(core, "matches"), ratings["Stoat"]) == (stored, stoat or ratings["Stoat"])
    assert answer == "keep" or {row.name: row.figure + row.decay for row in foreseen.top} == pytest.approx(ratings)


async def test_one_row_corrects_and_another_is_a_game_more(core):
    await bring(core, sheet(*ROWS))
    changed = sheet("2025-03-05,Otter,Marten,3,2", *FLIPPED[1:])
    assert (await question_of(core, changed, saying(changed="each"))).key == "changed:2"
    done = await bring(core, changed, saying(**{"changed": "each", "changed:2": "add", "changed:3": "replace"}))
    assert (done.new, done.corrected) == (1, 1)
    assert [(await match(core, number)).score for number in (1, 2, 4)] == ["3-1", "0-3", "3-2"]


async def test_a_short_sheet_with_every_row_changed(core):
    await bring(core, sheet(*ROWS[:2]))
    done = await bring(core, sheet("2025-03-05,Otter,Marten,1,3", "2025-03-06,Ёжик,Stoat,3,0"), REPLACE)
    assert (done.new, done.corrected) == (0, 2)


async def test_dates_added_to_a_sheet_date_its_matches(core):
    await bring(core, "\n".join(row.partition(",")[2] for row in (HEADER, *ROWS)))
    assert "3" in ENGLISH((await question_of(core, sheet(*ROWS))).text).splitlines()[0]
    await bring(core, sheet(*ROWS), REPLACE)
    assert (await earned(core), (await match(core, 1)).played_at) == (FIRST, 1_741_132_800)


async def test_a_rematch_in_a_second_sheet_of_the_day(core):
    evening = [row.replace(row[:10], "2025-03-05") for row in ROWS]
    await bring(core, sheet(*evening))
    second = sheet("2025-03-05,Heron,Badger,3,1", evening[0])
    assert "Line 3 and #1" in ENGLISH((await question_of(core, second)).text)
    assert (await bring(core, second, saying(changed="add"))).new == 2
    assert [(await bring(core, again)).has_work for again in (second, sheet(*evening))] == [False, False]


async def test_another_order_is_a_question(core):
    rows = ["2025-03-05,Otter,Marten,3,1", "2025-03-05,Marten,Otter,3,1"]
    await bring(core, sheet(*rows))
    before = await earned(core)
    assert "another order" in ENGLISH((await question_of(core, sheet(*rows[::-1]))).text)
    await bring(core, sheet(*rows[::-1]), REPLACE)
    assert await earned(core) == pytest.approx({"Otter": before["Marten"], "Marten": before["Otter"]})


async def test_a_row_confirms_an_open_report_and_undo_opens_it_again(core):
    await reports.submit(core, Actor(1, OTTER), reports.Report(beats(OTTER, MARTEN)))
    done = await bring(core, f"date,winner,loser\n{core.clock().date()},Otter,Marten")
    assert (done.confirmed, (await match(core, 1)).status) == ([1], Status.CONFIRMED)
    assert await earned(core) == {"Otter": WON, "Marten": LOST}
    await undo(core, OPERATOR, 1)
    assert ((await match(core, 1)).status, await earned(core)) == (Status.PENDING, {})


async def test_a_row_corrects_a_match_that_was_reported_in_discord(core):
    await reports.submit(core, Actor(1, OTTER), reports.Report(beats(OTTER, MARTEN)))
    await confirmation.confirm(core, Actor(1, MARTEN), 1)
    await bring(core, f"date,winner,loser\n{core.clock().date()},Marten,Otter", REPLACE)
    assert (await earned(core), (await match(core, 1)).played_at) == ({"Marten": WON, "Otter": LOST}, core.now())
    await undo(core, OPERATOR, 1)
    assert await earned(core) == {"Otter": WON, "Marten": LOST}


@pytest.mark.parametrize("order", [(1, 2, 3), (1, 3, 2), (2, 1, 3), (2, 3, 1), (3, 1, 2), (3, 2, 1)])
async def test_after_each_undo_the_ladder_is_the_latest_sheet_that_stands(core, order):
    versions = {1: ROWS[:2], 2: FLIPPED[:2], 3: FLIPPED}
    corrected = FIRST | {"Ёж": LOST, "Stoat": WON}
    ratings = {1: dict([*FIRST.items()][:4]), 2: dict([*corrected.items()][:4]), 3: corrected}
    for rows in versions.values():
        await bring(core, sheet(*rows), REPLACE)
    for done in (1, 2):
        await undo(core, OPERATOR, order[done - 1])
        assert await earned(core) == ratings[max(order[done:])]
    await undo(core, OPERATOR, order[2])
    assert [await count(core, table) for table in ("matches", "players", "ladders", "import_revisions")] == [0] * 4


async def test_corrected_knockouts(core):
    await bring(core, EVENTS, LEAGUE)
    changed = EVENTS.replace("Otter,1,2", "Otter,1,")
    assert "Otter: Knockouts 2\n" in ENGLISH((await question_of(core, changed, LEAGUE)).text)
    await bring(core, changed, saying(LEAGUE, changed="replace"))
    assert await points(core) == {"Marten": 5, "Otter": 3, "Ёж": 2}
    await undo(core, OPERATOR, 2)
    assert await points(core) == {"Marten": 5, "Otter": 5, "Ёж": 2}
    assert not (await bring(core, EVENTS, LEAGUE)).has_work


async def test_a_correction_keeps_the_figures_that_the_sheet_has_no_column_for(core):
    league = await directory.create(core, OPERATOR, "Fridays", LEAGUE.formula)
    finishers = [(Person("Otter"), Finish(1, knockouts=2)), (Person("Ёж"), Finish(2))]
    await events.record(core, OPERATOR, league, events.Draft(finishers, Terms(buy_in=10), "Open"))
    await bring(core, "date,player,place\n2026-01-01,Ёж,1\n2026-01-01,Otter,2", saying(LEAGUE, changed="replace"))
    held = await results.find(core.db.quick, league, 1)
    assert (held.event.name, held.terms.buy_in, await points(core)) == ("Open", 10, {"Otter": 3, "Ёж": 2})


async def test_a_name_that_differs_by_punctuation_is_asked_about_once(core):
    await bring(core, sheet("2025-03-05,O'Tter,Marten,3,1"))
    later = sheet("2025-04-05,Otter,Mar-ten,3,0")
    assert ENGLISH((await question_of(core, later)).text) == "Is “Otter” in the file the same player as “O'Tter”?"
    answers = {"name:otter": "same"}
    assert len((await question_of(core, later, saying(**answers))).offered()) == 4
    assert (await bring(core, later, saying(**answers, name="new"))).newcomers == ["Mar-ten"]
    assert (await bring(core, sheet("2025-05-05,Otter,Mar-ten,3,2"))).newcomers == []
    assert (await earned(core)).keys() == {"O'Tter", "Marten", "Mar-ten"}


async def test_a_moderator_corrects_a_sheet_with_buttons(club):
    await bring(club.core, sheet(*ROWS), actor=club.operator)
    asked = await club.run(club.mod, "data import", file=("games.csv", sheet(*FLIPPED).encode()))
    assert asked.buttons == ["Replace the old", "Add as new", "Keep what is here", "Cancel"]
    assert "--" not in asked.text
    preview = await club.click(club.mod, asked, "Replace the old")
    assert ("1 change for Main" in preview.text, "Corrected: 1." in preview.text) == (True, True)
    await club.click(club.mod, preview, "Import")
    assert (await earned(club.core, guild_id=club.guild.id))["Stoat"] == WON
    await club.click(club.mod, preview, "Undo this import")
    assert "go back to what they were: 1." in preview.text
    await club.click(club.mod, preview, "Undo this import")
    assert await earned(club.core, guild_id=club.guild.id) == FIRST


async def test_an_answer_is_remembered_for_its_header_until_it_is_changed(club):
    async def send(day, header=HEADER):
        return await club.run(
            club.mod, "data import", file=("games.csv", f"{header}\n{day}/2025,Otter,Ёж,3,{day[1]}".encode())
        )

    asked = await send("01/02")
    await club.click(club.mod, await club.choose(club.mod, asked, [option(asked, "Month first")]), "Import")
    assert (await send("02/04", HEADER.replace("date", "day"))).menus
    preview = await send("02/04")
    assert ("Feb 4, 2025" in preview.text, "Earlier answers" in preview.text) == (True, True)
    asked = await club.click(club.mod, preview, "Read it another way")
    while "Import" not in asked.buttons:
        first = option(asked, "Day first") if "How is the date" in asked.text else "0"
        asked = await club.choose(club.mod, asked, [first])
    await club.click(club.mod, asked, "Import")
    assert "Jun 5, 2025" in (await send("05/06")).text


async def test_a_sheet_of_one_event_can_correct_it(club):
    await bring(club.core, EVENTS, LEAGUE, actor=club.operator)
    cup = b"event,date,player,place,knockouts\nCup,2025-03-14,Marten,1,4\nCup,2025-03-14,Otter,2,"
    asked = await club.run(club.mod, "league-admin record", sheet=("cup.csv", cup))
    preview = await club.click(club.mod, asked, "Replace the old")
    await club.click(club.mod, preview, "Import")
    [record, _first] = await imports.undoable(club.core, club.guild.id, 5)
    assert (record.added, record.revised, await count(club.core, "league_events")) == (0, 1, 2)
