"""A later sheet has new rows for someone who deleted their data."""

import pytest

from tests.imports.importing import bring
from tests.support.cli import ladderkeep
from tests.support.leagues import add_league
from tests.support.matches import play
from tests.support.privacy import delete

FIRST = b"date,winner,loser\n2025-03-01,Stoat,Wren\n2025-03-02,Vole,Wren\n"
LATER = FIRST + b"2025-03-08,stoat,Wren\n2025-03-09,Vole,Wren\n"


async def upload(club, sheet):
    return await club.run(club.mod, "data import", file=("club.csv", sheet))


async def names(club):
    return await club.core.db.quick.column("SELECT name FROM players WHERE name != 'Keeper' ORDER BY id")


@pytest.fixture
async def without_stoat(club):
    await bring(club.core, FIRST, actor=club.operator)
    await delete(club, club.mod, player="Stoat")
    return club


async def test_rows_kept_anonymous_count_for_the_deleted_player(without_stoat):
    club = without_stoat
    assert "Nothing new" in (await upload(club, FIRST)).text
    question = await upload(club, LATER)
    assert question.private
    assert question.buttons == ["Keep anonymous", "Add as a new player", "Cancel"]
    preview = await club.click(club.mod, question, "Keep anonymous")
    assert "Kept anonymous, as they deleted their data: Stoat." in preview.text
    await club.click(club.mod, preview, "Import")
    assert await names(club) == ["Deleted player 1", "Wren", "Vole"]
    assert "Deleted player 1" in (await club.run(club.mod, "match show", number=3)).text
    assert await club.core.db.quick.value("SELECT count(*) FROM imported_names") == 2


async def test_each_person_gets_their_own_answer(without_stoat):
    club = without_stoat
    await delete(club, club.mod, player="Vole")
    question = await upload(club, LATER)
    assert "Keep them all anonymous" in question.buttons
    question = await club.click(club.mod, question, "Keep anonymous")
    assert "“Vole”" in question.text
    await club.click(club.mod, await club.click(club.mod, question, "Add as a new player"), "Import")
    assert await names(club) == ["Deleted player 1", "Wren", "Deleted player 2", "Vole"]


async def test_a_deletion_after_the_preview_is_asked_about(without_stoat):
    club = without_stoat
    preview = await upload(club, b"winner,loser\nVole,Wren\n")
    await delete(club, club.mod, player="Vole")
    assert "Keep anonymous" in (await club.click(club.mod, preview, "Import")).buttons
    assert "Vole" not in await names(club)


async def test_a_member_is_known_by_id_and_by_an_earlier_name_but_a_borrowed_name_is_its_owners(club):
    await play(club, club.otter, club.marten)
    for nickname in ("Lutra", "Marten"):
        club.rename(club.otter, nickname)
        await club.run(club.otter, "match pending")
    await delete(club, club.otter)
    for cell in (club.otter.id, "Lutra"):
        assert "Keep anonymous" in (await upload(club, f"winner,loser\n{cell},Wren\n".encode())).buttons
    assert "Import" in (await upload(club, b"winner,loser\nMarten,Wren\n")).buttons
    assert "Keep anonymous" in (await upload(club, b"winner,loser\nOtter,Lutra\n")).buttons


@pytest.mark.parametrize("events", [1, 2])
async def test_league_events_ask_too(without_stoat, events):
    club = without_stoat
    await add_league(club)
    rows = "".join(f"Night {n},2025-03-0{n},Stoat,1\nNight {n},2025-03-0{n},Wren,2\n" for n in range(1, events + 1))
    question = await club.run(
        club.mod, "league-admin record", sheet=("nights.csv", f"event,date,player,place\n{rows}".encode())
    )
    preview = await club.click(club.mod, question, "Keep anonymous")
    await club.click(club.mod, preview, "Save" if events == 1 else "Import")
    winners = "SELECT name FROM league_finishes JOIN players ON id = player_id WHERE place = 1"
    assert await club.core.db.quick.column(winners) == ["Deleted player 1"] * events


@pytest.mark.parametrize(
    ("command", "sheet", "answer"),
    [
        (["import"], LATER, "anonymous"),
        (["import", "--answer", "as-of=start"], b"player,rating\nStoat,1700\nWren,1400\n", "new"),
        (["league", "import", "--league", "Cup"], b"event,player,place\nOpen,Stoat,1\nOpen,Wren,2\n", "anonymous"),
    ],
    ids=["matches", "ratings", "events"],
)
async def test_a_script_is_refused_until_it_answers(without_stoat, tmp_path, command, sheet, answer):
    club = without_stoat
    (tmp_path / "later.csv").write_bytes(sheet)
    arguments = [*command, tmp_path / "later.csv", "--db", club.database]
    refused = ladderkeep(*arguments, "--skip-bad")
    assert refused.code == 1
    assert "“Stoat”, and a player known by that name or id deleted their data" in refused.err
    assert "--deleted anonymous  Keep anonymous" in refused.err
    assert "Imported" in ladderkeep(*arguments, "--deleted", answer).out
    assert ("Stoat" in await names(club)) == (answer == "new")
