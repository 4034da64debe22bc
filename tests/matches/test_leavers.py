"""Leavers and strangers in reports, corrections, stakes, exports and imports."""

import re

import pytest

from bot.core.context import Core
from bot.errors import UserError
from bot.features import exports
from bot.features.ladders import verify
from storage.engine.database import Database
from tests.support.lobbies import allow, order
from tests.support.queues import card, flag, rate
from tests.support.seasons import confirmed

LIST = "Otter, Heron (left), bot, Marten, Badger"
ORDER = ["1 Otter", "2 Stranger", "3 Marten", "4 Badger", "5 Heron 🚪"]
# The average is 1050.25, and five places pay 127, 83.25, 0, -83.25 and -127. Otter: 127 + 50.25 × 0.1725 = 135.67.
AFTER = {"Otter": 1135, "Marten": 1092, "Badger": 943, "Heron": 948}
BEFORE = {"Otter": 1000, "Marten": 1100, "Badger": 1021, "Heron": 1080}


@pytest.fixture
async def plain(club):
    await rate(
        club, {getattr(club, name.lower()): mmr for name, mmr in BEFORE.items()}, ladder="Chess", kind="autochess"
    )


@pytest.fixture
async def ladder(club, plain):
    await allow(club)
    yield
    assert not any(each.problems for each in await verify.verify(club.core, club.guild.id, lambda *_: None))


async def earned(club, ladder="Chess"):
    return dict(
        await club.core.db.quick.all(
            """SELECT players.name, earned FROM standings JOIN players ON players.id = player_id
               JOIN ladders ON ladders.id = ladder_id WHERE ladders.name = ?""",
            ladder,
        )
    )


async def status(club):
    return await club.core.db.quick.value("SELECT status FROM matches ORDER BY number DESC")


async def test_both_are_off_until_they_are_set_in_the_panel(club, plain):
    assert "Leavers" not in (await club.run(club.otter, "rules")).text
    assert "Left" not in (await club.run(club.otter, "profile")).text
    picker = await club.run(club.otter, "match lobby")
    assert (picker.buttons, len(picker.menus)) == (["Type the list", "Cancel"], 1)
    report = await club.run(club.otter, "match lobby", players="Otter, Heron (left), Marten")
    assert order(report) == ["1 Otter", "2 Heron", "3 Marten"]

    panel = await club.run(club.mod, "ladder settings")
    await club.pick(club.mod, panel, "Leavers and strangers")
    [switch] = [label for label in panel.buttons if "Leavers are marked" in label]
    await club.click(club.mod, panel, switch)
    await club.submit(club.mod, await club.click(club.mod, panel, "Most bots or strangers in a lobby…"), value="1")
    assert order(await club.run(club.otter, "match lobby", players=LIST)) == ORDER


async def test_a_stranger_keeps_a_place_and_is_stored_as_nobody(club, ladder):
    report = await club.run(club.otter, "match lobby", players=LIST)
    assert order(report) == ORDER
    assert "won a lobby of 5" in report.text
    assert "1 of the 3 it needs" in report.text
    await club.click(club.marten, report, "Confirm")
    assert await status(club) == "pending"
    await club.click(club.badger, report, "Confirm")
    assert await earned(club) == AFTER
    assert set(await club.core.db.quick.column("SELECT name FROM players")) == set(BEFORE)
    shown = (await club.run(club.otter, "match show", number=1)).text
    assert "Lobby average: **1050.2**" in shown
    assert "`+8.7 +127 = +135.7`" in shown
    assert "Their places: 2." in shown


async def test_a_leaver_is_counted_by_season_and_a_void_takes_it_back(club, ladder):
    for _lobby in range(3):
        await confirmed(club, "referee record", players=LIST)
    assert "Left early: Heron (3 times this season)" in card(club, "Match #3").text
    await confirmed(club, "referee void", number=1, reason="A test lobby")
    assert "Left: 2" in (await club.run(club.heron, "profile")).text
    assert "Left: 0" in (await club.run(club.otter, "profile")).text
    await flag(club, club.heron, "hidden")
    assert "Left early: Heron\n" in (await club.run(club.otter, "match show", number=3)).text + "\n"
    await confirmed(club, "season end", reset="none")
    assert "Left: 0" in (await club.run(club.heron, "profile")).text


