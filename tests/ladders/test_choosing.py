"""Which ladder a report, a record, a queue or a look at the stakes means."""

import random

import pytest

from bot.features.ladders import ladders, rules
from bot.scoring.ratings.sizes import Sizes
from bot.scoring.ratings.system import Format
from tests.support.matches import play, ratings, report
from tests.support.queues import rate, start
from tests.support.refereeing import confirmed

APART = "On its own ladder, “2v2”"
WON_DOUBLES = {"Otter": 1548, "Marten": 1548, "Badger": 1452, "Heron": 1452}


def mentions(*members):
    return " ".join(f"<@{member.id}>" for member in members)


async def doubles(club, **options):
    sides = {"winners": mentions(club.otter, club.marten), "losers": mentions(club.badger, club.heron)}
    return await club.run(club.otter, "match teams", **sides | options)


async def create(club, *names, kind="elo"):
    return [await ladders.create(club.core, club.operator, name, kind) for name in names]


async def limit(club, name, sizes):
    ladder = await ladders.pick(club.core, club.operator, name)
    await rules.change(club.core, club.operator, ladder, rules.read_settings(ladder, {"team_sizes": sizes}))


async def names(club):
    return [ladder.name for ladder in await ladders.of_guild(club.core, club.guild.id)]


@pytest.fixture
async def both(club):
    """A club with a match on each of Singles and Doubles."""
    await create(club, "Singles", "Doubles")
    await play(club, club.otter, club.marten, ladder="Singles")
    await club.click(club.badger, await doubles(club, ladder="Doubles"), "Confirm")


@pytest.mark.parametrize("default", [None, "Singles", "Doubles"])
async def test_each_size_goes_where_it_is_played(club, both, default):
    if default:
        await club.run(club.mod, "ladder default", ladder=default)
    assert "Doubles" in (await doubles(club)).text
    assert "Singles" in (await report(club, club.badger, club.heron)).text
    menu = await club.context_menu(club.otter, "Report a match", club.heron)
    assert "Singles" in (await club.amend(club.otter, menu, result="win")).text
    preview = await club.run(club.mod, "referee record", winners="Otter, Badger", losers="Marten, Heron")
    assert "Record a match on Doubles?" in preview.text
    assert "Doubles" in (await club.run(club.mod, "queue join", team_size=2)).text


async def test_an_open_game_decides_over_the_default(club):
    await create(club, "Singles", "Doubles")
    await club.run(club.mod, "ladder default", ladder="Singles")
    game = await start(club, [club.otter, club.marten, club.badger, club.heron], ladder="Doubles", team_size=2)
    substitute = await doubles(club, losers=mentions(club.badger, club.mod))
    assert substitute.buttons == ["That game", "Another game", "Cancel"]
    stakes = await club.run(club.otter, "match stakes", players="Otter, Marten, Badger, Heron")
    assert "Doubles" in stakes.text
    await club.click(club.badger, await doubles(club), "Confirm")
    await club.run_jobs()
    assert await ratings(club, "Doubles") == WON_DOUBLES
    assert await ratings(club, "Singles") == {}
    assert "Game on" not in game.text


async def test_a_new_size_can_have_its_own_ladder_with_the_same_rules(club):
    await create(club, "Main")
    await club.run(club.mod, "ladder rules", start=1000, k_new=40)
    await play(club, club.otter, club.marten)
    question, late = await doubles(club), await doubles(club, draw=True)
    assert question.private
    assert "Main has no 2v2 matches so far" in question.text
    assert question.buttons == ["On Main", APART, "Cancel"]
    assert await names(club) == ["Main"]
    await club.click(club.badger, await club.click(club.otter, question, APART), "Confirm")
    assert await ratings(club, "2v2") == {"Otter": 1020, "Marten": 1020, "Badger": 980, "Heron": 980}
    assert await ratings(club, "Main") == {"Otter": 1020, "Marten": 980}
    assert "2v2" in (await club.click(club.otter, late, APART)).text
    assert await names(club) == ["Main", "2v2"]
    assert "Main" in (await report(club, club.badger, club.heron)).text


