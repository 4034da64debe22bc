"""Reading a file, previewing its import, and carrying that out."""

from dataclasses import dataclass, field

from bot.files.sheets import Shape, Sheet, SheetOptions, read_ladder_sheet
from bot.i18n import _
from bot.scoring.ladder.rules import Kind
from bot.services import audit, ladders
from bot.services.core import Actor, Core
from bot.services.imports.match_plan import plan_matches
from bot.services.imports.plan import Plan, Progress, Setting
from bot.services.imports.rating_plan import plan_ratings
from bot.services.imports.report import Report
from bot.services.imports.target import find_target
from bot.services.imports.wording import amount
from bot.workers import OnProgress
from storage.database import Reader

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
    """With no name, the sheet goes to the one ladder that fits it, or starts the server's first."""

    ladder: str | None = None
    kind: Kind | None = None
    options: SheetOptions = field(default_factory=SheetOptions)


async def read(core: Core, actor: Actor, data: bytes, request: Request, progress: OnProgress | None = None) -> Sheet:
    actor.require_manager()
    ladder = await ladders.find(core.db.quick, actor.guild_id, request.ladder) if request.ladder else None
    lobbies = (ladder.kind if ladder else request.kind) == Kind.AUTOCHESS
    owner = "import", actor.guild_id
    return await core.workers.run(read_ladder_sheet, data, request.options, lobbies, progress=progress, owner=owner)


async def preview(core: Core, actor: Actor, sheet: Sheet, request: Request) -> Report:
    actor.require_manager()
    async with core.db.read() as db:
        plan = await _plan(db, actor, core.now(), sheet, request)
        if plan.report.new:
            plan.report.top = await plan.foresee(db)
    return plan.report


async def apply(
    core: Core, actor: Actor, sheet: Sheet, request: Request, *, skip_bad: bool, progress: Progress | None = None
) -> Report:
    """Plans afresh inside its transaction, so that a file sent twice at once still counts once."""
    actor.require_manager()
    async with core.db.write() as db:
        plan = await _plan(db, actor, core.now(), sheet, request)
        report = plan.report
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


async def _plan(db: Reader, actor: Actor, now: int, sheet: Sheet, request: Request) -> Plan:
    setting = await Setting.load(db, actor, now, sheet)
    target = await find_target(db, actor, sheet, request.ladder, request.kind)
    if sheet.shape is Shape.RATINGS:
        return await plan_ratings(db, setting, target)
    return await plan_matches(db, setting, target)
