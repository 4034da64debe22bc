"""Reading a file, previewing its import, and carrying that out."""

from collections.abc import Callable
from dataclasses import dataclass, field

from bot.core import audit
from bot.core.context import Actor, Core
from bot.core.workers import OnProgress
from bot.features.imports.deleted import Answer, coming_back
from bot.features.imports.event_plan import plan_events
from bot.features.imports.match_plan import plan_matches
from bot.features.imports.plan import Plan, Progress, Setting
from bot.features.imports.rating_plan import plan_ratings
from bot.features.imports.report import Report
from bot.features.imports.sheets import Shape, Sheet, SheetOptions, read_ladder_sheet, read_league_sheet
from bot.features.imports.target import find_target
from bot.features.imports.wording import amount
from bot.features.ladders import ladders
from bot.i18n import _
from bot.scoring.formula import Formula
from bot.scoring.ratings.rules import Kind
from storage.engine.database import Reader

IMPORTED = audit.action(
    "import.added",
    lambda details: _(
        "Import #{number} into {name}: {amount}",
        number=details["number"],
        name=details["name"],
        amount=amount(details["content"], details["added"]),
    ),
)


@dataclass(frozen=True, slots=True)
class Request:
    """A sheet for a ladder. With no name, it goes to the one ladder that fits it, or starts the server's first."""

    ladder: str | None = None
    kind: Kind | None = None
    options: SheetOptions = field(default_factory=SheetOptions)
    deleted: Answer = None


@dataclass(frozen=True, slots=True)
class LeagueRequest:
    """A sheet of events. A league that does not exist yet is made, if there is a formula for it."""

    league: str
    formula: Formula | None = None
    options: SheetOptions = field(default_factory=SheetOptions)
    deleted: Answer = None


AnyRequest = Request | LeagueRequest


async def read(core: Core, actor: Actor, data: bytes, request: AnyRequest, progress: OnProgress | None = None) -> Sheet:
    _check_allowed(actor, request)
    owner = "import", actor.guild_id
    if isinstance(request, LeagueRequest):
        return await core.workers.run(read_league_sheet, data, request.options, progress=progress, owner=owner)
    ladder = await ladders.find(core.db.quick, actor.guild_id, request.ladder) if request.ladder else None
    lobbies = (ladder.kind if ladder else request.kind) == Kind.AUTOCHESS
    return await core.workers.run(read_ladder_sheet, data, request.options, lobbies, progress=progress, owner=owner)


async def preview(core: Core, actor: Actor, sheet: Sheet, request: AnyRequest) -> Report:
    _check_allowed(actor, request)
    async with core.db.read() as db:
        return await _foreseen(db, await _plan(db, actor, core.now(), sheet, request))


async def apply(
    core: Core,
    actor: Actor,
    sheet: Sheet,
    request: AnyRequest,
    *,
    skip_bad: bool,
    show: Callable[[Report], None] | None = None,
    progress: Progress | None = None,
) -> Report:
    """Plans afresh inside its transaction, so that a file sent twice at once still counts once.

    `show` is given the preview before anything is written.
    """
    _check_allowed(actor, request)
    async with core.db.write() as db:
        plan = await _plan(db, actor, core.now(), sheet, request)
        report = plan.report
        if show:
            show(await _foreseen(db, plan))
        if not skip_bad:
            report.sheet.refuse_problems()
        if report.new:
            report.number = (await plan.write(db, progress)).number
            await IMPORTED.record(
                db,
                actor,
                core.now(),
                number=report.number,
                name=report.target,
                content=report.content,
                added=report.new,
            )
    return report


def _check_allowed(actor: Actor, request: AnyRequest) -> None:
    """Recording a league's events is a moderator's everyday work, from a sheet or not."""
    if isinstance(request, LeagueRequest):
        actor.require_moderator()
    else:
        actor.require_manager()


async def _plan(db: Reader, actor: Actor, now: int, sheet: Sheet, request: AnyRequest) -> Plan:
    plan = await _plan_in(db, await Setting.load(db, actor, now, sheet), request)
    if returning := coming_back(plan.report.deleted, request.deleted):
        return await _plan_in(db, await Setting.load(db, actor, now, sheet, returning), request)
    return plan


async def _plan_in(db: Reader, setting: Setting, request: AnyRequest) -> Plan:
    actor, sheet = setting.actor, setting.sheet
    if isinstance(request, LeagueRequest):
        return await plan_events(db, setting, request.league, request.formula)
    target = await find_target(db, actor, sheet, request.ladder, request.kind)
    if sheet.shape is Shape.RATINGS:
        return await plan_ratings(db, setting, target)
    return await plan_matches(db, setting, target)


async def _foreseen(db: Reader, plan: Plan) -> Report:
    if plan.report.new:
        plan.report.top = await plan.foresee(db)
    return plan.report
