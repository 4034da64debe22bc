"""Many results at once: recorded in one transaction, and undone in one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.core import audit, games, ledger, people
from bot.core.context import Actor, Core
from bot.core.foresight import NEXT_SEQ, LedgerChange
from bot.core.previews import Plan, Planner, Snapshot
from bot.errors import UserError
from bot.features.ladders import choosing, ladders
from bot.features.ladders.choosing import Destination
from bot.features.matches import confirmation, formats
from bot.features.matches.reports import check_not_future
from bot.features.matches.result import Result
from bot.features.matches.stating import stated
from bot.features.referee import repeats, rulings
from bot.features.referee.corrections import Amendment, Correction, Outcome, PlannedMatch, correction
from bot.i18n import _, _n
from bot.questions import Answers, OpenQuestionError
from bot.scoring.ratings.kinds import format_of
from bot.scoring.ratings.sizes import Size
from bot.scoring.ratings.system import Format
from bot.text.roster.results import Line, faults_in
from storage import audit as stored_audit
from storage import matches
from storage.engine.database import Reader, Writer
from storage.games import Game
from storage.ladders import Ladder
from storage.ledger import BEGINNING
from storage.matches import Match, Participant, Status
from storage.players import Player

SETTLED = audit.action("referee.listed", lambda _details: _("Settled by a list of results"))


class Batch(NamedTuple):
    """Its new matches have consecutive numbers, so a button can name them all with nothing else stored."""

    first: int
    size: int
    at: int
    """Tells them from matches that have those numbers after a backup was restored."""
    settled: int
    """How many open reports it made count, which the audit log names. With no new match, `first` is one of those."""

    @property
    def last(self) -> int:
        return self.first + self.size - 1


@dataclass(frozen=True, slots=True)
class Row:
    line: Line
    match: PlannedMatch
    ladder: str
    repeat: repeats.Repeat | None


@dataclass(frozen=True, slots=True)
class Night:
    outcome: Outcome
    rows: Sequence[Row]


class _Entry(NamedTuple):
    line: Line
    result: Result
    planned: PlannedMatch
    home: Destination
    game: Game | None


def recording(
    listed: Sequence[tuple[Line, Result]], ladder: str | None, played_at: int | None, answers: Answers, reason: str
) -> Planner[Night, Batch]:
    """They share one moment, and are rated in the order of their lines. Reports that it settles get `reason`."""

    async def plan(snapshot: Snapshot) -> Plan[Night, Batch]:
        snapshot.actor.require_moderator()
        at = snapshot.now if played_at is None else played_at
        check_not_future(at, snapshot.now)
        entries = await _entries(snapshot, listed, ladder, at, answers)
        stating = [repeats.Stated(each.line, each.home.ladder.id, stated(each.planned)) for each in entries]
        repeated = await repeats.among(snapshot, stating, at, answers)
        new = [each for each in entries if each.line not in repeated]
        settling = {
            number: each for each in entries if each.line in repeated and (number := repeated[each.line].settles)
        }
        if not (new or settling):
            raise UserError(_("Every one of those results is here already, so there is nothing to record."))

        async def amend(snapshot: Snapshot) -> Amendment:
            settlements = {
                number: await rulings.settlement(snapshot, number, each.result, reason)
                for number, each in settling.items()
            }
            return _amendment(snapshot, new, settlements, [*new, *settling.values()], played_at)

        inner = await correction(amend)(snapshot)

        async def write(db: Writer, now: int) -> Batch:
            _outcome, first = await inner.write(db, now)
            return Batch(first.match.number if first else 0, len(new), now, len(settling))

        # An outcome leaves out the present moment.
        rows = [
            Row(each.line, replace(each.planned, played_at=0), each.home.ladder.name, repeated.get(each.line))
            for each in entries
        ]
        return Plan(Night(inner.outcome, rows), write)

    return plan


async def check_options(core: Core, actor: Actor, ladder: str | None, played_at: int | None) -> None:
    """Before anything is typed, since editing the list cannot mend these."""
    check_not_future(played_at or 0, core.now())
    if ladder is not None:
        named = await ladders.pick(core, actor, ladder)
        ladders.check_open(named)
        _check_format(named)


async def _entries(
    snapshot: Snapshot, listed: Sequence[tuple[Line, Result]], ladder: str | None, at: int, answers: Answers
) -> list[_Entry]:
    db, actor = snapshot.db, snapshot.actor
    everyone = [*dict.fromkeys(person for _line, result in listed for person in result.people)]
    player_of = dict(zip(everyone, await people.foresee_all(db, actor.guild_id, everyone), strict=True))
    entries: list[_Entry] = []
    faults, homes = [], {}
    for line, result in listed:
        try:
            rulings.check_not_playing(actor, result)
            alike = await choosing.open_game(db, actor.guild_id, Format.SIDES, ladder, result.people, at, snapshot.now)
            game = alike.game if alike and alike.is_exact else None
            game = None if game and any(each.game and each.game.id == game.id for each in entries) else game
            if (key := (result.size, game and game.id)) not in homes:
                homes[key] = await _home(db, actor, result.size, ladder, answers, game)
            await formats.check(db, homes[key].ladder, homes[key].rules, result, at, game)
        except OpenQuestionError:
            raise
        except UserError as error:
            faults.append(line.about(error.text))
            continue
        seats = [
            Participant(player_of[person], index, place)
            for index, (side, place) in enumerate(result.sides)
            for person in side
        ]
        planned = PlannedMatch(seats, str(result.score) if result.score else None, at, is_lobby=False)
        entries.append(_Entry(line, result, planned, homes[key], game))
    if faults:
        raise faults_in(faults)
    return entries


async def _home(
    db: Reader, actor: Actor, size: Size, name: str | None, answers: Answers, game: Game | None
) -> Destination:
    """Singles and doubles may have different ladders, so each size has its own questions."""
    scope = f":{size}"
    own = {key.removesuffix(scope): answer for key, answer in answers.items() if key.endswith(scope)}
    try:
        home = await choosing.ladder_for(db, actor, size, name, own, game)
    except OpenQuestionError as doubt:
        text = _("For the {size} matches: {question}", size=str(size), question=doubt.question.text)
        raise OpenQuestionError(replace(doubt.question, key=doubt.question.key + scope, text=text)) from None
    _check_format(home.ladder)
    return home


def _check_format(ladder: Ladder) -> None:
    if format_of(ladder.kind) is not Format.SIDES:
        raise UserError(_("{ladder} is a ladder for lobbies. Enter each with `/referee record`.", ladder=ladder.name))


def _amendment(
    snapshot: Snapshot,
    entries: Sequence[_Entry],
    settlements: Mapping[int, Amendment],
    counted: Sequence[_Entry],
    played_at: int | None,
) -> Amendment:
    """`counted` has both the new entries and the lines that settle a report."""
    actor, homes = snapshot.actor, {each.home.ladder.name: each.home for each in entries}

    async def write(db: Writer, now: int) -> int:
        at, signed = now if played_at is None else played_at, await rulings.signature(db, actor, None)
        stored = {name: await home.made(db, actor, now) for name, home in homes.items()}
        numbers = []
        for each in entries:
            new, ladder = await each.result.enrolled(db, actor.guild_id, at), stored[each.home.ladder.name]
            [match_id], [number] = await matches.add(db, ladder, [new], Status.CONFIRMED, now, None)
            await matches.update(db, match_id, **signed)
            await rulings.RECORDED.record(db, actor, now, match_id=match_id, reason=None)
            if each.game:
                await games.link(db, each.game, match_id, now)
            numbers.append(number)
        written = await matches.by_numbers(db, actor.guild_id, numbers)
        for ladder in stored.values():
            since = min(match.position for match in written if match.ladder_id == ladder.id)
            await ledger.replay(db, ladder, since, snapshot.progress)
        first = [*numbers, *settlements][0]
        for settlement in settlements.values():
            await settlement.write(db, now)
        for match in await matches.by_numbers(db, actor.guild_id, [*settlements]):
            await SETTLED.record(db, actor, now, match_id=match.id, first=first)
        return first

    changes = []
    for name, home in homes.items():
        added = [
            rulings.entry_of(each.planned, seq)
            for seq, each in enumerate(entries, NEXT_SEQ)
            if each.home.ladder.name == name and not (each.game and each.game.is_unrated)
        ]
        if not added:
            continue
        first_rules = None if home.ladder.id else [(BEGINNING, home.settings)]
        changes.append(LedgerChange(home.ladder, ledger.position_of(added[0]), added, rules=first_rules))
    seated = [[seat.player for seat in each.planned.participants] for each in counted]
    summary = _n("Record {n} match", "Record {n} matches", len(counted))
    everyone = [*{player for match in seated for player in match}]
    changes += [change for each in settlements.values() for change in each.changes]
    results = {match_id: sides for each in settlements.values() for match_id, sides in each.results.items()}
    return Amendment(summary, write, _merged(changes), None, _beside_hidden(seated), everyone, results=results)


def _merged(changes: Sequence[LedgerChange]) -> list[LedgerChange]:
    """One for each ladder, since each is foreseen alone."""
    by_ladder: dict[Ladder, LedgerChange] = {}
    for change in changes:
        if (before := by_ladder.setdefault(change.ladder, change)) is not change:
            by_ladder[change.ladder] = replace(
                before,
                since=min(before.since, change.since),
                added=sorted([*before.added, *change.added], key=ledger.position_of),
                removed=before.removed | change.removed,
            )
    return [*by_ladder.values()]


def _beside_hidden(seated: Sequence[Sequence[Player]]) -> list[Player]:
    """Only the matches of a hidden player would give their rating away."""
    return [player for match in seated if any(each.hidden for each in match) for player in match]


async def _matches_of(db: Reader, guild_id: int, batch: Batch) -> list[Match]:
    found = await matches.by_numbers(db, guild_id, [*range(batch.first, batch.last + 1)])
    ours = [match for match in found if match.reported_at == batch.at and match.reporter_id is None]
    settled = await stored_audit.matches_of_list(db, guild_id, SETTLED.code, batch.at, batch.first, batch.settled)
    return sorted([*ours, *await matches.by_numbers(db, guild_id, settled)], key=lambda match: match.number)


async def results(core: Core, guild_id: int, batch: Batch) -> list[Match]:
    """As they stand now."""
    async with core.db.read() as db:
        if found := await _matches_of(db, guild_id, batch):
            return found
    raise UserError(_("Those matches are no longer here."))


def undoing(batch: Batch, reason: str) -> Correction:
    """Void those that still count, corrected since or not."""

    async def amend(snapshot: Snapshot) -> Amendment:
        actor = snapshot.actor
        found = await _matches_of(snapshot.db, actor.guild_id, batch)
        counting = [match for match in found if match.status is Status.CONFIRMED]
        if not counting:
            raise UserError(_("None of those matches counts any more, so there is nothing to undo."))
        by_ladder: dict[Ladder, list[Match]] = {}
        for match in counting:
            if not actor.manages_server and any(s.player.discord_id == actor.discord_id for s in match.participants):
                raise UserError(
                    _("You played in match #{number}, so another moderator has to undo this.", number=match.number)
                )
            by_ladder.setdefault(await ladders.by_id(snapshot.db, actor.guild_id, match.ladder_id), []).append(match)
        changes = [
            LedgerChange(ladder, min(m.position for m in theirs), removed=frozenset(m.seq for m in theirs))
            for ladder, theirs in by_ladder.items()
        ]

        async def write(db: Writer, now: int) -> None:
            signed, voided = await rulings.signature(db, actor, reason), confirmation.DECISIONS[Status.VOID]
            for match in counting:
                await matches.update(db, match.id, status=Status.VOID, **signed)
                await voided.record(db, actor, now, match_id=match.id, reason=reason, was=match.status)
            for change in changes:
                await ledger.replay(db, change.ladder, change.since, snapshot.progress)
            for match in counting:
                await games.match_changed(db, match, now)

        seated = [[seat.player for seat in match.participants] for match in counting]
        summary = _n("Void {n} match of that list", "Void {n} matches of that list", len(counting))
        results = dict.fromkeys(match.id for match in counting)
        return Amendment(summary, write, changes, seated_before=_beside_hidden(seated), results=results)

    return correction(amend)
