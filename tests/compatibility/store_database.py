"""Run this once for each released schema: it stores a small database with every feature in it, made through Discord."""

import asyncio
import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import discord

from bot.features import exports
from bot.features.ladders import ladders
from bot.features.web import keys, recording
from storage.engine.migrate import newest_schema
from tests.compatibility.features import features
from tests.compatibility.stored import DATA, discord_side, shown_tables
from tests.imports.importing import option
from tests.support import drafts, nights, panels, queues, rooms
from tests.support.club import Club, open_club
from tests.support.lobbies import allow
from tests.support.matches import play, report
from tests.support.picks import with_lists

SHEETS = {
    "ratings.csv": "name,rating,matches\nStoat,1600,12\nРысь,1450,30\n",
    "games.csv": "date,player1,player2,score1,score2\n2025-10-01,Stoat,Рысь,3,1\n2025-10-02,Ёж,Рысь,2,2\n",
}
CORRECTED = "date,player1,player2,score1,score2\n01/10/2025,Stoat,Рысь,3,2\n02/10/2025,Ёж,Рысь,2,2\n".encode()
SHEETS_SHOWN = ["--ladder=Main", "--ladder=Auto Chess", "--league=Fridays"]
EVENTS = b"event,date,player,place\nOpener,2025-12-01,Stoat,1\nOpener,2025-12-01,Otter,2\n"


async def moderate(club, command, /, **options):
    """Run a command as the moderator, and accept its preview if it has one."""
    seen = await club.run(club.mod, command, **options)
    if "Cancel" in seen.buttons:
        seen = await club.click(club.mod, seen, seen.buttons[0])
    assert not (seen.id and seen.exists and seen.text.startswith("⚠️")), seen.text
    return seen


async def fill_ladders(club):
    await moderate(club, "setup", log_channel=club.guild.create_text_channel("log"), time_zone="Berlin")
    for name, text in SHEETS.items():
        seen = await club.run(club.mod, "data import", file=(name, text.encode()), ladder="Main")
        if seen.menus:
            seen = await club.choose(club.mod, seen, [option(seen, "No, it is from before them")])
        await club.click(club.mod, seen, "Import")
    asked = await club.run(club.mod, "data import", file=("games.csv", CORRECTED), ladder="Main")
    asked = await club.choose(club.mod, asked, [option(asked, "Day first")])
    for label in ("Replace the old", "Import"):
        asked = await club.click(club.mod, asked, label)
    await moderate(club, "ladder default", ladder="Main")
    await moderate(club, "ladder rules", margin=True)
    await play(club, club.otter, club.marten, score="6-4 3-6 7-6(5)")
    await play(club, club.badger, club.heron)
    await moderate(club, "referee record", winners="Otter, Badger", losers="Marten, Stoat", score="10-7")
    await moderate(club, "referee record", players="Otter, Marten = Badger, Ёж")
    await moderate(club, "referee edit", number=3, reason="Reported backwards", winners="Marten", losers="Otter")
    await moderate(club, "referee void", number=4, reason="A friendly")
    await moderate(club, "referee adjust", player=club.otter, points=25, reason="Won the open")
    await moderate(club, "referee link", guest="Ёж", player=club.member("Hedgehog"))
    await club.run(club.heron, "claim", name="Рысь")
    await moderate(club, "referee ban", name="Рысь", reason="No-shows")
    await club.advance(days=60)
    await moderate(club, "season start", ladder="Main", name="Spring", ends="2026-06-01")
    await with_lists(club)
    await play(club, club.marten, club.otter, map="Mirage", character="Ryu", opponent_character="Ken")
    await play(club, club.heron, club.badger)


async def fill_league(club):
    await moderate(club, "league-admin create", name="Fridays", formula="p - f + 1 + 2 * k")
    await moderate(club, "league-admin manage", default_here=True)
    await moderate(club, "data import", file=("events.csv", EVENTS), league="Fridays")
    await moderate(club, "season start", league="Fridays", name="Spring")
    await moderate(club, "league-admin record", players="Otter k2 w40, Marten r1, Stoat", buy_in=10)
    await moderate(club, "league-admin formula", formula="p - f + 2", scope="now")
    await moderate(club, "league-admin bonus", player="Marten", points=1.5, reason="Dealt all night")
    await moderate(club, "wheel-admin create", name="Finals")
    await moderate(club, "wheel-admin grant", players="Otter", spins=2)
    await moderate(club, "wheel-admin grant", top=1)
    await club.run(club.otter, "wheel spin")


async def miss_a_ready_check(club):
    await club.run(club.mod, "ladder create", name="Pool", kind="elo")
    await queues.configure(club, no_show_minutes=30, ladder="Pool")
    await queues.fill(club, [club.member("Mole"), club.member("Vole")], ladder="Pool")
    await club.advance(minutes=5)


