"""Matches, events and standings as CSV, in columns that the importer reads back."""

import json
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import date, time
from functools import partial
from itertools import chain
from zoneinfo import ZoneInfo

from bot.core.context import Core, off_loop
from bot.features.imports.matching import bare
from bot.features.imports.sheets.extras import IDLE_SINCE, LADDER_COLUMNS, LEAGUE_COLUMNS
from bot.features.imports.sheets.layout import EVENT_FIELDS, FINISH_FIELDS
from bot.features.imports.sheets.model import STRANGER_CELL, Extra
from bot.features.ladders import standings
from bot.features.leagues import results, tables
from bot.files.csv_writer import write_csv
from bot.scoring.league.points import rounded
from bot.scoring.ratings.entries import Adjustment
from bot.scoring.ratings.kinds import format_of
from bot.scoring.ratings.system import Format
from bot.text.moments import moment_at
from bot.text.names import MAX_NAME_LENGTH, name_key
from bot.text.score import parse_score
from storage import guilds, players
from storage.engine.database import Reader, Row
from storage.exports import exports
from storage.ladders import Ladder
from storage.leagues import league_results, leagues, openings
from storage.leagues.leagues import League
from storage.ledger import BEGINNING, adjustments_from
from storage.matches import read_places
from storage.players import Player

People = Mapping[int, tuple[str, str | None]]


async def ladder_matches(core: Core, ladder: Ladder, language: str) -> bytes:
    async with core.db.read() as db:
        zone, people = await _zone_and_people(db, ladder.guild_id)
        matches = await exports.confirmed_matches(db, ladder.id)
        size = await exports.largest_side(db, ladder.id)
        maps, characters = await exports.has_picks(db, ladder.id)
        leavers = await exports.has_leavers(db, ladder.id)
        adjustments = [Adjustment(*row) for row in await adjustments_from(db, ladder.id, BEGINNING)]
    rows_of: Callable[[Sequence[Row]], Iterable[list[object]]]
    if format_of(ladder.kind) is Format.LOBBY:
        header = ["match", "date", "player", "place", "discord_id", *["map"] * maps, *["character"] * characters]
        header += ["left"] * leavers
        rows_of = partial(_lobby_rows, people=people, zone=zone, maps=maps, characters=characters, leavers=leavers)
    else:
        sides = ["player1", "player2"] if size == 1 else ["team1", "team2"]
        seats = sides if size == 1 else [f"{side}_player{n}" for side in sides for n in range(1, size + 1)]
        header = ["match", "date", *seats, "result", "score1", "score2", "sets", *(f"{seat}_id" for seat in seats)]
        header += ["map"] * maps + [f"{seat}_character" for seat in seats] * characters
        rows_of = partial(
            _side_rows, people=people, zone=zone, labels=sides, size=size, maps=maps, characters=characters
        )
    extra = LADDER_COLUMNS if adjustments else []

    def rows() -> Iterator[list[object]]:
        done = 0
        for each in adjustments:
            upto = bisect_left(matches, (each.at, each.seq), key=lambda match: (match[1], match[4]))
            yield from _padded(rows_of(matches[done:upto]), len(extra))
            yield [None] * len(header) + _adjustment_cells(each, people, zone)
            done = upto
        yield from _padded(rows_of(matches[done:]), len(extra))

    return await off_loop(len(matches) + len(adjustments), lambda: write_csv(header + extra, rows(), language=language))


def _adjustment_cells(each: Adjustment, people: People, zone: ZoneInfo) -> list[object]:
    return [
        (Extra.RATING if each.absolute else Extra.ADJUSTMENT).value,
        _when(each.at, zone),
        *people[each.player],
        *(each.points, each.played, each.wins, each.losses, each.draws, each.peak),
        each.active_at and _when(each.active_at, zone),
    ]


def _padded(rows: Iterable[Sequence[object]], cells: int) -> Iterator[list[object]]:
    return ([*row, *[None] * cells] for row in rows)


