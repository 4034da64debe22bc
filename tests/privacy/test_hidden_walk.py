"""Marten hides, and then every command and control is used. A new one fails this test until it is walked here."""

import re

import discord

from bot.core import competitions
from bot.features.ladders import ladders, rules
from bot.features.matches import result
from tests.chat.test_permissions import leaves
from tests.compatibility.interface import terminal_commands
from tests.privacy.walk_drafts import make_teams
from tests.support import nights, queues
from tests.support.leagues import add_league
from tests.support.lobbies import allow
from tests.support.matches import beats, play, record, report
from tests.support.picks import with_lists
from tests.support.refereeing import dispute, form_values
from tests.support.seasons import end_season
from tests.support.tree import tree_payload
from tests.support.walk import Walk, draw_as_text
from tests.support.wheel_league import add_wheel

# Marten has about 7,777 on both ladders and over 3,333 in the league, and everyone else stays under 2,000.
TELLTALE = re.compile(
    r"""(?<![\d.,])(2,?[1-9]|[3-9],?\d)\d\d(?!\d)  # His rating or points, or an average that has him in it
      | (?<!Pawn\ to\ )Queen                       # His chess rank, which the rules also name
      | [+−-]37(?![\d.])                           # K: a win over him pays all of it, and no other does
      | [+−-][4-9]\d\d(?!\d)                       # What a lobby with him pays
      | (?<![\d.])(1|99)%                          # The chances against him
      | expected\ (0\.000|1\.000)
      | \+\d+\**\ for\ \**Marten                   # His bonus or his spin
    """,
    re.VERBOSE,
)
# These work on what is typed or uploaded, and read no player.
WITHOUT_PLAYERS = {
    *(f"poker {each}" for each in ("equity", "icm", "ev", "analyze")),
    *(f"ladderkeep poker {each}" for each in ("equity", "icm", "ev", "analyze")),
    *("ladderkeep formula", "ladderkeep wheel"),
}
# These run the bot that is walked here, or look after the database and its servers as wholes.
HOUSEKEEPING = {
    f"ladderkeep {each}" for each in ("run", "web", "demo", "backup", "restore", "doctor", "attach", "delete-server")
}
PACK = {"choice": [{"cash": 1}, {"cash": 2}]}
MAIN, CHESS, POKER = {"ladder": "Main"}, {"ladder": "Chess"}, {"league": "Poker"}
WHY = {"reason": "Because"}


async def test_nothing_gives_a_hidden_players_figures_away(club, monkeypatch, tmp_path):
    draw_as_text(monkeypatch)
    await play_two_seasons(club)
    await post_cards(club)
    before = Walk(club, club.marten, TELLTALE)
    before.look_around("before")
    assert all(any(each in leak for leak in before.leaks) for each in ("7777", "+37", "Queen", "99%", "3,336"))

    await club.run(club.marten, "privacy hide")
    await club.run_jobs()
    walk = Walk(club, club.marten, TELLTALE)
    walk.look_around("posted before he hid")
    for member in (club.otter, club.marten):
        await look_up_ladders(club, walk, member)
        await look_up_the_league(club, walk, member)
        await use_the_club_panel(club, walk, member)
    await ask_for_suggestions(club, walk)
    # So many look-ups come close to the limit on requests.
    await club.advance(minutes=2)
    use_the_terminal(walk, tmp_path)
    for stage in (run_boards, play_matches, play_in_queues, referee, run_the_league, run_a_night, run_the_server):
        await stage(club, walk)
    await arrange_games(club, walk)
    await make_teams(club, walk)
    await hold_tournaments(club, walk, tmp_path)
    await walk.run(club.marten, "privacy delete", then="Confirm")
    await look_up_ladders(club, walk, club.otter)
    await club.run_jobs()
    walk.look_around("after he deleted his data")

    assert not walk.leaks, "\n".join(walk.leaks)
    everything = {name for name, _kind, _options in leaves(tree_payload())} | {
        *club.bot.routes,
        *dict(terminal_commands()),
    }
    assert everything - walk.covered == WITHOUT_PLAYERS | HOUSEKEEPING


