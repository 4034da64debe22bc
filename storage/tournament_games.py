"""The rounds of a tournament that were paired, and the games that were scheduled for its draw."""

import json
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from storage import matches
from storage.engine.database import Reader, Row, Writer
from storage.games import Phase
from storage.tournaments import Tournament, update_rows


class Report(NamedTuple):
    id: int
    number: int
    status: matches.Status
    score: str | None
    closes_at: int | None
    sides: matches.Sides
    """In the order of the score."""


class Booking(NamedTuple):
    """The scheduled game of some seeds in one slot of the draw."""

    game_id: int
    slot: str
    seeds: tuple[int, ...]
    forfeits: tuple[int, ...]
    due_at: int | None
    alerted: bool
    phase: Phase
    channel_id: int
    """0 until it is announced."""
    card_id: int | None
    report: Report | None


class NewGame(NamedTuple):
    slot: str
    seeds: Sequence[int]
    sides: Sequence[Sequence[int]]
    starts_at: int
    length: str | None
    needs_winner: bool


async def pairings(db: Reader, tournament_id: int) -> list[list[tuple[int, ...]]]:
    stored = await db.column(
        "SELECT pairing FROM tournament_pairings WHERE tournament_id = ? ORDER BY number", tournament_id
    )
    return [[*map(tuple, json.loads(each))] for each in stored]


async def add_pairing(db: Writer, tournament_id: int, number: int, pairing: Sequence[Sequence[int]]) -> None:
    await db.run("INSERT INTO tournament_pairings VALUES (?, ?, ?)", tournament_id, number, json.dumps(pairing))


async def booking_rows(db: Reader, tournament_id: int) -> list[Row]:
    """For `booking_from`, which a large tournament runs off the event loop."""
    return await db.all(
        """SELECT game_id, slot, seeds, forfeits, due_at, alerted, phase, games.channel_id, games.card_id,
                  matches.id, number, status, score, closes_at,
                  (SELECT json_group_array(json_array(side, place, player_id)) FROM participants
                   WHERE match_id = matches.id)
           FROM tournament_games CROSS JOIN games ON games.id = game_id LEFT JOIN matches ON matches.id = match_id
           WHERE tournament_id = ? ORDER BY game_id""",
        tournament_id,
    )


def booking_from(row: Row) -> Booking:
    game_id, slot, seeds, forfeits, due_at, alerted, phase, channel_id, card_id, match_id, *match = row
    report = None
    if match_id:
        number, status, score, closes_at, seats = match
        sides: dict[int, tuple[list[int], int]] = {}
        for side, place, player_id in sorted(json.loads(seats)):
            sides.setdefault(side, ([], place))[0].append(player_id)
        report = Report(match_id, number, matches.Status(status), score, closes_at, [*sides.values()])
    drawn, absent = tuple(json.loads(seeds)), tuple(json.loads(forfeits))
    return Booking(game_id, slot, drawn, absent, due_at, bool(alerted), Phase(phase), channel_id, card_id, report)


async def book(db: Writer, tournament: Tournament, new: Sequence[NewGame], *, is_unrated: bool) -> list[int]:
    """Games in play with no channel, in bulk since a round robin has thousands. Returns their ids."""
    added = await db.column(
        """INSERT INTO games (owner, ladder_id, phase, channel_id, is_unrated, started_at, length, needs_winner)
           SELECT 'tournament', ?, 'playing', 0, ?,
                  json_extract(value, '$[0]'), json_extract(value, '$[1]'), json_extract(value, '$[2]')
           FROM json_each(?) ORDER BY key RETURNING id""",
        *(tournament.ladder.id, is_unrated, json.dumps([(e.starts_at, e.length, e.needs_winner) for e in new])),
    )
    by_id = dict(zip(sorted(added), new, strict=True))
    await db.run_many(
        "INSERT INTO tournament_games (game_id, tournament_id, slot, seeds) VALUES (?, ?, ?, ?)",
        ((game_id, tournament.id, each.slot, json.dumps(each.seeds)) for game_id, each in by_id.items()),
    )
    await db.run_many(
        "INSERT INTO game_seats (game_id, turn, side, player_id) VALUES (?, ?, ?, ?)",
        (
            (game_id, turn, *seat)
            for game_id, each in by_id.items()
            for turn, seat in enumerate((side, player) for side, team in enumerate(each.sides) for player in team)
        ),
    )
    return [*by_id]


async def update_bookings(db: Writer, game_ids: Iterable[int], **values: object) -> None:
    if "forfeits" in values:
        values["forfeits"] = json.dumps(values["forfeits"])
    await update_rows(db, "tournament_games", "game_id", game_ids, values)


async def update_game(db: Writer, game_id: int, **values: object) -> None:
    await update_rows(db, "games", "id", [game_id], values)
