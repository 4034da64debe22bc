import io
import json
import zipfile

import discord
import pytest

from bot.features.leagues import directory
from bot.files import uploads
from bot.scoring.formula import parse
from tests.imports.importing import bring, count, earned, option
from tests.imports.sheets.reading import CLUBS, workbook

SINGLES = ("singles.csv", (CLUBS / "singles-russian-excel.csv").read_bytes())
EXPECTED = json.loads((CLUBS / "expected.json").read_text("utf-8"))


async def test_preview_import_and_undo(club):
    preview = await club.run(club.mod, "data import", file=SINGLES)
    assert preview.private
    for part in ("40 matches for a new ladder, Main (Elo)", "Игрок 1 → player 1", "New players (8)", "1. Ёж"):
        assert part in preview.text
    assert await count(club.core, "matches") == 0

    await club.click(club.mod, preview, "Import")
    assert "Import #1 is done" in preview.text
    assert await earned(club.core, guild_id=club.guild.id) == pytest.approx(EXPECTED["singles"])
    again = await club.run(club.mod, "data import", file=SINGLES)
    assert ("Nothing new for Main" in again.text, again.buttons) == (True, ["Read it another way"])
    [choice] = await club.complete(club.mod, "data undo", "number")
    assert choice["name"] == "Import #1 into Main: 40 matches"

    await club.restart()
    await club.click(club.mod, preview, "Undo this import")
    assert await count(club.core, "matches") == 40
    await club.click(club.mod, preview, "Undo this import")
    assert (preview.text, await count(club.core, "matches")) == ("Import #1 is undone.", 0)
    assert "no import to undo" in (await club.run(club.mod, "data undo")).refusal


async def test_bad_rows_are_skipped_only_by_choice(club):
    club.set_locale(club.mod, "ru")
    rows = "01/02/2024,@everyone,**Marten**,3-1\n" + "01/02/2024,Otter,Otter,3-1\n" * 7
    file = ("games.csv", f"a,b,c,d\n{rows}".encode())
    assert "Ни по заголовкам, ни по ячейкам" in (await club.run(club.mod, "data import", file=file)).text
    preview = await club.run(club.mod, "data import", file=file, columns="date,player1,player2,score", dates="mdy")
    assert "Строка 3: Otter встречается" in preview.text
    assert "@\u200beveryone, \\*\\*Marten\\*\\*" in preview.text
    assert len(preview.files["bad-rows.txt"].decode().splitlines()) == 7
    assert preview.buttons == ["Прочитать иначе", "Прочитано верно", "Отмена"]
    assert ("прочитан неверно" in preview.text, "без них" in preview.text) == (True, False)
    await club.click(club.mod, preview, "Прочитано верно")
    assert preview.buttons == ["Импортировать без 7 строк с ошибками", "Прочитать иначе", "Отмена"]
    await club.click(club.mod, preview, preview.buttons[0])
    assert await count(club.core, "matches") == 1


async def test_a_sheet_with_no_header_is_read_from_a_menu(club):
    file = ("games.csv", b"Otter,4,Stoat,5\nStoat,1,Mink,0\nMink,2,Otter,2")
    question = await club.run(club.mod, "data import", file=file)
    assert ("Otter" in question.text, "--" in question.text) == (True, False)
    preview = await club.choose(club.mod, question, [option(question, "Stoat beat Otter 5-4")])
    assert "column 2 → score 1" in preview.text
    await club.click(club.mod, preview, "Import")
    assert await count(club.core, "matches") == 3


