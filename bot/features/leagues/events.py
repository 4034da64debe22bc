"""Recording, correcting and voiding events. With `rehearsal`, each shows its outcome and keeps nothing."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import asdict, astuple, dataclass, field, replace
from typing import Any

from bot.core import audit, people
from bot.core.context import Actor, Core, Person
from bot.errors import UserError
from bot.features.leagues import directory, results, seasons, tables
from bot.features.leagues.results import Held, ScoredEvent
from bot.features.leagues.tables import Move
from bot.i18n import Text, _, join
from bot.scoring.league.event import Finish, Terms, settled
from bot.scoring.league.points import Ties
from bot.scoring.league.standings import MAX_EVENTS
from bot.text.names import checked_name
from storage.engine.database import Writer
from storage.leagues import league_results
from storage.leagues.league_results import Event
from storage.leagues.leagues import League, LeagueSeason

_TWIN_SECONDS = 2 * 24 * 60 * 60


def _action(code: str, heading: Callable[[str, int], Text]) -> audit.Action:
    def describe(details: audit.Details) -> Text:
        podium = _("the podium of an ended season changed") if details.get("podium_changed") else None
        return join(" · ", [heading(details["league"], details["number"]), podium])

    return audit.action(f"league.event_{code}", describe)


RECORDED = _action("recorded", lambda name, n: _("{league}: event #{number} recorded", league=name, number=n))
EDITED = _action("edited", lambda name, n: _("{league}: event #{number} corrected", league=name, number=n))
VOIDED = _action("voided", lambda name, n: _("{league}: event #{number} voided", league=name, number=n))
RESTORED = _action("restored", lambda name, n: _("{league}: event #{number} restored", league=name, number=n))


@dataclass(frozen=True, slots=True)
class Draft:
    finishers: Sequence[tuple[Person, Finish]]
    terms: Terms = field(default_factory=Terms)
    name: str | None = None
    played_at: int | None = None
    """None for now."""


@dataclass(frozen=True, slots=True)
class Outcome:
    report: ScoredEvent
    moves: Sequence[Move]
    """In the table of the event's season."""
    twin: Event | None
    """An event of about the same day with the very same finishers, which may be this one entered twice."""


def draft_of(report: ScoredEvent) -> Draft:
    held = report.held
    finishers = [(people.person_of(report.players[line.player_id]), line.finish) for line in held.lines]
    return Draft(finishers, held.terms, held.event.name, held.event.played_at)


async def add(db: Writer, league: League, draft: Draft, now: int) -> Event:
    """Enrol the players, score the event and store it, in the season in which it was played. Writes no audit entry."""
    await directory.require_open(db, league)
    played_at = _moment(draft, now)
    season = await seasons.at(db, league, played_at)
    if await league_results.count(db, season.id) >= MAX_EVENTS:
        raise UserError(_("A season can have at most {limit:,} events. End it to go on.", limit=MAX_EVENTS))
    event = await league_results.add(db, league.id, season.id, played_at, season.formula)
    return await _fill(db, league, season, event, draft)


async def record(core: Core, actor: Actor, league: League, draft: Draft, *, rehearsal: bool = False) -> Outcome:
    actor.require_moderator()
    async with core.db.write(rehearsal=rehearsal) as db:
        now = core.now()
        touched = [await seasons.at(db, league, _moment(draft, now))]
        return await _logged(db, actor, now, league, touched, RECORDED, lambda: add(db, league, draft, now))


async def edit(
    core: Core, actor: Actor, was: ScoredEvent, draft: Draft, reason: str | None, *, rehearsal: bool = False
) -> Outcome:
    """Replace an event, unless it has changed since `was`. It keeps its formula while it stays in its season."""
    actor.require_moderator()
    league, reason = was.league, audit.checked_reason(reason) if reason else None
    async with core.db.write(rehearsal=rehearsal) as db:
        await directory.require_open(db, league)
        old = await results.find(db, league, was.held.event.number)
        if _facts(old) != _facts(was.held):
            raise UserError(_("Someone changed that event in the meantime. Run the command again."))
        event, now = old.event, core.now()
        season = home = await seasons.by_id(db, league, event.season_id)
        if (played_at := _moment(draft, now)) != event.played_at:
            season = await seasons.at(db, league, played_at)
            formula = event.formula if season == home else season.formula
            event = replace(event, played_at=played_at, season_id=season.id, formula=formula)

        def change() -> Awaitable[Event]:
            return _fill(db, league, season, event, draft)

        return await _logged(db, actor, now, league, [season, home], EDITED, change, reason, was=_facts(old))