async def play_two_seasons(club):
    """Marten wins the first season of the Elo ladder and of the league. Matches 1 to 6."""
    core, operator = club.core, club.operator
    otter, marten, badger, heron = map(club.person, (club.otter, club.marten, club.badger, club.heron))
    await queues.rate(club, {club.marten: 7851, club.otter: 1300, club.badger: 1400, club.heron: 1450})
    await queues.rate(club, {club.marten: 7777}, ladder="Chess", kind="autochess")
    main = await ladders.pick(core, operator, "Main")
    await rules.change(core, operator, main, {"k_new": 37, "k_settled": 37})
    await record(core, operator, [beats(otter, marten), beats(badger, heron), beats("Stoat", heron)])
    await end_season(core, operator, main, keep=1)
    await record(core, operator, [result.two_sides([otter, badger], [marten, heron], 1), beats(heron, otter)])
    await record(core, operator, [result.lobby([[otter], [badger], [marten]])], ladder="Chess")
    league = await add_league(club, "Marten k3, Otter, Badger", formula="p - f + 1 + 1111 * k")
    await end_season(core, operator, league)
    await add_wheel(club, league, {"cash": 5}, {"cash": 7})


async def post_cards(club):
    """All that the bot keeps up to date. Match 7 is confirmed, 8 is disputed and 9 is open."""
    await play(club, club.otter, club.marten, **MAIN)
    await dispute(club, club.badger, club.marten)
    await report(club, club.heron, club.marten, **MAIN)
    event = await club.run(club.mod, "league-admin record", players="Marten k3, Otter, Heron")
    await club.click(club.mod, event, "Save")
    for source in (MAIN, CHESS, POKER):
        await club.run(club.mod, "board pin", **source)
    await queues.start(club, [club.marten, club.badger], **MAIN)


async def look_up_ladders(club, walk, member):
    main, chess = [(await ladders.pick(club.core, club.operator, name)).id for name in ("Main", "Chess")]
    otter, marten = await club.core.db.quick.column(
        "SELECT id FROM players WHERE name = 'Otter' OR hidden ORDER BY hidden"
    )
    for ladder in (MAIN, CHESS):
        await walk.run(member, "leaderboard", **ladder)
        for sort in ("peak", "gain"):
            await walk.run(member, "leaderboard", sort=sort, **ladder)
        await walk.run(member, "opponents", **ladder)
        await walk.run(member, "match stakes", players="Otter, Marten", **ladder)
        for player in (club.otter, club.marten):
            await walk.run(member, "profile", player=player, **ladder)
            await walk.run(member, "stats", player=player, **ladder)
            await walk.run(member, "versus", player=player, other=club.badger, **ladder)
    await walk.run(member, "leaderboard", season="1", **MAIN)
    await walk.run(member, "match stakes", players="Otter, Badger", **MAIN)
    await walk.run(member, "match pending")
    await walk.run(member, "match history")
    for number in (1, 4, 6, 8):
        await walk.run(member, "match show", number=number)
    await walk.press(member, "match.open", choose=7)
    await walk.press(member, "leaderboard.ladder", choose=chess)
    for season in (0, 1):
        await walk.press(member, "leaderboard.page", main, season, 1)
        await walk.press(member, "leaderboard.me", main, season)
    for player, player_id in ((club.otter, otter), (club.marten, marten)):
        await walk.context_menu(member, "Profile", player)
        await walk.run(member, "match history", player=player)
        await walk.press(member, "match.history", 0, player_id, 1)
        await walk.press(member, "profile.ladder", player_id, choose=main)
        await walk.press(member, "stats.ladder", player_id, choose=main)
        await walk.press(member, "stats.page", player_id, main, 4, 1)
        await walk.press(member, "versus.ladder", player_id, otter + 1, choose=main)
    await walk.press(member, "opponents.compare", main, choose=marten)
    await walk.press(member, "opponents.compare", main, choose=otter + 1)


async def use_the_club_panel(club, walk, member):
    await walk.run(club.mod, "board panel")
    await walk.run(member, "rules")
    for page in ("report", "lobby", "table", "me", "pending", "find", "rules"):
        await walk.press(member, f"club.{page}")
    for ids in ("1:0", "2:0", "0:1"):
        for page in ("table-of", "me-in", "rules-of"):
            await walk.press(member, f"club.{page}", choose=ids)
        await walk.press(member, "club.table-page", *map(int, ids.split(":")), 1)
        await walk.press(member, "club.table-me", *map(int, ids.split(":")))
        await walk.press(member, "season.page", *map(int, ids.split(":")), 1)
    await walk.press(member, "club.find-on", choose="2:0")
    await walk.press(club.heron, "club.queue", 2)
    await walk.press(club.heron, "club.unqueue")


