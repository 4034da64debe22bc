"""The one way to preview a change: plan it from a snapshot, show the outcome, and write it if that still holds."""

from collections.abc import Awaitable, Callable, Hashable, Sized
from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeVar

from bot.core.context import Actor, Core
from bot.errors import UserError
from bot.i18n import _
from bot.progress import Progress
from storage.engine.database import Reader, Writer
from storage.engine.recording import Reads, RecordingReader, commit_mark

# A preview can stay open for an hour, so anything larger is worked out again instead.
MAX_REMEMBERED_ITEMS = 10_000
FREE_TRIES = 2

Outcome = TypeVar("Outcome")
Result = TypeVar("Result")
Slow = TypeVar("Slow", bound=Sized)


@dataclass(frozen=True, slots=True)
class Snapshot:
    """All that a plan may depend on. It reads only through `db`."""

    db: Reader
    actor: Actor
    now: int
    progress: Progress | None = None
    remembered: dict[Hashable, Any] = field(default_factory=dict)

    async def remember(self, key: Hashable, work: Callable[[], Awaitable[Slow]]) -> Slow:
        """Do slow work once for a preview and its Confirm, unless the data changes. `key` holds its other inputs."""
        found: Slow = self.remembered[key] if key in self.remembered else await work()
        if len(found) <= MAX_REMEMBERED_ITEMS:
            self.remembered[key] = found
        return found


@dataclass(frozen=True, slots=True)
class Plan(Generic[Outcome, Result]):
    outcome: Outcome
    """What the user is shown and agrees to. It is compared with `==`, so it leaves out the present moment."""
    write: Callable[[Writer, int], Awaitable[Result]]
    """Takes the transaction and the present moment."""
    prepare: Callable[[Reader], Awaitable[None]] | None = None
    """Work that `write` can be spared, done on a snapshot just before. `write` must be right without it too."""


Planner = Callable[[Snapshot], Awaitable[Plan[Outcome, Result]]]
"""Checks a change, permission included, and works out what it would do."""


@dataclass(slots=True)
class Preview(Generic[Outcome]):
    """What is kept until Confirm. That is not the plan, which may be large, and is only right for its moment."""

    outcome: Outcome
    reads: Reads
    remembered: dict[Hashable, Any]
    is_second_look: bool = False
    """It takes the place of one that no longer held."""
    is_used: bool = False


class OutdatedPreviewError(UserError):
    def __init__(self, fresh: Preview[Any]) -> None:
        super().__init__(OUTDATED)
        self.fresh = fresh


OUTDATED = _("Something has changed since that preview, so nothing was done yet. Check it again.")


async def preview(
    core: Core, actor: Actor, planner: Planner[Outcome, Any], progress: Progress | None = None
) -> Preview[Outcome]:
    return (await _from_snapshot(core, actor, planner, progress))[0]


async def confirm(
    core: Core,
    actor: Actor,
    planner: Planner[Outcome, Result],
    shown: Preview[Outcome],
    progress: Progress | None = None,
) -> Result:
    """Do what was shown, once, or raise `OutdatedPreviewError`.

    Decay and deadlines move with no write, so the plan is first brought up to the present, with the writer still free.
    """
    _check_unused(shown)
    current, plan = await _from_snapshot(core, actor, planner, progress, shown)
    if current.outcome != shown.outcome:
        _refuse(current)
    return await _write(core, actor, planner, progress, shown, current.reads, plan, _refuse)


async def apply(
    core: Core,
    actor: Actor,
    planner: Planner[Outcome, Result],
    progress: Progress | None = None,
    show: Callable[[Outcome], None] | None = None,
) -> Result:
    """Plan and write with no Confirm between. `show` is given the outcome first, and again if that changes."""
    if show is None:
        async with core.db.write() as db:
            now = core.now()
            return await (await planner(Snapshot(db, actor, now, progress))).write(db, now)
    shown, plan = await _from_snapshot(core, actor, planner, progress)
    show(shown.outcome)
    return await _write(core, actor, planner, progress, shown, shown.reads, plan, lambda new: show(new.outcome))


async def _from_snapshot(
    core: Core,
    actor: Actor,
    planner: Planner[Outcome, Result],
    progress: Progress | None,
    earlier: Preview[Outcome] | None = None,
) -> tuple[Preview[Outcome], Plan[Outcome, Result]]:
    reads, remembered = Reads(await commit_mark(core.db)), {}
    async with core.db.read() as db:
        if earlier and earlier.remembered and await earlier.reads.still_hold(db, reads.mark):
            reads.answers, remembered = {*earlier.reads.answers}, {**earlier.remembered}
        plan = await planner(Snapshot(RecordingReader(db, reads), actor, core.now(), progress, remembered))
    return Preview(plan.outcome, reads, remembered), plan


async def _write(
    core: Core,
    actor: Actor,
    planner: Planner[Outcome, Result],
    progress: Progress | None,
    shown: Preview[Outcome],
    reads: Reads,
    plan: Plan[Outcome, Result],
    if_different: Callable[[Preview[Outcome]], None],
) -> Result:
    """What no longer holds is planned again: first with the writer free, so that other servers need not wait."""
    outcome, free_tries = shown.outcome, FREE_TRIES

    def check(fresh: Preview[Outcome]) -> Outcome:
        if fresh.outcome != outcome:
            if_different(fresh)
        return fresh.outcome

    while True:
        if plan.prepare:
            async with core.db.read() as snapshot_db:
                await plan.prepare(snapshot_db)
        async with core.db.write() as db:
            _check_unused(shown)
            now, mark = core.now(), await commit_mark(core.db)
            holds = await reads.still_hold(db, mark)
            if not holds and not free_tries:
                # This time with the writer in hand, or a busy ladder could keep it from ever being written.
                snapshot = Snapshot(RecordingReader(db, reads := Reads(mark)), actor, now, progress)
                plan = await planner(snapshot)
                check(Preview(plan.outcome, reads, snapshot.remembered))
            if holds or not free_tries:
                result = await plan.write(db, now)
                break
        current, plan = await _from_snapshot(core, actor, planner, progress)
        outcome, reads, free_tries = check(current), current.reads, free_tries - 1
    shown.is_used = True
    return result


def _refuse(fresh: Preview[Outcome]) -> None:
    raise OutdatedPreviewError(replace(fresh, is_second_look=True))


def _check_unused(shown: Preview[Outcome]) -> None:
    if shown.is_used:
        raise UserError(_("That has expired or was already used. Run the command again."))
