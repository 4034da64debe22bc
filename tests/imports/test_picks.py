"""Maps and characters in imported sheets, and in exports that are read back."""

import pytest

from bot.features import exports
from bot.features.imports.sheets import SheetOptions
from bot.features.imports.sheets.reader import read_ladder_sheet
from tests.support.matches import play, side
from tests.support.picks import stored_picks, with_lists

BOTH = [("Nuke", {"Ash": "Ryu", "Elm": "Ken"})]


def picks_in(text, **options):
    sheet = read_ladder_sheet(text.encode(), SheetOptions(**options))
    assert not sheet.problems
    found = (sheet.picks.get(match.line, (None, ())) for match in sheet.matches)
    return [(name, {player.name: own for player, own in characters}) for name, characters in found]


@pytest.mark.parametrize(
    "text",
    [
        "Player 1,Player 2,Score,Map,Character 1,Character 2\nAsh,Elm,1-2,Nuke,Ryu,Ken",
        "P2 Char,P1,P2,Winner,Stage,P1 Char\nKen,Ash,Elm,Elm,Nuke,Ryu",
        "Loser,Winner,Winner's character,Loser's character,Map name\nElm,Ash,Ryu,Ken,Nuke",
        "Player 1,Player 2,Score,Winner hero,Loser hero,Map\nElm,Ash,0-2,Ryu,Ken,Nuke",
        "Player 1,Character,Player 2,Character,Score,Map\nAsh,Ryu,Elm,Ken,2-0,Nuke",
        "Player 1,Player 2,Deck,Deck,Score,Map\nAsh,Elm,Ryu,Ken,2-0,Nuke",
        "Player,Opponent,Result,Character,Opponent character,Map\nAsh,Elm,W,Ryu,Ken,Nuke",
        "Игрок 1;Игрок 2;Счёт;Карта;Персонаж 1;Персонаж 2\nAsh;Elm;2:1; Nuke ;Ryu;Ken",
        "Team 1,Team 2,Score,Map,Team 1 heroes\nAsh & Elm,Fir & Oak,2-0,Nuke,Ryu & Ken",
        "1st,2nd,3rd,Map,Hero 1,Hero 2,Hero 3\nAsh,Elm,Fir,Nuke,Ryu,Ken,#N/A",
        "Match,Player,Place,Hero,Map\n1,Ash,1,Ryu,\n1,Elm,2,Ken,Nuke\n1,Fir,3",
    ],
)
def test_each_character_finds_its_player(text):
    assert picks_in(text) == BOTH


def test_rows_of_one_match_may_stand_apart_or_tell_it_twice():
    apart = "Match,Player,Place,Hero\n1,Ash,1,Ryu\n2,Ash,2,Guile\n1,Elm,2,Ken\n2,Elm,1,Blanka"
    assert picks_in(apart) == [(None, {"Ash": "Ryu", "Elm": "Ken"}), (None, {"Ash": "Guile", "Elm": "Blanka"})]
    rows = "".join(f"2025-01-{n},Ash,Elm,W,Ryu,Nuke\n2025-01-{n},Elm,Ash,L,Ken,Nuke\n" for n in range(13, 19))
    assert picks_in(f"Date,Player,Opponent,Result,Character,Map\n{rows}") == BOTH * 6


def test_the_columns_option_names_them_or_skips_them():
    text = "Player 1,Player 2,Score,Map,x,y\nAsh,Elm,2-0,Nuke,Ryu,Ken"
    assert picks_in(text, columns="player1,player2,score,map,character1,character2") == BOTH
    assert picks_in(text, columns="player1,player2,score,-") == [(None, {})]
    assert picks_in("Winner,Loser,Stage\nAsh,Elm,Final") == [(None, {})]


async def upload(club, text, ladder="Main"):
    content = text if isinstance(text, bytes) else text.encode()
    return await club.run(club.mod, "data import", file=("games.csv", content), ladder=ladder)


async def test_a_sheet_takes_the_lists_spelling_and_later_fills_only_gaps(club):
    await with_lists(club)
    header = "Date,Winner,Loser,Map,Winner character\n"
    seen = await upload(club, f"{header}2025-01-13,Ash,Elm,dust ii,\n2025-01-14,Elm,Ash,Nuke,chun li")
    assert "Map → map" in seen.text
    assert "kept as written: Nuke." in seen.text
    await club.click(club.mod, seen, "Import")
    assert await stored_picks(club) == {1: ("Dust II", {}), 2: ("Nuke", {"Elm": "Chun-Li"})}
    later = f"{header}2025-01-13,Ash,Elm,Mirage,Ken\n2025-01-14,Elm,Ash,Nuke,Ryu"
    seen = await upload(club, later)
    assert "Maps or characters for 1 match" in seen.text
    await club.click(club.mod, seen, "Import")
    assert "gained a map or characters: 1" in seen.text
    assert await stored_picks(club) == {1: ("Dust II", {"Ash": "Ken"}), 2: ("Nuke", {"Elm": "Chun-Li"})}
    assert "Nothing new" in (await upload(club, later)).text
    link = await club.run(club.mod, "referee link", guest="Ash", player=club.otter)
    await club.click(club.mod, link, "Confirm")
    assert "By character: Ken 1–0–0" in (await club.run(club.otter, "stats")).text


@pytest.mark.parametrize("kind", ["singles", "teams", "lobby"])
async def test_an_export_reads_back(club, kind):
    await with_lists(club, kind="autochess" if kind == "lobby" else "elo", maps="=Nuke", characters="Ryu, Ёж & Co")
    four = club.otter, club.marten, club.badger, club.heron
    if kind == "singles":
        card = await play(club, club.otter, club.heron, score="2-1")
    else:
        who = {"players": side(*four)} if kind == "lobby" else {"winners": side(*four[:2]), "losers": side(four[3])}
        card = await club.run(club.otter, f"match {kind}", **who)
        await club.click(club.heron, card, "Confirm")
    for member, character in [(club.otter, "Ryu"), (club.heron, "Ёж & Co")]:
        form = await club.click(member, card, "Map and characters")
        await club.amend(member, form, map=["=Nuke"], character0=[character])
    exported = await exports.export(club.core, club.operator, exports.What.MATCHES, "Main", None)
    assert b",=Nuke" not in exported.content
    assert "Nothing new" in (await upload(club, exported.content)).text
    await club.click(club.mod, await upload(club, exported.content, "Copy"), "Import")
    assert await stored_picks(club) == dict.fromkeys([1, 2], ("=Nuke", {"Otter": "Ryu", "Heron": "Ёж & Co"}))
