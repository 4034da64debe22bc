"""What the players can do with an open report: confirm it, withdraw it, or ask a moderator."""

from dataclasses import replace

from bot.core import audit, games, ledger, people, pings
from bot.core.cards import ALERT, CARD, TIMER
from bot.core.context import Actor, Core
from bot.core.outbox import Topic
from bot.errors import UserError
from bot.features.matches import promotions, unanswered, views
from bot.features.matches.views import MatchView
from bot.i18n import Text, _
from storage import matches
from storage.engine.database import Writer
from storage.matches import HELD, Participant, Referral, Status

VOUCHED = audit.action("match.vouched", lambda _details: _("Confirmed by one of its players"))
DECISIONS = {
    Status.CONFIRMED: audit.action("match.confirmed", lambda _details: _("Match confirmed")),
    Status.DISPUTED: audit.action("match.disputed", lambda _details: _("Match disputed")),
    Status.REFERRED: audit.action("match.referred", lambda _details: _("A moderator was asked")),
    Status.WITHDRAWN: audit.action("match.withdrawn", lambda _details: _("Report withdrawn")),
    Status.EXPIRED: audit.action("match.expired", lambda _details: _("Report expired")),
    Status.VOID: audit.action("match.voided", lambda _details: _("Match voided")),
}

WITHDRAWAL = Topic[tuple[int, ...]]("match.withdrawal", gather_seconds=0)
"""By the match's number, and then the players who had answered it."""


class TooLateError(UserError):
    """The match has moved on since its card was drawn."""

    def __init__(self, view: MatchView, cause: Text | None = None) -> None:
        super().__init__(cause or _too_late(view.match.status, view.match.number))
        self.view = view


def check_as_seen(view: MatchView, revision: int) -> None:
    """An answer holds only for the result that it was given to."""
    if not view.takes_answers:
        raise TooLateError(view)
    if view.match.revision != revision:
        changed = _("The result of match #{number} has been changed. Check its card again.", number=view.match.number)
        raise TooLateError(view, changed)


async def confirm(core: Core, actor: Actor, number: int, revision: int = 0) -> MatchView:
    async with core.db.write() as db:
        now = core.now()
        view = await take_up(db, actor.guild_id, number, now)
        check_as_seen(view, revision)
        seat = view.seat_of(actor.discord_id)
        is_ruling = view.needs_moderator and actor.manages_server
        if seat is not None and is_asked(view, actor):
            if unanswered.is_win(view.match, seat):
                await unanswered.check(db, actor.guild_id, seat.player.id, now, but_for_wins=view.is_lapsed)
            return await vouch(db, actor, view, seat, now)
        is_stuck = view.match.status is Status.REFERRED or any(each.required for each in view.awaited)
        if not (actor.is_moderator and (is_stuck or is_ruling)):
            raise UserError(_not_yours_to_confirm(view, actor))
        check_impartial(actor, view)
        return await decide(db, actor, view, Status.CONFIRMED, now)


def is_asked(view: MatchView, actor: Actor) -> bool:
    """Whether their **Confirm** would be taken as a player's, and not as a moderator's ruling."""
    is_ruling = view.needs_moderator and actor.manages_server
    return view.takes_answers and view.seat_of(actor.discord_id) in view.confirmers and not is_ruling


async def vouch(db: Writer, actor: Actor, view: MatchView, seat: Participant, now: int) -> MatchView:
    await matches.mark_confirmed_by(db, view.match.id, seat.player.id)
    seats = tuple(replace(each, confirmed=True) if each is seat else each for each in view.match.participants)
    view = replace(view, match=replace(view.match, participants=seats))
    if view.is_agreed:
        closes_at = now + views.LATE_SECONDS if view.silent else None
        return await decide(db, actor, view, Status.CONFIRMED, now, closes_at=closes_at)
    await CARD.add(db, actor.guild_id, view.match.number)
    await VOUCHED.record(db, actor, now, match_id=view.match.id)
    if view.needs_moderator and view.match.status is not Status.REFERRED:
        return await _refer_banned(db, view, now)
    return view


async def withdraw(core: Core, actor: Actor, number: int) -> MatchView:
    async with core.db.write() as db:
        view = await take_up(db, actor.guild_id, number, core.now())
        if not (view.is_open or view.is_lapsed):
            raise TooLateError(view)
        if view.match.is_corrected:
            # Or a loser could correct a report in order to withdraw it.
            cause = _("Match #{number} has been corrected, so it can no longer be withdrawn.", number=number)
            raise TooLateError(view, cause)
        _require_reporter(view, actor)
        if view.match.reporter_id and not view.is_lapsed:
            await pings.wasted(db, actor.guild_id, view.match.reporter_id, core.now())
        if answered := _answered(view):
            await WITHDRAWAL.add(db, actor.guild_id, (number, *answered))
        return await decide(db, actor, view, Status.WITHDRAWN, core.now())


def _answered(view: MatchView) -> list[int]:
    """Those who think that they have done their part, so that a silent withdrawal would bury a loss."""
    disputer = view.match.decider_id if view.match.status is Status.DISPUTED else None
    others = (seat for seat in view.match.participants if seat != view.reporter)
    return [seat.player.id for seat in others if seat.confirmed or seat.player.id == disputer]


async def ask_moderator(core: Core, actor: Actor, number: int) -> MatchView:
    async with core.db.write() as db:
        view = await take_up(db, actor.guild_id, number, core.now())
        if view.match.status not in (Status.PENDING, Status.EXPIRED):
            raise TooLateError(view)
        _require_reporter(view, actor)
        if not view.takes_answers:
            raise UserError(_("It is too late: a moderator can be asked up to a week after a report expires."))
        return await decide(db, actor, view, Status.REFERRED, core.now())


