"""A moderator's corrections to matches.

Each takes the match as the moderator saw it, and is refused if anyone has changed it since.
"""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.core import audit, competitions, games, ledger, people
from bot.core.context import Actor, Core
from bot.core.foresight import NEXT_SEQ, LedgerChange
from bot.core.previews import Snapshot
from bot.core.refolding import Refold
from bot.errors import UserError
from bot.features.ladders import choosing, ladders
from bot.features.matches import confirmation, fixes, formats, seating, views
from bot.features.matches.reports import Report, check_not_future, game_meant, sure_of
from bot.features.matches.result import Result
from bot.features.matches.stating import for_the_log, is_same, placings, result_words, stated
from bot.features.matches.views import MatchView
from bot.features.referee import repeats
from bot.features.referee.corrections import Amendment, Correction, PlannedMatch, before_and_after, correction
from bot.i18n import Text, _
from bot.questions import Answers
from bot.scoring.ratings import entries
from bot.scoring.ratings.kinds import format_of
from bot.scoring.ratings.sizes import Size
from bot.scoring.ratings.system import Format
from bot.text.score import parse_score
from storage import games as stored_games
from storage import ladders as stored_ladders
from storage import matches
from storage.engine.database import Writer
from storage.ladders import Ladder
from storage.ledger import BEGINNING
from storage.matches import Match, NewMatch, Participant, Status


def _describe_edit(details: audit.Details) -> Text:
    names, count = details["people"], sum(size for size, _place in details["was"]["sides"])
    was, now = result_words(details["was"], names[:count]), result_words(details["now"], names[count:])
    if not (moved := details.get("ladders")):
        return before_and_after(_("Match edited"), was, now)
    heading = _("Match moved from {old} to {new}", old=moved[0], new=moved[1])
    return heading if was == now else before_and_after(heading, was, now)


RECORDED = audit.action("referee.recorded", lambda _details: _("Match recorded by a moderator"))
UPHELD = audit.action("referee.upheld", lambda _details: _("Report upheld"))
RESTORED = audit.action("referee.restored", lambda _details: _("Match restored"))
EDITED = audit.action("referee.edited", _describe_edit)


async def waiting(core: Core, guild_id: int) -> list[Match]:
    """The matches that are held or disputed, oldest first, and then the reports that expired within a week."""
    now = core.now()
    async with core.db.read() as db:
        found = list(reversed(await matches.unsettled(db, guild_id, now)))
        run_out = await views.views_of(db, [match for match in found if views.is_overdue(match, now)], now, None)
    held = [match for match in found if match.is_held]
    lapsed = [match for match in found if match.status is Status.EXPIRED]
    return held + lapsed + [view.match for view in run_out if view.is_lapsed]


async def would_record_a_lobby(core: Core, actor: Actor, ladder: str | None) -> bool:
    chosen = await ladders.pick_if_any(core.db.quick, actor, ladder)
    return chosen is not None and format_of(chosen.kind) is Format.LOBBY


def record(
    result: Result,
    ladder: str | None,
    played_at: int | None = None,
    reason: str | None = None,
    game_id: int | None = None,
    answers: Answers | None = None,
    settling: str | None = None,
) -> Correction:
    """`game_id` is the scheduled game that the moderator says it is, or `NO_GAME`.

    With `settling`, they are asked whether it is a match that is here already. An open report then gets that reason.
    """
    return correction(recording(result, ladder, played_at, reason, game_id, answers, settling=settling))


