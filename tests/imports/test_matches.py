import asyncio
import json
from datetime import UTC, datetime

import pytest

from bot.core import guilds, ledger, people
from bot.core.context import Actor, Person
from bot.errors import UserError
from bot.features import imports
from bot.features.imports.sheets import SheetOptions
from bot.features.ladders import ladders
from bot.i18n import ENGLISH
from bot.text.names import name_key
from storage import matches, players
from tests.imports.importing import OPERATOR, bring, count, earned, foresee, saying, undo
from tests.imports.sheets.reading import CLUBS, problems

EXPECTED = json.loads((CLUBS / "expected.json").read_text("utf-8"))
HEADER, *ROWS = (CLUBS / "singles-clean.csv").read_text("utf-8").splitlines()
OTTER_ID = 123456789012345678


def sheet(*rows):
    return "\n".join([HEADER, *rows])


async def enrol(core, *everyone):
    async with core.db.write() as db:
        return [await people.enrol(db, 1, person) for person in everyone]


@pytest.mark.parametrize("path", sorted(CLUBS.glob("*.csv")), ids=lambda path: path.stem)
async def test_every_club_file_gives_its_ratings(core, path):
    columns = "date,-,player1,player2,score1,score2" if "no-header" in path.name else None
    await bring(core, path.read_bytes(), imports.Request("Main", options=SheetOptions(columns)))
    assert await earned(core) == pytest.approx(EXPECTED[path.name.partition("-")[0]], abs=1e-9)


async def test_newest_first(core):
    await bring(core, sheet(*reversed(ROWS)))
    assert await earned(core) == pytest.approx(EXPECTED["singles"])


async def test_a_longer_version_adds_only_what_is_new(core):
    reports = [await bring(core, sheet(*rows)) for rows in (ROWS[:15], ROWS, ROWS, ROWS[:5])]
    assert [(report.new, report.known, report.number) for report in reports] == [
        (15, 0, 1),
        (25, 15, 2),
        (0, 40, None),
        (0, 5, None),
    ]
    assert await earned(core) == pytest.approx(EXPECTED["singles"])


async def test_older_history_goes_under_newer_and_the_preview_foresees_it(core, monkeypatch):
    monkeypatch.setattr(ledger, "BATCH_SIZE", 4)
    march = [row for row in ROWS if row.startswith("2025-03-1")]
    await bring(core, sheet(*(row for row in ROWS if row not in march)))
    report = await foresee(core, sheet(*march))
    assert await count(core, "matches") == 40 - len(march)
    assert {row.name: row.figure + row.decay for row in report.top} == pytest.approx(EXPECTED["singles"])
    await bring(core, sheet(*march))
    assert await earned(core) == pytest.approx(EXPECTED["singles"])


@pytest.mark.parametrize("name", ["singles-winner-looser", "singles-result-letter", "singles-russian-excel"])
async def test_the_same_history_in_another_form_is_not_new(core, name):
    await bring(core, sheet(*ROWS))
    assert (await bring(core, (CLUBS / f"{name}.csv").read_bytes())).new == 0


async def test_identical_games_on_one_day_all_count(core):
    game = "2025-03-05,Otter,Marten,3,1"
    assert [(await bring(core, sheet(*[game] * times))).new for times in (2, 2, 3)] == [2, 0, 1]
    assert (await bring(core, sheet("2025-03-05,Otter,Marten,3,2"), saying(changed="add"))).new == 1


async def test_games_at_different_times_are_different(core):
    assert (await bring(core, sheet("2025-03-05 10:00,Otter,Marten,3,1"))).new == 1
    assert (await bring(core, sheet("2025-03-05 19:00,Otter,Marten,3,1"))).new == 1


