"""Reading a file, previewing its import, and carrying that out."""

from collections.abc import Iterator, Set
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from bot.core import audit
from bot.core.context import Actor, Core
from bot.core.previews import Plan, Planner, Snapshot
from bot.errors import UserError
from bot.features.imports import linking, remembered
from bot.features.imports.deleted import coming_back
from bot.features.imports.event_plan import plan_events
from bot.features.imports.match_plan import plan_matches
from bot.features.imports.opening_plan import plan_openings
from bot.features.imports.plan import ImportContext, SheetPlan
from bot.features.imports.rating_plan import plan_ratings
from bot.features.imports.sheets import Shape, Sheet, SheetOptions
from bot.features.imports.sheets.model import PROBLEMS_SHOWN
from bot.features.imports.summary import Forecast, ImportSummary
from bot.features.imports.target import find_target
from bot.features.imports.tools import read_ladder_file, read_league_file
from bot.features.imports.wording import amount, headline, reading, refusal, sections
from bot.features.ladders import ladders
from bot.features.matches import seating
from bot.features.referee.links import link_all
from bot.i18n import Text, _, lines
from bot.progress import Progress
from bot.questions import Answers
from bot.scoring.formula import Formula
from bot.scoring.ratings.kinds import format_of
from bot.scoring.ratings.system import Format
from storage import players
from storage.engine.database import Writer
from storage.leagues import leagues

IMPORTED = audit.action(
    "import.added",
    lambda details: _(
        "Import #{number} into {name}: {amount}",
        number=details["number"],
        name=details["name"],
        amount=amount(details["content"], details["added"], details.get("revised", 0), details.get("extras", 0)),
    ),
)


@dataclass(frozen=True, slots=True)
class Request:
    """A sheet for a ladder. With no name, it goes to the one ladder that fits it, or starts the server's first."""

    ladder: str | None = None
    kind: str | None = None
    options: SheetOptions = field(default_factory=SheetOptions)


@dataclass(frozen=True, slots=True)
class LeagueRequest:
    """A sheet of events. A league that does not exist yet is made, if there is a formula for it."""

    league: str
    formula: Formula | None = None
    options: SheetOptions = field(default_factory=SheetOptions)


AnyRequest = Request | LeagueRequest


def answered(request: AnyRequest, answers: Answers) -> AnyRequest:
    return replace(request, options=replace(request.options, answers=answers))


def asking_afresh(request: AnyRequest) -> AnyRequest:
    """With no answers, remembered or not, and with a question about the columns even where they seem clear."""
    return replace(request, options=replace(request.options, answers={}, columns=None, ask_reading=True))


async def read(core: Core, actor: Actor, data: bytes, request: AnyRequest, progress: Progress | None = None) -> Sheet:
    _check_allowed(actor, request)
    owner = "import", actor.guild_id
    async with core.db.read() as db:
        known_names = await players.name_keys(db, actor.guild_id)
        recalled = await remembered.recall(db, actor.guild_id, request.options)
    options = replace(request.options, known_names=known_names, answers={**recalled, **request.options.answers})
    if isinstance(request, LeagueRequest):
        sheet = await core.workers.run(read_league_file, data, options, progress=progress, owner=owner)
    else:
        ladder = await ladders.find(core.db.quick, actor.guild_id, request.ladder) if request.ladder else None
        kind = ladder.kind if ladder else request.kind
        lobbies = kind is not None and format_of(kind) is Format.LOBBY
        allowed = await seating.likely(core, actor, request.ladder)
        options = replace(options, marks_leavers=allowed.leavers, takes_strangers=bool(allowed.strangers))
        sheet = await core.workers.run(read_ladder_file, data, options, lobbies, progress=progress, owner=owner)
    return remembered.noted(sheet, recalled)


def planner(sheet: Sheet, request: AnyRequest, *, skip_bad: bool) -> Planner[Forecast, ImportSummary]:
    async def plan(snapshot: Snapshot) -> Plan[Forecast, ImportSummary]:
        _check_allowed(snapshot.actor, request)
        with showing(reading(sheet)):
            planned = await _plan(snapshot, sheet, request)
        if returning := coming_back(planned.summary.deleted, request.options.answers):
            planned = await _plan(snapshot, sheet, request, returning)
        summary = planned.summary
        pairs = await linking.plan(snapshot.db, planned.context, summary)
        if summary.has_rows and not summary.hides_top:
            summary.top = await planned.foresee(snapshot)

        async def write(db: Writer, now: int) -> ImportSummary:
            if summary.is_refused(skip_bad=skip_bad):
                raise UserError(refusal(summary.sheet, PROBLEMS_SHOWN))
            await remembered.keep(db, snapshot.actor.guild_id, sheet, request.options, now)
            await planned.context.matcher.remember_answers(db, snapshot.actor.guild_id)
            if summary.has_rows:
                summary.number = (await planned.write(db, snapshot.progress)).number
                await IMPORTED.record(
                    db,
                    snapshot.actor,
                    now,
                    number=summary.number,
                    name=summary.target,
                    content=summary.content,
                    added=summary.new,
                    revised=summary.revised,
                    extras=summary.extras,
                )
            else:
                await planned.remember(db)
            if pairs:
                await (await link_all(pairs)(Snapshot(db, snapshot.actor, now))).write(db, now)
            return summary

        words = headline(summary), sections(summary), len(summary.sheet.problems)
        return Plan(Forecast(words, summary), write)

    return plan


@contextmanager
def showing(how_read: Text | None) -> Iterator[None]:
    """A refusal may come of how the columns were read, so it says how that was."""
    try:
        yield
    except UserError as error:
        # A question, or a missing figure, has its own way to go on.
        if type(error) is not UserError:
            raise
        raise UserError(lines(error.text, how_read)) from None


def _check_allowed(actor: Actor, request: AnyRequest) -> None:
    """Recording a league's events is a moderator's everyday work, from a sheet or not."""
    if isinstance(request, LeagueRequest):
        actor.require_moderator()
    else:
        actor.require_manager()


async def _plan(snapshot: Snapshot, sheet: Sheet, request: AnyRequest, returning: Set[str] = frozenset()) -> SheetPlan:
    db, actor = snapshot.db, snapshot.actor
    context = await ImportContext.load(db, actor, snapshot.now, sheet, request.options.answers, returning)
    if isinstance(request, LeagueRequest):
        plan = plan_openings if sheet.shape is Shape.STANDINGS else plan_events
        return await plan(db, context, request.league, request.formula)
    target = await find_target(db, context, request.ladder, request.kind)
    if sheet.shape is Shape.RATINGS:
        return await plan_ratings(db, context, target)
    planned = await plan_matches(db, context, target)
    is_unplaced = not (request.ladder or request.kind or target.ladder) and format_of(target.kind) is Format.LOBBY
    if is_unplaced and await leagues.of_guild(db, actor.guild_id):
        planned.summary.notes.append(_("If these are a league's events, import the file again and name the league."))
    return planned