async def look_up_the_league(club, walk, member):
    [(league, first, second)] = await club.core.db.quick.all("SELECT league_id, min(id), max(id) FROM league_seasons")
    for number, season in ((1, first), (2, second)):
        for command in ("standings", "events", "rules", "player"):
            await walk.run(member, f"league {command}", season=str(number))
        await walk.run(member, "league player", player="Marten", season=str(number))
        await walk.run(member, "league event", number=number)
        await walk.run(member, "league stats", season=str(number))
        await walk.run(member, "league stats", season=str(number), player="Marten")
        await walk.press(member, "league.stats", league, season, 2, 1)
        await walk.press(member, "league.event", league, number, 1)
        await walk.press(member, "league.page", league, season, 1)
        await walk.press(member, "league.events", league, season, 1)
        await walk.press(member, "league.table", league, season)
        await walk.press(member, "league.me", league, season)
    await walk.run(member, "league preview")
    await walk.run(member, "privacy export")


async def ask_for_suggestions(club, walk):
    for name, _kind, options in leaves(tree_payload()):
        for option in options:
            if option.get("autocomplete") and option["name"] in ("number", "player", "name", "guest", "event", "spin"):
                await walk.suggestions(club.mod, name, option["name"])


def use_the_terminal(walk, folder):
    picture, table, matches, events = (folder / name for name in ("t.png", "t.csv", "matches.csv", "events.csv"))
    drawing = ["--json", "--png", picture, "--overwrite"]
    walk.terminal("leaderboard", "--ladder", "Chess", "--at", "2026-01-01")
    walk.terminal("leaderboard", "--ladder", "Main", *drawing, writes=picture)
    walk.terminal("league standings")
    walk.terminal("league standings", "--season", "1", *drawing, writes=picture)
    walk.terminal("backtest", "--ladder", "Main", "--json")
    walk.terminal("verify")
    for source in (["--ladder", "Main"], ["--league", "Poker"]):
        walk.terminal("export", table, "--what", "standings", *source, "--overwrite", writes=table)
    matches.write_text("winner,loser\nStoat,Vole\n")
    events.write_text("event,player,place\nA,Stoat,1\nA,Vole,2\n")
    walk.terminal("league import", events, "--league", "Poker", "--dry-run")
    walk.terminal("import", matches, "--ladder", "Main")
    walk.terminal("undo-import")


async def run_boards(club, walk):
    admin = club.member("Admin", permissions=discord.Permissions(administrator=True))
    role = club.guild.create_role("Leader")
    await walk.run(admin, "roles add", role=role, top=1, **MAIN)
    await walk.run(admin, "roles sync")
    await walk.run(admin, "roles list")
    await walk.run(admin, "roles remove", role=role, then="Stop, and take it back")
    await walk.run(club.mod, "board pin", **MAIN)
    await walk.run(club.mod, "board list")
    await walk.run(club.mod, "board unpin", then="Unpin")


async def play_matches(club, walk):
    otter, marten, badger, heron = club.otter, club.marten, club.badger, club.heron
    game = queues.card(club, "Game on")
    await walk.click(club.mod, game, "Call off")
    await walk.press(marten, "match.confirm", 9)
    card = await walk.run(marten, "match report", opponent=otter, result="loss", then="Another game", **MAIN)
    await walk.run(otter, "match report", opponent=marten, result="win", then="Cancel", **MAIN)
    await with_lists(club)
    await walk.submit(otter, await walk.press(otter, "match.picks", 7), map=["Mirage"], character0=["Ryu"])
    await walk.click(marten, card, "Ask a moderator")
    await walk.submit(otter, await walk.click(otter, card, "Dispute"), reason="No")
    await walk.click(marten, card, "Withdraw")
    form = await walk.context_menu(heron, "Report a match", marten)
    await walk.submit(heron, form, opponents=[marten], result="draw")
    doubles = await walk.run(otter, "match teams", winners="Otter, Heron", losers="Marten, Badger", **MAIN)
    await walk.click(badger, doubles, "Confirm")
    await walk.click(badger, doubles, "Rematch")
    lobby = await walk.run(heron, "match lobby", players="Heron, Otter, Marten", **CHESS)
    await walk.run(otter, "match pending")
    await walk.click(otter, lobby, "Confirm")


