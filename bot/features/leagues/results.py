"""Events read back with their finishes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from bot.core.context import Actor, Core, off_loop
from bot.errors import UserError
from bot.features.leagues import seasons
from bot.i18n import Text, _
from bot.scoring.formula import parse
from bot.scoring.league.event import Finish, Terms, event_variables, field_size
from bot.scoring.league.points import Score, Ties, score_event
from storage import players
from storage.engine.database import Reader, Row
from storage.leagues import league_results
from storage.leagues.league_results import Event
from storage.leagues.leagues import League, LeagueSeason
from storage.players import Player

_MOST_NAMED = 5


@dataclass(frozen=True, slots=True)
class Line:
    player_id: int
    finish: Finish
    points: float | None
    """None where the formula fails."""


@dataclass(frozen=True, slots=True)
class Held:
    event: Event
    lines: Sequence[Line]
    """In finishing order."""

    @property
    def terms(self) -> Terms:
        return Terms(**self.event.terms)

    @property
    def finishes(self) -> list[Finish]:
        return [line.finish for line in self.lines]


@dataclass(frozen=True, slots=True)
class ScoredEvent:
    """An event with all that it takes to show it. Hidden players leave gaps among its lines."""

    league: League
    season: LeagueSeason
    held: Held
    players: Mapping[int, Player]
    failures: Mapping[int, Text]
    """Why the formula gave nothing, by player id."""
    field_size: int
    prize_pool: float

    def without_hidden(self) -> "ScoredEvent":
        listed = {player.id: player for player in self.players.values() if not player.hidden}
        held = replace(self.held, lines=[line for line in self.held.lines if line.player_id in listed])
        failures = {player: why for player, why in self.failures.items() if player in listed}
        return replace(self, held=held, players=listed, failures=failures)


@dataclass(frozen=True, slots=True)
class Summary:
    event: Event
    players: int
    winners: Sequence[Player]


def title(event: Event) -> Text:
    if event.name:
        return _("#{number} {name}", number=event.number, name=event.name)
    return _("Event #{number}", number=event.number)


def titles(events: Sequence[Event]) -> list[Text]:
    more = len(events) - _MOST_NAMED
    return [*map(title, events[:_MOST_NAMED]), *([_("{n} more", n=more)] if more > 0 else [])]


async def with_finishes(db: Reader, events: Sequence[Event]) -> list[Held]:
    return await from_finishes(events, await league_results.finishes(db, events))


async def from_finishes(events: Sequence[Event], rows: Sequence[Row]) -> list[Held]:
    def group() -> list[Held]:
        lines: dict[int, list[Line]] = {event.id: [] for event in events}
        for event_id, player_id, points, *figures in rows:
            lines[event_id].append(Line(player_id, Finish(*figures), points))
        return [Held(event, lines[event.id]) for event in events]

    return await off_loop(len(rows), group)


async def of_league(db: Reader, league: League) -> list[Held]:
    """Every season's events, voided ones included."""
    return await with_finishes(db, await league_results.of_league(db, league.id))


async def find(db: Reader, league: League, number: int | None) -> Held:
    """An event by its number, or else the latest that counts."""
    if number is None:
        events = [event for event in await league_results.of_league(db, league.id) if not event.voided]
        if not events:
            raise UserError(_("{league} has had no events yet.", league=league.name))
        event = events[-1]
    elif found := await league_results.by_number(db, league.id, number):
        event = found
    else:
        raise UserError(
            _("{league} has no event #{number}. `/league events` lists them.", league=league.name, number=number)
        )
    return (await with_finishes(db, [event]))[0]


async def read_report(db: Reader, league: League, number: int | None) -> ScoredEvent:
    return (await whole_report(db, league, number)).without_hidden()


async def whole_report(db: Reader, league: League, number: int | None) -> ScoredEvent:
    held = await find(db, league, number)
    season = await seasons.by_id(db, league, held.event.season_id)
    known = await players.by_ids(db, league.guild_id, (line.player_id for line in held.lines))
    return await report_of(league, season, held, known)


async def report_of(league: League, season: LeagueSeason, held: Held, known: Mapping[int, Player]) -> ScoredEvent:
    failures = {}
    if any(line.points is None for line in held.lines):
        # A reason is worded for each reader, so it is worked out again rather than stored.
        scores = await scored(held.event.formula, held.terms, held.finishes, Ties(season.ties))
        failures = {
            line.player_id: why
            for line, score in zip(held.lines, scores, strict=True)
            if line.points is None and (why := score.failure or score.shortfall)
        }
    shared = event_variables(held.terms, held.finishes)
    return ScoredEvent(league, season, held, known, failures, int(shared["p"]), shared["z"])


async def report(core: Core, league: League, number: int | None) -> ScoredEvent:
    async with core.db.read() as db:
        return await read_report(db, league, number)


async def to_correct(core: Core, actor: Actor, league: League, number: int) -> ScoredEvent:
    """With its hidden players, or the correction would drop them."""
    actor.require_moderator()
    async with core.db.read() as db:
        return await whole_report(db, league, number)


async def scored(formula: str, terms: Terms, finishes: Sequence[Finish], ties: Ties) -> list[Score]:
    return await off_loop(len(finishes) * len(formula), lambda: score_event(parse(formula), terms, finishes, ties))


async def latest_first(core: Core, league: League) -> list[Event]:
    return (await league_results.of_league(core.db.quick, league.id))[::-1]


async def summaries(core: Core, league: League, events: Sequence[Event]) -> list[Summary]:
    async with core.db.read() as db:
        held = await with_finishes(db, events)
        firsts = [[line.player_id for line in each.lines if line.finish.place == 1] for each in held]
        known = await players.by_ids(db, league.guild_id, (player_id for ids in firsts for player_id in ids))
    return [
        Summary(each.event, field_size(each.terms, each.finishes), [known[i] for i in ids if not known[i].hidden])
        for each, ids in zip(held, firsts, strict=True)
    ]
