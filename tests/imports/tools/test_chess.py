from datetime import date

import pytest

from bot.errors import UserError
from bot.i18n import ENGLISH
from bot.questions import OpenQuestionError
from tests.imports.sheets.reading import problems, told
from tests.imports.tools.writers import pgn_game, read, trf_line


def test_a_bad_game_is_known_by_its_line_and_an_unfinished_one_is_left_out():
    games = [pgn_game(), pgn_game(Result="*"), pgn_game(White="?"), pgn_game(Result="2-0"), pgn_game(Black="BYE")]
    sheet = read("".join(games))
    assert [*map(told, sheet.matches)] == ["Otter > Marten"]
    assert problems(sheet) == {17: "A player's name is missing.", 25: "The result “2-0” is not 1-0, 0-1, 1/2-1/2 or *."}


def test_unknown_parts_of_a_date():
    written = ["2024.??.??", "2025.02.??", "2025.03.05", "2025.03.??", "????.??.??", "2025.02.30"]
    sheet = read("".join(pgn_game(Date=each) for each in written))
    assert [match.played for match in sheet.matches] == [date(2024, 1, 1), date(2025, 2, 1), *[date(2025, 3, 5)] * 3]
    assert "no full date: 4." in ENGLISH(sheet.describe_columns())
    assert "is not a date" in problems(sheet)[46]


@pytest.mark.parametrize(
    "form",
    [
        lambda text: "% exported\nOur club's games\n\n" + text,
        lambda text: text.replace("]\n[", "]["),
        lambda text: text.replace("\n\n", "\n"),
        lambda text: text.replace("e5", '{ as in [Site "Oslo"] } e5'),
        lambda text: "\n".join(line for line in text.splitlines() if line.endswith('"]')),
        lambda text: text.replace("Club", 'The "Club" Cup'),
    ],
    ids=range(6),
)
def test_ways_to_write_games(form):
    sheet = read(form(pgn_game() + pgn_game(Result="0-1")))
    assert ([*map(told, sheet.matches)], sheet.problems) == (["Otter > Marten", "Otter < Marten"], [])


def test_a_sheet_with_games_in_its_cells_is_a_sheet():
    cell = pgn_game().replace('"', '""')
    assert told(read(f'winner,loser,pgn\nHeron,Lynx,"{cell}"').matches[0]) == "Heron > Lynx"


def test_a_name_in_a_code_page_is_asked_about():
    data = pgn_game(White="Müller").encode("cp1252")
    with pytest.raises(OpenQuestionError) as doubt:
        read(data)
    assert told(read(data, answers={doubt.value.question.key: "cp1252"}).matches[0]) == "Müller > Marten"


def report(*players, head="042 2025/03/05\n"):
    return head + "".join(trf_line(number, *player) for number, player in enumerate(players, 1))


def test_only_played_games_of_a_report_count():
    otter = "Otter", "2 b 1", "2 - +", "0000 - H", "", "2 w D", "2 w =", "2 b  "
    marten = "Marten", "1 w 0", "1 - -", "0000 - U", "", "1 b D", "1 b =", "1 w  "
    sheet = read(report(otter, marten))
    assert ([*map(told, sheet.matches)], sheet.problems) == (["Marten < Otter", "Otter = Marten"], [])
    assert {match.played for match in sheet.matches} == {date(2025, 3, 5)}


def test_lines_that_disagree_make_bad_rows():
    sheet = read(report(("Otter", "2 w 1", "9 w 1", "2 w 1"), ("Marten", "1 b 1", "", "1 b 0")))
    assert [ENGLISH(text)[:7] for _line, text in sheet.problems] == ["Round 1", "Round 2"]
    assert len(sheet.matches) == 1


@pytest.mark.parametrize("start", ["2025/03/25", "25.03.2025", "25. 03. 2025", "Mar 25, 2025"])
@pytest.mark.parametrize("rounds", ["25/03/25  25/04/01", "25.03.25  01.04.25"])
def test_the_dates_of_rounds(start, rounds):
    head = f"042 {start}\n{'132':91}{rounds}\n"
    sheet = read(report(("Otter", "2 w 1", "2 b 0"), ("Marten", "1 b 0", "1 w 1"), head=head))
    assert [match.played for match in sheet.matches] == [date(2025, 3, 25), date(2025, 4, 1)]


def test_columns_that_are_counted_in_bytes():
    content = report(("Рысь", "2 w 1"), ("Рысь", "1 b 0")).replace("Рысь    ", "Рысь")
    assert told(read(content).matches[0]) == "Рысь > Рысь (2)"


def test_refusals():
    one = report(("Otter", "2 w 1"), ("Marten", "1 b 0"))
    with pytest.raises(UserError, match="one tournament at a time"):
        read(one + one)
    with pytest.raises(UserError, match="more than 200 rounds"):
        read(report(("Otter", *["2 w 1"] * 201)))
    assert problems(read(one.replace("Marten", "Marten   ")))[3] == "The columns of this line are out of place."
