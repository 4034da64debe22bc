"""`/wheel-admin`: building wheels, granting spins and reversing them."""

from collections.abc import Sequence

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat import Access, Call, MemberMenu, Reply, command
from bot.chat.call import CANCEL
from bot.chat.lists import Listed, TypedList
from bot.chat.options import league_names, player_names
from bot.chat.players import known_player
from bot.core import audit, competitions
from bot.core.context import Person
from bot.errors import UserError
from bot.features.leagues import directory as leagues
from bot.features.wheels import directory, grants
from bot.features.wheels.directory import Saved
from bot.features.wheels.files import ready_made
from bot.i18n import Translator, _
from bot.text.roster import Purpose
from cogs.leagues.options import Name, Number, Reason
from cogs.wheels import cards
from cogs.wheels.editor import open_editor
from cogs.wheels.options import (
    WHICH_WHEEL,
    Bet,
    Typed,
    event_numbers,
    read_upload,
    spin_numbers,
    wheel_names,
)
from cogs.wheels.playing import guest_button, spin_button
from cogs.wheels.proposals import Deleting, Replacing, Reversing, Revoking

_PODIUM = 3


class WheelAdmin(commands.GroupCog, group_name="wheel-admin"):
    """Build prize wheels and grant spins."""

    @command(Access.MODERATOR)
    @app_commands.describe(
        name="The wheel's name",
        start="A ready-made wheel to start from",
        file="A wheel in TOML, to start from instead",
        league="The league that gets the bonus points",
        bet="League points for a prize of 1. Every prize is multiplied by this",
    )
    @app_commands.choices(
        start=[
            app_commands.Choice(name="Simple: fixed prizes", value="simple"),
            app_commands.Choice(name="Lucky: free spins, a mystery and a respin", value="lucky"),
            app_commands.Choice(name="Loyalty: better odds for regulars", value="loyalty"),
            app_commands.Choice(name="Finals: a second, golden wheel", value="finals"),
        ]
    )
    @app_commands.autocomplete(league=league_names)
    async def create(
        self,
        call: Call,
        name: Name | None = None,
        start: str | None = None,
        file: discord.Attachment | None = None,
        league: Name | None = None,
        bet: Bet = 1.0,
    ) -> None:
        """Make a wheel for a league, from a ready-made one or a file."""
        if start and file:
            raise UserError(_("Start from a ready-made wheel or a file, not both."))
        if not await leagues.of_guild(call.core, call.guild.id):
            raise UserError(_("A wheel pays its points into a league, so start one first with `/league-admin create`."))
        chosen = await competitions.pick_league(call.core, call.actor, league)
        await call.defer(private=True)
        document = (
            await read_upload(call, file) if file else ready_made(start or "simple", Translator(call.server_language))
        )
        saved = await directory.create(call.core, call.actor, chosen, document | ({"name": name} if name else {}), bet)
        await open_editor(
            call, saved, _("The wheel is ready. Change it here, or hand out spins with `/wheel-admin grant`.")
        )

    @command(Access.MODERATOR)
    @app_commands.describe(wheel=WHICH_WHEEL, file="A wheel in TOML, to replace it with")
    @app_commands.autocomplete(wheel=wheel_names)
    async def edit(self, call: Call, wheel: Name | None = None, file: discord.Attachment | None = None) -> None:
        """Change a wheel through forms, download it, or replace it with a file."""
        await call.defer(private=True)
        saved = await directory.pick(call.core, call.guild.id, wheel)
        if file:
            await Replacing(saved.record.id, {"name": saved.record.name} | await read_upload(call, file)).offer(call)
        else:
            await open_editor(call, saved)

    @command(Access.MODERATOR)
    @app_commands.describe(wheel=WHICH_WHEEL)
    @app_commands.autocomplete(wheel=wheel_names)
    async def delete(self, call: Call, wheel: Name | None = None) -> None:
        """Delete a wheel. Points already won on it stay."""
        await call.defer(private=True)
        saved = await directory.pick(call.core, call.guild.id, wheel)
        await Deleting(saved).offer(call)

    @command(Access.MODERATOR)
    @app_commands.describe(
        players="Mentions or names. A menu appears if you give no players, top or event",
        top="Give spins to this many of an event's top finishers, ties included",
        event="The event's number. By default, the latest",
        spins="How many spins each player gets",
        wheel=WHICH_WHEEL,
    )
    @app_commands.autocomplete(wheel=wheel_names, event=event_numbers)
    async def grant(
        self,
        call: Call,
        players: Typed | None = None,
        top: app_commands.Range[int, 1, 100] | None = None,
        event: Number | None = None,
        spins: app_commands.Range[int, 1, 20] = 1,
        wheel: Name | None = None,
    ) -> None:
        """Give spins to players, or to an event's top finishers."""
        if players and (top or event):
            raise UserError(_("Name the players, or give `top` and `event`, not both."))
        # Private, so that the announcement is a new message and its mentions notify.
        await call.defer(private=True)
        saved = await directory.pick(call.core, call.guild.id, wheel)
        if top or event:
            await _announce(
                call, saved, await grants.to_top_finishers(call.core, call.actor, saved, top or _PODIUM, event, spins)
            )
        else:
            await _grant_by_hand(call, saved, players, spins)

    @command(Access.MODERATOR)
    @app_commands.describe(player="Whose unused spins", wheel=WHICH_WHEEL)
    @app_commands.autocomplete(wheel=wheel_names, player=player_names)
    async def revoke(self, call: Call, player: Name, wheel: Name | None = None) -> None:
        """Take back a player's unused spins."""
        await call.defer(private=True)
        saved, holder = await directory.pick(call.core, call.guild.id, wheel), await known_player(call, player)
        await Revoking(saved, holder).offer(call)

    @command(Access.MODERATOR)
    @app_commands.describe(spin="The spin's number", reason="Shown to everyone", again="Let the player spin again")
    @app_commands.autocomplete(spin=spin_numbers)
    async def reverse(self, call: Call, spin: Number, reason: Reason, again: bool = False) -> None:
        """Take a spin's bonus points back out of the league."""
        await Reversing(spin, audit.checked_reason(reason), again).offer(call)


async def _grant_by_hand(call: Call, saved: Saved, typed: str | None, count: int) -> None:
    async def give(call: Call, persons: Sequence[Person]) -> None:
        await call.defer(private=True)
        await _announce(call, saved, await grants.to_people(call.core, call.actor, saved, persons, count))

    if typed is None:
        menu = MemberMenu(_("Choose the players"), lambda call: give(call, call.chosen_people), max_values=25)
        await call.whisper(
            Reply(_("Who gets a spin of **{wheel}**?", wheel=saved.record.name), controls=[menu, CANCEL])
        )
        return

    async def identified(call: Call, listed: Listed) -> None:
        await give(call, [person for person, _entry in listed])

    await TypedList(Purpose.GROUP, identified, private=True, check_size=grants.check_reach).read(call, typed)


async def _announce(call: Call, saved: Saved, grant: grants.Grant) -> None:
    ids = saved.record.id, grant.first_id, grant.last_id
    await call.reply(cards.granted(saved, grant, spin_button.to(*ids), guest_button.to(*ids)))
