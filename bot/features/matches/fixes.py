"""Changing the result of a report that does not count yet.

Another player's correction becomes the report, and they its reporter, so every rule for reports holds for it. It also
needs the first reporter, never counts in silence, and cannot be withdrawn or corrected by anyone else.
"""

from contextlib import suppress
from dataclasses import replace

from bot.core import audit, games, people, pings
from bot.core.cards import TIMER
from bot.core.context import Actor, Core
from bot.errors import UserError
from bot.features.matches import confirmation, formats, reports, seating, unanswered, views
from bot.features.matches.confirmation import TooLateError
from bot.features.matches.result import Result
from bot.features.matches.stating import for_the_log, is_same, result_words, score_for, stated
from bot.features.matches.views import MatchView
from bot.i18n import Text, _, lines
from storage import games as stored_games
from storage import matches
from storage.engine.database import Reader, Writer
from storage.matches import Match, NewMatch, Participant, Status


def _describe(details: audit.Details) -> Text:
    names = details["people"]
    was, now = result_words(details["was"], names), result_words(details["now"], names[len(names) // 2 :])
    return lines(_("Result changed by a player"), _("Before: {state}", state=was), _("After: {state}", state=now))


FIXED = audit.action("match.fixed", _describe)


def first_report(match: Match) -> Match | None:
    """The match as it was before another player corrected it. A moderator's edit leaves none."""
    seats = tuple(
        replace(seat, place=seat.first_place, is_leaver=seat.was_leaver)
        for seat in match.participants
        if seat.first_place
    )
    if len(seats) < len(match.participants):
        return None
    return replace(match, participants=seats, score=match.first_score, strangers=match.first_strangers)


def check_can_fix(actor: Actor, view: MatchView) -> Participant:
    if not view.takes_answers:
        raise TooLateError(view)
    seat = view.seat_of(actor.discord_id)
    if seat is None:
        raise UserError(_("Only those who played in a match can fix its result."))
    if seat.player.banned:
        raise UserError(_("A moderator has barred you from reporting matches here."))
    if view.match.is_corrected and seat != view.reporter:
        raise TooLateError(view, _("It has been corrected once already. Press **Accept** or **Disagree**."))
    if view.is_lapsed and seat == view.reporter and not view.match.is_corrected:
        raise UserError(_("Your report has expired. Press **Withdraw**, and report the match again."))
    return seat


def can_fix(actor: Actor, view: MatchView) -> bool:
    with suppress(UserError):
        check_can_fix(actor, view)
        return True
    return False


async def fix(core: Core, actor: Actor, number: int, revision: int, result: Result) -> MatchView:
    """Every confirmation so far is dropped, the time for an answer starts again, and everyone is pinged anew."""
    async with core.db.write() as db:
        now = core.now()
        view = await confirmation.take_up(db, actor.guild_id, number, now)
        confirmation.check_as_seen(view, revision)
        seat, match = check_can_fix(actor, view), view.match
        old, new = stated(match), await _among_its_players(db, match, result)
        if is_same(old, new):
            raise UserError(_("That is what match #{number} already says, so nothing changes.", number=number))
        await formats.check(db, view.ladder, None, result, match.played_at, await stored_games.of_match(db, match.id))
        seating.check(view.ladder, seating.under(view.present, match), result)
        if seat == view.reporter:
            await pings.wasted(db, actor.guild_id, seat.player.id, now)
        else:
            await matches.keep_as_first(db, match.id)
        await _store(db, view, seat, new, now)
        everyone = [player for each in (old, new) for side, _place in each.sides for player in side]
        await FIXED.record(
            db, actor, now, match_id=match.id, people=everyone, was=for_the_log(old), now=for_the_log(new)
        )
        await games.match_changed(db, match, now)
        fixed = await views.load(db, actor.guild_id, number, now)
        await _check_nothing_owed(db, view, fixed, seat, now)
        return await _conceded(db, actor, fixed, now)


async def _among_its_players(db: Reader, match: Match, result: Result) -> NewMatch:
    ids = [player.id for player in await people.foresee_all(db, match.guild_id, result.people)]
    new = result.with_ids(ids, match.played_at)
    # The number of strangers settled who has to confirm it.
    if len(new.strangers) != len(match.strangers):
        raise UserError(_("A correction keeps the number of bots and strangers. If it is wrong, press **Dispute**."))
    if {frozenset(side) for side, _place in new.sides} != {frozenset(side) for side, _place in stated(match).sides}:
        raise UserError(_("A correction keeps the same players. If they are wrong, press **Dispute**."))
    return new


async def _store(db: Writer, view: MatchView, seat: Participant, new: NewMatch, now: int) -> None:
    match, author = view.match, seat.player.id
    first = first_report(await views.stored(db, match.guild_id, match.number))
    remind_at, expires_at = reports.deadlines(view.terms, now)
    await matches.reorder(db, match.id, new.sides)
    await matches.mark_seats(db, {match.id: new})
    await matches.update(
        db,
        match.id,
        status=Status.PENDING if view.is_lapsed else match.status,
        score=new.score,
        first_score=score_for(stated(first), new.sides[0][0][0]) if first else None,
        reporter_id=author,
        revision=match.revision + 1,
        revised_at=now,
        remind_at=remind_at,
        expires_at=expires_at,
        closes_at=None,
        notice=None,
    )
    await matches.mark_confirmed_by(db, match.id, author)
    game = await stored_games.of_match(db, match.id)
    if not games.is_among_its_players(game, (each.player.id for each in match.participants)):
        await matches.require(db, match.id, await matches.objectors_to(db, author))
    await TIMER.add(db, match.guild_id, 0, remind_at or expires_at)


async def _check_nothing_owed(db: Reader, was: MatchView, fixed: MatchView, seat: Participant, now: int) -> None:
    """Claiming a win waits for the player's overdue answers, as confirming one does, unless it is such an answer."""
    answers_a_loss = was.is_lapsed and seat != was.reporter and not unanswered.is_win(was.match, seat)
    if fixed.reporter and unanswered.is_win(fixed.match, fixed.reporter) and not answers_a_loss:
        await unanswered.check(db, was.match.guild_id, seat.player.id, now, but_for_wins=was.is_lapsed)


async def _conceded(db: Writer, actor: Actor, view: MatchView, now: int) -> MatchView:
    """A correction that is changed back to the first report has that reporter's word already."""
    first, seat = first_report(view.match), view.first_reporter
    if first and seat and seat in view.silent and is_same(stated(first), stated(view.match)):
        return await confirmation.vouch(db, actor, view, seat, now)
    return view