async def fill_daily_life(club):
    await moderate(club, "board pin", ladder="Main")
    await moderate(club, "board panel")
    await moderate(club, "board recap", ladder="Main")
    admin = club.member("Admin", permissions=discord.Permissions(administrator=True))
    await club.run(admin, "roles add", role=club.guild.create_role("Champion"), top=1, ladder="Main")
    await club.run_jobs()
    await club.run(club.heron, "privacy hide")
    await moderate(club, "privacy delete", player="Stoat")
    club.rename(club.badger, "Honey Badger")
    lobby = await club.run(club.otter, "match lobby", players="Otter, Marten, Hedgehog")
    await club.click(club.marten, lobby, "Confirm")
    await report(club, club.otter, club.badger)
    disputed = await report(club, club.otter, club.marten)
    await club.submit(club.marten, await club.click(club.marten, disputed, "Dispute"), reason="We never played")
    misreported = await report(club, club.marten, club.badger, score="3-0")
    await club.submit(club.badger, await club.click(club.badger, misreported, "Fix the result"), result="win")
    for member in (club.otter, club.marten, club.badger):
        await club.run(member, "queue join", ladder="Main")
    three = [club.member(name) for name in ("Lark", "Finch", "Crane")]
    await queues.configure(club, ladder="Auto Chess", lobby_size=3, place="voice")
    await three[0].join_voice(club.guild.create_voice_channel("Lounge"))
    await rooms.start(club, three, ladder="Auto Chess", lobby_size=3)
    game = queues.card(club, "Game on", rooms.threads(club)[-1])
    await club.submit(three[1], await club.click(three[1], game, "Lobby code"), code="pine")
    await club.click(three[0], game, "I'm out")
    for member in (three[0], club.member("Newt")):
        panel = await club.run(member, "queue join", ladder="Auto Chess", lobby_size=4)
    await club.click(three[0], panel, "Start with 2")


async def move_in(club):
    ratings = ("table.csv", b"name,rating,wins,losses\nAsh,900,1,4\nBirch,980,2,2\nCedar,1020,3,2\nElm,1200,5,1\n")
    seen = await club.run(club.mod, "data import", file=ratings, ladder="Squash")
    for label in ("Start newcomers at 1000", "Import"):
        await club.click(club.mod, seen, label)
    await club.click(club.badger, await club.run(club.badger, "claim", name="Ash"), "Withdraw")
    await moderate(club, "league-admin create", name="Sundays", formula="p - f + 1")
    await moderate(
        club, "data import", file=("table.csv", b"name,points,events\nAsh,40,5\nElm,31,4\n"), league="Sundays"
    )
    bonus = b"entry,entry_date,entry_player,entry_id,entry_points,entry_reason\nbonus,2025-03-05,Ash,,2,Host"
    await moderate(club, "data import", file=("events.csv", bonus), league="Sundays")


async def start_a_night(club):
    panel = await club.run(club.mod, "league-admin settings", league="Sundays")
    await club.submit(club.mod, await club.click(club.mod, panel, "Buy-in…"), value="10")
    for name in ("Opener", "Second Sunday"):
        card = await club.run(club.mod, "league-admin open", league="Sundays", name=name, paid_places=1)
        await club.click(club.otter, card, "Join")
        await nights.seat(club, card, ["Ash", "Elm"])
        await nights.enter(club, card, "Out", "Ash", by=["Otter"])
        if name == "Opener":
            await nights.close(club, card)
    await moderate(club, "referee link", guest="Elm", player=club.member("Elm Tree"))


async def hold_a_final(club):
    await moderate(club, "league-admin create", name="Cup", formula="p - f + 1")
    panel = await club.choose(club.mod, await club.run(club.mod, "league-admin settings", league="Cup"), ["1"])
    panel = await club.submit(club.mod, await club.click(club.mod, panel, "Players who qualify…"), value="2")
    await club.click(club.mod, panel, "✕ The final decides the champion")
    await moderate(club, "league-admin record", league="Cup", players="Otter, Birch, Marten")
    await moderate(club, "league-admin record", league="Cup", players="Birch, Otter", final=True)
    await moderate(club, "referee rename", guest="Birch", name="Silver Birch")
    # The choice is left waiting. Neither option pays, so its timer changes no table.
    pack = b'name = "Pack"\n[[sector]]\nweight = 1\nchoice = [{ name = "Left" }, { name = "Right" }]'
    await club.run(club.mod, "wheel-admin create", league="Cup", file=("pack.toml", pack))
    await moderate(club, "wheel-admin grant", wheel="Pack", players="Otter")
    assert (await club.run(club.otter, "wheel spin", wheel="Pack")).buttons == ["Left", "Right"]


async def arrange_games(club):
    await club.run(club.otter, "challenge", opponent=club.marten, ladder="Main", best_of=3, when="in 3 days")
    await club.run(club.badger, "away", until="2w")
    await moderate(club, "referee retire", name="Birch")
    await moderate(club, "referee retire", name="Birch", back=True)
    await moderate(club, "referee retire", name="Cedar")


