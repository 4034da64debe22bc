"""Refuses a loaded server that holds something which would later crash the bot or mislead its players."""

import importlib
import json
import pkgutil
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict

import bot.features
from bot.core import audit
from bot.errors import UserError
from bot.features.exports import values
from bot.features.leagues import results
from bot.features.tournaments.checking import unfit_seeds
from bot.i18n import ENGLISH
from bot.scoring.league.event import Terms, settled
from bot.scoring.ratings.kinds import format_of
from bot.scoring.ratings.system import MAX_LOBBY, Format
from bot.scoring.ratings.timeline import check_change
from bot.text.score import parse_score
from storage import tournaments
from storage.audit import beyond
from storage.engine import dump
from storage.engine.database import Reader
from storage.engine.dump import UnfitRowsError, quoted
from storage.exports import inspection
from storage.leagues import leagues
from storage.ledger import BEGINNING
from storage.matches import read_places

LOG_PAGE = 5000


async def check_server(db: Reader, guild_id: int) -> None:
    """Raises `UnfitRowsError`, naming the first bad value. Each step relies on those before it."""
    await _check_ranges(db)
    for (table, *columns), check in values.CHECKS.items():
        for row in await inspection.distinct(db, table, columns):
            with _naming(f"{table}.{', '.join(columns)} is {', '.join(map(quoted, row))}"):
                check(*row)
    if problem := await inspection.contradiction(db):
        raise UnfitRowsError(problem)
    for kind, settings in await inspection.rule_changes(db):
        with _naming(f"rule_changes.settings is {quoted(settings)}"):
            check_change(kind, json.loads(settings))
    for number, kind, score, seats, strangers in await inspection.match_shapes(db):
        with _naming(f"match {number} has the [side, place] pairs {seats}"):
            _check_result(format_of(kind), score, json.loads(seats), read_places(strangers))
    for league in await leagues.of_guild(db, guild_id):
        for held in await results.of_league(db, league):
            event = f"event {held.event.number} of {league.name}"
            for finish in held.finishes:
                with _naming(f"{event} has the finish {json.dumps(asdict(finish))}"):
                    settled(Terms(), [finish])
            with _naming(f"{event} has the terms {quoted(held.event.terms)}"):
                settled(held.terms, held.finishes)
    for tournament in await tournaments.of_guild(db, guild_id):
        if tournament.started_at is not None and (fault := await unfit_seeds(db, tournament)):
            raise UnfitRowsError(f"the tournament {quoted(tournament.name)} has {fault}")
    await _check_log(db, guild_id)


@contextmanager
def _naming(subject: str) -> Iterator[None]:
    try:
        yield
    except (UserError, ValueError, LookupError, TypeError, AttributeError, ArithmeticError) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else str(error)
        raise UnfitRowsError(f"{subject}. {cause}") from None


async def _check_ranges(db: Reader) -> None:
    for table, _scope in (await dump.server_tables(db)).values():
        for column in table.types:
            if fitting := values.range_of(table, column):
                (least, most, in_words), name = fitting, f"{table.name}.{column}"
                ignoring = BEGINNING[0] if name in values.FROM_THE_BEGINNING else None
                for value in await inspection.extremes(db, table.name, column, ignoring):
                    if not least <= value <= most:
                        raise UnfitRowsError(f"{name} is {value}. It must be {in_words}")


def _check_result(shape: Format, score: str | None, seats: list[list[int]], strangers: tuple[int, ...]) -> None:
    places = {seat[0]: seat[1] for seat in sorted(seats)}
    if len(places) < 2 or len(seats) + len(strangers) > MAX_LOBBY or list(places) != list(range(len(places))):
        raise ValueError(f"A match has two sides or more, numbered from 0, and at most {MAX_LOBBY} players")
    if shape is Format.SIDES and len(places) + len(strangers) > 2:
        raise ValueError("Its ladder takes matches of two sides")
    if shape is Format.LOBBY and len(seats) > len(places):
        raise ValueError("Its ladder takes lobbies, which have no teams")
    if any(places[side] != place for side, place in seats):
        raise ValueError("The players of one side have one place")
    tied = Counter([*places.values(), *strangers])
    if any(place != 1 + sum(tied[better] for better in tied if better < place) for place in tied):
        raise ValueError("Places run from 1, and tied sides share the better one: 1, 2, 2, 4")
    if score and not parse_score(score).allows((places[0] < places[1]) - (places[0] > places[1])):
        raise ValueError(f"Its score, {score}, says otherwise")


async def _check_log(db: Reader, guild_id: int) -> None:
    """Each entry has to be one that the log can word."""
    # A service declares its actions when it is imported, and the command line imports few.
    for module in pkgutil.walk_packages(bot.features.__path__, f"{bot.features.__name__}."):
        importlib.import_module(module.name)
    last_id = 0
    while entries := await beyond(db, guild_id, audit.Filter(), last_id, True, LOG_PAGE):
        for entry in entries:
            with _naming(f"audit_log.details is {quoted(entry.details)} in entry {entry.id}"):
                ENGLISH(audit.heading(entry))
        last_id = entries[-1].id