async def test_a_new_size_that_stays_is_asked_about_once(club):
    await play(club, club.otter, club.marten)
    assert "Match #2" in (await club.click(club.otter, await doubles(club), "On Main")).text
    assert "Match #3" in (await doubles(club, draw=True)).text


async def test_doubles_asks_before_it_takes_singles_or_two_against_one(club, both):
    question = await report(club, club.badger, club.heron, ladder="Doubles")
    assert question.buttons[:2] == ["On Doubles", "On Singles"]
    assert "Singles" in (await club.click(club.badger, question, "On Singles")).text
    uneven = await doubles(club, losers=mentions(club.badger), ladder="Doubles")
    assert "Doubles has no 2v1 matches" in uneven.text
    assert uneven.buttons == ["On Doubles", "On Singles", "Cancel"]


async def test_a_moderator_is_asked_too_and_the_ladder_is_made_only_at_confirm(club):
    await create(club, "Main")
    await club.run(club.mod, "ladder rules", start=1000, k_new=40)
    await play(club, club.otter, club.marten)
    sides = {"winners": mentions(club.otter, club.marten), "losers": mentions(club.badger, club.heron)}
    preview = await club.click(club.mod, await club.run(club.mod, "referee record", **sides), APART)
    assert "**Otter** unrated → 1020" in preview.text
    assert await names(club) == ["Main"]
    await club.click(club.mod, preview, "Confirm")
    assert (await ratings(club, "2v2"))["Otter"] == 1020


async def test_a_queue_of_a_new_size_asks_its_first_player(club):
    await play(club, club.otter, club.marten)
    question = await club.run(club.otter, "queue join", team_size=2)
    assert question.private
    assert not (await club.click(club.otter, question, APART)).private
    assert "Marten" in (await club.run(club.marten, "queue join", team_size=2)).text
    assert await names(club) == ["Main", "2v2"]


async def test_a_limit_is_set_in_the_panel_and_refuses_other_sizes(club, both):
    panel = await club.run(club.mod, "ladder settings", ladder="Doubles")
    await club.choose(club.mod, panel, ["3"])
    assert "Team sizes: **any**" in panel.text
    assert "Lobby sizes" not in panel.text
    await club.submit(club.mod, await club.click(club.mod, panel, "Team sizes…"), value="doubles")
    assert "Sizes such as 1v1" in panel.text.partition("⚠️")[2]
    await club.submit(club.mod, await club.click(club.mod, panel, "Team sizes…"), value="2 на 2")
    assert "Team sizes: any → **2v2**" in panel.text
    refusals = [
        await report(club, club.badger, club.heron, ladder="Doubles"),
        await club.run(club.mod, "referee record", winners="Otter", losers="Marten", ladder="Doubles"),
        await club.run(club.otter, "queue join", team_size=1, ladder="Doubles"),
        await club.run(club.mod, "referee edit", number=1, reason="Moved", ladder="Doubles"),
    ]
    assert all("Doubles takes only 2v2 matches, not 1v1." in each.refusal for each in refusals)
    await limit(club, "Singles", "1")
    assert "takes only 1v1 matches, not 2v1" in (await doubles(club, losers=mentions(club.badger))).refusal


async def test_limits_tell_empty_ladders_apart(club):
    await create(club, "Singles", "Doubles")
    assert "Which ladder?" in (await doubles(club)).text
    await limit(club, "Doubles", "2v2")
    assert "Doubles" in (await doubles(club)).text
    assert "Singles" in (await report(club, club.otter, club.marten)).text


async def test_a_sheet_goes_where_its_size_is_played_and_keeps_to_the_limit(club, both):
    await club.run(club.mod, "ladder default", ladder="Singles")
    await limit(club, "Doubles", "2v2")
    sheet = b"winners,losers\nStoat & Wren,Vole & Hare\nStoat & Vole,Wren & Hare\nStoat,Wren\n"
    preview = await club.run(club.mod, "data import", file=("old.csv", sheet))
    assert "2 matches for Doubles" in preview.text
    assert "Doubles takes only 2v2 matches, not 1v1." in preview.text


