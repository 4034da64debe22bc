"""A moderator's corrections to matches.

Each takes the match as the moderator saw it, and is refused if anyone has changed it since.
"""

from itertools import islice
from typing import Any

from bot.core import audit, people
from bot.core.context import Actor, Core
from bot.errors import UserError
from bot.features.ladders import ladders
from bot.features.matches import confirmation, views
from bot.features.matches.reports import check_not_future
from bot.features.matches.result import Result
from bot.features.matches.views import MatchView
from bot.features.referee.corrections import Correction, Desk, before_and_after
from bot.i18n import Text, _, join, raw
from bot.scoring.ratings.rules import Kind
from bot.text.moments import moment_at
from bot.text.score import parse_score
from storage import matches
from storage.ladders import Ladder
from storage.matches import Match, NewMatch, Status


def _result_words(stored: dict[str, Any], names: list[str]) -> Text:
    unseated = iter(names)
    sides = [(place, list(islice(unseated, size))) for size, place in stored["sides"]]
    if len(sides) > 2:
        result = join(", ", (raw("{place}. {name}", place=place, name=name) for place, name in sides))
    elif sides[0][0] == sides[1][0]:
        result = _("{first} drew with {second}", first=sides[0][1], second=sides[1][1])
    else:
        result = _("{winners} beat {losers}", winners=sides[0][1], losers=sides[1][1])
    return join(" · ", [result, stored["score"], moment_at(stored["played_at"])])


def _describe_edit(details: audit.Details) -> Text:
    names, count = details["people"], sum(size for size, _place in details["was"]["sides"])
    return before_and_after(
        _("Match edited"), _result_words(details["was"], names[:count]), _result_words(details["now"], names[count:])
    )


RECORDED = audit.action("referee.recorded", lambda _details: _("Match recorded by a moderator"))
UPHELD = audit.action("referee.upheld", lambda _details: _("Report upheld"))
RESTORED = audit.action("referee.restored", lambda _details: _("Match restored"))
EDITED = audit.action("referee.edited", _describe_edit)


async def waiting(core: Core, guild_id: int) -> list[Match]:
    """The matches that are held for a moderator, oldest first."""
    reports = await matches.open_reports(core.db.quick, guild_id)
    return [match for match in reversed(reports) if match.status is not Status.PENDING]


def record(result: Result, ladder: str | None, played_at: int | None = None, reason: str | None = None) -> Correction:
    async def correct(desk: Desk) -> Text:
        db, actor, now = desk.db, desk.actor, desk.now
        _check_not_playing(actor, result)
        at = now if played_at is None else played_at
        check_not_future(at, now)
        chosen = await ladders.pick_if_any(db, actor, ladder, result.kind)
        chosen = chosen or await ladders.add_first(db, actor, now, result.kind)
        if result.kind != chosen.kind:
            raise wrong_kind(chosen)
        if chosen.archived:
            raise UserError(_("{ladder} is archived, so it takes no new matches.", ladder=chosen.name))
        new = await result.enrolled(db, actor.guild_id, at)
        [match_id], [number] = await matches.add(db, chosen, [new], Status.CONFIRMED, now, None)
        await matches.update(db, match_id, channel_id=actor.channel_id, **await _signature(desk, reason))
        await desk.will_change(chosen, (await views.load(db, actor.guild_id, number, now)).match.position)
        await RECORDED.record(db, actor, now, match_id=match_id, reason=_checked(reason))
        desk.match_number = number
        return _("Record a match on {ladder}", ladder=chosen.name)

    return correct


def uphold(seen: Match, reason: str | None = None) -> Correction:
    """Count an open report as it stands."""

    async def correct(desk: Desk) -> Text:
        view = await _take_up(desk, seen)
        if not view.is_open:
            raise confirmation.TooLateError(view)
        await _rule(desk, view, Status.CONFIRMED, UPHELD, reason)
        return _("Uphold match #{number}", number=seen.number)

    return correct


def void(seen: Match, reason: str) -> Correction:
    async def correct(desk: Desk) -> Text:
        view = await _take_up(desk, seen)
        if seen.status is Status.VOID:
            raise UserError(_("Match #{number} is already void. `/referee restore` undoes that.", number=seen.number))
        await _rule(desk, view, Status.VOID, confirmation.DECISIONS[Status.VOID], reason)
        return _("Void match #{number}", number=seen.number)

    return correct