async def test_undated_sheets(core):
    week_one, week_two = "winner,loser\nA,B\nB,C\nC,A\nA,B", "winner,loser\nB,A\nA,B\nC,B"
    versions = [week_one, week_one + "\nA,B", "winner,loser\nA,B\nB,C", week_two, week_two]
    added = []
    for version in versions:
        added.append((await bring(core, version)).new)
        core.clock.advance(days=7)
    assert added == [4, 1, 0, 3, 0]


async def test_a_match_reported_in_discord_is_not_imported_again(core):
    otter, marten = await enrol(core, Person("Otter", OTTER_ID), Person("Marten", 2))
    ladder = await ladders.create(core, OPERATOR, "Main", "elo")
    at = int(datetime(2025, 3, 5, 19, 30, tzinfo=UTC).timestamp())
    async with core.db.write() as db:
        reported = matches.NewMatch(at, [([marten.id], 2), ([otter.id], 1)], "1-3")
        await matches.add(db, ladder, [reported], matches.Status.CONFIRMED, at, None)
        await ledger.replay(db, ladder, (at, 0))
    report = await bring(core, sheet(*["2025-03-05,otter,Marten,3,1"] * 2))
    assert (report.new, report.known, report.matched_players, report.newcomers) == (1, 1, 2, [])


async def test_a_voided_match_does_not_come_back(core):
    await bring(core, sheet(*ROWS[:3]))
    async with core.db.write() as db:
        await matches.update(db, (await matches.by_number(db, 1, 1)).id, status="void")
    assert (await bring(core, sheet(*ROWS[:3]))).new == 0


async def test_two_at_once_count_once(core):
    reports = await asyncio.gather(bring(core, sheet(*ROWS)), bring(core, sheet(*ROWS)))
    assert sorted(report.new for report in reports) == [0, 40]


async def test_all_or_nothing(core):
    content = sheet(ROWS[0], "2025-03-06,Otter,OTTER,1,0", "2031-01-01,Otter,Badger,1,0")
    with pytest.raises(UserError, match=r"Line 3: Otter is in this result twice.\nLine 4: .* is in the future"):
        await bring(core, content)
    assert [await count(core, table) for table in ("ladders", "players", "matches", "audit_log")] == [0, 0, 0, 0]
    assert (await bring(core, content, skip_bad=True)).newcomers == ["Рысь", "Night Heron"]
    assert await earned(core) == {"Рысь": 1548, "Night Heron": 1452}


async def test_ids_and_names_find_known_players(core):
    await enrol(core, Person("Otter", OTTER_ID), Person("Marten"))
    report = await bring(
        core, f"winner,loser\n<@{OTTER_ID}>,marten\nOTTER,Marten.\n223456789012345678,Ёж", saying(name="new")
    )
    assert (report.matched_players, report.newcomers) == (2, ["223456789012345678", "Marten.", "Ёж"])
    assert (await people.by_discord_id(core, 1, 223456789012345678)) is not None
    assert (await people.by_name(core, 1, "Ёж")).is_guest


async def test_names_that_cannot_be_told_apart(core):
    await enrol(core, Person("Otter", OTTER_ID), Person("Marten", 2), Person("marten", 3))
    found = problems((await foresee(core, f"winner,loser\n{OTTER_ID},Otter\nOtter,Marten")).sheet)
    assert "Otter is in this result twice" in found[2]
    assert "Several players here are called Marten" in found[3]


async def test_a_name_keeps_its_player_after_a_rename(core):
    await bring(core, sheet("2025-03-05,Otter,Marten,3,1"))
    async with core.db.write() as db:
        await players.rename(db, (await people.by_name(core, 1, "Otter")).id, "Sea Otter", name_key("Sea Otter"))
    report = await bring(core, sheet("2025-03-05,Otter,Marten,3,1", "2025-03-06,Otter,Marten,3,1"))
    assert (report.new, report.newcomers, set(await earned(core))) == (1, [], {"Sea Otter", "Marten"})


