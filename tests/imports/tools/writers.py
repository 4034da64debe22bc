"""Writes an invented history as each tool would."""

import csv
import io
import json
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from bot.features.imports.sheets import SheetOptions
from bot.features.imports.tools import read_ladder_file

NAMES = ["Otter", "Marten, Pine", "Рысь", 'The "Heron"', "[LYN] Lynx", "José", "Stoat & Co", "007"]
IDS = {name: 308_123_456_789_012_301 + 1_000_003 * index for index, name in enumerate(NAMES)}
START = datetime(2025, 3, 5, 18, 0, 7, tzinfo=UTC)


class Game(NamedTuple):
    at: datetime
    first: tuple[str, ...]
    second: tuple[str, ...]
    lead: int


def history(random, length, *, team=1, draws=False):
    games = []
    for index in range(length):
        names = random.sample(NAMES, 2 * team)
        lead = random.choice([1, -1, 0] if draws else [1, -1])
        games.append(Game(START + timedelta(minutes=50 * index), tuple(names[:team]), tuple(names[team:]), lead))
    return games


def read(content, lobbies=False, **options):
    if not isinstance(content, str | bytes):
        content = json.dumps(content)
    data = content.encode(errors="replace") if isinstance(content, str) else content
    return read_ladder_file(data, SheetOptions(**options), lobbies)


def games_of(sheet):
    return [
        Game(played, *(tuple(p.name for p in side.players) for side in sides), sides[1].place - sides[0].place)
        for _line, played, sides, *_rest in sheet.matches
    ]


def neatqueue_history(games, as_id=str):
    data = [
        {
            "game": "Main",
            "game_num": number,
            "time": game.at.strftime("%Y-%m-%d %H:%M:%S"),
            "teams": [[{"name": name, "id": as_id(IDS[name]), "mmr": 1000} for name in team] for team in game[1:3]],
            "winner": 0 if game.lead > 0 else 1,
        }
        for number, game in enumerate(games, 1)
    ]
    return {"data": data[::-1], "pagination": {"total_items": len(data)}}


def team_up(games):
    matches = [
        {
            "timestamp": int(game.at.timestamp()) * 1000 + 250,
            "results": [
                {"place": 1 + (lead < 0), "players": [{"player_id": str(IDS[n]), "display_name": n} for n in team]}
                for team, lead in ((game.first, game.lead), (game.second, -game.lead))
            ],
        }
        for game in games
    ]
    return {"matches": matches[::-1], "total_matches": len(matches)}


def challonge(games):
    participants = [
        {"id": 100 + index, "name": name * (index % 2), "username": name, "group_player_ids": [200 + index]}
        for index, name in enumerate(NAMES)
    ]
    matches = []
    for number, game in enumerate(games, 1):
        first, second = ((100, 200)[number % 2] + NAMES.index(name) for [name] in game[1:3])
        match = {"id": number, "state": "complete", "player1_id": first, "player2_id": second}
        match["winner_id"], match["scores_csv"] = [(None, "1-1"), (first, "3-1,2-3,3-0"), (second, "0-2")][game.lead]
        match["started_at"] = (START - timedelta(hours=6)).strftime("%Y-%m-%dT%H:%M:%S.000-05:00")
        match["updated_at"] = (game.at - timedelta(hours=5)).strftime("%Y-%m-%dT%H:%M:%S.123-05:00")
        matches.append({"match": match})
    return {"tournament": {"participants": [{"participant": each} for each in participants], "matches": matches}}


def start_gg(games):
    def slot(team, won):
        entrant = {"id": sum(10 ** NAMES.index(name) for name in team), "name": " / ".join(team)}
        return {"entrant": entrant, "standing": {"stats": {"score": {"value": 2 if won else 1}}}}

    nodes = []
    for number, game in enumerate(games, 1):
        slots = [slot(game.first, game.lead > 0), slot(game.second, game.lead < 0)]
        winner = slots[game.lead < 0]["entrant"]["id"]
        nodes.append({"id": number, "winnerId": winner, "completedAt": int(game.at.timestamp()), "slots": slots})
    return {"data": {"event": {"sets": {"nodes": nodes[::-1]}}}}


def pgn_game(moves="1. e4 { [%clk 0:03:00]\n[%eval 0.2] } e5 (1... c5) $1", **tags):
    tags = {"Event": "Club", "White": "Otter", "Black": "Marten", "Result": "1-0"} | tags
    written = "".join('[{} "{}"]\n'.format(key, value.replace('"', '\\"')) for key, value in tags.items())
    return f"{written}\n{moves} {tags['Result']}\n\n"


def pgn(games):
    return "".join(
        pgn_game(
            White=game.first[0],
            Black=game.second[0],
            Result=["1/2-1/2", "1-0", "0-1"][game.lead],
            UTCDate=game.at.strftime("%Y.%m.%d"),
            UTCTime=game.at.strftime("%H:%M:%S"),
        )
        for game in games
    )


def trf_line(number, name, *rounds):
    details = f"001 {number:4} m    {name:33} 1500 GER    12345678 1990/00/00  1.0 {number:4}"
    return details + "".join(f"  {each:>8}" for each in rounds) + "\r\n"


def trf(games):
    """A game to a round."""
    text = "012 Club\r\n042 2025/03/05\r\n" + f"{'132':89}" + "".join(f"  {g.at:%y/%m/%d}" for g in games) + "\r\n"
    for number, name in enumerate(NAMES, 1):
        rounds = [
            f"{NAMES.index(game.second[0]) + 1} w {'=10'[game.lead]}"
            if (name,) == game.first
            else f"{NAMES.index(game.first[0]) + 1} b {'=01'[game.lead]}"
            if (name,) == game.second
            else "0000 - Z"
            for game in games
        ]
        text += trf_line(number, name, *rounds)
    return text


def neatqueue_json(table, month="alltime"):
    keys = "mmr", "totalgames", "wins", "losses", "peak_mmr"
    data = [{"id": str(IDS[name]), "name": name, "stats": dict(zip(keys, row, strict=True))} for name, *row in table]
    return {"queue_name": "Main", "months": [{"month": month, "data": data}]}


def neatqueue_csv(table, *, ids=False):
    writer = csv.writer(out := io.StringIO())
    header = "Rank,Player Name,IGN,MMR,Wins,Losses,Total Games,Win Rate,Streak,Peak MMR,Peak Streak"
    writer.writerow(header.split(",") + ["Player ID"] * ids)
    for rank, (name, mmr, games, wins, losses, peak) in enumerate(table, 1):
        writer.writerow([rank, name, "", mmr, wins, losses, games, "50.0%", -1, peak, 3] + [f'="{IDS[name]}"'] * ids)
    return out.getvalue()