def restore(seen: Match, reason: str | None = None) -> Correction:
    """Count a match that was voided or withdrawn, or that expired."""

    async def correct(desk: Desk) -> Text:
        view = await _take_up(desk, seen)
        if seen.status is Status.CONFIRMED:
            raise confirmation.TooLateError(view)
        if view.is_open:
            raise UserError(_("Match #{number} is still open. Settle it with `/referee resolve`.", number=seen.number))
        await _rule(desk, view, Status.CONFIRMED, RESTORED, reason)
        return _("Restore match #{number}", number=seen.number)

    return correct


def edit(seen: Match, reason: str, result: Result | None = None, played_at: int | None = None) -> Correction:
    """Change a match's result, its date or both. An open report then counts; any other match keeps its status."""

    async def correct(desk: Desk) -> Text:
        db, actor, now = desk.db, desk.actor, desk.now
        view = await _take_up(desk, seen)
        old = stated(seen)
        new = old if played_at is None else old._replace(played_at=played_at)
        if played_at is not None:
            check_not_future(played_at, now)
        if result:
            _check_not_playing(actor, result)
            if result.kind != view.ladder.kind:
                raise wrong_kind(view.ladder)
            new = await result.enrolled(db, actor.guild_id, new.played_at)
        if new == old:
            raise UserError(_("That is what match #{number} already says, so nothing changes.", number=seen.number))

        if view.is_open or seen.status is Status.CONFIRMED:
            await desk.will_change(view.ladder, (min(old.played_at, new.played_at), seen.seq))
            await matches.update(db, seen.id, status=Status.CONFIRMED, **await _signature(desk, reason))
        await matches.replace_sides(db, seen.id, new.sides)
        await matches.update(db, seen.id, played_at=new.played_at, score=new.score, card_is_stale=True)
        await EDITED.record(
            db,
            actor,
            now,
            match_id=seen.id,
            reason=audit.checked_reason(reason),
            people=[player for each in (old, new) for side, _place in each.sides for player in side],
            was=_for_the_log(old),
            now=_for_the_log(new),
        )
        return _("Edit match #{number}", number=seen.number)

    return correct


async def _take_up(desk: Desk, seen: Match) -> MatchView:
    view = await views.load(desk.db, desk.actor.guild_id, seen.number, desk.now)
    confirmation.check_impartial(desk.actor, view)
    if (view.match.id, view.match.status, stated(view.match)) != (seen.id, seen.status, stated(seen)):
        raise UserError(
            _(
                "Match #{number} has changed in the meantime, so I left it alone. Look at it with `/match show`.",
                number=seen.number,
            )
        )
    desk.match_number, desk.seated = seen.number, [seat.player for seat in view.match.participants]
    return view


async def _rule(desk: Desk, view: MatchView, status: Status, action: audit.Action, reason: str | None) -> None:
    match = view.match
    if Status.CONFIRMED in (status, match.status):
        await desk.will_change(view.ladder, match.position)
    await matches.update(desk.db, match.id, status=status, card_is_stale=True, **await _signature(desk, reason))
    await action.record(desk.db, desk.actor, desk.now, match_id=match.id, reason=_checked(reason), was=match.status)


async def _signature(desk: Desk, reason: str | None) -> dict[str, object]:
    person = desk.actor.person
    decider = await people.enrol(desk.db, desk.actor.guild_id, person) if person else None
    return {"decider_id": decider.id if decider else None, "reason": _checked(reason), "remind_at": None}


def _checked(reason: str | None) -> str | None:
    return None if reason is None else audit.checked_reason(reason)


def stated(match: Match) -> NewMatch:
    """Best side first, as a `Result` has it."""
    sides = [([seat.player.id for seat in side], side[0].place) for side in match.sides]
    score = match.score
    if score and sides[0][1] > sides[1][1]:
        score = str(parse_score(score).flipped())
    return NewMatch(match.played_at, sorted(sides, key=lambda side: side[1]), score)


def _for_the_log(match: NewMatch) -> dict[str, object]:
    sides = [(len(side), place) for side, place in match.sides]
    return {"played_at": match.played_at, "score": match.score, "sides": sides}


def _check_not_playing(actor: Actor, result: Result) -> None:
    if not actor.manages_server and any(person.discord_id == actor.discord_id for person in result.people):
        raise UserError(_("You played in this match, so another moderator has to referee it."))


def wrong_kind(ladder: Ladder) -> UserError:
    return UserError(
        _("{ladder} is an Elo ladder, so give `winners` and `losers`.", ladder=ladder.name)
        if ladder.kind == Kind.ELO
        else _("{ladder} is an Auto Chess ladder, so give `players` in finishing order.", ladder=ladder.name)
    )
