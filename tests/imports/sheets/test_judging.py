"""Kinds of sheet whose header alone would mislead, or says nothing."""

import shlex

import pytest

from bot.errors import UserError
from bot.i18n import ENGLISH
from tests.imports.sheets.reading import answered, asked, problems, read, results, told


def events(sheet):
    assert problems(sheet) == {}
    return [" ".join(f"{finish.place}.{finish.player.name}" for finish in event.finishes) for event in sheet.events]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("Player 1,Team 1,Player 2,Team 2,Score\nOtter,Reeds,Ёж,Ferns,3-1", ["Otter > Ёж 3-1"]),
        ("Home,Away,Home team,Away team\n3,1,Otter,Ёж", ["Otter > Ёж 3-1"]),
        ("Player 1,Player 2,Set 1 P1,Set 1 P2,Set 2 P1,Set 2 P2\nOtter,Ёж,6,4,6,0", ["Otter > Ёж 6-4 6-0"]),
        ("spieler1,spieler2,satz1,satz2,tiebreak\nOtter,Ёж,4:0,3:4,5:7", ["Otter < Ёж 4-0 3-4 [5-7]"]),
        ("p1,p2,p1_win\nOtter,Ёж,FALSE\nOtter,Ёж,TRUE", ["Otter < Ёж", "Otter > Ёж"]),
        ("Команда А,Команда Б,Результат\nOtter,Ёж,В\nOtter,Ёж,П", ["Otter > Ёж", "Otter < Ёж"]),
        ("Команда А,Команда В,Результат\nOtter,Ёж,А\nOtter,Ёж,В", ["Otter > Ёж", "Otter < Ёж"]),
        ("Fixture,Score\nOtter vs Ёж,1-3", ["Otter < Ёж 1-3"]),
        ("player1,player2,loser\nOtter,Ёж,Otter", ["Otter < Ёж"]),
        ("Day,Winner,Loser\nMonday,Otter,Ёж\nFriday,Ёж,Otter", ["Otter > Ёж", "Ёж > Otter"]),
        ("home,away,score,status\nOtter,Ёж,1-2,played\nЁж,Otter,0-0,cancelled", ["Otter < Ёж 1-2"]),
        ("white,black,result\nOtter,Ёж,+ -\nOtter,Ёж,DQ\nOtter,Ёж,½-½", ["Otter = Ёж"]),
        ("winner,loser\nOtter [1],Ёж (1500)\nЁж,Otter", ["Otter > Ёж", "Ёж > Otter"]),
        ("game,player,result\n1,Otter,L\n1,Ёж,W\n1,Stoat,L", ["Ёж > Otter = Stoat"]),
        ("game,player,won\n1,Otter,\n1,Ёж,x\n1,Stoat,x\n1,Mink,", ["Ёж+Stoat > Otter+Mink"]),
        ("game,player,place\n1,Otter,DNF\n1,Ёж,1\n1,Stoat,2", ["Ёж > Stoat > Otter"]),
        ('players,winner\n"Otter, Ёж, Stoat",Stoat', ["Stoat > Otter = Ёж"]),
        (",Otter,Ёж,Stoat\nOtter,,3-1,\nЁж,1-3,,0-2\nStoat,,2-0,", ["Otter > Ёж 3-1", "Ёж < Stoat 0-2"]),
        ("Name,1,2,3,Pts\nOtter,*,1,½,1½\nЁж,0,*,1,1\nMink,½,0,*,½", ["Otter > Ёж", "Otter = Mink", "Ёж > Mink"]),
    ],
)
def test_the_cells_settle_it(content, expected):
    assert results(content) == expected


@pytest.mark.parametrize(
    ("content", "answer", "last"),
    [
        ("winner,loser,how\nOtter,Ёж,mate\nЁж,Otter,draw", "Yes, a draw", "Ёж = Otter"),
        ("winner,loser,ours,theirs\nOtter,Ёж,5,1\nЁж,Otter,2,2", "Yes, a draw", "Ёж = Otter"),
        ("winner,loser,note\n" + "Otter,Ёж,\n" * 300 + "Ёж,Otter,Remis", "Yes, a draw", "Ёж = Otter"),
        ("winner,loser\nOtter,Ёж\nOtter (late),Ёж", "No, drop", "Otter > Ёж"),
        ("winner,loser\nOtter,Ёж\nOtter (2),Otter", "Yes, it tells", "Otter (2) > Otter"),
        ("winner,loser\n12,7\n7,31", "Yes, players go", "7 > 31"),
        ("winner,loser\nOtter-Ёж,Mink-Stoat\nЁж-Mink,Stoat-Otter", "A team", "Ёж+Mink > Stoat+Otter"),
        ("game,player,goals\n1,A,10\n1,B,10\n1,C,6\n1,E,6", "Yes, two teams", "A+B > C+E"),
        (
            "p1,partner,p2,partner,score\nOtter,Ёж,Mink,Stoat,3-1\nЁж,Mink,Stoat,Otter,0-2",
            "Otter & Ёж",
            "Ёж+Mink < Stoat+Otter 0-2",
        ),
        ("p1,p2,winner\n" + "Otter,Ёж,0\nЁж,Otter,1\n" * 3, "Otter beat", "Ёж < Otter"),
        ("winner,loser 1,loser 2\nOtter,Ёж,Mink\nЁж,Mink,Otter", "1. Otter, 2. Ёж", "Ёж > Mink = Otter"),
        ("date,finish\n2025-03-05,Otter > Ёж > Stoat", "1. Otter", "Otter > Ёж > Stoat"),
        (",Otter,Ёж\nOtter,,2\nЁж,3,", "A crosstable that counts", "Ёж > Otter"),
    ],
)
def test_one_question_settles_it(content, answer, last):
    sheet = answered(content, answer)
    assert (problems(sheet), told(sheet.matches[-1])) == ({}, last)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("winner,loser,draw\nOtter,Ёж,maybe", "neither yes nor no"),
        ("player1,player2,score\nOtter,Ёж,6-1 2-0 RET", "does not say who won"),
        ("w1,w2,l1,l2\nOtter,?,Ёж,Mink", "name is missing"),
        ("game,player,score,winner\n1,Otter,5,yes\n1,Ёж,9,no", "disagree"),
    ],
)
def test_what_is_not_understood_makes_a_bad_row(content, message):
    assert message in problems(read(content))[2]


