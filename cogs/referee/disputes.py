"""The matches that wait for a moderator, and the three ways to settle one."""

from functools import partial

from bot.chat import Access, Button, Call, Card, Menu, Option, Reply, Style, completer, route
from bot.chat.forms import show_form
from bot.chat.paging import turners
from bot.chat.wording import short
from bot.core.pages import page_of
from bot.core.records import Match, Status
from bot.errors import UserError
from bot.features.matches import confirmation, views
from bot.features.matches.views import MatchView
from bot.features.referee import pairs, rulings
from bot.i18n import Ago, Text, Translator, _, join, lines, raw
from bot.text.moments import moment_at
from cogs.matches.alerts import verdict_buttons
from cogs.matches.card import match_card
from cogs.matches.routes import match_route
from cogs.matches.wording import aftermath, headline, referral_words
from cogs.referee.editing import reason_input, show_edit_form
from cogs.referee.pairs import pairs_field
from cogs.referee.preview import propose

PAGE_SIZE = 8


@completer
async def waiting_numbers(call: Call, typed: str) -> list[tuple[Text, int]]:
    waiting = await rulings.waiting(call.core, call.guild.id)
    return [(_label(match), match.number) for match in waiting if str(match.number).startswith(typed.lstrip("#№"))]


@route("referee.disputes", Access.MODERATOR)
async def disputes_page(call: Call, page: int) -> None:
    await call.defer(private=True)
    waiting = await rulings.waiting(call.core, call.guild.id)
    odd = pairs_field(await pairs.implausible(call.core, call.guild.id))
    if not waiting:
        nothing = _("No match is waiting for a moderator.")
        await call.whisper(Reply(card=Card(nothing, fields=odd)) if odd else nothing)
        return
    listed = page_of(waiting, page, PAGE_SIZE)
    shown, page, pages = listed.rows, listed.number, listed.count
    card = Card(
        _("Waiting for a moderator: {n}", n=len(waiting)),
        lines(*map(_row, shown)),
        fields=odd,
        footer=_("page {page} of {pages}", page=page, pages=pages) if pages > 1 else None,
    )
    opener = Menu(_("Open a match"), open_chosen.to(), [Option(_label(match), str(match.number)) for match in shown])
    await call.whisper(Reply(card=card, controls=[opener, *turners(page, pages, disputes_page.to)]))


@route("referee.open", Access.MODERATOR)
async def open_chosen(call: Call) -> None:
    await call.aside(_with_verdicts(call, await _open_match(call, int(call.chosen[0]))))


@match_route("referee.uphold", Access.MODERATOR)
async def uphold(call: Call, number: int) -> None:
    await resolve(call, number, "uphold")


@match_route("referee.first", Access.MODERATOR)
async def uphold_first(call: Call, number: int) -> None:
    view = await _open_match(call, number)
    reason = Translator(call.server_language)(_("The first report stands."))
    await propose(call, rulings.uphold_first(view, reason), was=view.match)


@match_route("referee.correct", Access.MODERATOR)
async def correct(call: Call, number: int) -> None:
    await resolve(call, number, "correct")


@match_route("referee.void", Access.MODERATOR)
async def void(call: Call, number: int) -> None:
    await resolve(call, number, "void")


async def resolve(call: Call, number: int | None, decision: str | None, reason: str | None = None) -> None:
    """With no number, the one match that is waiting. With no decision, its card and the buttons."""
    view = await _open_match(call, number or await _only_one_waiting(call))
    if decision == "uphold":
        await _propose_uphold(view.match, call, reason)
    elif decision == "correct":
        await show_edit_form(call, view, reason)
    elif decision == "void" and reason:
        await _propose_void(view.match, call, reason)
    elif decision == "void":
        title = _("Void match #{number}", number=view.match.number)
        await show_form(call, title, [reason_input()], partial(_propose_void, view.match))
    else:
        await call.whisper(_with_verdicts(call, view))


async def refereed_match(call: Call, number: int) -> MatchView:
    view = await views.glance(call.core, call.guild.id, number)
    confirmation.check_impartial(call.actor, view)
    return view


async def _open_match(call: Call, number: int) -> MatchView:
    view = await refereed_match(call, number)
    if not view.is_unsettled:
        raise confirmation.TooLateError(view)
    return view


async def _only_one_waiting(call: Call) -> int:
    waiting = await rulings.waiting(call.core, call.guild.id)
    if not waiting:
        raise UserError(_("No match is waiting for a moderator."))
    waiting = [match for match in waiting if match.is_held] or waiting
    if len(waiting) > 1:
        raise UserError(_("Several matches are waiting. Give a `number`, or pick one in `/referee disputes`."))
    return waiting[0].number


async def _propose_uphold(match: Match, call: Call, reason: str | None) -> None:
    async def ask_why(call: Call) -> None:
        title = _("Uphold match #{number}", number=match.number)
        await show_form(call, title, [reason_input()], partial(_propose_uphold, match))

    await propose(call, rulings.uphold(match, reason), instead=None if reason else Button(_("Add a reason"), ask_why))


async def _propose_void(match: Match, call: Call, reason: str) -> None:
    await propose(call, rulings.void(match, reason), Style.danger)


def _with_verdicts(call: Call, view: MatchView) -> Reply:
    return Reply(card=match_card(view), controls=verdict_buttons(call.bot, view.match))


def _result(match: Match, *, bold: bool) -> Text:
    return headline(match, is_lobby=len(match.sides) > 2, bold=bold, names=2)


def _label(match: Match) -> Text:
    return join(" ", [_("#{number}", number=match.number), _result(match, bold=False)])


def _row(match: Match) -> Text:
    states = {Status.REFERRED: _("⚖️ Waiting for a moderator"), Status.EXPIRED: _("⌛ Unanswered")}
    state = states.get(match.status, _("🚩 Disputed"))
    referral = referral_words(match.referral, to_moderators=True) if match.referral else None
    why = short(match.reason, 120) if match.reason else referral
    particulars = join(" · ", [state, Ago(moment_at(match.reported_at)), aftermath(match), why])
    number, result = _("#{number}", number=match.number), _result(match, bold=True)
    return raw("`{number}` {result}\n-# {particulars}", number=number, result=result, particulars=particulars)
