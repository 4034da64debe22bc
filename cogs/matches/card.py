"""A match's card: the result in words, what it does to each player, and where it stands."""

from collections.abc import Callable, Sequence

from bot.chat import Card, Colour, Field
from bot.chat.wording import short
from bot.core.records import Participant, Quorum, Status
from bot.features.ladders.model import signed
from bot.features.matches import fixes
from bot.features.matches.stating import A_STRANGER, LEFT
from bot.features.matches.views import Change, MatchView
from bot.i18n import Ago, Text, _, _n, _p, join, lines, raw
from bot.text.moments import moment_at
from cogs.matches.wording import headline, referral_words

BACKDATED_SECONDS = 60
MAX_CONFIRMERS_NAMED = 5
# For all of the names in the field of characters, beside the longest card.
CHARACTERS_ROOM = 800
_COLOURS = {
    Status.PENDING: Colour.WAITING,
    Status.REFERRED: Colour.WAITING,
    Status.DISPUTED: Colour.BAD,
    Status.CONFIRMED: Colour.GOOD,
}


def match_card(view: MatchView, details: Text | None = None) -> Card:
    """`details` takes the place of the usual line for each player."""
    match = view.match
    backdated = match.reported_at - match.played_at > BACKDATED_SECONDS
    body = lines(
        headline(match, is_lobby=view.is_lobby),
        raw("🏆 {name}", name=view.tournament) if view.tournament else None,
        _("Played {when}", when=moment_at(match.played_at)) if backdated or details else None,
        _first_report(view),
        "",
        details or player_lines(view),
        _leavers(view),
        _namesakes(view),
    )
    title = _("Match #{number} · {ladder}", number=match.number, ladder=view.ladder.name)
    colour = Colour.BAD if match.is_contested else _COLOURS.get(match.status, Colour.MUTED)
    return Card(title, body, [*_picks(view), _status(view)], colour=colour)