@pytest.mark.parametrize(("answer", "ladder"), [("On Main", "Main"), (APART, "2v2")])
async def test_a_sheet_of_a_new_size_asks_once(club, answer, ladder):
    await play(club, club.otter, club.marten)
    sheet = ("old.csv", b"winners,losers\nStoat & Wren,Vole & Hare\nStoat & Vole,Wren & Hare\n")
    asked = await club.run(club.mod, "data import", file=sheet)
    assert "Main has no 2v2 matches so far" in asked.text
    await club.click(club.mod, await club.click(club.mod, asked, answer), "Import")
    assert "Stoat" in await ratings(club, ladder)
    assert ("Stoat" in await ratings(club, "Main")) == (ladder == "Main")
    assert "Nothing new" in (await club.run(club.mod, "data import", file=sheet)).text


async def test_showing_a_queue_of_a_new_size_asks_too(club):
    await play(club, club.otter, club.marten)
    panel = await club.click(club.otter, await club.run(club.otter, "queue show", team_size=2), "On Main")
    assert "Join" in panel.buttons
    assert "Marten" in (await club.run(club.marten, "queue join", team_size=2)).text


async def test_a_ladder_for_lobbies_can_be_limited(club):
    [ladder] = await create(club, "Chess", kind="autochess")
    await rules.change(club.core, club.operator, ladder, rules.read_settings(ladder, {"lobby_sizes": "8, 4"}))
    three = await club.run(club.otter, "match lobby", players=mentions(club.otter, club.marten, club.badger))
    assert "only lobbies of 4 and 8 players, not of 3" in three.refusal


def test_sizes_are_read_in_any_notation():
    chance, takes = random.Random(1), Sizes(Format.SIDES)
    for _turn in range(300):
        pairs = [(chance.randint(1, 16), chance.randint(1, 16)) for _each in range(chance.randint(1, 4))]
        between = chance.choice(["v", "V", " vs ", "x", "х", "×", " на ", " on "])
        read = takes.read(chance.choice([", ", " ", ";"]).join(f"{a}{between}{b}" for a, b in pairs))
        assert sorted(read) == sorted({f"{max(pair)}v{min(pair)}" for pair in pairs})
        assert takes.fits(list(read))
    assert [takes.read(text) for text in ("0v1", "17", "2v", "two", "-1")] == [None] * 5
    assert not any(map(takes.fits, (["1v2"], [2], "2v2", ["2"])))


async def test_an_edit_moves_a_match_and_both_ladders_are_rated_again(club):
    await play(club, club.otter, club.marten)
    card = await club.click(club.otter, await doubles(club), "On Main")
    await club.click(club.badger, card, "Confirm")
    await create(club, "Doubles")
    await create(club, "Chess", kind="autochess")
    edit = {"number": 2, "reason": "Doubles"}
    assert "cannot move" in (await club.run(club.mod, "referee edit", **edit, ladder="Chess")).refusal
    assert "nothing changes" in (await club.run(club.mod, "referee edit", **edit, ladder="main")).refusal
    stale = await club.run(club.mod, "referee edit", **edit, result="draw")
    preview = await club.run(club.mod, "referee edit", **edit, ladder="Doubles")
    for part in ("Move match #2 from Main to Doubles?", "Main: 4 players affected", "Doubles: 4 players affected"):
        assert part in preview.text
    await club.click(club.mod, preview, "Confirm")
    await club.run_jobs()
    assert await ratings(club, "Main") == {"Otter": 1548, "Marten": 1452}
    assert await ratings(club, "Doubles") == WON_DOUBLES
    assert "Doubles" in card.text
    assert "Match moved from Main to Doubles" in (await club.run(club.mod, "referee log")).text
    assert "changed in the meantime" in (await club.click(club.mod, stale, "Confirm")).refusal
    assert "Doubles" in (await doubles(club)).text