def recording(
    result: Result,
    ladder: str | None,
    played_at: int | None,
    reason: str | None,
    game_id: int | None,
    answers: Answers | None,
    log: Callable[..., Awaitable[None]] = RECORDED.record,
    settling: str | None = None,
) -> Callable[[Snapshot], Awaitable[Amendment]]:
    """The same with no preview, which ranks the whole ladder."""

    async def amend(snapshot: Snapshot) -> Amendment:
        actor, why = snapshot.actor, _checked(reason)
        check_not_playing(actor, result)
        at = snapshot.now if played_at is None else played_at
        check_not_future(at, snapshot.now)
        game = sure_of(
            await game_meant(snapshot.db, actor, Report(result, ladder, played_at, game_id=game_id), snapshot.now)
        )
        destination = await choosing.ladder_for(snapshot.db, actor, result.size, ladder, answers or {}, game)
        chosen = destination.ladder
        if result.format is not format_of(chosen.kind):
            raise wrong_kind(chosen)
        await formats.check(snapshot.db, chosen, destination.rules, result, played_at, game)
        seating.check(chosen, seating.under(destination.rules), result)
        planned = await _planned_from(snapshot, result, at)
        if settling and not game_id:
            twin = await repeats.report_settled_by(snapshot, chosen.id, stated(planned), answers or {})
            if twin:
                return await settlement(snapshot, twin, result, why or settling)

        async def write(db: Writer, now: int) -> int:
            stored = await destination.made(db, actor, now)
            new = await result.enrolled(db, actor.guild_id, now if played_at is None else played_at)
            [match_id], [number] = await matches.add(db, stored, [new], Status.CONFIRMED, now, None)
            await matches.update(db, match_id, channel_id=actor.channel_id, **await signature(db, actor, why))
            await log(db, actor, now, match_id=match_id, reason=why)
            if game:
                await games.link(db, game, match_id, now)
            position = (await views.stored(db, actor.guild_id, number)).position
            await ledger.replay(db, stored, position, snapshot.progress)
            return number

        first_rules = None if chosen.id else [(BEGINNING, destination.settings)]
        change = LedgerChange(chosen, (at, NEXT_SEQ), [entry_of(planned, NEXT_SEQ)], rules=first_rules)
        changes = [] if game and game.is_unrated else [change]
        return Amendment(_("Record a match on {ladder}", ladder=chosen.name), write, changes, planned)

    return amend


def uphold(seen: Match, reason: str | None = None) -> Correction:
    """Count an unsettled match as it stands."""

    async def amend(snapshot: Snapshot) -> Amendment:
        view = await _take_up(snapshot, seen)
        if not view.is_unsettled:
            raise confirmation.TooLateError(view)
        return _rule(snapshot, view, Status.CONFIRMED, UPHELD, reason, _("Uphold match #{number}", number=seen.number))

    return correction(amend)


def uphold_first(seen: MatchView, reason: str) -> Correction:
    """Count a corrected report as it was first made."""
    first = fixes.first_report(seen.match)
    if first is None or is_same(stated(first), stated(seen.match)):
        return uphold(seen.match, reason)
    return edit(seen.match, reason, _result_of(first, seen.rules.format))


def _result_of(match: Match, shape: Format) -> Result:
    sides = [([people.person_of(seat.player) for seat in side], side[0].place) for side in match.sides]
    score = stated(match).score
    leavers = frozenset(people.person_of(seat.player) for seat in match.participants if seat.is_leaver)
    best_first = sorted(sides, key=lambda side: side[1])
    return Result(shape, best_first, parse_score(score) if score else None, match.strangers, leavers)


def _ending(match: NewMatch) -> tuple[str | None, list[int]]:
    return match.score, [place for _side, place in match.sides]


def void(seen: Match, reason: str) -> Correction:
    async def amend(snapshot: Snapshot) -> Amendment:
        view = await _take_up(snapshot, seen)
        if seen.status is Status.VOID:
            raise UserError(_("Match #{number} is already void. `/referee restore` undoes that.", number=seen.number))
        summary = _("Void match #{number}", number=seen.number)
        return _rule(snapshot, view, Status.VOID, confirmation.DECISIONS[Status.VOID], reason, summary)

    return correction(amend)


def restore(seen: Match, reason: str | None = None) -> Correction:
    """Count a match that was voided or withdrawn, or that expired."""

    async def amend(snapshot: Snapshot) -> Amendment:
        view = await _take_up(snapshot, seen)
        if seen.status is Status.CONFIRMED:
            raise confirmation.TooLateError(view)
        if view.is_open:
            raise UserError(_("Match #{number} is still open. Settle it with `/referee resolve`.", number=seen.number))
        summary = _("Restore match #{number}", number=seen.number)
        return _rule(snapshot, view, Status.CONFIRMED, RESTORED, reason, summary)

    return correction(amend)


def edit(
    seen: Match, reason: str, result: Result | None = None, played_at: int | None = None, ladder: str | None = None
) -> Correction:
    """Change a match's result, date or ladder. An unsettled report then counts; any other match keeps its status."""

    return correction(lambda snapshot: _edited(snapshot, seen, reason, result, played_at, ladder))


