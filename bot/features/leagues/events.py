"""Recording, correcting and voiding events."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import asdict, astuple, dataclass, field, replace
from functools import partial
from math import inf
from typing import Any

from bot.core import audit, changes, people, previews
from bot.core.context import Actor, Core, Person
from bot.core.previews import Plan, Planner, Snapshot
from bot.errors import UserError
from bot.features.leagues import directory, formulas, logged, outlook, posts, results, rewards, seasons, tables
from bot.features.leagues.outlook import Outlook
from bot.features.leagues.results import Held, Line, ScoredEvent
from bot.i18n import Text, _, join
from bot.scoring.formula import parse
from bot.scoring.league.awarded import carried
from bot.scoring.league.event import Finish, Terms, settled
from bot.scoring.league.figures import require_figures
from bot.scoring.league.points import Ties
from bot.scoring.league.standings import MAX_EVENTS
from bot.text.names import checked_name, name_key
from storage.engine.database import Reader, Writer
from storage.leagues import league_results, leagues
from storage.leagues.league_results import Event
from storage.leagues.leagues import League, LeagueSeason
from storage.players import Player

EventPlanner = Planner[Outlook, ScoredEvent]


class NoChangeError(UserError):
    pass


def _action(code: str, heading: Callable[[str, int], Text]) -> audit.Action:
    def describe(details: audit.Details) -> Text:
        podium = _("the podium of an ended season changed") if details.get("podium_changed") else None
        return join(" · ", [heading(details["league"], details["number"]), *logged.correction_text(details), podium])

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
    """None for now. A draft that is to be previewed needs a moment, or its outcome would change by the second."""

    @property
    def in_order(self) -> list[tuple[Person, Finish]]:
        return sorted(self.finishers, key=lambda finisher: finisher[1].place)

    @property
    def people(self) -> list[Person]:
        return [person for person, _finish in self.in_order]


def draft_of(report: ScoredEvent) -> Draft:
    held = report.held
    finishers = [(people.person_of(report.players[line.player_id]), line.finish) for line in held.lines]
    return Draft(finishers, held.terms, held.event.name, held.event.played_at)


async def add(db: Writer, league: League, draft: Draft, now: int) -> Event:
    """Enrol the players, score the event and store it, in the season in which it was played. Writes no audit entry."""
    await directory.require_open(db, league)
    season, event = await _next_event(db, league, _moment(draft, now))
    everyone = await people.enrol_all(db, league.guild_id, draft.people)
    await changes.league(db, league.guild_id, league.id)
    return await _store(db, await _scored(season, event, draft, everyone), everyone)


async def overwrite(db: Writer, league: League, number: int, draft: Draft, now: int) -> None:
    """Correct an event, and the spins that were won at it. Writes no audit entry."""
    was = await results.whole_report(db, await directory.require_open(db, league), number)
    report = await _corrected(db, was, draft, now)
    spins = await rewards.settle(db, was, report)
    await _store_draft(report, draft, db)
    await spins.write(db, now)
    await changes.league(db, league.guild_id, league.id)
    await posts.redraw(db, league, [was.held.event.id])


async def set_voided(db: Writer, league: League, number: int, voided: bool, now: int) -> None:
    """With the spins that were won at it. Writes no audit entry."""
    was = await results.whole_report(db, await directory.require_open(db, league), number)
    event = replace(was.held.event, voided=voided)
    spins = await rewards.settle(db, was, replace(was, held=replace(was.held, event=event)))
    await league_results.save(db, event)
    await spins.write(db, now)
    await changes.league(db, league.guild_id, league.id)
    await posts.redraw(db, league, [event.id])


@asynccontextmanager
async def impartially(db: Writer, actor: Actor, league: League) -> AsyncIterator[None]:
    """Around many corrections: taken together, they may not touch a moderator's own results, nor lift them."""
    person = Person("", actor.discord_id)
    player = await people.find(db, actor.guild_id, person) if actor.is_barred_from(person) else None

    async def state(own: Player | None) -> tuple[list[object], list[float]]:
        if own is None:
            return [], []
        lines: list[object] = [
            (held.event.id, held.event.season_id, held.event.voided, line)
            for held in sorted(await results.of_league(db, league), key=lambda held: held.event.id)
            for line in held.lines
            if line.player_id == own.id
        ]
        rows = [(await tables.read(db, league, each)).row_of(own.id) for each in await leagues.seasons(db, league.id)]
        return lines, [row.rank if row and row.rank else inf for row in rows]

    had, ranks = await state(player)
    yield
    if actor.is_barred_from(person):
        has, new_ranks = await state(player or await people.find(db, actor.guild_id, person))
        if has != had or any(new < old for new, old in zip(new_ranks, ranks, strict=False)):
            actor.require_not_self(person)