async def moderate_a_queue(club, walk):
    mod, marten, duels = club.mod, club.marten, {"team_size": 1, **MAIN}
    await walk.run(mod, "queue-admin settings", **duels)
    await queues.configure(club, **duels, min_rating=1000, results_channel=club.channel.id)
    await walk.run(marten, "queue join", then="Go ahead", **duels)
    await walk.run(mod, "queue-admin clear", then="Clear the queue", **duels)
    await walk.run(mod, "queue-admin pause", then="Open it again", **duels)
    await walk.run(mod, "queue-admin add", player=marten, **duels)
    await walk.run(mod, "queue-admin remove", player=marten)
    for duration in ("1h", "0"):
        await walk.run(mod, "queue-admin timeout", player=marten, duration=duration)
    for member in (marten, club.otter):
        await walk.run(mod, "queue-admin add", player=member, **duels)
    await walk.run(mod, "queue-admin start", **duels)
    await walk.run(marten, "queue sub")
    wanted = queues.card(club, "Substitute wanted")
    for member, label in ((club.heron, "Step in"), (club.heron, "No"), (club.otter, "Allow"), (club.heron, "Step in")):
        await walk.click(member, wanted, label)
    await walk.run(mod, "queue-admin sub", player=club.heron, substitute=marten)
    await walk.click(mod, await walk.click(mod, queues.card(club, "Game on"), "Draw"), "Cancel")
    await walk.click(mod, queues.card(club, "Game on"), "Call off")
    await queues.configure(club, **duels, min_rating=0)
    await club.advance(minutes=2)


async def play_in_queues(club, walk):
    otter, marten, badger, heron = everyone = club.otter, club.marten, club.badger, club.heron
    await moderate_a_queue(club, walk)
    panel = await walk.run(otter, "queue show", **MAIN)
    await walk.click(marten, panel, "Join")
    await walk.click(marten, panel, "Leave")
    for member in (marten, otter):
        await walk.run(member, "queue join", **MAIN)
    declined = queues.card(club, "Ready check")
    await walk.click(otter, declined, "Not now")
    await walk.run(marten, "queue leave")
    await walk.click(badger, declined, "Join")
    await walk.run(badger, "queue leave")

    async def start(members, **options):
        for member in members:
            await walk.run(member, "queue join", **options)
        game = queues.card(club, "Ready check")
        for member in members:
            await walk.click(member, game, "Ready")
        return game

    doubles = await start(everyone, team_size=2, **MAIN)
    game_id = await club.core.db.quick.value("SELECT max(id) FROM games")
    # The form behind **Lobby code**.
    await walk.submit(otter, await walk.press(otter, "game.recode", game_id), code="pine")
    await walk.press(marten, "game.code", game_id)
    await walk.click(otter, doubles, "Enter a score")
    await walk.click(otter, doubles, "Draw")
    lobby = await start([otter, marten, heron], lobby_size=3, **CHESS)
    game_id = await club.core.db.quick.value("SELECT max(id) FROM games")
    for member in (otter, marten):
        await walk.press(member, "queue.stakes", game_id)
    await walk.click(otter, lobby, "Report the places")
    await walk.click(marten, await walk.click(marten, lobby, "I'm out"), "I'm still in")
    for member in (marten, heron):
        await walk.click(member, lobby, "I'm out")
    hidden_id = await club.core.db.quick.value("SELECT id FROM players WHERE hidden")
    await walk.click(otter, lobby, "Change places")
    await walk.press(otter, "game.pick", game_id, 0, choose=hidden_id)
    await walk.press(otter, "game.move", game_id, hidden_id, 0, choose=2)
    await allow(club, CHESS["ladder"])
    await walk.press(otter, "game.left", game_id)
    await walk.press(otter, "game.leaver", game_id, 0, choose=hidden_id)
    await walk.press(otter, "game.stayed", game_id, hidden_id)
    await walk.press(otter, "game.leaver", game_id, 0, choose=hidden_id)
    await walk.press(otter, "game.strangers", game_id, 1)
    await club.run_jobs()
    await walk.click(club.mod, lobby, "Confirm")
    await walk.click(otter, lobby, "Play again")
    report = queues.card(club, "Match #")
    await walk.click(otter, report, "Play again")
    await walk.click(otter, report, "Withdraw")
    await walk.click(marten, queues.card(club, "Queue"), "Join")
    await walk.click(marten, queues.card(club, "Queue"), "Start with 2")
    for member in (otter, marten):
        await walk.run(member, "queue leave")
    await club.run_jobs()
    await walk.click(club.mod, lobby, "Call off")


