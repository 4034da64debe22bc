"""The whole draw, as one function of a tournament's history."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.scoring.tournaments.bracket import play_bracket
from bot.scoring.tournaments.cut import across_tables, kept_apart
from bot.scoring.tournaments.draw import Draw, Game, Phase, Place, Round, Stage, Status, Table
from bot.scoring.tournaments.groups import play_group, snake
from bot.scoring.tournaments.history import History, Referee
from bot.scoring.tournaments.lobbies import lobby_rows
from bot.scoring.tournaments.plan import Format
from bot.scoring.tournaments.tables import group_rows, outcomes_of, swiss_rows

FINAL_LOBBY = "F1.1"


class PlayedGroup(NamedTuple):
    history: History
    """Of its own members only."""
    games: Sequence[Game]
    table: Table


def derive(history: History, known: dict[int, PlayedGroup] | None = None) -> Draw:
    """For entrants that have passed `Plan.check`. Groups are kept in `known`, and used again while they hold."""
    referee = Referee(history)
    if history.plan.format.is_knockout:
        games, places = play_bracket(history.plan, history.entrants, referee)
        return Draw(tuple(games), tuple(places), Phase.FINISHED if _done(games) else Phase.OPENING)
    if history.plan.format is Format.ROUND_ROBIN:
        return _with_cut(history, referee, _groups(history, {} if known is None else known))
    return _with_cut(history, referee, _paired_rounds(history, referee))


def _done(games: Sequence[Game]) -> bool:
    return all(game.status is Status.DONE for game in games)


def _groups(history: History, known: dict[int, PlayedGroup]) -> Draw:
    plan = history.plan
    games: list[Game] = []
    tables = []
    for group, own in enumerate(history.split(snake(history.entrants, plan.group_count(len(history.entrants))))):
        played = known.get(group)
        if played is None or played.history != own:
            its_games = list(play_group(group, own.entrants, plan.cycles, Referee(own)))
            rows = group_rows(own.entrants, outcomes_of(plan, its_games), own.left_before_cut())
            played = known[group] = PlayedGroup(own, its_games, Table(Stage.GROUP, group, tuple(rows)))
        games += played.games
        tables.append(played.table)
    games.sort(key=lambda game: game.round.overall)
    return Draw(tuple(games), (), Phase.OPENING, tuple(tables))


def _paired_rounds(history: History, referee: Referee) -> Draw:
    plan, entrants, left = history.plan, history.entrants, history.left_before_cut()
    swiss = plan.format is Format.SWISS
    stage, letter, settle = (Stage.SWISS, "S", referee.duel) if swiss else (Stage.LOBBY, "R", referee.lobby)
    paired = len(history.pairings)
    rounds = max(paired, plan.round_count(len(entrants)))
    games: list[Game] = []
    byes = {}
    for number, pairing in enumerate(history.pairings, 1):
        round_ = Round(stage, number, rounds, number)
        for index, sides in enumerate(sides for sides in pairing if len(sides) > 1):
            games.append(settle(Game(f"{letter}{number}.{index + 1}", round_, index, tuple(sides))))
        if alone := tuple(sides[0] for sides in pairing if len(sides) == 1):
            byes[number] = alone
    if swiss:
        complete = min((game.round.number - 1 for game in games if not game.places), default=paired)
        outcomes = outcomes_of(plan, games, [entrant for alone in byes.values() for entrant in alone])
        rows = swiss_rows(plan, entrants, outcomes, left, complete)
    else:
        rows = lobby_rows(history, games, left)
    goes_on = paired < rounds and _done(games) and sum(entrant not in left for entrant in entrants) > 1
    tables = (Table(stage, 0, tuple(rows)),)
    return Draw(tuple(games), (), Phase.OPENING, tables, byes, to_pair=paired + 1 if goes_on else None)


def _with_cut(history: History, referee: Referee, draw: Draw) -> Draw:
    rows = across_tables(draw.tables, history.entrants)
    best = [row for row in rows[: history.plan.cut(len(rows))] if not row.withdrawn]
    through = {row.entrant for row in best}
    tables = tuple(
        replace(table, rows=tuple(replace(row, advances=True) if row.entrant in through else row for row in table.rows))
        for table in draw.tables
    )
    over = _done(draw.games) and draw.to_pair is None
    places = [Place(row.entrant, rank, out=over or row.withdrawn) for rank, row in enumerate(rows, 1)]
    if not over or len(best) < 2:
        return replace(draw, tables=tables, places=tuple(places), phase=Phase.FINISHED if over else Phase.OPENING)

    seeds = kept_apart(best, tables)
    after = max((game.round.overall for game in draw.games), default=0)
    if history.plan.format is Format.LOBBIES:
        games, places[: len(seeds)] = _final_lobby(seeds, referee, after)
    else:
        games, places[: len(seeds)] = play_bracket(history.plan, seeds, referee, after)
    phase = Phase.FINISHED if _done(games) else Phase.AFTER_CUT
    return Draw((*draw.games, *games), tuple(places), phase, tables, draw.byes, tuple(seeds))


def _final_lobby(seeds: Sequence[int], referee: Referee, after: int) -> tuple[list[Game], list[Place]]:
    """Its order is the tournament's, and the table breaks its ties."""
    game = referee.lobby(Game(FINAL_LOBBY, Round(Stage.FINAL_LOBBY, 1, 1, after + 1), 0, tuple(seeds)))
    taken = dict(zip(game.entrants, game.places or [1] * len(game.sides), strict=True))
    order = sorted(seeds, key=lambda entrant: taken.get(entrant, len(seeds) + 1))
    done = game.status is Status.DONE
    return [game], [Place(entrant, rank, done or entrant not in taken) for rank, entrant in enumerate(order, 1)]