@pytest.mark.parametrize("players", ["Otter, Marten, 6 bots", "Otter, Marten, Badger, Heron, 4 bots"])
async def test_friends_cannot_farm_strangers_without_a_moderator(club, ladder, players):
    await allow(club, auto_confirm=True)
    report = await club.run(club.otter, "match lobby", players=players)
    assert "only a moderator can make it count" in report.text
    for member in (club.marten, club.badger, club.heron):
        await club.click(member, report, "Confirm")
    await club.advance(days=3)
    assert (await status(club), await earned(club)) == ("referred", BEFORE)
    await club.click(club.mod, report, "Confirm")
    assert await status(club) == "confirmed"


@pytest.mark.parametrize(
    ("players", "cause"),
    [
        ("Otter, 3 bots", "at least two players"),
        ("1. Heron (left)\n2. Otter", "Heron left, and so cannot have won"),
        ("Otter, Marten, 7 bots", "at most 6 bots or strangers in a lobby, not 7"),
        ("Otter, Marten, 40 bots", "at most 32 players"),
    ],
)
async def test_refusals(club, ladder, players, cause):
    assert cause in (await club.run(club.otter, "match lobby", players=players)).refusal
    assert await status(club) is None


async def test_the_picker(club, ladder):
    picker = await club.run(club.otter, "match lobby")
    await club.choose(club.otter, picker, [club.heron], 1)
    await club.choose(club.otter, picker, [club.otter])
    for label in ("A bot or stranger", "A bot or stranger", "Undo"):
        await club.click(club.otter, picker, label)
    for member in (club.marten, club.badger):
        await club.choose(club.otter, picker, [member])
    await club.click(club.otter, picker, "Done")
    assert order(card(club, "Match #1")) == ORDER


@pytest.mark.parametrize(("locale", "typed"), [("en-US", "Heron (left)\nstranger"), ("ru", "Heron (лив)\nчужой")])
async def test_a_correction_opens_filled_in_and_keeps_the_number_of_strangers(club, ladder, locale, typed):
    report = await club.run(club.otter, "match lobby", players="1. Otter 2. Marten 3. Badger 4. Heron dnf 5. bot")
    club.set_locale(club.heron, locale)
    form = await club.click(club.heron, report, "Fix the result")
    assert re.sub(r"\d\. ", "", form.answers["players"]) == f"Otter\nMarten\nBadger\n{typed}"
    assert "1" in (await club.amend(club.heron, form)).refusal
    club.set_locale(club.heron, "en-US")
    form = await club.click(club.heron, report, "Fix the result")
    assert "number of bots" in (await club.amend(club.heron, form, players="Otter, Marten, Badger, Heron")).refusal
    form = await club.click(club.heron, report, "Fix the result")
    await club.amend(club.heron, form, players="Otter, Marten, Badger, bot, Heron")
    await club.run_jobs()
    assert "Heron 4🚪 → 5" in report.text
    assert order(report)[3:] == ["4 Stranger", "5 Heron"]


async def test_a_moderator_edits_a_lobby_even_after_both_are_turned_off(club, ladder):
    await confirmed(club, "referee record", players="bot, Otter, Marten, Badger (left), Heron")
    assert "A stranger won a lobby of 5" in card(club, "Match #1").text
    await allow(club, leavers=False, strangers=0)
    more = await club.run(club.mod, "referee edit", number=1, reason="Replay", players=f"{LIST}, bot")
    assert "at most 1 bot or stranger" in more.refusal
    preview = await club.run(club.mod, "referee edit", number=1, reason="Replay", players=LIST)
    assert "After: `1` Otter `2` Stranger `3` Marten `4` Badger `5` Heron 🚪" in preview.text
    assert "1135" in preview.text
    await club.click(club.mod, preview, "Confirm")
    await confirmed(club, "referee edit", number=1, reason="The date", played="1m ago")
    await confirmed(club, "referee void", number=1, reason="Doubt")
    await confirmed(club, "referee restore", number=1)
    await club.run_jobs()
    assert order(card(club, "Match #1")) == ORDER
    log = (await club.run(club.mod, "referee log")).text
    assert "1. Stranger, 2. Otter, 3. Marten, 4. Heron, 5. Badger 🚪" in log


