"""Disputes. One holds a report for a moderator; a match that already counts goes on counting until the ruling."""

from collections.abc import Sequence
from contextlib import suppress

from bot.core import audit, games
from bot.core.cards import ALERT
from bot.core.context import Actor, Core
from bot.errors import UserError
from bot.features.matches import confirmation, views
from bot.features.matches.confirmation import TooLateError
from bot.features.matches.views import MatchView
from bot.i18n import _
from storage import games as stored_games
from storage import matches
from storage.engine.database import Writer
from storage.matches import Participant, Status


def check_can_dispute(actor: Actor, view: MatchView) -> Participant:
    seat = view.seat_of(actor.discord_id)
    if seat and seat.objects:
        raise UserError(_("You have already disputed this match. It counts until a moderator rules."))
    if not (view.takes_answers or view.disputers):
        raise TooLateError(view)
    if seat is None:
        raise UserError(_("Only those who played in a match can dispute it."))
    if view.disputers and seat not in view.disputers:
        raise UserError(_("You agreed to this result, so only a moderator can change it now."))
    if seat == view.reporter and view.match.is_corrected:
        raise UserError(_("This is your own correction. You can change it, or press **Ask a moderator**."))
    if seat == view.reporter:
        raise UserError(_("This is your own report. If it is wrong, press **Withdraw**."))
    return seat


async def dispute(core: Core, actor: Actor, number: int, reason: str) -> MatchView:
    async with core.db.write() as db:
        view = await confirmation.take_up(db, actor.guild_id, number, core.now())
        seat = check_can_dispute(actor, view)
        return await _dispute(db, actor, view, seat, audit.checked_reason(reason), core.now())


async def disagree(core: Core, actor: Actor, number: int, revision: int) -> MatchView:
    """With a correction. It takes no reason, since the moderators see both results."""
    async with core.db.write() as db:
        view = await confirmation.take_up(db, actor.guild_id, number, core.now())
        confirmation.check_as_seen(view, revision)
        return await _dispute(db, actor, view, check_can_dispute(actor, view), None, core.now())


async def dispute_all(core: Core, actor: Actor, numbers: Sequence[int]) -> list[int]:
    """With no reason. Returns the numbers that it disputed: any that have moved on are left alone."""
    disputed = []
    async with core.db.write() as db:
        now = core.now()
        for number in numbers:
            seat = None
            with suppress(UserError):
                view = await confirmation.take_up(db, actor.guild_id, number, now)
                seat = check_can_dispute(actor, view)
            if seat:
                await _dispute(db, actor, view, seat, None, now)
                disputed.append(number)
    return disputed


async def others_like(core: Core, actor: Actor, view: MatchView) -> list[MatchView]:
    """The same reporter's other matches that this player has not answered and could dispute, oldest first."""
    seat, now = view.seat_of(actor.discord_id), core.now()
    if seat is None:
        return []
    async with core.db.read() as db:
        found = await matches.unsettled(db, actor.guild_id, now, seat.player.id, disputable=True)
        theirs = [match for match in reversed(found) if match.reporter_id == view.match.reporter_id]
        return [each for each in await views.views_of(db, theirs, now, None) if is_disputable(each, actor)]


def is_disputable(view: MatchView, actor: Actor) -> bool:
    return view.seat_of(actor.discord_id) in (view.silent if view.takes_answers else view.disputers)


async def _dispute(
    db: Writer, actor: Actor, view: MatchView, seat: Participant, reason: str | None, now: int
) -> MatchView:
    match = view.match
    if match.status is not Status.CONFIRMED:
        return await confirmation.decide(db, actor, view, Status.DISPUTED, now, reason)
    await matches.mark_objection(db, match.id, seat.player.id)
    await matches.update(db, match.id, decider_id=seat.player.id, reason=reason or match.reason)
    await confirmation.DECISIONS[Status.DISPUTED].record(
        db, actor, now, match_id=match.id, reason=reason, was=match.status
    )
    await games.match_changed(db, match, now)
    await ALERT.add(db, match.guild_id, match.number)
    await _guard_open_reports(db, view, seat, now)
    return await views.load(db, match.guild_id, match.number, now)


async def _guard_open_reports(db: Writer, view: MatchView, objector: Participant, now: int) -> None:
    """Reports that were filed ahead of the dispute need the objector just as later ones will."""
    agreed = {seat.player.id for seat in view.match.participants if seat.confirmed}
    for match in await matches.unsettled(db, view.match.guild_id, now, objector.player.id):
        if match.reporter_id in agreed and match.status is not Status.CONFIRMED:
            game = await stored_games.of_match(db, match.id)
            if not games.is_among_its_players(game, (seat.player.id for seat in match.participants)):
                await confirmation.take_up(db, match.guild_id, match.number, now)
                await matches.require(db, match.id, [objector.player.id])
                await games.match_changed(db, match, now)