async def test_an_import_still_knows_corrects_and_takes_back_a_match_that_was_moved(club):
    sheet = b"date,winner,loser\n2020-03-14,Stoat,Wren\n2020-03-15,Vole,Wren\n2020-03-16,Vole,Stoat\n"
    await club.click(club.mod, await club.run(club.mod, "data import", file=("old.csv", sheet)), "Import")
    await create(club, "Blitz")
    await confirmed(club, "referee edit", number=1, reason="Blitz", ladder="Blitz")
    await club.run(club.mod, "ladder rules", ladder="Blitz", decay=False)
    again = await club.run(club.mod, "data import", file=("old.csv", sheet), ladder="Main")
    assert "Nothing new" in again.text
    corrected = sheet.replace(b"Stoat,Wren", b"Wren,Stoat")
    preview = await club.run(club.mod, "data import", file=("old.csv", corrected), ladder="Main")
    while "Import" not in preview.buttons:
        preview = await club.click(club.mod, preview, preview.buttons[0])
    await club.click(club.mod, preview, "Import")
    assert await ratings(club, "Blitz") == {"Wren": 1548, "Stoat": 1452}
    for left in ({"Stoat": 1548, "Wren": 1452}, {}):
        undo = await club.run(club.mod, "data undo")
        await club.click(club.mod, undo, undo.buttons[0])
        assert await ratings(club, "Blitz") == left


@pytest.mark.parametrize(
    "named", [{"winners": "Otter"}, {"losers": "Marten"}, {"winners": "Otter", "losers": "Marten"}]
)
@pytest.mark.parametrize("first", ["otter", "marten"])
async def test_naming_the_winner_of_a_draw_makes_it_a_win(club, named, first):
    reporter, other = (club.otter, club.marten) if first == "otter" else (club.marten, club.otter)
    await club.click(other, await report(club, reporter, other, "draw", score="1-1"), "Confirm")
    await confirmed(club, "referee edit", number=1, reason="Tie-break", **named)
    assert await ratings(club) == {"Otter": 1548, "Marten": 1452}


@pytest.mark.parametrize("default", ["Main", None])
async def test_stakes_for_two_are_on_the_ladder_that_a_report_would_use(club, default):
    await create(club, "Chess", kind="autochess")
    await rate(club, {club.otter: 1500, club.marten: 1500})
    if default:
        await club.run(club.mod, "ladder default", ladder=default)
    stakes = await club.run(club.otter, "match stakes", players="Marten")
    assert "Main" in stakes.text
    assert "Marten: +16 for a win, −16 for a loss" in stakes.text
    await club.run(club.mod, "ladder default", ladder="Chess")
    assert "Chess" in (await club.run(club.otter, "match stakes", players="Marten")).text


@pytest.mark.parametrize("players", ["Otter, Heron, Marten, Badger", "Otter, Heron vs Marten, Badger"])
async def test_stakes_for_teams(club, players):
    await create(club, "Chess", kind="autochess")
    await rate(club, {club.otter: 1600, club.heron: 1500, club.marten: 1700, club.badger: 1600}, ladder="Doubles")
    # 1550 against 1650 is a chance of 0.360, and K is 32.
    text = (await club.run(club.otter, "match stakes", players=players, ladder="Doubles")).text
    first, second = text.split("Team 2 · chance to win 64%")
    assert "Team 1 · chance to win 36%" in first
    assert "Heron: +20 for a win, −12 for a loss" in first
    assert "Badger: +12 for a win, −20 for a loss" in second
    odd = await club.run(club.otter, "match stakes", players="Otter, Heron, Marten", ladder="Doubles")
    assert "`vs`" in odd.refusal
    assert "Doubles" in (await club.run(club.otter, "match stakes", players="Otter, Heron против Marten")).text
