"""Run by `test_new_system.py`, in a process whose folder of systems also holds `toy/momentum.py`."""

from bot.core.context import Core
from bot.features import exports
from bot.features.ladders import ladders, rules, standings
from storage.engine.database import Database
from tests.support import seasons
from tests.support.cli import ladderkeep
from tests.support.matches import beats, play, record
from tests.support.refereeing import confirmed
from tests.support.tree import tree_payload


async def table(core, guild_id):
    """Each player's earned rating and run."""
    [ladder] = await ladders.of_guild(core, guild_id)
    return {player.name: (own.earned, *own.state) for _p, player, own in await standings.everyone(core, ladder)}


async def exported(club, what):
    return (await exports.export(club.core, club.operator, what, None, None)).content


async def check_it_moves_whole(club, tmp_path):
    async with Database(tmp_path / "moved.db") as database:
        moved = Core(database, club.core.clock)
        await exports.load_server(moved, await exported(club, exports.What.SERVER), 99)
        assert await table(moved, 99) == await table(club.core, club.guild.id)
    assert ladderkeep("verify", "--db", club.database, "--json").json()["ok"]


def test_the_commands_offer_it():
    for group, command in (("ladder", "create"), ("data", "import")):
        [options] = (
            each["options"]
            for top in tree_payload()
            if top["name"] == group
            for each in top["options"]
            if each["name"] == command
        )
        [choices] = (option["choices"] for option in options if option["name"] == "kind")
        assert [(choice["name"], choice["value"]) for choice in choices] == [
            ("Elo: one on one, or teams", "elo"),
            ("Auto Chess: lobbies", "autochess"),
            ("Momentum: one on one, or teams", "momentum"),
            ("Momentum: lobbies", "momentum-lobby"),
            ("Skill: one on one, or teams", "skill"),
            ("Skill: lobbies", "skill-lobby"),
        ]


async def test_two_sides(club, tmp_path):
    async def otter():
        return (await table(club.core, club.guild.id))["Otter"]

    assert "`/match report`" in (await club.run(club.mod, "ladder create", name="Runs", kind="momentum")).text
    cards = [await play(club, club.otter, club.marten) for _match in range(3)]
    assert "**Otter** 121 → 133 (+12)" in cards[2].text
    shown = await club.run(club.otter, "match show", number=3)
    assert "Change = places + run.\n**Otter** `10 + 2` 121 → 133 (+12)" in shown.text

    await confirmed(club, "referee void", number=2, reason="Never played")
    assert await otter() == (121, 2)
    await confirmed(club, "referee adjust", player=club.otter, points=5.0, reason="A prize")
    assert await otter() == (126, 2)
    await record(club.core, club.operator, [beats("Stoat", club.person(club.marten))], ladder="Runs")
    await confirmed(club, "referee link", guest="Stoat", player=club.otter)
    assert await otter() == (138, 3)
    assert "1,Otter,138" in (await exported(club, exports.What.STANDINGS)).decode()
    assert b"player1,player2" in await exported(club, exports.What.MATCHES)

    assert "138" in (await seasons.confirmed(club, "season end", keep=50)).text
    assert await otter() == (119, 2)
    ladder = await ladders.pick(club.core, club.operator, None)
    assert "Points a side" in (await club.run(club.mod, "ladder rules")).text
    await rules.change(club.core, club.operator, ladder, rules.read_settings(ladder, {"points": "20"}))
    assert "119 → 141 (+22)" in (await play(club, club.otter, club.marten)).text

    profile, board = await club.run(club.otter, "profile"), await club.run(club.otter, "leaderboard")
    assert "141 · run 3" in profile.text
    assert "1. Otter, 141" in board.text
    assert profile.image != board.image
    await check_it_moves_whole(club, tmp_path)

    async with club.core.db.write() as db:
        await db.run("UPDATE steps SET state = '9.0' WHERE earned = 141")
    assert "differ from the ledger: 1" in ladderkeep("verify", "--db", club.database).out


async def test_lobbies(club, tmp_path):
    assert "`/match lobby`" in (await club.run(club.mod, "ladder create", name="Runs", kind="momentum-lobby")).text
    players = f"{club.otter.mention} {club.marten.mention} {club.badger.mention}"
    for _lobby in range(2):
        card = await club.run(club.otter, "match lobby", players=players)
        await club.click(club.marten, card, "Confirm")
    assert "`1` **Otter** 120 → 141 (+21)\n" in card.text
    assert "`3` **Badger** `−20 + 0` 80 → 60 (−20)" in (await club.run(club.otter, "match show", number=2)).text
    expected = {"Otter": (141, 2), "Marten": (100, 0), "Badger": (60, 0)}
    assert await table(club.core, club.guild.id) == expected

    profile, board = await club.run(club.otter, "profile"), await club.run(club.otter, "leaderboard")
    assert all(part in profile.text for part in ("141 · run 2", "Lobbies: 2"))
    assert "3. Badger, 60" in board.text
    assert profile.image != board.image
    await check_it_moves_whole(club, tmp_path)

    sheet, imported = tmp_path / "lobbies.csv", tmp_path / "imported.db"
    sheet.write_bytes(await exported(club, exports.What.MATCHES))
    run = ladderkeep("import", sheet, "--kind", "momentum-lobby", "--db", imported)
    assert "Runs (Momentum)" in run.out, run.err
    rows = ladderkeep("leaderboard", "--db", imported, "--json").json()
    assert [row["earned"] for row in rows] == [141, 100, 60]
