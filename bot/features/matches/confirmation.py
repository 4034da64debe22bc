"""What the players can do with an open report: confirm, dispute, withdraw, or ask a moderator."""

from dataclasses import replace

from bot.core import audit, games, ledger, people
from bot.core.cards import ALERT, CARD
from bot.core.context import Actor, Core
from bot.errors import UserError
from bot.features.matches import views
from bot.features.matches.views import MatchView
from bot.i18n import Text, _
from bot.scoring.ratings.decay import DAY
from storage import matches
from storage.engine.database import Writer
from storage.matches import HELD, OPEN, Referral, Status

APPEAL_SECONDS = 7 * DAY

VOUCHED = audit.action("match.vouched", lambda _details: _("Confirmed by one of the lobby"))
DECISIONS = {
    Status.CONFIRMED: audit.action("match.confirmed", lambda _details: _("Match confirmed")),
    Status.DISPUTED: audit.action("match.disputed", lambda _details: _("Match disputed")),
    Status.REFERRED: audit.action("match.referred", lambda _details: _("A moderator was asked")),
    Status.WITHDRAWN: audit.action("match.withdrawn", lambda _details: _("Report withdrawn")),
    Status.EXPIRED: audit.action("match.expired", lambda _details: _("Report expired")),
    Status.VOID: audit.action("match.voided", lambda _details: _("Match voided")),
}


class TooLateError(UserError):
    """The match has moved on since its card was drawn."""

    def __init__(self, view: MatchView) -> None:
        super().__init__(_too_late(view.match.status, view.match.number))
        self.view = view


async def confirm(core: Core, actor: Actor, number: int) -> MatchView:
    async with core.db.write() as db:
        now = core.now()
        view = await views.load(db, actor.guild_id, number, now)
        _require_status(view, Status.PENDING, Status.REFERRED)
        seat = view.seat_of(actor.discord_id)
        if seat is not None and seat in view.confirmers:
            await matches.mark_confirmed_by(db, view.match.id, seat.player.id)
            seats = tuple(replace(each, confirmed=True) if each is seat else each for each in view.match.participants)
            view = replace(view, match=replace(view.match, participants=seats))
            if not view.is_agreed:
                await CARD.add(db, actor.guild_id, number)
                await VOUCHED.record(db, actor, now, match_id=view.match.id)
                return view
        elif view.match.status is Status.REFERRED and actor.is_moderator:
            check_impartial(actor, view)
        else:
            raise UserError(_not_yours_to_confirm(view, actor))
        return await decide(db, actor, view, Status.CONFIRMED, now)


def check_can_dispute(actor: Actor, view: MatchView) -> None:
    _require_status(view, Status.PENDING, Status.REFERRED)
    seat = view.seat_of(actor.discord_id)
    if seat is None:
        raise UserError(_("Only those who played in a match can dispute it."))
    if seat == view.reporter:
        raise UserError(_("This is your own report. If it is wrong, press **Withdraw**."))


async def dispute(core: Core, actor: Actor, number: int, reason: str) -> MatchView:
    async with core.db.write() as db:
        view = await views.load(db, actor.guild_id, number, core.now())
        check_can_dispute(actor, view)
        return await decide(db, actor, view, Status.DISPUTED, core.now(), audit.checked_reason(reason))


async def withdraw(core: Core, actor: Actor, number: int) -> MatchView:
    async with core.db.write() as db:
        view = await views.load(db, actor.guild_id, number, core.now())
        _require_status(view, *OPEN)
        _require_reporter(view, actor)
        return await decide(db, actor, view, Status.WITHDRAWN, core.now())


async def ask_moderator(core: Core, actor: Actor, number: int) -> MatchView:
    async with core.db.write() as db:
        view = await views.load(db, actor.guild_id, number, core.now())
        _require_status(view, Status.PENDING, Status.EXPIRED)
        _require_reporter(view, actor)
        if core.now() > last_appeal(view):
            raise UserError(_("It is too late: a moderator can be asked up to a week after a report expires."))
        return await decide(db, actor, view, Status.REFERRED, core.now())


async def refer(db: Writer, actor: Actor, view: MatchView, referral: Referral, now: int) -> MatchView:
    """Give a report to the moderators for a reason, which its card shows."""
    await matches.update(db, view.match.id, referral=referral)
    return await decide(db, actor, replace(view, match=replace(view.match, referral=referral)), Status.REFERRED, now)


async def refer_unanswerable(db: Writer, guild_id: int, player_id: int, now: int) -> None:
    """After a player's deletion, give the moderators each of their reports that too few are left to confirm."""
    for match in await matches.open_reports(db, guild_id, player_id):
        view = await views.view_of(db, match, now)
        given, needed = view.confirmations
        if view.match.status is Status.PENDING and len(view.confirmers) < max(1, needed - given):
            await decide(db, Actor(guild_id), view, Status.REFERRED, now)
        else:
            await games.match_changed(db, match, now)


def last_appeal(view: MatchView) -> int:
    return (view.match.expires_at or 0) + APPEAL_SECONDS


def check_impartial(actor: Actor, view: MatchView) -> None:
    actor.require_moderator()
    if view.seat_of(actor.discord_id) and not actor.manages_server:
        raise UserError(_("You played in this match, so another moderator has to referee it."))


async def decide(
    db: Writer, actor: Actor, view: MatchView, status: Status, now: int, reason: str | None = None
) -> MatchView:
    """Give a match a new status, refolding the ledger if that adds it or takes it out."""
    match = view.match
    decider = await people.enrol(db, actor.guild_id, actor.person) if actor.person else None
    decider_id = decider.id if decider else None
    await matches.update(db, match.id, status=status, decider_id=decider_id, reason=reason, remind_at=None)
    if Status.CONFIRMED in (status, match.status):
        await ledger.replay(db, view.ladder, match.position)
    await DECISIONS[status].record(db, actor, now, match_id=match.id, reason=reason, was=match.status)
    await games.match_changed(db, match, now)
    if status in HELD:
        await ALERT.add(db, match.guild_id, match.number)
    return replace(view, match=replace(match, status=status, decider_id=decider_id, reason=reason), decider=decider)


def _require_status(view: MatchView, *allowed: Status) -> None:
    if view.match.status not in allowed:
        raise TooLateError(view)


def _require_reporter(view: MatchView, actor: Actor) -> None:
    seat = view.seat_of(actor.discord_id)
    if seat and seat != view.reporter and view.match.status is Status.PENDING:
        raise UserError(
            _("Only the player who reported the match can do that. If the result is wrong, press **Dispute**.")
        )
    if view.reporter is None or seat != view.reporter:
        raise UserError(_("Only the player who reported the match can do that."))


def _not_yours_to_confirm(view: MatchView, actor: Actor) -> Text:
    seat = view.seat_of(actor.discord_id)
    if not view.confirmers:
        return _("Too few members played in this match, so a moderator has to confirm it.")
    if seat is None:
        return _("Only those who played in a match can confirm it.")
    if seat == view.reporter:
        return _("You reported this match, so someone else has to confirm it.")
    return (
        _("You have already confirmed this lobby.")
        if seat.confirmed
        else _("Someone on the other side has to confirm.")
    )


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