async def hold_tournaments(club, walk, folder):
    await club.advance(minutes=2)
    otter, marten, badger, heron, mod = club.otter, club.marten, club.badger, club.heron, club.mod
    await walk.run(mod, "tournament-admin create", name="Pairs", format="swiss", team_size=2, rated=False, **MAIN)
    await walk.run(otter, "tournament join", teammates="Marten")
    await walk.click(marten, club.posts()[-1], "Join the team")
    await walk.run(marten, "tournament leave", then="Confirm")
    await walk.run(mod, "tournament-admin cancel", then="Confirm")

    live = await walk.run(mod, "tournament-admin create", name="Cup", format="single", **MAIN)
    await walk.click(heron, live, "Sign up")
    await walk.click(heron, live, "Withdraw")
    await walk.click(marten, live, "Sign up")
    await walk.run(mod, "tournament-admin check-in")
    await walk.click(marten, club.posts()[-1], "Check in")
    await walk.run(mod, "tournament-admin add", players="Otter, Badger, Heron, Stoat")
    await walk.press(otter, "tournament.entrants", 2, 1)
    await walk.run(mod, "tournament-admin seed", players="Otter, Badger, Heron, Stoat")
    for command in ("settings", "start"):
        await walk.run(mod, f"tournament-admin {command}")
    await club.run_jobs()
    for member in (otter, marten):
        for command in ("show", "next", "list"):
            await walk.run(member, f"tournament {command}")
        for label in ("Find me", "My next game"):
            await walk.click(member, live, label)
        await walk.press(member, "tournament.section", 2, 0, choose=0)
        await walk.press(member, "tournament.chances", 2)
    await walk.press(otter, "tournament.list", 1)
    walk.terminal("tournament show", "--name", "Cup", "--json", "--png", folder / "cup.png", writes=folder / "cup.png")
    await walk.run(mod, "tournament-admin result", winner="Stoat")
    await walk.press(otter, "tournament.chances", 2)
    await walk.run(mod, "tournament-admin forfeit", player=badger.name)
    await walk.run(mod, "tournament-admin remove", player="Stoat", then="Confirm")


async def arrange_games(club, walk):
    await club.advance(minutes=2)
    otter, marten, badger, heron = club.otter, club.marten, club.badger, club.heron
    duel = await walk.run(otter, "challenge", opponent=marten, **MAIN)
    await walk.click(marten, duel, "Accept")
    await walk.click(otter, duel, "Call off")
    form = await walk.press(marten, "challenge.new", 1)
    doubles = await walk.submit(marten, form, when="in 3 days", size="2")
    for member in (otter, badger, heron):
        await walk.click(member, doubles, "I'm in")
    await walk.click(otter, doubles, "Other pairs")
    await walk.click(heron, doubles, "Can't play")
    await walk.press(heron, "club.find")
    await walk.run(marten, "away", until="1d", then="I'm back")
    await walk.run(club.mod, "referee retire", player=marten, then="Bring back")