async def settlement(snapshot: Snapshot, number: int, result: Result, reason: str) -> Amendment:
    """Count an unsettled report with this result. Where that has the same winner and no score, the report's stays."""
    view = await views.load(snapshot.db, snapshot.actor.guild_id, number, snapshot.now)
    old, new = stated(view.match), stated(await _planned_from(snapshot, result, view.match.played_at))
    if is_same(old, new) or (placings(old) == placings(new) and not new.score):
        return _rule(snapshot, view, Status.CONFIRMED, UPHELD, reason, _("Uphold match #{number}", number=number))
    return await _edited(snapshot, view.match, reason, result, None, None)


async def _edited(
    snapshot: Snapshot, seen: Match, reason: str, result: Result | None, played_at: int | None, ladder: str | None
) -> Amendment:
    actor, view = snapshot.actor, await _take_up(snapshot, seen)
    old, at = stated(seen), seen.played_at if played_at is None else played_at
    if played_at is not None:
        check_not_future(played_at, snapshot.now)
    counts = view.is_unsettled or seen.status is Status.CONFIRMED
    if result:
        check_not_playing(actor, result)
        if result.format is not view.rules.format:
            raise wrong_kind(view.ladder)
        planned = await _planned_from(snapshot, result, at)
    else:
        best_first = sorted(view.match.sides, key=lambda side: side[0].place)
        seats = [replace(seat, side=index) for index, side in enumerate(best_first) for seat in side]
        planned = PlannedMatch(seats, old.score, at, view.is_lobby, strangers=old.strangers)
    home = await _home_for(snapshot, view, planned, ladder)
    is_moved = home.id != view.ladder.id
    if stated(planned) == old and not is_moved:
        raise UserError(_("That is what match #{number} already says, so nothing changes.", number=seen.number))
    # What was imported, or counted under another format, can still have its players or its date put right.
    if is_moved or _ending(stated(planned)) != _ending(old):
        game = None if is_moved else await stored_games.of_match(snapshot.db, seen.id)
        await formats.check(snapshot.db, home, None, result or _result_of(view.match, view.rules.format), at, game)
    allowed = seating.under((await ledger.rulebook(snapshot.db, home)).current, None if is_moved else seen)
    seating.check(home, allowed, result or _result_of(view.match, view.rules.format))
    why, since = audit.checked_reason(reason), (min(old.played_at, at), seen.seq)

    async def write(db: Writer, now: int) -> int:
        new = await result.enrolled(db, actor.guild_id, at) if result else stated(planned)
        await matches.replace_sides(db, seen.id, new.sides)
        await matches.mark_seats(db, {seen.id: new})
        position = await ledger.next_position(db, home, at) if is_moved else since
        await matches.update(db, seen.id, played_at=at, score=new.score, ladder_id=home.id, seq=position[1])
        await EDITED.record(
            db,
            actor,
            now,
            match_id=seen.id,
            reason=why,
            people=[player for each in (old, new) for side, _place in each.sides for player in side],
            was=for_the_log(old),
            now=for_the_log(new),
            ladders=[view.ladder.name, home.name] if is_moved else None,
        )
        if counts:
            await matches.update(db, seen.id, status=Status.CONFIRMED, **await signature(db, actor, why))
            await (refold.write(db) if refold else ledger.replay(db, home, position, snapshot.progress))
            if is_moved:
                await ledger.replay(db, view.ladder, seen.position, snapshot.progress)
        await games.match_changed(db, view.match, now)
        return seen.number

    summary = _("Edit match #{number}", number=seen.number)
    changes = [LedgerChange(home, since, [entry_of(planned, seen.seq)], frozenset([seen.seq]))]
    if is_moved:
        summary = _("Move match #{number} from {old} to {new}", number=seen.number, old=view.ladder.name, new=home.name)
        changes = [
            LedgerChange(view.ladder, seen.position, removed=frozenset([seen.seq])),
            LedgerChange(home, (at, NEXT_SEQ), [entry_of(planned, NEXT_SEQ)]),
        ]
    moves_ratings = counts and not seen.is_unrated
    refold = Refold(changes[0], snapshot.progress) if moves_ratings and not is_moved else None
    return Amendment(
        summary,
        write,
        changes if moves_ratings else [],
        replace(planned, counts=counts),
        seated_before=[seat.player for seat in view.match.participants],
        results={seen.id: stated(planned).sides if counts else None},
        refold=refold,
    )