async def test_the_tab_the_dates_and_the_encoding_are_chosen_from_menus(club):
    rows = [["date", "winner", "loser"], ["01/02/2024", "Otter", "Пётр"]]
    tab = await club.run(club.mod, "data import", file=("games.xlsx", workbook(Spring=rows, Autumn=rows)))
    dates = await club.choose(club.mod, tab, [option(tab, "Autumn")])
    preview = await club.choose(club.mod, dates, [option(dates, "Month first")])
    assert "Only the tab “Autumn” was read" in preview.text
    assert "Dates have the month first" in preview.text

    encoding = await club.run(club.mod, "data import", file=("games.csv", "winner,loser\nOtter,Пётр".encode("cp1251")))
    assert "Otter, Пётр" in (await club.choose(club.mod, encoding, [option(encoding, "Пётр")])).text
    assert not any("--" in question.text for question in (tab, dates, encoding))


async def test_league_events_and_cancelling(club):
    await directory.create(club.core, club.operator, "Fridays", parse("p - f + 1"))
    file = ("events.csv", b"event,date,player,place\nOpen,2025-03-07,Otter,1\nOpen,2025-03-07,Stoat,2")
    preview = await club.run(club.mod, "data import", file=file, league="fridays")
    assert "1 event for Fridays" in preview.text
    assert "1. Otter — 2" in preview.text
    await club.click(club.mod, preview, "Cancel")
    assert await count(club.core, "league_events") == 0


async def test_refusals(club, monkeypatch):
    server = ("server.json", b'{"format": "ladderkeep-server"}')
    assert "whole server" in (await club.run(club.mod, "data import", file=server)).refusal
    assert "not both" in (await club.run(club.mod, "data import", file=SINGLES, ladder="A", league="B")).refusal
    assert "no ladder or league here yet" in (await club.run(club.mod, "data export")).refusal
    long = ("long.csv", b"winner,loser\n" + b"A,B\n" * 100_001)
    assert "more than 100,000 rows" in (await club.run(club.mod, "data import", file=long)).refusal
    monkeypatch.setattr(uploads, "MAX_FILE_MB", 0)
    assert "larger than" in (await club.run(club.mod, "data import", file=SINGLES)).refusal
    club.unhide("data", club.otter)
    for command, options in [("data import", {"file": SINGLES}), ("data export", {}), ("data undo", {})]:
        assert "Manage Server" in (await club.run(club.otter, command, **options)).refusal


async def test_exports(club):
    await bring(club.core, "date,winner,loser\n2025-03-05,=1+1,Ёж", actor=club.operator)
    club.set_locale(club.mod, "ru")
    matches = await club.run(club.mod, "data export")
    [(name, content)] = matches.files.items()
    assert (matches.private, name.startswith("main-matches-")) == (True, True)
    assert content.decode("utf-8-sig").splitlines()[1] == "1;2025-03-05;'=1+1;Ёж;player1;;;;;"
    [content] = (await club.run(club.mod, "data export", what="standings", ladder="main")).files.values()
    assert ";1548;" in content.decode()
    [content] = (await club.run(club.mod, "data export", what="server")).files.values()
    assert json.loads(content)["server"] == str(club.guild.id)


async def test_what_would_pass_the_upload_limit_is_compressed(club, monkeypatch):
    await bring(club.core, SINGLES[1], actor=club.operator)
    monkeypatch.setattr(
        discord.Interaction, "filesize_limit", property(lambda _self: limit, lambda _self, _value: None)
    )
    limit = 1000
    [(name, content)] = (await club.run(club.mod, "data export")).files.items()
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        assert len(archive.read(name.removesuffix(".zip")).splitlines()) == 41
    limit = 100
    assert "Even compressed" in (await club.run(club.mod, "data export")).refusal


async def test_a_linked_guest_does_not_come_back_with_a_longer_sheet(club):
    history = "date,winner,loser\n2025-03-05,Old Nick,Stoat"
    await bring(club.core, history, actor=club.operator)
    question = await club.run(club.mod, "referee link", guest="Old Nick", player=club.otter)
    await club.click(club.mod, question, question.buttons[0])
    report = await bring(club.core, history + "\n2025-03-06,Old Nick,Stoat", actor=club.operator)
    assert (report.new, report.newcomers) == (1, [])
    assert set(await earned(club.core, guild_id=club.guild.id)) == {"Otter", "Stoat"}