async def referee(club, walk):
    mod = club.mod
    await walk.run(mod, "referee disputes")
    await walk.press(mod, "referee.disputes", 1)
    await walk.press(mod, "referee.open", choose=8)
    await walk.press(mod, "referee.uphold", 8)
    await walk.submit(mod, await walk.press(mod, "referee.void", 8), **WHY)
    form = await walk.press(mod, "referee.correct", 8)
    await walk.submit(mod, form, **form_values(form) | {"score": "3-0", **WHY})
    await walk.run(mod, "referee resolve", number=8, decision="uphold", then="Confirm")
    await walk.run(mod, "referee record", winners="Stoat", losers="Marten", then="Confirm", **MAIN)
    await walk.run(mod, "referee edit", number=7, losers="Heron", **WHY)
    await walk.run(mod, "referee void", number=1, then="Confirm", **WHY)
    await walk.run(mod, "referee restore", number=1, then="Confirm")
    await walk.run(mod, "referee adjust", player=club.marten, points=5.0, then="Confirm", **MAIN, **WHY)
    await record(club.core, club.operator, [beats("Mink", "Vole")])
    await walk.run(club.otter, "claim", name="Mink", then="Withdraw")
    for verdict in ("Decline", "Approve"):
        await walk.run(club.marten, "claim", name="Mink")
        await club.run_jobs()
        await walk.click(mod, [post for post in club.posts() if verdict in post.buttons][-1], verdict)
    await walk.press(mod, "referee.likely", 0)
    linked = await walk.run(mod, "referee link", guest="Mink", player=club.marten, then="Confirm")
    await walk.click(mod, linked, "Undo a link")
    listed = await walk.submit(mod, await walk.run(mod, "referee night", **MAIN), results="Otter 9-7 Badger")
    if "Another game" in listed.buttons:
        listed = await walk.click(mod, listed, "Another game")
    await walk.click(mod, listed, "Confirm")
    night = next(post for post in club.posts() if "See the results" in post.buttons)
    await walk.click(club.marten, night, "See the results")
    await walk.click(mod, await walk.click(mod, night, "Undo"), "Confirm")
    card = await walk.run(club.badger, "match report", opponent=club.otter, result="draw", **MAIN)
    await walk.submit(club.otter, await walk.click(club.otter, card, "Fix the result"), result="win")
    await walk.click(club.badger, card, "Disagree")
    alert = await walk.run(mod, "referee resolve", number=int(re.search(r"#(\d+)", card.text)[1]))
    await walk.click(mod, await walk.click(mod, alert, "Uphold the first report"), "Cancel")
    await walk.run(mod, "referee ban", player=club.marten, **WHY)
    await walk.run(mod, "referee unban", player=club.marten)
    await walk.run(mod, "referee log", player=club.marten)
    await walk.press(mod, "referee.log", 1000, 0, 0, 0, 0)


async def run_the_league(club, walk):
    mod = club.mod
    await walk.run(mod, "league-admin record", players="Marten k4, Badger, Otter", entries=5, then="Save")
    await walk.run(mod, "league-admin edit", number=1, name="Opener", then="Save")
    await walk.run(mod, "league-admin void", number=1, then="Confirm", **WHY)
    await walk.run(mod, "league-admin restore", number=1, then="Confirm")
    await walk.run(mod, "league-admin formula", formula="p - f + 2 + 1111 * k")
    await walk.run(mod, "league-admin rules", counting="best", count=1)
    await walk.run(mod, "league-admin create", name="Other", formula="linear")
    await walk.run(mod, "league-admin manage", default_here=True)
    await walk.run(mod, "league-admin bonus", player="Marten", points=9.0, **WHY)
    await walk.run(mod, "league-admin bonus", player="Marten, Otter", points=9.0, **WHY)
    await walk.run(mod, "referee rename", guest="Vole", name="VOLE")
    await walk.run(mod, "wheel-admin grant", top=1, spins=3)
    await walk.click(club.marten, club.posts()[-1], "Spin")
    await walk.run(club.marten, "wheel spin")
    for member in (club.otter, club.marten, mod):
        await walk.run(member, "wheel spins", player="Marten")
    await walk.run(club.marten, "wheel odds")
    await walk.run(club.marten, "wheel compare", wheel="Bonus")
    await walk.run(mod, "wheel-admin reverse", spin=1, then="Confirm", **WHY)
    await walk.run(mod, "wheel-admin revoke", player="Marten", then="Confirm")
    await walk.run(mod, "wheel-admin grant", players="Vole")
    await walk.click(mod, club.posts()[-1], "Moderator: spin for a guest")
    await add_wheel(club, await competitions.pick_league(club.core, club.operator, "Poker"), PACK, name="Pack")
    await walk.run(mod, "wheel-admin grant", players="Marten", wheel="Pack")
    await walk.run(club.marten, "wheel spin", wheel="Pack")
    spin_id = await club.core.db.quick.value("SELECT spin_id FROM wheel_choices")
    for member in (mod, club.marten):
        await walk.press(member, "wheel-pick", spin_id, 0, 0)
    await walk.run(mod, "wheel-admin delete", wheel="Pack", then="Delete")
    await walk.run(mod, "wheel-admin edit")
    await walk.run(mod, "wheel-admin delete", then="Delete")
    await walk.run(mod, "wheel-admin create")


