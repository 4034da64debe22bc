"""Matches, events and standings as CSV, in columns that the importer reads back."""

import json
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, time
from zoneinfo import ZoneInfo

from bot.core.context import Core, off_loop
from bot.features.imports.matching import bare
from bot.features.imports.sheets.layout import EVENT_FIELDS, FINISH_FIELDS
from bot.features.ladders import standings
from bot.features.leagues import results, tables
from bot.files.csv_writer import write_csv
from bot.scoring.league.points import rounded
from bot.scoring.ratings.kinds import format_of
from bot.scoring.ratings.system import Format
from bot.text.moments import moment_at
from bot.text.names import MAX_NAME_LENGTH, name_key
from bot.text.score import parse_score
from storage import guilds, players
from storage.engine.database import Reader, Row
from storage.exports import exports
from storage.ladders import Ladder
from storage.leagues.leagues import League
from storage.players import Player

People = Mapping[int, tuple[str, str | None]]


async def ladder_matches(core: Core, ladder: Ladder, language: str) -> bytes:
    async with core.db.read() as db:
        zone, people = await _zone_and_people(db, ladder.guild_id)
        matches = await exports.confirmed_matches(db, ladder.id)
        size = await exports.largest_side(db, ladder.id)
    if format_of(ladder.kind) is Format.LOBBY:
        header, rows = ["match", "date", "player", "place", "discord_id"], _lobby_rows(matches, people, zone)
    else:
        sides = ["player1", "player2"] if size == 1 else ["team1", "team2"]
        seats = sides if size == 1 else [f"{side}_player{n}" for side in sides for n in range(1, size + 1)]
        header = ["match", "date", *seats, "result", "score1", "score2", "sets", *(f"{seat}_id" for seat in seats)]
        rows = _side_rows(matches, people, zone, sides, size)
    return await off_loop(len(matches), lambda: write_csv(header, rows, language=language))


async def ladder_standings(core: Core, ladder: Ladder, language: str) -> bytes:
    everyone = await standings.everyone(core, ladder)
    header = ["rank", "name", "rating", "earned", "decay", "matches", "wins", "losses", "draws", "discord_id"]
    rows = (
        [
            placing.rank,
            player.name,
            *(round(figure, 2) for figure in (placing.rating, placing.earned, placing.decay)),
            *(standing.matches, standing.wins, standing.losses, standing.draws),
            _id(player),
        ]
        for placing, player, standing in everyone
    )
    return await off_loop(len(everyone), lambda: write_csv(header, rows, language=language))


async def league_events(core: Core, league: League, language: str) -> bytes:
    async with core.db.read() as db:
        zone, people = await _zone_and_people(db, league.guild_id)
        events = [held for held in await results.of_league(db, league) if not held.event.voided]
    header = ["event", "date", "player", "place", "points", *FINISH_FIELDS, *EVENT_FIELDS, "discord_id"]
    rows = (
        [
            name,
            _when(held.event.played_at, zone),
            people[line.player_id][0],
            line.finish.place,
            line.points and rounded(line.points),
            *(getattr(line.finish, field) for field in FINISH_FIELDS),
            *map(held.event.terms.get, EVENT_FIELDS),
            people[line.player_id][1],
        ]
        for held, name in zip(events, _told_apart(events, zone), strict=True)
        for line in held.lines
    )
    return await off_loop(sum(len(held.lines) for held in events), lambda: write_csv(header, rows, language=language))


def _told_apart(events: Sequence[results.Held], zone: ZoneInfo) -> Iterator[str]:
    """Two events of one name and day would read back as one, so the second is given its number."""
    seen = set()
    for event in (held.event for held in events):
        name, number = event.name or "", f" #{event.number}"
        key = bare(name_key(name)), moment_at(event.played_at, zone).date()
        yield name if name and key not in seen else (name[: MAX_NAME_LENGTH - len(number)] + number).strip()
        seen.add(key)


async def league_standings(core: Core, league: League, language: str) -> bytes:
    table = await tables.get(core, league)
    opened = table.has_openings
    header = ["rank", "name", "points", "events", "wins", "discord_id", *["opening"] * opened]
    rows = (
        [
            row.rank,
            (player := table.players[row.player]).name,
            rounded(row.points),
            row.events,
            row.wins,
            _id(player),
            *[row.opening and rounded(row.opening.points)] * opened,
        ]
        for row in table.rows
    )
    return await off_loop(len(table.rows), lambda: write_csv(header, rows, language=language))


async def _zone_and_people(db: Reader, guild_id: int) -> tuple[ZoneInfo, People]:
    people = {player.id: (player.name, _id(player)) for player in await players.everyone(db, guild_id)}
    return (await guilds.get(db, guild_id)).zone, people


def _id(player: Player) -> str | None:
    """As text, because a spreadsheet rounds a number this long."""
    return None if player.discord_id is None else str(player.discord_id)


def _when(at: int, zone: ZoneInfo) -> date:
    """Without an offset, or Excel would not see a date."""
    local = moment_at(at, zone).replace(tzinfo=None)
    return local.date() if local.time() == time() else local


def _lobby_rows(matches: Sequence[Row], people: People, zone: ZoneInfo) -> Iterator[list[object]]:
    for number, at, _score, seats in matches:
        for _side, place, player in json.loads(seats):
            name, discord_id = people[player]
            yield [number, _when(at, zone), name, place, discord_id]


def _side_rows(
    matches: Sequence[Row], people: People, zone: ZoneInfo, labels: Sequence[str], size: int
) -> Iterator[list[object]]:
    for number, at, score, seats in matches:
        teams: list[list[tuple[str | None, str | None]]] = [[], []]
        places = [0, 0]
        for side, place, player in json.loads(seats):
            teams[side].append(people[player])
            places[side] = place
        names, ids = zip(*(seat for team in teams for seat in team + [(None, None)] * (size - len(team))), strict=True)
        result = "draw" if places[0] == places[1] else labels[places[0] > places[1]]
        yield [number, _when(at, zone), *names, result, *_score_cells(score), *ids]


def _score_cells(text: str | None) -> tuple[object, object, object]:
    """A plain score takes two cells, which can be summed and which Excel cannot mistake for a date."""
    if text and len((score := parse_score(text)).sets) == 1 and not (score.stopped or score.sets[0].tiebreak):
        return score.sets[0].first, score.sets[0].second, None
    return None, None, text