async def test_stakes_have_a_place_for_each_stranger(club, ladder):
    stakes = await club.run(club.otter, "match stakes", players="Otter, Marten, Badger, Heron, bot")
    assert "4 players · 1 stranger" in stakes.text
    assert "Otter: gains down to place 3" in stakes.text
    assert "Marten: gains down to place 2" in stakes.text


async def sheet(club, name):
    return (await exports.export(club.core, club.operator, exports.What.MATCHES, name, None)).content


async def test_an_export_reads_back_and_can_be_corrected_and_undone(club, ladder):
    await confirmed(club, "referee record", players=LIST)
    await club.advance(hours=1)
    await confirmed(club, "referee record", players="bot, Otter = bot, Marten")
    exported = await sheet(club, "Chess")
    assert exported.count(b"(stranger)") == 3

    async def bring(data, name):
        preview = await club.run(club.mod, "data import", file=("lobbies.csv", data), ladder=name)
        if "Nothing new" not in preview.text:
            if "Import" not in preview.buttons:
                preview = await club.click(club.mod, preview, preview.buttons[0])
            await club.click(club.mod, preview, "Import")

    def unnumbered(data):
        return re.findall(rb"(?m)^\d+,(.*)", data)

    await bring(exported, "Chess")
    assert await sheet(club, "Chess") == exported
    await bring(exported, "Copy")
    assert unnumbered(await sheet(club, "Copy")) == unnumbered(exported)
    assert await earned(club, "Copy") == await earned(club)

    corrected = exported.replace(b",yes", b",").replace(b"(stranger),2", b"(stranger),3", 1)
    corrected = corrected.replace(b"Marten,3", b"Marten,2", 1)
    await bring(corrected, "Copy")
    assert order(await club.run(club.otter, "match show", number=3)) == ["1 Otter", "2 Marten", "4 Badger", "5 Heron"]
    undo = await club.run(club.mod, "data undo")
    await club.click(club.mod, undo, undo.buttons[0])
    assert unnumbered(await sheet(club, "Copy")) == unnumbered(exported)


@pytest.mark.parametrize(
    "kept",
    [
        "date,1st,2nd,3rd,4th,5th\n2024-03-01,Otter,bot,Marten,Badger,Heron (left)\n",
        "lobby,player,place\n1,Otter,1\n1,Бот,2\n1,Marten,3\n1,Badger,4\n1,Heron,DNF\n",
        "lobby,player,place,leaver\n1,Otter,1,\n1,(stranger),2,\n1,Marten,3,no\n1,Badger,4,\n1,Heron,5,yes\n",
    ],
)
async def test_a_sheet_that_a_club_kept(club, ladder, kept):
    preview = await club.run(club.mod, "data import", file=("lobbies.csv", kept.encode()), ladder="Chess")
    await club.click(club.mod, preview, preview.buttons[0])
    shown = await club.run(club.otter, "match show", number=1)
    assert order(shown) == [ORDER[0], *ORDER[2:]]
    assert "Their places: 2." in shown.text


async def test_deletion_keeps_the_others_places_and_ratings(club, ladder):
    await confirmed(club, "referee record", players=LIST)
    await club.click(club.heron, await club.run(club.heron, "privacy delete"), "Confirm")
    await club.run_jobs()
    shown = card(club, "Match #1")
    assert "Heron" not in shown.text
    assert order(shown)[:4] == ORDER[:4]
    assert (await earned(club))["Otter"] == AFTER["Otter"]


async def test_a_servers_json_carries_both_and_refuses_impossible_places(club, ladder, tmp_path):
    await confirmed(club, "referee record", players=LIST)
    document = (await exports.export(club.core, club.operator, exports.What.SERVER, None, None)).content
    async with Database(tmp_path / "moved.db") as database:
        core = Core(database, club.core.clock)
        for places in (b'"[3]"', b'"[2, true]"', b'"two"'):
            with pytest.raises(UserError, match=r"strangers|Places run from 1"):
                await exports.load_server(core, document.replace(b'"[2]"', places), None)
        await exports.load_server(core, document, None)
        moved = await exports.export(core, club.operator, exports.What.MATCHES, "Chess", None)
    assert moved.content == await sheet(club, "Chess")