async def record(core: Core, actor: Actor, league: League, draft: Draft) -> ScoredEvent:
    return await previews.apply(core, actor, recording(league, draft))


def recording(league: League, draft: Draft) -> EventPlanner:
    async def plan(snapshot: Snapshot) -> Plan[Outlook, ScoredEvent]:
        current = await _open(snapshot, league)
        season, event = await _next_event(snapshot.db, league, _moment(draft, snapshot.now))
        report = await _filled(snapshot.db, current, season, event, draft)
        return await _plan(snapshot, report, None, partial(_store_draft, report, draft), RECORDED)

    return plan


def editing(was: ScoredEvent, draft: Draft, reason: str | None, *, moves_spins: bool = True) -> EventPlanner:
    """Replace an event, unless it has changed since `was`. It keeps its formula, unless its new date has another.

    Points that a sheet awarded cannot be typed, so they are carried over.
    """

    async def plan(snapshot: Snapshot) -> Plan[Outlook, ScoredEvent]:
        db, league = snapshot.db, await _open(snapshot, was.league)
        why = audit.checked_reason(reason) if reason else None
        current = await results.whole_report(db, league, was.held.event.number)
        old = current.held
        if _facts(old) != _facts(was.held):
            raise UserError(_("Someone changed that event in the meantime. Run the command again."))
        whole = await _with_awarded(db, league, draft, old)
        report = await _corrected(db, current, whole, snapshot.now)
        if report.held.event.formula == old.event.formula and _scores(report.held) == _scores(old):
            raise NoChangeError(_("{event} is already like that.", event=results.title(old.event)))
        details = {"reason": why, "was": _facts(old), **logged.correction(old, report.held)}
        store = partial(_store_draft, report, draft)
        return await _plan(snapshot, report, current, store, EDITED, moves_spins=moves_spins, **details)

    return plan


def voiding(league: League, number: int, voided: bool, reason: str | None, *, moves_spins: bool = True) -> EventPlanner:
    """Or, without `voided`, restoring."""

    async def plan(snapshot: Snapshot) -> Plan[Outlook, ScoredEvent]:
        current = await _open(snapshot, league)
        why = audit.checked_reason(reason or "") if voided or reason else None
        was = await results.whole_report(snapshot.db, current, number)
        if was.held.event.voided == voided:
            raise UserError(
                _("Event #{number} is already void.", number=number)
                if voided
                else _("Event #{number} is not void.", number=number)
            )
        event = replace(was.held.event, voided=voided)
        if not voided:
            require_figures(parse(event.formula), was.held.terms, was.held.finishes)
        report, action = replace(was, held=replace(was.held, event=event)), VOIDED if voided else RESTORED
        store = partial(league_results.save, event=event)
        return await _plan(snapshot, report, was, store, action, moves_spins=moves_spins, reason=why)

    return plan


async def _open(snapshot: Snapshot, league: League) -> League:
    snapshot.actor.require_moderator()
    return await directory.require_open(snapshot.db, league)


def _moment(draft: Draft, now: int) -> int:
    if draft.played_at is not None and draft.played_at > now:
        raise UserError(_("That date is in the future. Record an event once it has been played."))
    return now if draft.played_at is None else draft.played_at


def _facts(held: Held) -> dict[str, object]:
    finishes = [[line.player_id, *astuple(line.finish)] for line in held.lines]
    return {"name": held.event.name, "played_at": held.event.played_at, **held.event.terms, "finishes": finishes}


def _scores(held: Held) -> object:
    return held.event.name, held.event.played_at, held.terms, {line.player_id: line for line in held.lines}


async def _next_event(db: Reader, league: League, played_at: int) -> tuple[LeagueSeason, Event]:
    """The event is blank, and has no id until it is stored."""
    season = await seasons.at(db, league, played_at)
    if await league_results.count(db, season.id) >= MAX_EVENTS:
        raise UserError(_("A season can have at most {limit:,} events. End it to go on.", limit=MAX_EVENTS))
    number = await league_results.next_number(db, league.id)
    formula = await formulas.at(db, league, season, played_at)
    return season, Event(0, league.id, number, season.id, None, played_at, formula, {})


async def _corrected(db: Reader, was: ScoredEvent, draft: Draft, now: int) -> ScoredEvent:
    league, event = was.league, was.held.event
    season = home = was.season
    if (played_at := _moment(draft, now)) != event.played_at:
        season = await seasons.at(db, league, played_at)
        formula = await formulas.at(db, league, season, played_at)
        if season == home and formula == await formulas.at(db, league, home, event.played_at):
            formula = event.formula
        event = replace(event, played_at=played_at, season_id=season.id, formula=formula)
    return await _filled(db, league, season, event, draft)


