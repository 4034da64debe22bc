import json
from contextlib import suppress
from functools import partial
from random import Random

import pytest

from bot.errors import UserError
from bot.features.imports.sheets import SheetOptions
from bot.features.imports.tools import read_league_file
from bot.files.uploads import zipped
from bot.i18n import ENGLISH
from tests.imports.tools import writers
from tests.imports.tools.writers import IDS, NAMES, games_of, history, read

# The writer, the largest team, whether it has draws, and whether it has Discord ids.
TOOLS = {
    "neatqueue": (writers.neatqueue_history, 4, False, True),
    "neatqueue with numbers for ids": (partial(writers.neatqueue_history, as_id=int), 4, False, True),
    "team up": (writers.team_up, 4, True, True),
    "challonge": (writers.challonge, 1, True, False),
    "start.gg": (writers.start_gg, 2, False, False),
    "pgn": (writers.pgn, 1, True, False),
    "trf": (writers.trf, 1, True, False),
}
TABLES = [writers.neatqueue_csv, partial(writers.neatqueue_csv, ids=True), writers.neatqueue_json]
ODD_VALUES = [None, True, -1, 0, 2, 10**30, 1.5, float("nan"), "", "x", "²", "\ud83e", "9" * 5000, [], [[]], [7], {}]


def saved(random, content):
    if not isinstance(content, str):
        content = json.dumps(content, indent=random.choice([None, 2]), ensure_ascii=random.random() < 0.5)
    lines = content.replace("\r\n", "\n").replace("\n", random.choice(["\n", "\r\n", "\r"]))
    data = lines.encode(random.choice(["utf-8", "utf-8-sig", "utf-16"]))
    return zipped("file.txt", data) if random.random() < 0.2 else data


def unordered(games):
    return [game._replace(first=set(game.first), second=set(game.second)) for game in games]


@pytest.mark.parametrize("tool", TOOLS)
def test_a_history_reads_back(tool):
    write, largest_team, draws, has_ids = TOOLS[tool]
    for seed in range(25):
        random = Random(seed)
        games = history(random, random.randint(1, 40), team=random.randint(1, largest_team), draws=draws)
        sheet = read(saved(random, write(games)))
        if tool == "trf":
            games = [game._replace(at=game.at.date()) for game in games]
        assert (unordered(games_of(sheet)), sheet.problems) == (unordered(games), [])
        for player in {player for match in sheet.matches for side in match.sides for player in side.players}:
            assert player.discord_id == (IDS[player.name] if has_ids else None)


def random_table(random):
    rows = []
    for name in random.sample(NAMES, random.randint(1, len(NAMES))):
        rating, wins, losses = round(random.uniform(-50, 3000), random.randint(0, 2)), *random.choices(range(99), k=2)
        rows.append((name, rating, wins + losses + random.randint(0, 2), wins, losses, round(rating + 20, 2)))
    return rows


@pytest.mark.parametrize("write", TABLES)
def test_a_table_reads_back(write):
    for seed in range(25):
        table = random_table(random := Random(seed))
        rows = read(saved(random, write(table))).ratings
        assert [(row.player.name, row.rating, row.matches, row.wins, row.losses, row.peak) for row in rows] == table
        ids = [None if write is writers.neatqueue_csv else IDS[name] for name, *_record in table]
        assert [row.player.discord_id for row in rows] == ids


def spoilt(random, content):
    """With one value of the JSON, or a few characters of the text, replaced."""
    if isinstance(content, str):
        at = random.randrange(len(content))
        piece = random.choice(["", " ", '"', "\n", "[", "]", "0", "²", "?", "é", "\t", content[at // 2 :][:150]])
        return content[:at] + piece + content[at + random.choice([0, 1, 1, 5, 99]) :]
    if not isinstance(content, dict | list) or not content or random.random() < 0.08:
        return random.choice(ODD_VALUES)
    copy = content.copy()
    key = random.choice([*copy] if isinstance(copy, dict) else range(len(copy)))
    copy[key] = random.choice(ODD_VALUES) if isinstance(copy[key], str) else spoilt(random, copy[key])
    return copy


def check_spoilt_file(write, seed):
    random = Random(seed)
    content = write(random_table(random) if write in TABLES else history(random, 4))
    for _fault in range(random.randint(1, 3)):
        content = spoilt(random, content) or content
    with suppress(UserError):
        sheet = read(content)
        ENGLISH(sheet.describe_columns()).encode(), ENGLISH(sheet.list_problems()).encode()
        for match in sheet.matches:
            players = [player for side in match.sides for player in side.players]
            assert len({player.discord_id or player.key for player in players}) == len(players) >= 2
            assert all(player.name.encode() for player in players)
            assert min(side.place for side in match.sides) == 1


@pytest.mark.parametrize("write", [*(tool[0] for tool in TOOLS.values()), *TABLES], ids=range(10))
def test_a_spoilt_file_gives_sound_matches_or_a_message(write):
    for seed in range(60):
        check_spoilt_file(write, seed)


@pytest.mark.parametrize("tool", TOOLS)
def test_limits_and_leagues(tool):
    data = saved(Random(1), TOOLS[tool][0](history(Random(1), 11)))
    with pytest.raises(UserError, match="more than 10 rows"):
        read(data, max_rows=10)
    with pytest.raises(UserError, match="into a ladder, not a league"):
        read_league_file(data, SheetOptions())
