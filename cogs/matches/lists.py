"""Lists of matches: a player's open reports, and past results."""

from collections import defaultdict

from bot.chat import Access, Button, Call, Card, Menu, Option, Reply, completer, route
from bot.chat.compose import MAX_MENU_OPTIONS
from bot.chat.controls import Control
from bot.chat.wording import short
from bot.core.records import Match, Status
from bot.features.matches import disputes, views
from bot.features.matches.views import MatchView
from bot.i18n import Text, _, join, lines, raw
from bot.text.moments import moment_at
from cogs.matches import arithmetic, backlog
from cogs.matches.buttons import card_reply
from cogs.matches.card import movement
from cogs.matches.wording import aftermath, headline, row

MAX_PENDING_SHOWN = 10
MAX_REPORTERS_OFFERED = 5


@completer
async def match_numbers(call: Call, typed: str) -> list[tuple[Text, int]]:
    found = await views.numbered_like(call.core, call.guild.id, typed, limit=25)
    return [(_label(match, is_lobby=len(match.sides) > 2), match.number) for match in found]


async def show_match(call: Call, number: int) -> None:
    await call.defer(private=True)
    view = await views.show(call.core, call.guild.id, number, call.actor)
    await call.aside(card_reply(view, arithmetic.explain(view)))


async def show_pending(call: Call) -> None:
    await call.defer(private=True)
    found = await views.pending(call.core, call.guild.id, call.person)
    if len(found) <= 1:
        await call.whisper(card_reply(found[0]) if found else _("You have no open reports."))
        return
    found.sort(key=lambda view: not _awaits(view, call))
    rows = [lines(row(view), raw("-# {state}", state=_state(view, call))) for view in found[:MAX_PENDING_SHOWN]]
    footer = _("{shown} of {total} are shown.", shown=len(rows), total=len(found)) if len(found) > len(rows) else None
    by_reporter = defaultdict(list)
    for view in found:
        if view.takes_answers and disputes.is_disputable(view, call.actor):
            by_reporter[view.match.reporter_id].append(view)
    in_bulk = [backlog.dispute_button(theirs) for theirs in by_reporter.values() if len(theirs) > 1]
    controls: list[Control] = [_opener(found[:MAX_MENU_OPTIONS]), *in_bulk[:MAX_REPORTERS_OFFERED]]
    await call.whisper(Reply(card=Card(_("Your open reports"), lines(*rows), footer=footer), controls=controls))


@route("match.history", Access.PLAYER)
async def history_page(call: Call, ladder_id: int, player_id: int, page: int) -> None:
    await show_history(call, ladder_id, player_id, page)


async def show_history(call: Call, ladder_id: int, player_id: int, page: int = 1) -> None:
    """An id of 0 stands for all ladders, or all players."""
    await call.defer(private=True)
    found, more = await views.history(call.core, call.guild.id, ladder_id or None, player_id or None, page, call.actor)
    if not found:
        await call.whisper(_("There are no confirmed matches here yet."))
        return
    player = next((seat.player for seat in found[0].match.participants if seat.player.id == player_id), None)
    card = Card(
        _("Matches of {name}", name=player.label) if player else _("Match history"),
        lines(*(lines(row(view), _particulars(view, player_id)) for view in found)),
        footer=_("Page {page}", page=page) if more or page > 1 else None,
    )
    pages = [
        Button(_("◀ Newer"), history_page.to(ladder_id, player_id, page - 1), disabled=page == 1),
        Button(_("Older ▶"), history_page.to(ladder_id, player_id, page + 1), disabled=not more),
    ]
    await call.whisper(Reply(card=card, controls=[_opener(found), *(pages if more or page > 1 else [])]))


@route("match.open", Access.PLAYER)
async def open_chosen(call: Call) -> None:
    await show_match(call, int(call.chosen[0]))


def _opener(found: list[MatchView]) -> Menu:
    options = [Option(_label(view.match, is_lobby=view.is_lobby), str(view.match.number)) for view in found]
    return Menu(_("Open a match"), open_chosen.to(), options)


def _label(match: Match, *, is_lobby: bool) -> Text:
    return join(" ", [_("#{number}", number=match.number), headline(match, is_lobby=is_lobby, bold=False)])


def _particulars(view: MatchView, player_id: int) -> Text:
    own: Text | None = None
    if view.match.status is Status.VOID:
        own = _("void")
    elif seat := next((seat for seat in view.match.participants if seat.player.id == player_id), None):
        change = view.changes.get(player_id)
        place = _("place {place}", place=seat.place) if view.is_lobby else None
        own = join(" · ", [place, movement(change) if change else _("ratings not shown")])
    day = raw("{day:D}", day=moment_at(view.match.played_at))
    return raw("-# {parts}", parts=join(" · ", [day, short(view.ladder.name, 24), own]))


def _awaits(view: MatchView, call: Call) -> bool:
    return view.takes_answers and view.seat_of(call.actor.discord_id) in view.confirmers


def _state(view: MatchView, call: Call) -> Text:
    if _awaits(view, call):
        state = _("Waiting for you")
    else:
        state = _("Waiting for a moderator") if view.match.is_held else _("Waiting for the others")
    return join(" · ", [state, aftermath(view.match)])