async def take_up(db: Writer, guild_id: int, number: int, now: int) -> MatchView:
    """A match to act on. If its time has run out and the timer is late, that is written down first."""
    match = await views.stored(db, guild_id, number)
    view = await views.view_of(db, match, now)
    if not views.is_overdue(match, now):
        return view
    ended = view.match
    return await decide(db, Actor(guild_id), replace(view, match=match), ended.status, now, closes_at=ended.closes_at)


async def refer_reports_of_banned(db: Writer, guild_id: int, player_id: int, now: int) -> None:
    for match in await matches.open_reports(db, guild_id, player_id):
        view = await take_up(db, guild_id, match.number, now)
        if view.match.status in (Status.PENDING, Status.REFERRED):
            await _refer_banned(db, view, now)


async def _refer_banned(db: Writer, view: MatchView, now: int) -> MatchView:
    match = replace(view.match, referral=Referral.BANNED)
    await matches.update(db, match.id, referral=match.referral)
    return await decide(db, Actor(match.guild_id), replace(view, match=match), Status.REFERRED, now)


async def refer_unanswerable(db: Writer, guild_id: int, player_id: int, now: int) -> None:
    """After a player's deletion, give the moderators each of their reports that too few are left to confirm."""
    for match in await matches.unsettled(db, guild_id, now, player_id):
        view = await take_up(db, guild_id, match.number, now)
        if (view.match.status is Status.PENDING or view.is_lapsed) and not view.can_be_agreed:
            await decide(db, Actor(guild_id), view, Status.REFERRED, now)
        else:
            await games.match_changed(db, match, now)


def check_impartial(actor: Actor, view: MatchView) -> None:
    actor.require_moderator()
    if view.seat_of(actor.discord_id) and not actor.manages_server:
        raise UserError(_("You played in this match, so another moderator has to referee it."))


async def decide(
    db: Writer,
    actor: Actor,
    view: MatchView,
    status: Status,
    now: int,
    reason: str | None = None,
    *,
    closes_at: int | None = None,
) -> MatchView:
    """Give a match a new status, refolding the ledger if that adds it or takes it out."""
    match = view.match
    decider = await people.enrol(db, actor.guild_id, actor.person) if actor.person else None
    decider_id = decider.id if decider else None
    decided = replace(match, status=status, decider_id=decider_id, reason=reason, closes_at=closes_at)
    await matches.update(
        db, match.id, status=status, decider_id=decider_id, reason=reason, remind_at=None, closes_at=closes_at
    )
    if closes_at:
        await TIMER.add(db, match.guild_id, 0, closes_at)
    if Status.CONFIRMED in (status, match.status):
        await ledger.replay(db, view.ladder, match.position)
    if status is Status.CONFIRMED and match.status is not status:
        await promotions.expect(db, match, view.rules)
    await DECISIONS[status].record(db, actor, now, match_id=match.id, reason=reason, was=match.status)
    await games.match_changed(db, match, now)
    if status in HELD:
        await ALERT.add(db, match.guild_id, match.number)
    return replace(view, match=decided, decider=decider)


def _require_reporter(view: MatchView, actor: Actor) -> None:
    seat = view.seat_of(actor.discord_id)
    if view.match.is_corrected and seat != view.reporter:
        raise UserError(_("That is for the player who corrected the result. If it is wrong, press **Disagree**."))
    if seat and seat != view.reporter and view.takes_answers:
        raise UserError(
            _("Only the player who reported the match can do that. If the result is wrong, press **Fix the result**.")
        )
    if view.reporter is None or seat != view.reporter:
        raise UserError(_("Only the player who reported the match can do that."))


def _not_yours_to_confirm(view: MatchView, actor: Actor) -> Text:
    seat = view.seat_of(actor.discord_id)
    if view.needs_moderator:
        return _("Only a moderator can make this match count.")
    if not view.confirmers:
        return _("Too few members played in this match, so a moderator has to confirm it.")
    if seat is None and actor.is_moderator:
        return _(
            "Match #{number} is waiting for its players. To settle it for them, use `/referee resolve`.",
            number=view.match.number,
        )
    if seat is None:
        return _("Only those who played in a match can confirm it.")
    if seat == view.reporter and view.match.is_corrected:
        return _("This is your own correction, so someone else has to accept it.")
    if seat == view.reporter:
        return _("You reported this match, so someone else has to confirm it.")
    if seat.confirmed:
        return _("You have already confirmed this match.")
    if view.confirmers == view.awaited:
        return _("It still needs {members}, or a moderator.", members=[each.player.label for each in view.awaited])
    return _("Someone on the other side has to confirm.")


def _too_late(status: Status, number: int) -> Text:
    return {
        Status.PENDING: _("Match #{number} is still waiting for its players to confirm.", number=number),
        Status.CONFIRMED: _("Match #{number} is already confirmed, and counts once.", number=number),
        Status.DISPUTED: _("Match #{number} is disputed, and is held for a moderator.", number=number),
        Status.REFERRED: _("Match #{number} is already with the moderators.", number=number),
        Status.WITHDRAWN: _("Match #{number} was withdrawn.", number=number),
        Status.EXPIRED: _("The report of match #{number} has expired.", number=number),
        Status.VOID: _("Match #{number} was voided.", number=number),
    }[status]
