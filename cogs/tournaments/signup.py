"""Signing up, checking in and withdrawing, by button or by command."""

from collections.abc import Sequence
from functools import partial

from bot.chat import Access, Button, Call, Reply, Style, route
from bot.chat.forms import AnyInput, Input, MemberInput, show_form
from bot.chat.wording import short
from bot.core import previews
from bot.core.context import Person
from bot.errors import UserError
from bot.features.tournaments import LIVE, Status, entries
from bot.features.tournaments.state import State
from bot.i18n import _, _n, join
from bot.text.names import MAX_NAME_LENGTH
from cogs.matches.notices import ping
from cogs.tournaments.notices import invitation_buttons
from cogs.tournaments.shared import Asking, state_of

INVITATIONS_OFFERED = 10


@route("tournament.join", Access.PLAYER)
async def join_button(call: Call, tournament_id: int) -> None:
    await sign_up(call, await state_of(call, tournament_id, Status.SIGNUP))


@route("tournament.check-in", Access.PLAYER)
async def check_in(call: Call, tournament_id: int) -> None:
    state = await state_of(call, tournament_id, Status.SIGNUP)
    if (own := state.entrant_of(call.actor.discord_id)) and own.checked_in:
        await call.aside(entries.standing_of(state, own))
    else:
        await sign_up(call, state)


@route("tournament.leave", Access.PLAYER)
async def leave_button(call: Call, tournament_id: int) -> None:
    await withdraw(call, await state_of(call, tournament_id, *LIVE))


@route("tournament.answer", Access.PLAYER)
async def answer(call: Call, tournament_id: int, entrant_id: int, agrees: int) -> None:
    await call.defer_update()
    state = await entries.answer(call.core, call.actor, tournament_id, entrant_id, agrees=bool(agrees))
    team, name = state.entrant_of(call.actor.discord_id), state.tournament.name
    if not (agrees and team):
        await call.update(_("**{name}** said no, so that team is off.", name=short(call.person.name)))
    elif call.on_private_message:
        await call.update(entries.standing_of(state, team))
    elif team.invited:
        words = _(
            "**{team}** is waiting for you to join it in **{tournament}**.", team=short(team.name), tournament=name
        )
        await call.update(Reply(ping(team.invited, words).text, controls=invitation_buttons(tournament_id, team.id)))
    else:
        await call.update(
            _("✅ **{team}** has signed up for **{tournament}**.", team=short(team.name), tournament=name)
        )
        if team not in state.signed_up[: state.options.cap]:
            await call.aside(entries.standing_of(state, team))


async def sign_up(call: Call, state: State, team: str | None = None) -> None:
    """A team's maker gets a form, unless somebody has already asked them."""
    tournament_id = state.tournament.id
    if state.options.team_size == 1 or state.entrant_of(call.actor.discord_id):
        await enter(call, tournament_id, team, [])
    elif (invitations := entries.invitations(state, call.actor.discord_id)) and not team:
        controls = [
            Button(_("Join {team}", team=short(each.name)), answer.to(tournament_id, each.id, 1), Style.success)
            for each in invitations[:INVITATIONS_OFFERED]
        ]
        controls.append(Button(_("Enter another team"), partial(_team_form, state, None)))
        await call.aside(Reply(_("A team is waiting for your answer."), controls=controls))
    else:
        await _team_form(state, team, call)


async def _team_form(state: State, team: str | None, call: Call) -> None:
    mates = state.options.team_size - 1
    hint = _n("Pick {n} member. They are asked to agree", "Pick {n} members. Each is asked to agree", mates)
    inputs: list[AnyInput] = [
        Input("team", _("Team name"), _("Leave empty to go by your names"), team, None, False, False, MAX_NAME_LENGTH),
        MemberInput("mates", _("Teammates"), hint, max_values=mates),
    ]

    async def submit(call: Call, team: str, mates: list[Person]) -> None:
        await enter(call, state.tournament.id, team.strip() or None, mates)

    await show_form(call, _("Enter a team"), inputs, submit)


async def enter(call: Call, tournament_id: int, team: str | None, mates: Sequence[Person]) -> None:
    if guest := next((each for each in mates if each.discord_id is None), None):
        raise UserError(_("{name} is a guest, and cannot agree. Ask a moderator to add your team.", name=guest.name))
    await call.defer(private=True)
    state = await entries.join(call.core, call.actor, call.person, tournament_id, team, mates)
    own = state.entrant_of(call.actor.discord_id)
    assert own
    await call.whisper(join(" ", ["✅", entries.standing_of(state, own)]))


async def withdraw(call: Call, state: State) -> None:
    """It asks first, unless signing up again would undo it."""
    own = state.entrant_of(call.actor.discord_id)
    if own is None:
        raise UserError(_("You are not in {tournament}.", tournament=state.tournament.name))
    planner = entries.withdrawing(state.tournament.id, own.id)
    if state.has_started or len(own.players) > 1 or len(state.signed_up) > state.options.cap:
        await Asking(planner).offer(call)
        return
    await call.defer(private=True)
    await previews.apply(call.core, call.actor, planner)
    await call.whisper(_("You are no longer in **{tournament}**.", tournament=state.tournament.name))