def _picks(view: MatchView) -> list[Field]:
    match = view.match
    fields = [Field(_p("of a match", "Map"), raw("{name}", name=match.map), inline=True)] if match.map else []
    if seats := [seat for seat in sorted(match.participants, key=lambda seat: seat.place) if seat.character]:
        room = min(40, CHARACTERS_ROOM // (2 * len(seats)))
        rows = [
            raw("{name}: {character}", name=short(seat.player.label, room), character=short(seat.character or "", room))
            for seat in seats
        ]
        fields.append(Field(_("Characters"), lines(*rows), inline=True))
    return fields


def _first_report(view: MatchView) -> Text | None:
    first, reporter, reported = view.first_reporter, view.reporter, fixes.first_report(view.match)
    if not (first and reporter and reported and view.is_unsettled):
        return None
    names = {"corrector": short(reporter.player.label), "reporter": short(first.player.label)}
    if not view.is_lobby:
        result = headline(reported, is_lobby=False, bold=False)
        return _("✏️ Corrected by {corrector}. {reporter} had reported: {result}", result=result, **names)
    moves = [
        raw(
            "{name} {old} → {new}",
            name=short(seat.player.label, 24),
            old=f"{seat.first_place}{LEFT * seat.was_leaver}",
            new=f"{seat.place}{LEFT * seat.is_leaver}",
        )
        for seat in view.match.participants
        if (seat.first_place, seat.was_leaver) != (seat.place, seat.is_leaver)
    ]
    if not moves:
        return None
    return _("✏️ Corrected by {corrector}. Places changed from {reporter}'s report: {moves}", moves=_few(moves), **names)


def _leavers(view: MatchView) -> Text | None:
    def counted(seat: Participant) -> str | Text:
        name, before = short(seat.player.label, 24), view.left_before.get(seat.player.id)
        if not (before and (view.is_unsettled or view.match.status is Status.CONFIRMED)):
            return name
        return _n("{name} ({n} time this season)", "{name} ({n} times this season)", before + 1, name=name)

    leavers = [counted(seat) for seat in view.match.participants if seat.is_leaver]
    return _("🚪 Left early: {names}", names=_few(leavers)) if leavers else None


def _namesakes(view: MatchView) -> Text | None:
    if not (view.namesakes and view.is_open):
        return None
    names = _few([short(player.label, 24) for player in view.namesakes])
    return _("-# {names}: a guest with your name has results here. If that is you, `/claim` the name.", names=names)


def name_of(view: MatchView, seat: Participant) -> Text:
    """Names get less room as a match grows, so that 32 of the longest still fit in one card."""
    label = raw("**{name}**", name=short(seat.player.label, 64 if len(view.match.participants) <= 16 else 24))
    if not view.is_lobby:
        return label
    return _placed(view, seat.place, join(" ", [label, LEFT if seat.is_leaver else None]))


def _placed(view: MatchView, place: int, label: Text) -> Text:
    size = len(view.match.participants) + len(view.match.strangers)
    return raw("`{place:>2}` {label}" if size > 9 else "`{place}` {label}", place=place, label=label)


def _rows(view: MatchView, row: Callable[[MatchView, Participant], Text]) -> list[Text]:
    """Best first, with a lobby's strangers among the players."""
    rows = [(seat.place, row(view, seat)) for seat in view.match.participants]
    rows += [(place, _placed(view, place, raw("*{name}*", name=A_STRANGER))) for place in view.match.strangers]
    return [text for _place, text in sorted(rows, key=lambda each: each[0])]


def movement(change: Change) -> Text:
    figures = raw("{before} → {after}", before=change.before, after=change.after)
    if change.deviation is not None:
        figures = raw("{figures} ± {deviation}", figures=figures, deviation=change.deviation)
    if change.lifted:
        return _(
            "{figures} ({points}, decay lifted {lifted:+})",
            figures=figures,
            points=signed(change.points),
            lifted=change.lifted,
        )
    return raw("{figures} ({points})", figures=figures, points=signed(change.points))


def player_lines(view: MatchView) -> Text:
    if not (view.is_unsettled or view.match.status is Status.CONFIRMED):
        return lines(*(_rows(view, name_of) if view.is_lobby else []), _("It changes no rating."))
    if view.changes:
        return lines(
            _("If it is confirmed:") if view.match.status is not Status.CONFIRMED else None,
            *_rows(view, _player),
        )
    # The headline has named both players of a one-on-one match.
    named = _rows(view, _player) if view.is_lobby or len(view.match.participants) > 2 else []
    if view.match.is_unrated:
        return lines(*named, _("It is unrated, so it changes no rating."))
    return lines(*named, _("Ratings are not shown, because someone in this match keeps theirs private."))


def _player(view: MatchView, seat: Participant) -> Text:
    change = view.changes.get(seat.player.id)
    figures = [movement(change), _new_rank(view, change)] if change else []
    tick = "✅" if view.is_lobby and (view.is_open or view.is_lapsed) and seat.confirmed else None
    return join(" ", [name_of(view, seat), *figures, tick])


def _new_rank(view: MatchView, change: Change) -> Text | None:
    old, new = map(view.rules.rank_of, (change.before, change.after))
    if new is None:
        return None
    if old is None or new.step > old.step:
        return _("▲ up to {rank}", rank=new.label)
    return _("▼ down to {rank}", rank=new.label) if new.step < old.step else None


def _status(view: MatchView) -> Field:
    match = view.match
    decider = view.decider.label if view.decider else None
    reason = raw("> {reason}", reason=match.reason) if match.reason else None
    until = moment_at(match.closes_at or 0)
    match match.status:
        case Status.PENDING if match.is_corrected:
            return Field(_("⏳ Waiting for an answer to the correction"), lines(_waiting_for(view), _deadline(view)))
        case Status.PENDING:
            return Field(_("⏳ Waiting for confirmation"), lines(_waiting_for(view), _deadline(view)))
        case Status.REFERRED:
            return Field(_("⚖️ Waiting for a moderator"), _why_referred(view))
        case Status.DISPUTED:
            held = _("{name} disputes it, so it is held for a moderator.", name=decider or "?")
            return Field(_("🚩 Disputed"), lines(held, reason))
        case Status.CONFIRMED if match.is_contested:
            names = [short(seat.player.label) for seat in match.participants if seat.objects]
            objection = _("Disputed by {names}. It counts until a moderator rules.", names=_few(names))
            return Field(_("🚩 Disputed"), lines(objection, reason))
        case Status.CONFIRMED:
            late = _("Anyone in it who did not confirm can dispute it until {when}.", when=until)
            return Field(
                _("✅ Confirmed"), lines(_confirmed_by(view, decider), reason, late if view.disputers else None)
            )
        case Status.EXPIRED if view.is_lapsed:
            late = _("It was not confirmed in time, but still can be until {when}.", when=until)
            return Field(_("⌛ Expired"), lines(late, _waiting_for(view)))
        case Status.EXPIRED:
            return Field(_("⌛ Expired"), _("It was not confirmed in time."))
        case Status.WITHDRAWN:
            return Field(_("↩️ Withdrawn"), _("The reporter took it back."))
        case Status.VOID:
            return Field(_("🚫 Void"), lines(_("A moderator struck it from the record."), reason))


def _why_referred(view: MatchView) -> Text:
    why = referral_words(view.match.referral) if view.match.referral else None
    if view.confirmers and not view.needs_moderator:
        return lines(why, _("The players can still settle it themselves."), _waiting_for(view))
    return why or _("Too few members played for them to confirm it.")


def _waiting_for(view: MatchView) -> Text:
    if not view.awaited:
        return _who_can_confirm(view)
    names = _few([short(seat.player.label) for seat in view.awaited])
    if view.confirmers == [view.first_reporter]:
        return _("{name}, your turn: **Accept** and it counts, or **Disagree** and a moderator decides.", name=names)
    if view.match.quorum == Quorum.CAPTAINS and view.confirmers == view.awaited and not view.match.is_corrected:
        return lines(_("It counts once both captains have confirmed it."), _what_to_press(view, names))
    needed = _("It will not count without confirmation from {members}, or from a moderator.", members=names)
    return lines(None if view.confirmers == view.awaited else _who_can_confirm(view), needed)


def _few(names: Sequence[str | Text], most: int = MAX_CONFIRMERS_NAMED) -> Text:
    rest = len(names) - most
    return raw("{names}", names=[*names[:most], *([_n("{n} other", "{n} others", rest)] if rest > 0 else [])])


def _who_can_confirm(view: MatchView) -> Text:
    if view.is_lobby or view.needs_majority:
        given, needed = view.confirmations
        # A deletion can lower the number to what it has, and it still counts only at a press.
        count = _("Confirmations: {given} of the {needed} it needs.", given=given, needed=max(needed, given + 1))
        if view.is_lobby:
            return lines(count, _what_to_press(view, _("If you played")))
        # The opponents first, since it cannot count without one.
        asked = [short(seat.player.label, 24) for seat in sorted(view.confirmers, key=view.is_teammate)]
        return lines(count, _what_to_press(view, _few(asked, most=2 * MAX_CONFIRMERS_NAMED)))
    opponents = [seat for seat in view.confirmers if not view.is_teammate(seat)]
    if len(opponents) == 1:
        who = raw("**{name}**", name=opponents[0].player.label)
    elif 0 < len(opponents) <= MAX_CONFIRMERS_NAMED:
        names = join(", ", [short(seat.player.label) for seat in opponents])
        who = _("Any one of {members}", members=names)
    else:
        who = _("Anyone on the other side")
    return _what_to_press(view, who)


def _what_to_press(view: MatchView, who: Text) -> Text:
    if view.match.is_corrected:
        return _("{who}: press **Accept** if it is right, or else **Disagree**.", who=who)
    return _("{who}: press **Confirm** if it is right, or else **Fix the result**.", who=who)


def _deadline(view: MatchView) -> Text:
    when = Ago(moment_at(view.match.expires_at or 0))
    if view.match.is_corrected:
        return _("With no answer, it expires {when} and neither result counts.", when=when)
    if view.counts_in_silence:
        return _("With no answer, it counts {when}.", when=when)
    return _("With no answer, it expires {when}.", when=when)


def _confirmed_by(view: MatchView, decider: str | None) -> Text:
    given, needed = view.confirmations
    if (view.is_lobby or view.needs_majority) and given >= needed:
        return _("By {given} of its players.", given=given)
    if decider:
        return _("By {name}.", name=decider)
    if view.is_sent:
        return _("Sent by a game server.")
    return _("Nobody objected in time.") if view.match.expires_at else _("Entered from the records.")
