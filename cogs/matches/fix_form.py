"""The form in which a player says how a reported match really ended."""

from collections.abc import Awaitable, Callable
from itertools import groupby

from bot.chat import Call
from bot.chat.forms import Input, show_form
from bot.chat.rosters import Groups, gather_lobby
from bot.core.context import Person
from bot.core.people import person_of, told_apart
from bot.core.records import Participant, Player
from bot.features.matches import formats
from bot.features.matches import result as results
from bot.features.matches.result import Result
from bot.features.matches.stating import score_for, stated
from bot.features.matches.views import MatchView
from bot.i18n import _, lines
from bot.text.roster import quoted
from bot.text.score import parse_score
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
        async def finish(call: Call, order: Groups) -> None:
            await then(call, results.lobby(order))

        await gather_lobby(call, players, finish, private=True, own=own_names(view))

    title = _("Fix match #{number}", number=match.number)
    asked = view.first_reporter or (None if own == view.reporter else view.reporter)
    how = _("{name} will be asked to accept your result.", name=asked.player.label) if asked else None
    if view.is_lobby:
        await show_form(call, title, [order_input(view)], with_order, note=how)
    else:
        note = lines(_("The card says: {result}", result=headline(match, is_lobby=False)), how)
        possible = [view.rules, *await formats.possible_rules(call.core, call.guild.id, view.ladder.name)]
        await show_form(call, title, result_inputs(possible, shown), with_score, note=note)


def order_input(view: MatchView) -> Input:
    """A lobby's order as it stands, to be typed over."""
    names, seats = labels(view), sorted(view.match.participants, key=lambda seat: seat.place)
    places = groupby(seats, lambda seat: seat.place)
    order = "\n".join(" = ".join(quoted(names[seat.player]) for seat in tied) for _place, tied in places)
    hint = _("One place on each line, winner first, with = between those who tied.")
    return Input("players", _("Finishing order"), hint, order, long=True)


def labels(view: MatchView) -> dict[Player, str]:
    players = [seat.player for seat in view.match.participants]
    return dict(zip(players, told_apart(players), strict=True))


def own_names(view: MatchView) -> dict[str, Person]:
    return {name: person_of(player) for player, name in labels(view).items()}
