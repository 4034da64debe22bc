"""A sheet that is edited at random and sent again gives what a first import of the edited sheet gives."""

import random
from dataclasses import dataclass, replace
from datetime import date, timedelta

import pytest

from bot.core import competitions
from bot.core.context import Actor
from bot.features import imports
from bot.features.ladders import verify
from bot.features.leagues import tables
from bot.scoring.formula import parse
from tests.imports.importing import bring, earned, undo

NAMES = ["Otter", "Marten", "Badger", "Night Heron", "Stoat", "Рысь", "Выдра", "Sable"]
FIRST_DAY = date(2025, 3, 1)
LEAGUE = imports.LeagueRequest("Fridays", parse("10 * (p - f + 1) + 3 * k"))
# No edit brings in a lookalike, so these are the truthful answers.
TRUTH = {"changed": "replace", "name": "same", "missing": "void"}
SEEDS = range(3)
SHEETS = 12
EDITS = ["add", "insert", "swap", "score", "winner", "player", "day", "respell", "dates", "delete", "rewrite"]


@dataclass(frozen=True)
class Game:
    day: int
    players: tuple[int, ...]
    """The best first."""
    figures: tuple[int, ...]
    """The score, or each player's knockouts."""
    name: str


class History:
    def __init__(self, chance, shape):
        self.chance, self.shape, self.names = chance, shape, [*NAMES]
        self.dated, self.scored, self.made = chance.random() < 0.7, chance.random() < 0.7, 0
        self.days = chance.choice([1, 3, 30])
        self.games = sorted((self.game() for _ in range(chance.randint(6, 25))), key=lambda game: game.day)

    def game(self, day=None):
        size = {"singles": 2, "doubles": 4}.get(self.shape) or self.chance.randint(3, 6)
        self.made += 1
        players = tuple(self.chance.sample(range(len(NAMES)), size))
        day = self.chance.randrange(self.days) if day is None else day
        return Game(day, players, self.figures(size), f"Night {self.made}")

    def figures(self, size):
        if self.shape == "events":
            return tuple(self.chance.randrange(3) for _ in range(size))
        return 11, self.chance.randrange(10)

    def edit(self):
        chance, games = self.chance, self.games
        at = chance.randrange(len(games))
        game = games[at]
        self.dated |= (edit := chance.choice(EDITS)) == "dates"
        match edit:
            case "add":
                games.append(self.game(games[-1].day + chance.randrange(2)))
            case "insert":
                games.insert(at, self.game(game.day))
            case "delete":
                del games[at : at + (len(games) > 5)]
            case "rewrite":
                games[at] = self.game(game.day + chance.choice([-1, 0, 1]))
            case "swap":
                games.insert(chance.randrange(len(games)), games.pop(at))
            case "score":
                games[at] = replace(game, figures=self.figures(len(game.players)))
            case "winner":
                games[at] = replace(game, players=game.players[::-1])
            case "player":
                other = chance.choice([each for each in range(len(NAMES)) if each not in game.players])
                games[at] = replace(game, players=(*game.players[:-1], other))
            case "day":
                games[at] = replace(game, day=game.day + chance.choice([-1, 1, 7]))
            case "respell":
                player = game.players[0]
                name = NAMES[player]
                self.names[player] = chance.choice([f"{name}.", f"{name[:-1]}x", f"{name} Jr", name.upper()])
        if self.dated:
            games.sort(key=lambda game: game.day)

    def text(self):
        header, rows = self.header(), []
        for game in self.games:
            day, names = [FIRST_DAY + timedelta(game.day)] * self.dated, [self.names[each] for each in game.players]
            if self.shape in ("lobbies", "events"):
                figures = [[figure] * (self.shape == "events") for figure in [*game.figures, *[0] * len(names)]]
                rows += [[*day, game.name, name, seat + 1, *figures[seat]] for seat, name in enumerate(names)]
            else:
                sides = " & ".join(names[: len(names) // 2]), " & ".join(names[len(names) // 2 :])
                rows.append([*day, *sides, *game.figures * self.scored])
        return "\n".join(",".join(map(str, row)) for row in [["date"] * self.dated + header, *rows])

    def header(self):
        if self.shape in ("lobbies", "events"):
            return ["event", "player", "place", "knockouts"] if self.shape == "events" else ["match", "player", "place"]
        return ["team1", "team2", "score1", "score2"] if self.scored else ["winner", "loser"]


async def table(core, actor, shape):
    """By each name's start, which no respelling changes."""
    if shape != "events":
        figures = await earned(core, guild_id=actor.guild_id)
    else:
        found = await tables.get(core, await competitions.pick_league(core, actor, "Fridays"))
        figures = {found.players[row.player].name: row.points for row in found.rows}
    return sorted((name[:3].lower(), round(figure, 6)) for name, figure in figures.items())


@pytest.mark.parametrize("shape", ["singles", "doubles", "lobbies", "events"])
@pytest.mark.parametrize("seed", SEEDS)
async def test_it_equals_a_fresh_import_and_undo_takes_it_back(core, seed, shape):
    chance = random.Random(f"{seed} {shape}")
    request = imports.answered(LEAGUE if shape == "events" else imports.Request("Main"), TRUTH)
    for number in range(1, SHEETS // len(SEEDS) + 1):
        history, club = History(chance, shape), Actor.operator(10 * number)
        await bring(core, earlier := history.text(), request, actor=club)
        for version in (1, 2):
            core.clock.advance(days=1)
            before, fresh = await table(core, club, shape), Actor.operator(10 * number + version)
            for _ in range(chance.randint(1, 4)):
                history.edit()
            story = f"{earlier}\n\n{(earlier := history.text())}"
            done = await bring(core, earlier, request, actor=club)
            expected = await bring(core, earlier, request, actor=fresh)
            assert await table(core, club, shape) == await table(core, fresh, shape), story
            if done.number:
                assert len(done.top) == len(expected.top), story
                assert shape != "events" or [row.figure for row in done.top] == [row.figure for row in expected.top]
            assert not (await bring(core, earlier, imports.answered(request, {"name": "same"}), actor=club)).has_work
        if done.number:
            await undo(core, club, done.number)
            assert await table(core, club, shape) == before, story
    assert not any(verdict.problems for verdict in await verify.verify(core, None, lambda _done, _total: None))