async def test_times_are_in_the_servers_zone(core):
    await guilds.configure(core, OPERATOR, time_zone="Europe/Moscow")
    await bring(core, sheet("2025-03-05 03:00,Otter,Marten,3,1"))
    assert (await matches.by_number(core.db.quick, 1, 1)).played_at == datetime(2025, 3, 5, tzinfo=UTC).timestamp()


async def test_servers_do_not_share_imports(core):
    await bring(core, sheet(*ROWS))
    report = await bring(core, sheet(*ROWS), actor=Actor.operator(2))
    assert (report.number, report.new, len(report.newcomers)) == (1, 40, 8)


async def test_the_ladder_must_fit_the_file(core):
    lobby = "1st,2nd,3rd\nA,B,C"
    assert (await bring(core, lobby, imports.Request())).target == "Auto Chess"
    assert (await bring(core, sheet(ROWS[0]), imports.Request())).target == "Main"
    for content, request, message in [
        (lobby, imports.Request("Main"), "is a ladder for two sides"),
        (lobby, imports.Request("New", "elo"), "is a ladder for two sides"),
        (sheet(ROWS[0]), imports.Request("auto chess"), "is a ladder for lobbies"),
        (sheet(ROWS[0]), imports.Request("Main", "autochess"), "already exists, as Elo"),
        ("match,team,player,place\n1,x,A,1\n1,x,B,1\n1,y,C,2\n1,z,D,3", imports.Request(), "no teams"),
    ]:
        with pytest.raises(UserError, match=message):
            await bring(core, content, request)
    await ladders.set_archived(core, OPERATOR, await ladders.find(core.db.quick, 1, "Main"), True)
    with pytest.raises(UserError, match="archived"):
        await bring(core, sheet(*ROWS))


async def test_the_preview_in_words(core):
    report = await foresee(core, "Date,Home,Away,Score,Venue\n13/03/2024,Otter,Marten,3-1,x\n14/03/2024,Otter,Ёж,,x")
    text = "\n".join(ENGLISH(body) for _title, body in imports.sections(report))
    assert ENGLISH(imports.headline(report)) == "1 match for a new ladder, Main (Elo)"
    for part in [
        "Date → date, Home → player1, Away → player2, Score → score",
        "Not read: Venue.",
        "day first",
        "No result yet, so left out: line 3.",
        "New players (2): Otter, Marten.",
        "1. Otter — 1448 (1548 before decay) †",
    ]:
        assert part in text


async def test_undo_leaves_what_was_there_before(core):
    await bring(core, sheet(*ROWS))
    await bring(core, sheet("2025-03-06,Stoat,Рысь,3,0", "2025-06-01,Stoat,Otter,3,0"))
    assert (await undo(core, OPERATOR, None)).record.number == 2
    assert await earned(core) == pytest.approx(EXPECTED["singles"])
    assert await people.by_name(core, 1, "Stoat") is None
    for number, message in [(2, "already been undone"), (3, "no import #3")]:
        with pytest.raises(UserError, match=message):
            await undo(core, OPERATOR, number)


async def test_undoing_the_first_of_two_keeps_the_ladder_and_shared_guests(core):
    await bring(core, sheet(*ROWS))
    await bring(core, sheet("2025-06-01,Stoat,Otter,3,0"))
    await undo(core, OPERATOR, 1)
    assert await earned(core) == {"Stoat": 1548, "Otter": 1452}
    assert (await bring(core, sheet(*ROWS))).new == 40


async def test_undo_takes_a_ladder_that_only_the_import_needed(core):
    await bring(core, sheet(*ROWS))
    with pytest.raises(UserError, match="no import to undo"):
        await undo(core, Actor.operator(2), None)
    await undo(core, OPERATOR, 1)
    assert [await count(core, table) for table in ("ladders", "players", "matches", "steps")] == [0, 0, 0, 0]
    logged = await core.db.quick.column("SELECT action FROM audit_log")
    assert logged == ["ladder.created", "import.added", "import.undone"]