@pytest.mark.parametrize(
    ("content", "answers", "expected"),
    [
        ("date,1st,2nd,buy-in\n2025-03-05,Otter,Ёж,10", [], ["1.Otter 2.Ёж"]),
        ("date,name,buyin,cashout\n2025-03-05,Otter,400,450\n2025-03-05,Ёж,200,300", [], ["1.Ёж 2.Otter"]),
        ("date,name,winnings\n2025-03-05,Otter,-5\n2025-03-05,Ёж,5", [], ["1.Ёж 2.Otter"]),
        (
            "event,table,name,place\nCup,A,Otter,1\nCup,B,Ёж,2\nCup,A,Mink,3\nCup,B,Stoat,4",
            [],
            ["1.Otter 2.Ёж 3.Mink 4.Stoat"],
        ),
        (
            "event,room,name,place\nCup,up,Otter,1\nCup,up,Ёж,2\nCup,down,Mink,1\nCup,down,Stoat,2",
            ["Places: place; one game for each event, room"],
            ["1.Otter 2.Ёж", "1.Mink 2.Stoat"],
        ),
        ("event,name,place\nCup,Otter,1\nCup,Ёж,2.5\nCup,Mink,2.5", [], ["1.Otter 2.Ёж 2.Mink"]),
        (
            "event,name,place\nCup,Otter,1\nCup,Ёж,2\nCup,Mink,\nCup,Stoat,\nCup,Vole,",
            ["Leave them out"],
            ["1.Otter 2.Ёж"],
        ),
        (
            "Player,Week 1,Week 2,Total\nOtter,5,3,8\nЁж,3,5,8",
            ["Highest wins: Week 1, Week 2"],
            ["1.Otter 2.Ёж", "1.Ёж 2.Otter"],
        ),
        ("Cup,,Open,\nPlayer,Place,Player,Place\nOtter,1,Ёж,1\nЁж,2,Mink,2", [], ["1.Otter 2.Ёж", "1.Ёж 2.Mink"]),
    ],
)
def test_a_leagues_sheets(content, answers, expected):
    assert events(answered(content, *answers, league=True)) == expected


def test_an_empty_buy_in_is_not_a_free_one():
    sheet = read("event,player,place,buy_in\nCup,Otter,1,\nOpen,Otter,1,0", league=True)
    assert [event.buy_in for event in sheet.events] == [None, 0]


def test_each_choice_reads_as_its_option_does():
    content = "Otter,4,Ёж,5\nЁж,1,Mink,0\nMink,2,Otter,2"
    question = asked(content)
    assert "> Otter | 4 | Ёж | 5" in ENGLISH(question.text)
    for choice in question.choices[:-1]:
        by_option = read(content, columns=shlex.split(choice.option)[1])
        assert read(content, answers={question.key: choice.value}).matches == by_option.matches
    assert ENGLISH(question.choices[0].label) == "Ёж beat Otter 5-4"


def test_going_through_the_columns():
    content = "Otter,4,Ёж,5\nЁж,1,Mink,0"
    steps = "A player of the second", "The second side's", "A player of the first", "The first side's"
    assert told(answered(content, "None of these", *steps).matches[0]) == "Ёж > Otter 5-4"
    with pytest.raises(UserError, match="The columns winner do not say who played"):
        answered(content, "None of these", "The winner", "Nothing, nor")


def test_another_reading_on_request():
    content = "game,player,goals\n1,Otter,72\n1,Ёж,68\n2,Otter,70\n2,Ёж,75"
    assert results(content)[0] == "Otter > Ёж"
    assert told(answered(content, "Lowest wins: goals; one game", ask_reading=True).matches[0]) == "Ёж > Otter"