async def run_a_night(club, walk):
    mod, marten = club.mod, club.marten

    async def pick(seen, *names):
        [route] = [menu["custom_id"].partition(":")[0] for menu in seen.menus if "options" in menu]
        answer = await nights.pick(club, mod, seen, *names)
        walk.look_around(route, mod)
        walk.covered.add(route)
        return answer

    await walk.run(mod, "league-admin settings")
    card = await walk.run(mod, "league-admin open")
    for label in ("Join", "Leave"):
        await walk.click(marten, card, label)
    players = await pick(await walk.click(mod, card, "Add players"), "Marten", "Otter", "Badger", "Heron")
    await walk.click(mod, players, "Type names or guests")
    await club.choose(mod, players, [mod], menu=-1)
    walk.covered.add("night.members")
    await walk.click(mod, await pick(await walk.click(mod, players, "Remove a player"), "Keeper"), "Done")
    for name in ("Otter", "Badger"):
        await pick(await pick(await walk.click(mod, card, "Out"), name), "Marten")
    await pick(await walk.click(mod, card, "Out"), "Marten")
    await walk.click(mod, card, "Close the night")
    await walk.click(mod, card, "Undo")
    await walk.click(mod, await walk.click(mod, card, "Call off"), "Call it off")


async def run_the_server(club, walk):
    mod = club.mod
    await walk.run(mod, "board recap", **MAIN)
    await club.advance(days=5)
    walk.look_around("the recap, and reports that expire")
    for source in (MAIN, POKER):
        await walk.run(mod, "data export", what="standings", **source)
    await walk.run(mod, "data export", what="matches", **MAIN)
    await walk.run(mod, "data import", file=("club.csv", b"winner,loser\nVole,Shrew\n"), then="Import", **MAIN)
    await walk.run(mod, "data undo")
    await walk.press(mod, "undo-import", 2)
    await walk.run(mod, "ladder rules", scale=390, scope="season", **MAIN)
    for command in ("backtest", "default", "settings"):
        await walk.run(mod, f"ladder {command}", **MAIN)
    await walk.run(mod, "ladder switch", system="skill", **MAIN)
    await walk.run(mod, "ladder create", name="Spare", kind="elo")
    await walk.run(mod, "ladder rename", ladder="Spare", name="Old")
    await walk.run(mod, "ladder archive", ladder="Old")
    await walk.run(mod, "ladder list")
    for source, ids in ((MAIN, (1, 0)), (POKER, (0, 1))):
        await walk.run(mod, "season list", **source)
        await walk.press(mod, "season.page", *ids, 1)
        await walk.press(mod, "season.podium", *ids, choose=1)
        await walk.run(mod, "season start", name="Spring", ends="2026-06-01", then="Confirm", **source)
        await walk.run(mod, "season rename", name="Summer", **source)
        await walk.run(mod, "season cancel", **source)
    await walk.run(mod, "season end", then="Confirm", **CHESS)
    await walk.run(mod, "setup")
    await walk.run(club.otter, "help")
    await walk.press(club.otter, "help.topic", choose="matches")
    await walk.run(club.marten, "privacy hide")
    await walk.press(club.marten, "privacy.hide", 1)
    await walk.run(club.marten, "privacy nickname", shown=False)
    await walk.press(club.marten, "privacy.nickname", 0)
    await go_on_the_web(club, walk)


async def go_on_the_web(club, walk):
    """`tests/web` walks the site and the API themselves."""
    await walk.run(club.mod, "web publish")
    await walk.run(club.marten, "privacy web")
    await walk.press(club.marten, "privacy.web", 1)
    await walk.run(club.mod, "web key create", name="Arena")
    await walk.run(club.mod, "web key list")
    await walk.run(club.mod, "web key revoke", name="Arena")
    await walk.run(club.mod, "web unpublish")
    walk.terminal("publish", "club")
    walk.terminal("api-key", "Arena")
    walk.terminal("unpublish")