async def set_voided(
    core: Core, actor: Actor, league: League, number: int, voided: bool, reason: str | None, *, rehearsal: bool = False
) -> Outcome:
    actor.require_moderator()
    reason = audit.checked_reason(reason or "") if voided or reason else None
    async with core.db.write(rehearsal=rehearsal) as db:
        await directory.require_open(db, league)
        event = (await results.find(db, league, number)).event
        if event.voided == voided:
            raise UserError(
                _("Event #{number} is already void.", number=number)
                if voided
                else _("Event #{number} is not void.", number=number)
            )

        async def change() -> Event:
            await league_results.save(db, replace(event, voided=voided))
            return event

        touched = [await seasons.by_id(db, league, event.season_id)]
        return await _logged(db, actor, core.now(), league, touched, VOIDED if voided else RESTORED, change, reason)


def _moment(draft: Draft, now: int) -> int:
    if draft.played_at is not None and draft.played_at > now:
        raise UserError(_("That date is in the future. Record an event once it has been played."))
    return now if draft.played_at is None else draft.played_at


def _facts(held: Held) -> dict[str, object]:
    finishes = [[line.player_id, *astuple(line.finish)] for line in held.lines]
    return {"name": held.event.name, "played_at": held.event.played_at, **held.event.terms, "finishes": finishes}


async def _fill(db: Writer, league: League, season: LeagueSeason, event: Event, draft: Draft) -> Event:
    finishers = sorted(draft.finishers, key=lambda finisher: finisher[1].place)
    finishes = settled(draft.terms, [finish for _person, finish in finishers])
    player_ids = await _enrolled(db, league, [person for person, _finish in finishers])
    scores = await results.scored(event.formula, draft.terms, finishes, Ties(season.ties))
    event = replace(event, name=checked_name(draft.name) if draft.name else None, terms=asdict(draft.terms))
    await league_results.save(db, event)
    rows = [
        (player_id, None if score.failure else score.points, *astuple(finish))
        for player_id, score, finish in zip(player_ids, scores, finishes, strict=True)
    ]
    await league_results.set_finishes(db, event.id, rows)
    return event


async def _enrolled(db: Writer, league: League, everyone: Sequence[Person]) -> list[int]:
    player_ids: dict[int, None] = {}
    for player in await people.enrol_all(db, league.guild_id, everyone):
        if player.id in player_ids:
            raise UserError(
                _("{name} is listed twice. List each player once, with `e1` for a re-entry.", name=player.name)
            )
        player_ids[player.id] = None
    return list(player_ids)


async def _logged(
    db: Writer,
    actor: Actor,
    now: int,
    league: League,
    touched: Sequence[LeagueSeason],
    action: audit.Action,
    change: Callable[[], Awaitable[Event]],
    reason: str | None = None,
    **details: Any,
) -> Outcome:
    """Make a change, see what it does to the tables of the touched seasons, and write the audit entry."""
    before = [await tables.read(db, league, season) for season in dict.fromkeys(touched)]
    event = await change()
    after = [await tables.read(db, league, table.season) for table in before]
    details["podium_changed"] = any(
        old.season.ended_at is not None and _podium(old) != _podium(new) for old, new in zip(before, after, strict=True)
    )
    await action.record(
        db, actor, now, reason=reason, league_id=league.id, league=league.name, number=event.number, **details
    )
    report = await results.read_report(db, league, event.number)
    return Outcome(report, tables.moves(before[0], after[0]), _twin(after[0], event))


def _podium(table: tables.SeasonTable) -> list[tuple[int, int]]:
    return [(place.player.id, place.rank) for place in table.podium]


def _twin(table: tables.SeasonTable, event: Event) -> Event | None:
    places = {
        each.id: [(result := row.results[index]) and result.place for row in table.rows]
        for index, each in enumerate(table.events)
        if abs(each.played_at - event.played_at) < _TWIN_SECONDS
    }
    own = places.pop(event.id, None)
    return next((each for each in table.events if own and places.get(each.id) == own), None)