async def _with_awarded(db: Reader, league: League, draft: Draft, old: Held) -> Draft:
    if all(line.finish.awarded is None for line in old.lines):
        return draft
    everyone = await people.foresee_all(db, league.guild_id, draft.people)
    _check_distinct(everyone)
    finishes = settled(draft.terms, [finish for _person, finish in draft.in_order])
    new = {player.id: finish for player, finish in zip(everyone, finishes, strict=True)}
    scale = draft.terms.multiplier / old.terms.multiplier if old.terms.multiplier else 1
    kept = carried({line.player_id: line.finish for line in old.lines}, new, scale)
    return replace(draft, finishers=list(zip(draft.people, kept.values(), strict=True)))


async def _filled(db: Reader, league: League, season: LeagueSeason, event: Event, draft: Draft) -> ScoredEvent:
    everyone = await people.foresee_all(db, league.guild_id, draft.people)
    held = await _scored(season, event, draft, everyone)
    return await results.report_of(league, season, held, {player.id: player for player in everyone})


async def _store_draft(report: ScoredEvent, draft: Draft, db: Writer) -> None:
    await _store(db, report.held, await people.enrol_all(db, report.league.guild_id, draft.people))


async def _scored(season: LeagueSeason, event: Event, draft: Draft, everyone: Sequence[Player]) -> Held:
    finishes = settled(draft.terms, [finish for _person, finish in draft.in_order])
    require_figures(parse(event.formula), draft.terms, finishes)
    scores = await results.scored(event.formula, draft.terms, finishes, Ties(season.ties))
    _check_distinct(everyone)
    lines = [
        Line(player.id, finish, None if score.failure else score.points)
        for player, finish, score in zip(everyone, finishes, scores, strict=True)
    ]
    name = checked_name(draft.name) if draft.name else None
    return Held(replace(event, name=name, terms=asdict(draft.terms)), lines)


def _check_distinct(everyone: Sequence[Player]) -> None:
    seen: set[tuple[int | None, int | str | None]] = set()
    for player in everyone:
        is_new = player.id >= people.FIRST_STAND_IN
        key = (player.discord_id, name_key(player.name) if player.is_guest else None) if is_new else (None, player.id)
        if key in seen:
            raise UserError(
                _("{name} is listed twice. List each player once, with `e1` for a re-entry.", name=player.name)
            )
        seen.add(key)


async def _store(db: Writer, held: Held, enrolled: Sequence[Player]) -> Event:
    """The lines of a plan can hold newcomers' stand-in ids, so the ids are taken from `enrolled`."""
    if (event := held.event).id:
        await league_results.save(db, event)
    else:
        event = await league_results.add(db, event)
    rows = [(player.id, line.points, *astuple(line.finish)) for player, line in zip(enrolled, held.lines, strict=True)]
    await league_results.set_finishes(db, event.id, rows)
    return event


def _require_impartial(actor: Actor, was: ScoredEvent, report: ScoredEvent, seen: Outlook) -> None:
    """A correction may not touch a moderator's own result, nor lift them in the table."""
    for player in {*was.players.values(), *report.players.values(), *(move.player for move in seen.moves)}:
        if not actor.is_barred_from(person := people.person_of(player)):
            continue
        old, new = (
            [(each.season.id, each.held.event.voided, line) for line in each.held.lines if line.player_id == player.id]
            for each in (was, report)
        )
        if old != new or any(move.player.id == player.id and move.is_rise for move in seen.moves):
            actor.require_not_self(person)


async def _plan(
    snapshot: Snapshot,
    report: ScoredEvent,
    was: ScoredEvent | None,
    store: Callable[[Writer], Awaitable[None]],
    action: audit.Action,
    /,
    *,
    moves_spins: bool = True,
    **details: Any,
) -> Plan[Outlook, ScoredEvent]:
    league, event = report.league, report.held.event
    spins = await rewards.settle(snapshot.db, was, report) if was and moves_spins else rewards.Settlement(report, {})
    seen = await outlook.of(snapshot, report, was, spins)
    if was:
        _require_impartial(snapshot.actor, was, report, seen)
    details |= {"league_id": league.id, "league": league.name, "number": event.number}

    async def write(db: Writer, now: int) -> ScoredEvent:
        await store(db)
        await spins.write(db, now)
        await changes.league(db, league.guild_id, league.id)
        await posts.redraw(db, league, [event.id])
        await action.record(db, snapshot.actor, now, podium_changed=seen.moves_podium, **details)
        return await results.read_report(db, league, event.number)

    return Plan(seen, write)
