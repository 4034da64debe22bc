"""`/tournament`."""

from dataclasses import replace

from discord import app_commands
from discord.ext import commands

from bot.chat import Access, Call, Card, Reply, command, route
from bot.chat.options import Roster
from bot.chat.paging import turners
from bot.chat.rosters import gather_group
from bot.core.pages import page_of
from bot.features.tournaments import LIVE, Status, choosing, views
from bot.features.tournaments.state import State
from bot.i18n import _, _n, join, lines, raw
from bot.text.moments import moment_at
from cogs.matches.wording import card_link
from cogs.tournaments import looking, signup
from cogs.tournaments.message import tournament_reply
from cogs.tournaments.shared import Name, tournament_names, which_tournament

PAGE_SIZE = 12


class Tournaments(commands.GroupCog, group_name="tournament"):
    """Play in a tournament."""

    @command(Access.PLAYER)
    @which_tournament
    @app_commands.describe(
        team="Your team's name, if it is played in teams",
        teammates="Mentions, or names with commas between. Leave out to pick from a menu",
    )
    @app_commands.autocomplete(tournament=tournament_names)
    async def join(
        self, call: Call, tournament: Name | None = None, team: Name | None = None, teammates: Roster | None = None
    ) -> None:
        """Sign up for a tournament, or check in."""

        def is_open_to_them(state: State) -> bool:
            own = state.entrant_of(call.actor.discord_id)
            return own is None or (state.tournament.checking_in and not own.checked_in)

        state = await choosing.pick(call.core, call.actor, tournament, Status.SIGNUP, suits=is_open_to_them)
        if teammates is None:
            await signup.sign_up(call, state, team)
            return
        await gather_group(
            call, teammates, lambda call, mates: signup.enter(call, state.tournament.id, team, mates), private=True
        )

    @command(Access.PLAYER)
    @which_tournament
    @app_commands.autocomplete(tournament=tournament_names)
    async def leave(self, call: Call, tournament: Name | None = None) -> None:
        """Withdraw from a tournament."""
        await call.defer(private=True)
        state = await choosing.pick(call.core, call.actor, tournament, *LIVE, suits=lambda each: _has_them(call, each))
        await signup.withdraw(call, state)

    @command(Access.PLAYER)
    @which_tournament
    @app_commands.autocomplete(tournament=tournament_names)
    async def show(self, call: Call, tournament: Name | None = None) -> None:
        """See a tournament's bracket or table, or who has signed up."""
        await call.defer()
        state = await choosing.pick(call.core, call.actor, tournament)
        reply, link = tournament_reply(state, call.server_language), card_link(state.tournament)
        live = _("-# This stays as it is now. The live one: {link}", link=link)
        has_live = link and state.tournament.status in LIVE
        await call.reply(replace(reply, text=lines(reply.text, live)) if has_live else reply)

    @command(Access.PLAYER)
    @which_tournament
    @app_commands.autocomplete(tournament=tournament_names)
    async def next(self, call: Call, tournament: Name | None = None) -> None:
        """See whom you play next, and report the result."""
        await call.defer(private=True)
        state = await choosing.pick(call.core, call.actor, tournament, suits=lambda each: _has_them(call, each))
        await looking.show_next(call, state)

    @command(Access.PLAYER, "list")
    async def listing(self, call: Call) -> None:
        """See this server's tournaments."""
        await list_page.handler(call, 1)


def _has_them(call: Call, state: State) -> int:
    """The more so if they have a game to play."""
    own = state.entrant_of(call.actor.discord_id)
    if own is None:
        return 0
    return 1 + (not state.has_started or state.is_still_in(own))


@route("tournament.list", Access.PLAYER)
async def list_page(call: Call, page: int) -> None:
    found = await views.listing(call.core, call.guild.id)
    if not found:
        await call.whisper(
            _("There is no tournament here yet. A moderator starts one with `/tournament-admin create`.")
        )
        return
    shown = page_of(found, page, PAGE_SIZE)
    rows = [
        raw(
            "**{name}** · {status}\n-# {facts}",
            name=each.name,
            status=views.STATUS_LABELS[each.status],
            facts=join(
                " · ",
                [
                    each.format.label,
                    _n("{n} entrant", "{n} entrants", each.entrants),
                    raw("{day:D}", day=moment_at(each.ended_at or each.started_at or each.created_at)),
                ],
            ),
        )
        for each in shown.rows
    ]
    card = Card(_("Tournaments"), lines(*rows), footer=_("/tournament show opens any of them."))
    await call.whisper(Reply(card=card, controls=turners(shown.number, shown.count, list_page.to)))