async def ladder_standings(core: Core, ladder: Ladder, language: str) -> bytes:
    everyone = await standings.everyone(core, ladder)
    header = ["rank", "name", "rating", "earned", "decay", "matches", "wins", "losses", "draws", "discord_id"]
    header += ["peak", IDLE_SINCE]
    zone = (await guilds.get(core.db.quick, ladder.guild_id)).zone
    rows = (
        [
            placing.rank,
            player.name,
            *(round(figure, 2) for figure in (placing.rating, placing.earned, placing.decay)),
            *(standing.matches, standing.wins, standing.losses, standing.draws),
            _id(player),
            round(standing.peak, 2),
            standing.last_played and _when(standing.last_played, zone),
        ]
        for placing, player, standing in everyone
    )
    return await off_loop(len(everyone), lambda: write_csv(header, rows, language=language))


async def league_events(core: Core, league: League, language: str) -> bytes:
    async with core.db.read() as db:
        zone, people = await _zone_and_people(db, league.guild_id)
        events = [held for held in await results.of_league(db, league) if not held.event.voided]
        beside = await _league_extras(db, league, people, zone)
    has_final = any(held.event.is_final for held in events)
    terms = [name for name in EVENT_FIELDS if name != "is_final"]
    header = [
        "event",
        "date",
        "player",
        "place",
        "points",
        *FINISH_FIELDS,
        *terms,
        "discord_id",
        *["is_final"] * has_final,
    ]
    rows = (
        [
            name,
            _when(held.event.played_at, zone),
            people[line.player_id][0],
            line.finish.place,
            line.points and rounded(line.points),
            *(getattr(line.finish, field) for field in FINISH_FIELDS),
            *map(held.event.terms.get, terms),
            people[line.player_id][1],
            *["yes" if held.event.is_final else None] * has_final,
        ]
        for held, name in zip(events, _told_apart(events, zone), strict=True)
        for line in held.lines
    )
    extra = LEAGUE_COLUMNS if beside else []
    every = chain(_padded(rows, len(extra)), ([None] * len(header) + cells for cells in beside))
    size = sum(len(held.lines) for held in events) + len(beside)
    return await off_loop(size, lambda: write_csv(header + extra, every, language=language))


async def _league_extras(db: Reader, league: League, people: People, zone: ZoneInfo) -> list[list[object]]:
    totals: list[list[object]] = [
        [Extra.OPENING.value, _when(season.started_at, zone), *people[player], *total, None]
        for season in await leagues.seasons(db, league.id)
        for player, *total in await openings.of_season(db, season.id)
    ]
    return totals + [
        [Extra.BONUS.value, _when(at, zone), *people[player], points, None, None, reason]
        for _id, player, points, at, reason in await league_results.bonuses_of_league(db, league.id)
    ]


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


def _lobby_rows(
    matches: Sequence[Row], people: People, zone: ZoneInfo, maps: bool, characters: bool, leavers: bool
) -> Iterator[list[object]]:
    for number, at, _score, seats, _seq, map_name, strangers in matches:
        rows = [
            (place, *people[player], character, left) for _side, place, player, character, left in json.loads(seats)
        ]
        rows += [(place, STRANGER_CELL, None, None, False) for place in read_places(strangers)]
        for place, name, discord_id, character, left in sorted(rows, key=lambda row: row[0]):
            extras = [*[map_name] * maps, *[character] * characters, *["yes" if left else None] * leavers]
            yield [number, _when(at, zone), name, place, discord_id, *extras]


def _side_rows(
    matches: Sequence[Row],
    people: People,
    zone: ZoneInfo,
    labels: Sequence[str],
    size: int,
    maps: bool,
    characters: bool,
) -> Iterator[list[object]]:
    for number, at, score, seats, _seq, map_name, _strangers in matches:
        teams: list[list[tuple[str | None, ...]]] = [[], []]
        places = [0, 0]
        for side, place, player, character, _left in json.loads(seats):
            teams[side].append((*people[player], character))
            places[side] = place
        padded = (seat for team in teams for seat in team + [(None, None, None)] * (size - len(team)))
        names, ids, played = zip(*padded, strict=True)
        result = "draw" if places[0] == places[1] else labels[places[0] > places[1]]
        yield [
            number,
            _when(at, zone),
            *names,
            result,
            *_score_cells(score),
            *ids,
            *[map_name] * maps,
            *played * characters,
        ]


def _score_cells(text: str | None) -> tuple[object, object, object]:
    """A plain score takes two cells, which can be summed and which Excel cannot mistake for a date."""
    if text and len((score := parse_score(text)).sets) == 1 and not (score.stopped or score.sets[0].tiebreak):
        return score.sets[0].first, score.sets[0].second, None
    return None, None, text
