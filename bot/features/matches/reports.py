"""A player's report of a match, which counts for nothing until it is confirmed."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.core import admission, audit, games, people
from bot.core.cards import ALERT, CARD, TIMER
from bot.core.context import Actor, Core, Person
from bot.errors import UserError
from bot.features.ladders import choosing
from bot.features.ladders.choosing import Destination
from bot.features.matches import duplicates, formats, seating, unanswered, views
from bot.features.matches.picks import Picks
from bot.features.matches.result import Result
from bot.features.matches.views import MatchView
from bot.i18n import _, _n
from bot.questions import Answers
from bot.scoring.ratings.decay import DAY, HOUR
from bot.scoring.ratings.rules import Rules
from storage import matches, players
from storage.engine.database import Reader
from storage.games import Game
from storage.ladders import Ladder
from storage.ledger import seasons
from storage.matches import OPEN, Referral, Status
from storage.players import Player

# The seconds that pass between reading "7 days ago" and saving it.
BACKDATING_SLACK = 15 * 60
# The reporter's own command posts the card. The outbox steps in only if that has not begun by then.
ANSWER_SECONDS = 5

REPORTED = audit.action("match.reported", lambda _details: _("Match reported"))

NO_GAME = 0


@dataclass(frozen=True, slots=True)
class Report:
    result: Result
    ladder: str | None = None
    played_at: int | None = None
    """None is now."""
    is_another_game: bool = False
    """The reporter has seen that it matches an earlier one."""
    game_id: int | None = None
    """The scheduled game that the reporter says it is, or `NO_GAME`."""
    unseen: frozenset[int] = frozenset()
    """The Discord ids of those in it who cannot view the channel, and so cannot be pinged."""
    unsure: frozenset[int] = frozenset()
    """And of those who may not be able to, for all that Discord tells."""
    answers: Answers = field(default_factory=dict)
    rematch_of: int = 0
    """The number of the match that it follows. Only a later one can be the same game."""
    picks: Picks = field(default_factory=Picks)


class UnsureGameError(UserError):
    """Only the reporter can say whether it is that game."""

    def __init__(self, alike: games.Likeness) -> None:
        if alike.has_other_players:
            doubt = _("Most of these players are in a game that has no result yet, but the line-up differs.")
        elif alike.is_earlier:
            doubt = _("These players are in a game that has no result yet, but it began after the time that you gave.")
        else:
            doubt = _("These players have several games with no result yet.")
        super().__init__(doubt)
        self.game, self.others = alike.game, alike.others


async def check(core: Core, actor: Actor, report: Report) -> None:
    """Raise what `submit` would, without waiting for the writer."""
    await _check(core.db.quick, actor, report, core.now())


async def submit(core: Core, actor: Actor, report: Report) -> MatchView:
    async with core.db.write() as db:
        now = core.now()
        destination, game = await _check(db, actor, report, now)
        ladder, rules = await destination.made(db, actor, now), destination.rules
        new = await report.result.enrolled(db, actor.guild_id, now if report.played_at is None else report.played_at)
        reporter = await people.enrol(db, actor.guild_id, _reporter(actor, report.result))
        [match_id], [number] = await matches.add(db, ladder, [new], Status.PENDING, now, reporter.id)
        await matches.mark_confirmed_by(db, match_id, reporter.id)
        await report.picks.listed(ladder, rules).store(db, actor.guild_id, match_id)
        remind_at, expires_at = deadlines(rules, now)
        named = await players.by_ids(db, actor.guild_id, (each for side, _place in new.sides for each in side))
        referral = await _referral(db, actor.guild_id, report, [*named.values()], now)
        status = Status.PENDING if _has_confirmers(actor, report.result) and not referral else Status.REFERRED
        await matches.update(
            db,
            match_id,
            status=status,
            referral=referral,
            channel_id=actor.channel_id,
            remind_at=remind_at,
            expires_at=expires_at,
        )
        untold = {each.id for each in named.values() if each.discord_id in report.unseen | report.unsure}
        objectors = [] if games.is_among_its_players(game, named) else await matches.objectors_to(db, reporter.id)
        await matches.require(db, match_id, untold.union(objectors))
        await CARD.add(db, actor.guild_id, number, now + ANSWER_SECONDS)
        if status is Status.PENDING:
            await TIMER.add(db, actor.guild_id, 0, remind_at or expires_at)
        else:
            await ALERT.add(db, actor.guild_id, number, now + ANSWER_SECONDS)
        if game:
            await games.link(db, game, match_id, now)
        await REPORTED.record(db, actor, now, match_id=match_id)
        return await views.load(db, actor.guild_id, number, now)


def deadlines(rules: Rules, now: int) -> tuple[int | None, int]:
    """When a report that is made now has its reminder, if any, and when it expires."""
    remind_at = now + rules.reminder_hours * HOUR if 0 < rules.reminder_hours < rules.expiry_hours else None
    return remind_at, now + rules.expiry_hours * HOUR


def check_not_future(played_at: int, now: int) -> None:
    if played_at > now:
        raise UserError(
            _("That date is in the future. Dates are read in the server's time zone, which an admin sets in `/setup`.")
        )


def _reporter(actor: Actor, result: Result) -> Person:
    if actor.person is None or all(person.discord_id != actor.discord_id for person in result.people):
        raise UserError(_("Only someone who played can report a match. A moderator can use `/referee record`."))
    return actor.person


async def _referral(db: Reader, guild_id: int, report: Report, named: Sequence[Player], now: int) -> Referral | None:
    """Why a new report goes straight to the moderators, if it does."""
    if any(player.banned for player in named):
        return Referral.BANNED
    if await admission.returners(db, guild_id, named, now):
        return Referral.RETURNED
    if seating.is_outnumbered(sum(not player.is_guest for player in named), len(report.result.strangers)):
        return Referral.STRANGERS
    return Referral.UNSEEN if report.unseen else None


def _has_confirmers(actor: Actor, result: Result) -> bool:
    members_by_side = [{person.discord_id for person in side} - {None} for side, _place in result.sides]
    return any(members and actor.discord_id not in members for members in members_by_side)


async def _check(db: Reader, actor: Actor, report: Report, now: int) -> tuple[Destination, Game | None]:
    reporter = await people.find(db, actor.guild_id, _reporter(actor, report.result))
    if reporter.banned if reporter else await admission.left_banned(db, actor.guild_id, actor.discord_id):
        raise UserError(_("A moderator has barred you from reporting matches here."))
    await admission.check_rested(db, actor.guild_id, actor.discord_id, now)
    if reporter:
        await unanswered.check(db, actor.guild_id, reporter.id, now)
    named = await players.by_ids(
        db, actor.guild_id, (each.player_id for each in report.result.people if each.player_id)
    )
    alike = await game_meant(db, actor, report, now)
    for player in named.values():
        # Someone who deletes their data in mid-game keeps their seat, as they would in a match.
        if not (alike and player.id in alike.game.player_ids):
            people.check_not_deleted(player)
    destination = await choosing.ladder_for(
        db, actor, report.result.size, report.ladder, report.answers, alike.game if alike else None
    )
    ladder, rules = destination.ladder, destination.rules
    report.result.check_fits(ladder)
    if report.played_at is not None:
        await _check_date(db, ladder, rules, report.played_at, now)
    await formats.check(db, ladder, rules, report.result, report.played_at, alike.game if alike else None)
    seating.check(ladder, seating.under(rules), report.result)
    report.picks.listed(ladder, rules)
    if reporter:
        unsettled = await matches.unsettled(db, actor.guild_id, now, reporter.id)
        still_open = [m for m in unsettled if m.status in OPEN and not views.is_overdue(m, now)]
        # Opponents who are slow to answer elsewhere must not hold up a tournament.
        is_drawn = alike is not None and alike.game.owner in games.DRAWN
        if not is_drawn and sum(match.reporter_id == reporter.id for match in still_open) >= rules.max_open_reports:
            raise UserError(
                _n(
                    "You already have {n} open report, which is the limit. See it with `/match pending`.",
                    "You already have {n} open reports, which is the limit. See them with `/match pending`.",
                    rules.max_open_reports,
                )
            )
        if not report.is_another_game:
            earlier = [match for match in unsettled if not match.is_contested]
            if not report.game_id:
                earlier += await duplicates.just_counted(db, actor.guild_id, reporter.id, now)
                earlier += await duplicates.sent_near(db, reporter.id, report.played_at or now)
            later = [match for match in earlier if match.number > report.rematch_of]
            await duplicates.check(db, ladder, report.result, later)
    game, size = sure_of(alike), report.result.size
    # A game that began before a limit on sizes is still played out, but is no way around it.
    if game and not (size.is_even and size.players == len(game.seats)):
        choosing.check_size(ladder, rules, size)
    return destination, game


async def game_meant(db: Reader, actor: Actor, report: Report, now: int) -> games.Likeness | None:
    """The game that the reporter has said it is, or else the likeliest one in play."""
    if report.game_id is None:
        at, result = now if report.played_at is None else report.played_at, report.result
        return await choosing.open_game(db, actor.guild_id, result.format, report.ladder, result.people, at, now)
    if report.game_id == NO_GAME:
        return None
    return games.Likeness(await games.in_play(db, actor.guild_id, report.game_id, now), False, False)


def sure_of(alike: games.Likeness | None) -> Game | None:
    if alike and (alike.others or not alike.is_exact):
        raise UnsureGameError(alike)
    return alike.game if alike else None


async def _check_date(db: Reader, ladder: Ladder, rules: Rules, played_at: int, now: int) -> None:
    check_not_future(played_at, now)
    if played_at < now - rules.backdate_days * DAY - BACKDATING_SLACK:
        raise UserError(
            _n(
                "Players can backdate a match by up to {n} day. A moderator can record an older one.",
                "Players can backdate a match by up to {n} days. A moderator can record an older one.",
                rules.backdate_days,
            )
        )
    if ladder.id and played_at < (await seasons(db, ladder.id))[-1].start[0]:
        raise UserError(_("That date is in a season that has ended. A moderator can record the match."))
