"""A player's report of a match, which counts for nothing until it is confirmed."""

from dataclasses import dataclass

from bot.core import audit, ledger, people
from bot.core.context import Actor, Core, Person
from bot.errors import UserError
from bot.features.ladders import ladders
from bot.features.matches import views
from bot.features.matches.result import Result
from bot.features.matches.views import MatchView
from bot.i18n import _, _n
from bot.scoring.ratings.decay import DAY, HOUR
from bot.scoring.ratings.rules import DEFAULT_RULES, Rules
from storage import matches, players
from storage.engine.database import Reader
from storage.ladders import Ladder
from storage.ledger import seasons
from storage.matches import Match, Status

# The seconds that pass between reading "7 days ago" and saving it.
BACKDATING_SLACK = 15 * 60

REPORTED = audit.action("match.reported", lambda _details: _("Match reported"))


@dataclass(frozen=True, slots=True)
class Report:
    result: Result
    ladder: str | None = None
    played_at: int | None = None
    """None is now."""
    is_another_game: bool = False
    """The reporter has seen that it matches an open report."""


class DuplicateReportError(UserError):
    def __init__(self, earlier: Match) -> None:
        super().__init__(_("Match #{number} has the same players and result.", number=earlier.number))
        self.number = earlier.number


async def check(core: Core, actor: Actor, report: Report) -> None:
    """Raise what `submit` would, without waiting for the writer."""
    await _check(core.db.quick, actor, report, core.now())


async def submit(core: Core, actor: Actor, report: Report) -> MatchView:
    async with core.db.write() as db:
        now = core.now()
        ladder, rules = await _check(db, actor, report, now)
        ladder = ladder or await ladders.add_first(db, actor, now, report.result.kind)
        new = await report.result.enrolled(db, actor.guild_id, now if report.played_at is None else report.played_at)
        reporter = await people.enrol(db, actor.guild_id, _reporter(actor, report.result))
        [match_id], [number] = await matches.add(db, ladder, [new], Status.PENDING, now, reporter.id)
        await matches.mark_confirmed_by(db, match_id, reporter.id)
        reminds = 0 < rules.reminder_hours < rules.expiry_hours
        await matches.update(
            db,
            match_id,
            status=Status.PENDING if _has_confirmers(actor, report.result) else Status.REFERRED,
            channel_id=actor.channel_id,
            card_is_stale=True,
            remind_at=now + rules.reminder_hours * HOUR if reminds else None,
            expires_at=now + rules.expiry_hours * HOUR,
        )
        await REPORTED.record(db, actor, now, match_id=match_id)
        return await views.load(db, actor.guild_id, number, now)


async def note_messages(core: Core, match: Match, **message_ids: int | None) -> None:
    """Remember where a match's card, ping or alert is, by the names of those fields."""
    async with core.db.write() as db:
        await matches.update(db, match.id, **message_ids)


def check_not_future(played_at: int, now: int) -> None:
    if played_at > now:
        raise UserError(_("That date is in the future. Dates are read in the server's time zone, set in `/setup`."))


def _reporter(actor: Actor, result: Result) -> Person:
    if actor.person is None or all(person.discord_id != actor.discord_id for person in result.people):
        raise UserError(_("Only someone who played can report a match. A moderator can use `/referee record`."))
    return actor.person


def _has_confirmers(actor: Actor, result: Result) -> bool:
    members_by_side = [{person.discord_id for person in side} - {None} for side, _place in result.sides]
    return any(members and actor.discord_id not in members for members in members_by_side)


async def _check(db: Reader, actor: Actor, report: Report, now: int) -> tuple[Ladder | None, Rules]:
    reporter = await people.find(db, actor.guild_id, _reporter(actor, report.result))
    if reporter and reporter.banned:
        raise UserError(_("A moderator has barred you from reporting matches here."))
    named = await players.by_ids(
        db, actor.guild_id, (each.player_id for each in report.result.people if each.player_id)
    )
    for player in named.values():
        people.check_not_deleted(player)
    ladder = await ladders.pick_if_any(db, actor, report.ladder, report.result.kind)
    rules = DEFAULT_RULES[report.result.kind]
    if ladder:
        report.result.check_fits(ladder)
        if ladder.archived:
            raise UserError(_("{ladder} is archived, so it takes no new matches.", ladder=ladder.name))
        rules = (await ledger.rulebook(db, ladder)).current
    if report.played_at is not None:
        await _check_date(db, ladder, rules, report.played_at, now)
    if ladder and reporter:
        still_open = [
            m for m in await matches.open_reports(db, actor.guild_id, reporter.id) if not views.is_overdue(m, now)
        ]
        if sum(match.reporter_id == reporter.id for match in still_open) >= rules.max_open_reports:
            raise UserError(
                _n(
                    "You already have {n} open report, which is the limit. See it with `/match pending`.",
                    "You already have {n} open reports, which is the limit. See them with `/match pending`.",
                    rules.max_open_reports,
                )
            )
        if not report.is_another_game:
            await _check_not_duplicate(db, ladder, report.result, still_open)
    return ladder, rules


async def _check_date(db: Reader, ladder: Ladder | None, rules: Rules, played_at: int, now: int) -> None:
    check_not_future(played_at, now)
    if played_at < now - rules.backdate_days * DAY - BACKDATING_SLACK:
        raise UserError(
            _n(
                "Players can backdate a match by up to {n} day. A moderator can record an older one.",
                "Players can backdate a match by up to {n} days. A moderator can record an older one.",
                rules.backdate_days,
            )
        )
    if ladder and played_at < (await seasons(db, ladder.id))[-1].start[0]:
        raise UserError(_("That date is in a season that has ended. A moderator can record the match."))


async def _check_not_duplicate(db: Reader, ladder: Ladder, result: Result, still_open: list[Match]) -> None:
    alike = [m for m in still_open if m.ladder_id == ladder.id and m.status is not Status.DISPUTED]
    if not alike:
        return
    stated = {
        (frozenset([await _player_id(db, ladder.guild_id, person) for person in side]), place)
        for side, place in result.sides
    }
    for match in alike:
        if stated == {(frozenset(side.players), side.place) for side in ledger.entry_of(match).sides}:
            raise DuplicateReportError(match)


async def _player_id(db: Reader, guild_id: int, person: Person) -> int | None:
    player = await people.find(db, guild_id, person)
    return player.id if player else None