async def _home_for(snapshot: Snapshot, view: MatchView, planned: PlannedMatch, name: str | None) -> Ladder:
    """The ladder that an edited match ends on. A limit on sizes does not stop the edit of a match that predates it."""
    db, shape, home = snapshot.db, view.rules.format, view.ladder
    if name is not None:
        home = competitions.named_ladder(await stored_ladders.of_guild(db, home.guild_id), name)
    old_size, size = (
        Size.of(shape, [*map(len, each.sides), *[1] * len(each.strangers)]) for each in (view.match, planned)
    )
    if home != view.ladder:
        ladders.check_open(home)
        if format_of(home.kind) is not shape:
            raise UserError(
                _("A match cannot move between a ladder for two sides and one for lobbies. Void it and record it anew.")
            )
    if home != view.ladder or size != old_size:
        choosing.check_size(home, (await ledger.rulebook(db, home)).current, size)
    return home


async def _take_up(snapshot: Snapshot, seen: Match) -> MatchView:
    view = await views.load(snapshot.db, snapshot.actor.guild_id, seen.number, snapshot.now)
    confirmation.check_impartial(snapshot.actor, view)
    now, then = ((each.id, each.ladder_id, each.status, stated(each)) for each in (view.match, seen))
    if now != then:
        raise UserError(
            _(
                "Match #{number} has changed in the meantime, so I left it alone. Look at it with `/match show`.",
                number=seen.number,
            )
        )
    return view


def _rule(
    snapshot: Snapshot, view: MatchView, status: Status, action: audit.Action, reason: str | None, summary: Text
) -> Amendment:
    actor, match, why, counts = snapshot.actor, view.match, _checked(reason), status is Status.CONFIRMED
    moves_ratings = Status.CONFIRMED in (status, match.status) and not match.is_unrated

    async def write(db: Writer, now: int) -> int:
        await matches.update(db, match.id, status=status, **await signature(db, actor, why))
        await matches.clear_objections(db, match.id)
        await action.record(db, actor, now, match_id=match.id, reason=why, was=match.status)
        if refold:
            await refold.write(db)
        await games.match_changed(db, match, now)
        return match.number

    planned = PlannedMatch(match.participants, match.score, match.played_at, view.is_lobby, counts, match.strangers)
    added = [ledger.entry_of(match)] if counts else []
    change = LedgerChange(view.ladder, match.position, added, frozenset([match.seq]))
    results = {match.id: stated(match).sides if counts else None}
    refold = Refold(change, snapshot.progress) if moves_ratings else None
    return Amendment(summary, write, [change] if moves_ratings else [], planned, results=results, refold=refold)


async def _planned_from(snapshot: Snapshot, result: Result, at: int) -> PlannedMatch:
    players = iter(await people.foresee_all(snapshot.db, snapshot.actor.guild_id, result.people))
    seats = [
        Participant(next(players), index, place, is_leaver=person in result.leavers)
        for index, (side, place) in enumerate(result.sides)
        for person in side
    ]
    score = str(result.score) if result.score else None
    return PlannedMatch(seats, score, at, result.format is Format.LOBBY, strangers=result.strangers)


def entry_of(match: PlannedMatch, seq: int) -> entries.Match:
    sides = tuple(entries.Side(tuple(seat.player.id for seat in side), side[0].place) for side in match.sides)
    return entries.Match(
        match.played_at, seq, sides, parse_score(match.score) if match.score else None, match.strangers
    )


async def signature(db: Writer, actor: Actor, reason: str | None) -> dict[str, object]:
    decider = await people.enrol(db, actor.guild_id, actor.person) if actor.person else None
    return {"decider_id": decider.id if decider else None, "reason": reason, "remind_at": None, "closes_at": None}


def _checked(reason: str | None) -> str | None:
    return None if reason is None else audit.checked_reason(reason)


def check_not_playing(actor: Actor, result: Result) -> None:
    if not actor.manages_server and any(person.discord_id == actor.discord_id for person in result.people):
        raise UserError(_("You played in this match, so another moderator has to referee it."))


def wrong_kind(ladder: Ladder) -> UserError:
    return UserError(
        _("{ladder} is a ladder for two sides, so give `winners` and `losers`.", ladder=ladder.name)
        if format_of(ladder.kind) is Format.SIDES
        else _("{ladder} is a ladder for lobbies, so give `players` in finishing order.", ladder=ladder.name)
    )
