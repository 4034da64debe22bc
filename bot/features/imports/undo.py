"""Taking an import back as a whole."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from bot.core import audit, changes, ledger
from bot.core.context import Actor, Core, off_loop
from bot.core.previews import Plan, Planner, Snapshot
from bot.errors import UserError
from bot.features.imports import event_revisions, match_revisions
from bot.features.imports.earlier import holders
from bot.features.imports.wording import amount
from bot.features.ladders import ladders
from bot.features.leagues import directory, rewards
from bot.i18n import Text, _, lines
from bot.progress import Progress
from storage import imports, reimports, starting_ratings
from storage.engine.database import Reader, Row, Writer
from storage.imports import Content, Import
from storage.reimports import Kind

DRAWS_SHOWN = 2

UNDONE = audit.action(
    "import.undone",
    lambda details: _(
        "Import #{number} into {name} undone: {amount}",
        number=details["number"],
        name=details["name"],
        amount=amount(details["content"], details["added"], details.get("revised", 0), details.get("extras", 0)),
    ),
)


async def undoable(core: Core, guild_id: int, limit: int) -> list[Import]:
    return await imports.standing(core.db.quick, guild_id, limit)


@dataclass(frozen=True, slots=True)
class Undoing:
    record: Import
    removed: int
    restored: int
    """Matches or events that go back to what they were before it."""
    kept: int
    """Rows that stay as they are, because a later import also had them."""
    spins: int = 0
    """Won at the events that go."""
    extras: int = 0
    """Adjustments, bonuses and the like that came with its results, and go."""
    moved_spins: int = 0
    """At the events that go back."""
    draws: Sequence[Text] = ()
    """What it does to each tournament."""

    def question(self) -> Text:
        record, removed = self.record, amount(self.record.content, self.removed, extras=self.extras)
        return lines(
            _("Undo import #{number} into {name}?", number=record.number, name=record.target),
            _("This removes {amount}, with any later corrections.", amount=removed)
            if self.removed or self.extras
            else None,
            _("Results that it changed go back to what they were: {n:,}.", n=self.restored) if self.restored else None,
            _("Rows that a later import also had stay: {n:,}.", n=self.kept) if self.kept else None,
            _("Spins won at its events are taken back, with their points: {n:,}.", n=self.spins)
            if self.spins
            else None,
            rewards.moved_note(self.moved_spins) if self.moved_spins else None,
            *self.draws[:DRAWS_SHOWN],
        )


_KINDS = {
    Content.MATCHES: Kind.MATCH,
    Content.RATINGS: Kind.RATING,
    Content.EVENTS: Kind.EVENT,
    Content.TOTALS: Kind.TOTAL,
}
_EXTRAS = {Kind.MATCH: [Kind.RATING], Kind.EVENT: [Kind.BONUS, Kind.TOTAL]}


def undoing(number: int | None) -> Planner[Undoing, Undoing]:
    """Of the import with that number, or the latest."""

    async def plan(snapshot: Snapshot) -> Plan[Undoing, Undoing]:
        db, actor = snapshot.db, snapshot.actor
        actor.require_manager()
        record = await _find(db, actor.guild_id, number)
        kind = _KINDS[Content(record.content)]
        brought, revised = await reimports.owned(db, record.id, kind), await reimports.revised(db, record.id)
        later = await reimports.repeats(db, record.ladder_id, record.league_id, kind, record.number)
        heirs = await off_loop(len(brought) + len(revised), lambda: _heirs(sorted([*brought, *revised]), later))
        staying = {each for ids in heirs.values() for each in ids}
        settlements, moved = [], 0
        if kind is Kind.EVENT and record.league_id:
            league = await directory.by_id(db, actor.guild_id, record.league_id)
            settlements = await rewards.of_removal(db, league, {*brought} - staying)
            going_back = [each for each in await reimports.revisions(db, record.id) if each.subject not in staying]
            moved = await event_revisions.spins_moved_back(db, league, going_back)
        spins = sum(len(each.toggled) for each in settlements)
        undone = await match_revisions.draws_put_back(db, record, staying) if kind is Kind.MATCH and revised else ()
        others, extras = {}, 0
        for other in _EXTRAS.get(kind, ()):
            own = await reimports.owned(db, record.id, other)
            others[other] = _heirs(
                own, await reimports.repeats(db, record.ladder_id, record.league_id, other, record.number)
            )
            extras += len(own) - sum(map(len, others[other].values()))
        outcome = Undoing(
            record, len({*brought} - staying), len({*revised} - staying), len(staying), spins, extras, moved, undone
        )

        async def write(db: Writer, now: int) -> Undoing:
            for settlement in settlements:
                await settlement.write(db, now)
            for each, theirs in {kind: heirs, **others}.items():
                for heir, ids in theirs.items():
                    await reimports.hand_over(db, record, each, heir, ids, counts=each is kind)
            await _undo(db, actor, outcome, now, snapshot.progress)
            return outcome

        return Plan(outcome, write)

    return plan


def _heirs(ids: Sequence[int], later: Sequence[Row]) -> dict[int, list[int]]:
    """Each row goes to the next import that had it."""
    found = defaultdict(list)
    for each, heir in zip(ids, holders(ids, reversed(later)), strict=True):
        if heir:
            found[heir].append(each)
    return found


async def _undo(db: Writer, actor: Actor, outcome: Undoing, now: int, progress: Progress | None) -> None:
    """The guests, and the ladder or league, that only this import needed go with it."""
    record = outcome.record
    strays = await reimports.strays(db, await reimports.owned(db, record.id, Kind.MATCH))
    revisions, moments = await reimports.revisions(db, record.id), [await imports.delete_entries(db, record.id)]
    if revisions and record.league_id:
        league = await directory.by_id(db, actor.guild_id, record.league_id)
        await event_revisions.put_back(db, actor, league, revisions, now)
    elif revisions:
        moments.append(await match_revisions.put_back(db, actor.guild_id, revisions, now))
    await match_revisions.replay_others(db, actor.guild_id, strays.values())
    await reimports.forget(db, record.id)
    earliest = min((at for at in moments if at is not None), default=None)
    if record.ladder_id is not None and earliest is not None:
        await ledger.replay(db, await ladders.by_id(db, actor.guild_id, record.ladder_id), (earliest, 0), progress)
        await starting_ratings.uncover(db, record.ladder_id)
        if record.made_target:
            await imports.delete_ladder_if_unused(db, record.ladder_id)
    if record.league_id is not None and record.made_target:
        await imports.delete_league_if_unused(db, record.league_id)
    await imports.delete_unused_guests(db, actor.guild_id)
    # The table may have been a league's, or may have gone with the import.
    await changes.server(db, actor.guild_id)
    await imports.mark_undone(db, record.id)
    facts: dict[str, Any] = {"content": record.content, "added": outcome.removed, "revised": outcome.restored}
    await UNDONE.record(db, actor, now, number=record.number, name=record.target, extras=outcome.extras, **facts)


async def _find(db: Reader, guild_id: int, number: int | None) -> Import:
    if number is None:
        if latest := await imports.standing(db, guild_id, 1):
            return latest[0]
        raise UserError(_("There is no import to undo."))
    record = await imports.by_number(db, guild_id, number)
    if record is None:
        raise UserError(_("There is no import #{number}.", number=number))
    if record.undone:
        raise UserError(_("Import #{number} has already been undone.", number=number))
    return record
