"""The form in which a player says how a reported match really ended."""

from collections.abc import Awaitable, Callable
from itertools import groupby

from bot.chat import Call
from bot.chat.forms import Input, show_form
from bot.chat.lists import order_hint
from bot.core.context import Person
from bot.core.people import person_of, told_apart
from bot.core.records import Participant, Player
from bot.features.matches import formats, seating
from bot.features.matches import result as results
from bot.features.matches.result import Result
from bot.features.matches.stating import in_order, score_for, stated
from bot.features.matches.views import MatchView
from bot.i18n import Translator, _, _p, lines
from bot.text.roster import Seating, quoted
from bot.text.score import parse_score
from cogs.matches.lobbies import gather_lobby
from cogs.matches.report_form import LEADS, result_inputs
from cogs.matches.wording import headline


async def show(
    call: Call, view: MatchView, own: Participant, then: Callable[[Call, Result], Awaitable[object]]
) -> None:
    match = view.match
    shown = score_for(stated(match), own.player.id)

    async def with_score(call: Call, result: list[str], score: str) -> None:
        ours = [person_of(seat.player) for seat in match.participants if seat.side == own.side]
        theirs = [person_of(seat.player) for seat in match.participants if seat.side != own.side]
        lead, score = LEADS[result[0]], score.strip()
        # The winner was changed and the score left alone: it was reported backwards.
        if lead and score == shown and not parse_score(score).allows(lead) and parse_score(score).allows(-lead):
            score = str(parse_score(score).flipped())
        await then(call, results.two_sides(ours, theirs, lead, score))

    async def with_order(call: Call, players: str) -> None:
        await gather_lobby(call, players, then, seating_of(view), private=True, own=own_names(view))

    title = _("Fix match #{number}", number=match.number)
    asked = view.first_reporter or (None if own == view.reporter else view.reporter)
    how = _("{name} will be asked to accept your result.", name=asked.player.label) if asked else None
    if view.is_lobby:
        await show_form(call, title, [order_input(view, call.language)], with_order, note=how)
    else:
        note = lines(_("The card says: {result}", result=headline(match, is_lobby=False)), how)
        possible = [view.rules, *await formats.possible_rules(call.core, call.guild.id, view.ladder.name)]
        await show_form(call, title, result_inputs(possible, shown), with_score, note=note)


def order_input(view: MatchView, language: str) -> Input:
    """A lobby's order as it stands, to be typed over."""
    names, match, say = labels(view), view.match, Translator(language)
    mark = " " + say(_("(left)"))
    seats = [(seat.place, quoted(names[seat.player]) + mark * seat.is_leaver) for seat in match.participants]
    order = in_order(seats, match.strangers, say(_p("typed in a list", "stranger")))
    rows = [(place, " = ".join(seat for _place, seat in tied)) for place, tied in groupby(order, lambda seat: seat[0])]
    # With no number, a leaver would drop below everyone who stayed.
    left = [seat.place for seat in match.participants if seat.is_leaver]
    is_numbered = bool(left) and min(left) <= len(order) - len(left)
    typed = "\n".join(f"{place}. {row}" if is_numbered else row for place, row in rows)
    return Input("players", _("Finishing order"), order_hint(seating_of(view)), typed, long=True)


def seating_of(view: MatchView) -> Seating:
    return seating.under(view.present, view.match)


def labels(view: MatchView) -> dict[Player, str]:
    players = [seat.player for seat in view.match.participants]
    return dict(zip(players, told_apart(players), strict=True))


def own_names(view: MatchView) -> dict[str, Person]:
    return {name: person_of(player) for player, name in labels(view).items()}
