from datetime import date

import pytest

from bot.features.imports.sheets import SheetOptions, read_league_sheet
from tests.imports.sheets.reading import problems, read


def events(content):
    return read_league_sheet(content.encode(), SheetOptions())


def test_events_with_every_column():
    sheet = events(
        "event,date,player,place,buy_in,format,prize_pool,knockouts,rebuys,addons,reentries,round,winnings\n"
        'Cup,2025-03-19,Marten,2,$20,Mystery Bounty,"$1,500",0.5,2,yes,1,2,\n'
        'Cup,2025-03-19,Otter,1,,,,3,,,,1,"1,200.50"\n'
        "Open,2025-03-05,Otter,7,,,,,,,,,\n"
    )
    first, cup = sheet.events
    assert (first.name, first.played, first.finishes[0].place, first.buy_in) == ("Open", date(2025, 3, 5), 7, None)
    assert (cup.buy_in, cup.format, cup.prize_pool) == (20, 4, 1500)
    otter, marten = cup.finishes
    assert (otter.player.name, otter.knockouts, otter.winnings, otter.rebuys) == ("Otter", 3, 1200.5, None)
    assert (marten.knockouts, marten.rebuys, marten.addons, marten.reentries, marten.round) == (0.5, 2, 1, 1, 2)


def test_events_of_one_name_on_two_days_are_two():
    sheet = events("Турнир;Дата;Игрок;Место;Бай-ин\nПятница;07.03.2025;Ёж;1;1 000 ₽\nПятница;14.03.2025;Ёж;2;500,5")
    assert [(event.played.day, event.buy_in) for event in sheet.events] == [(7, 1000), (14, 500.5)]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("Cup,otter,2,10,", "twice"),
        ("Cup,Marten,2,20,", "another buy_in"),
        ("Cup,Marten,2,-10,", "out of range"),
        ("Cup,Marten,2,1.200,", "thousands or a fraction"),
        ("Cup,Marten,2,10,1.5", "whole number"),
        ("Cup,Marten,2,ten,", "not a number"),
    ],
)
def test_a_bad_row_takes_out_its_event(row, message):
    sheet = events(f"event,player,place,buy-in,rebuys\nCup,Otter,1,10,\n{row}\nOpen,Otter,1,,")
    assert message in problems(sheet)[3]
    assert [event.name for event in sheet.events] == ["Open"]


@pytest.mark.parametrize(
    "content",
    [
        "name,rating,matches\nOtter,1630.5,40\nЁж,812.345,",
        'Rank,Player,Elo,Games\n1,Otter,"1,630.5",40.0\n2,Ёж,812.345?,\n,,,\nTotal,,2442,40',
        "Место;Игрок;Рейтинг;Игр\n1;Otter;1 630,5;40\n2;Ёж;812,345;",
    ],
)
def test_starting_ratings(content):
    sheet = read(content)
    assert not sheet.problems
    assert [(row.player.name, row.rating, row.matches) for row in sheet.ratings] == [
        ("Otter", 1630.5, 40),
        ("Ёж", 812.345, None),
    ]


def test_bad_ratings():
    found = problems(read("name,rating\nOtter,1500\nOTTER,1400\nMarten,1e9\nBadger,inf"))
    assert found == {
        3: "Otter already has a rating on line 2.",
        4: "“1e9” is out of range.",
        5: "“inf” is not a number.",
    }


def test_a_stray_full_stop_does_not_split_an_event():
    [event] = events("event,player,place\nOpener,Otter,1\nopener.,Marten,2").events
    assert (event.name, len(event.finishes)) == ("Opener", 2)