async def draft_teams(club):
    ant, bee, cat, *others = await drafts.rated(club, 6, ladder="Arena")
    arena = {"ladder": "Arena", "team_size": 3}
    await with_lists(club, "Arena")
    chosen = {"teams": "draft", "maps": "bans", "positions": ("Tank", "Damage", "Damage"), "largest_party": 3}
    await queues.configure(club, ready_minutes=0, pick_seconds=600, **chosen, **arena)
    await club.choose(ant, await club.run(ant, "queue show", **arena), ["Tank"])
    await drafts.party(club, ant, cat)
    await club.run(ant, "party invite", player=bee)
    await drafts.join(club, [ant, bee, *others], **arena)


async def run_a_queue(club):
    ladder, results = {"ladder": "Darts"}, club.guild.create_text_channel("results")
    await club.run(club.mod, "ladder create", name="Darts", kind="elo")
    await queues.configure(club, no_show_minutes=30, results_channel=results.id, **ladder)
    elk, fox, gnu = map(club.member, ("Elk", "Fox", "Gnu"))
    await club.click(elk, await queues.start(club, [elk, fox], **ladder), "Draw")
    await club.click(fox, queues.card(club, "Match #"), "Confirm")
    await queues.start(club, [elk, fox], **ladder)
    await club.run(fox, "queue sub")
    await club.run(club.mod, "queue-admin timeout", player=gnu, duration="3d")


async def seat_strangers(club):
    await club.run(club.mod, "ladder create", name="Open lobbies", kind="autochess")
    await allow(club, "Open lobbies")
    order = "Otter, bot, Marten, Badger (left), Heron"
    await moderate(club, "referee record", players=order, ladder="Open lobbies")


async def hold_a_tournament(club):
    await moderate(club, "tournament-admin create", name="Cup", format="swiss", ladder="Main", rated=False)
    await moderate(club, "tournament-admin add", players="Otter, Marten, Badger, Heron")
    await moderate(club, "tournament-admin seed", by="signup")
    await moderate(club, "tournament-admin start")
    await moderate(club, "tournament-admin result", winner="Otter")
    await moderate(club, "tournament-admin forfeit", player="Heron")


async def rank_the_club(club):
    await moderate(club, "ladder create", name="Blitz", kind="elo")
    await panels.set_ranks(club, "Bronze, Silver 1480, Gold 1540", ladder="Blitz")
    await panels.set_template(club, "[{rating}] {name}", ladder="Blitz")
    await panels.set_repeat(club, "yearly", ladder="Blitz")
    swift = club.member("Swift")
    await play(club, swift, club.member("Tern"), ladder="Blitz")
    await club.run(swift, "privacy nickname")
    await club.run_jobs()


async def go_on_the_web(club):
    await club.click(club.otter, await moderate(club, "web publish", address="club"), "Show my name")
    await moderate(club, "web key create", name="Arena")
    [key] = await keys.of_guild(club.core, club.operator)
    darts = await ladders.pick(club.core, club.operator, "Darts")
    await recording.record(club.core, key, darts.id, recording.Sent([["Otter"], ["Marten"]]), token="game-1")


async def switch_to_skill(club):
    await moderate(club, "ladder create", name="Rapid", kind="elo")
    await play(club, club.member("Kite"), club.member("Rook"), ladder="Rapid", score="11-4")
    await moderate(club, "ladder switch", system="skill", ladder="Rapid")


async def sheet(club, options):
    kind, name = options.split("=")
    names = (name, None) if kind == "--ladder" else (None, name)
    exported = await exports.export(club.core, club.operator, exports.What.MATCHES, *names)
    return exported.content.decode("utf-8-sig").splitlines()


async def store():
    name = f"schema-{newest_schema()}"
    with TemporaryDirectory() as folder:
        live, copy = Path(folder) / "live.db", Path(folder) / "copy.db"
        async with open_club(live) as first:
            # Every test's first server has the same ids, and the stored one will be made again beside it.
            await first.advance(days=1)
            club = Club(first.env, live)
            await club.env.settle()
            for fill in (
                fill_ladders,
                fill_league,
                miss_a_ready_check,
                fill_daily_life,
                move_in,
                arrange_games,
                draft_teams,
                run_a_queue,
                seat_strangers,
                start_a_night,
                hold_a_final,
                rank_the_club,
                hold_a_tournament,
                switch_to_skill,
                go_on_the_web,
            ):
                await fill(club)
            shown = {"at": club.env.now().isoformat(), "tables": await shown_tables(club.core), **discord_side(club)}
            shown["features"] = await features(club.core)
            shown["sheets"] = {options: await sheet(club, options) for options in SHEETS_SHOWN}
            document = await exports.export(club.core, club.operator, exports.What.SERVER, None, None)
        with closing(sqlite3.connect(live)) as connection:
            connection.execute("VACUUM INTO ?", (str(copy),))
        with (DATA / f"{name}.db.gz").open("xb") as file:
            file.write(gzip.compress(copy.read_bytes()))
    (DATA / f"{name}.server.json.gz").write_bytes(gzip.compress(document.content))
    (DATA / f"{name}.json").write_text(json.dumps(shown, ensure_ascii=False) + "\n", "utf-8")


if __name__ == "__main__":
    asyncio.run(store())
