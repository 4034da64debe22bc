"""The commands of `/league-admin` that record and correct events."""

from collections.abc import Callable, Sequence
from dataclasses import fields, replace

import discord
from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from bot.chat import Access, Call, command
from bot.chat.options import DATE_ORDERS, WHICH_DATE_ORDER, WHICH_ENCODING, WHICH_LEAGUE, league_names
from bot.core import competitions
from bot.errors import UserError
from bot.features.imports.sheets import DateOrder, SheetOptions
from bot.features.leagues import events, results, usual
from bot.features.leagues.events import Draft
from bot.i18n import _
from bot.scoring.league.event import MAX_MULTIPLIER, Format, Terms
from bot.text.moments import read_moment
from cogs.leagues import event_flow, sheet_flow
from cogs.leagues.event_flow import Entering
from cogs.leagues.options import Amount, Count, Name, Number, Reason, event_numbers, given

Players = Range[str, 1, 6000]
Multiplier = Range[float, 0, MAX_MULTIPLIER]

IS_IT_THE_FINAL = "The season's final, which always counts"
_EVENT_OPTIONS = {
    "players": "In finishing order, with extras: @Otter k3 w120, @Marten r2, Guest Name",
    "league": WHICH_LEAGUE,
    "name": "The event's name",
    "played": "When, if not now: yesterday, 2026-03-14",
    "buy_in": "The buy-in",
    "rebuy_price": "If not the buy-in",
    "addon_price": "If not the buy-in",
    "prize_pool": "If not all that was paid in",
    "paid_places": "If not the players with winnings",
    "field_size": "How many played, if you list only the top",
    "entries": "All entries, if not the players plus re-entries",
    "format": "The event's format",
    "multiplier": "2 for a double-points final",
    "final": IS_IT_THE_FINAL,
}
_WHAT_CHANGES = "Only what changes, such as @Otter k2 or 3. @Marten; or everyone, in a new order"
_FORMATS = [Choice(name=each.label.template, value=each.value) for each in Format]


def _amender(
    call: Call, name: str | None, played: str | None, terms: Sequence[float | None]
) -> Callable[[Draft], Draft]:
    """Lays the options that were given over a draft. `terms` are in the order of the fields of `Terms`."""
    details = given(name=name, played_at=played and read_moment(played, call.core.now(), call.guild.zone))
    figures = given(**{field.name: value for field, value in zip(fields(Terms), terms, strict=True)})
    return lambda draft: replace(draft, terms=replace(draft.terms, **figures), **details)


class EventCommands(commands.GroupCog):
    @command(Access.MODERATOR)
    @app_commands.describe(
        sheet="Or a sheet with a row for each player: event, date, player, place",
        columns="The sheet's columns in order, if its headings are unusual: date,player,-,place",
        dates=WHICH_DATE_ORDER,
        encoding=WHICH_ENCODING,
        **_EVENT_OPTIONS,
    )
    @app_commands.choices(format=_FORMATS)
    @app_commands.choices(dates=DATE_ORDERS)
    @app_commands.autocomplete(league=league_names)
    async def record(
        self,
        call: Call,
        players: Players | None = None,
        sheet: discord.Attachment | None = None,
        league: Name | None = None,
        name: Name | None = None,
        played: Name | None = None,
        buy_in: Amount | None = None,
        rebuy_price: Amount | None = None,
        addon_price: Amount | None = None,
        prize_pool: Amount | None = None,
        paid_places: Count | None = None,
        field_size: Count | None = None,
        entries: Count | None = None,
        format: int | None = None,  # noqa: A002
        multiplier: Multiplier | None = None,
        columns: Range[str, 1, 500] | None = None,
        dates: str | None = None,
        encoding: Name | None = None,
        final: bool | None = None,
    ) -> None:
        """Record an event from a list or a sheet. You see its points before they are posted."""
        chosen = await competitions.pick_league(call.core, call.actor, league)
        amend = _amender(
            call,
            name,
            played,
            (buy_in, rebuy_price, addon_price, prize_pool, paid_places, field_size, entries, format, multiplier, final),
        )
        if players and sheet:
            raise UserError(_("Give either `players` or `sheet`, not both."))
        if sheet:
            reading = SheetOptions(columns, DateOrder(dates) if dates else None, encoding)
            await sheet_flow.from_sheet(call, chosen, sheet, reading, amend)
            return
        entering = Entering(chosen, amend(Draft([], await usual.terms(call.core, chosen))))
        await (event_flow.from_text(entering, call, players) if players else event_flow.from_nothing(entering, call))

    @command(Access.MODERATOR)
    @app_commands.describe(
        number="Which event", reason="Why. It goes into the log", **_EVENT_OPTIONS | {"players": _WHAT_CHANGES}
    )
    @app_commands.choices(format=_FORMATS)
    @app_commands.autocomplete(number=event_numbers, league=league_names)
    async def edit(
        self,
        call: Call,
        number: Number,
        players: Players | None = None,
        reason: Reason | None = None,
        league: Name | None = None,
        name: Name | None = None,
        played: Name | None = None,
        buy_in: Amount | None = None,
        rebuy_price: Amount | None = None,
        addon_price: Amount | None = None,
        prize_pool: Amount | None = None,
        paid_places: Count | None = None,
        field_size: Count | None = None,
        entries: Count | None = None,
        format: int | None = None,  # noqa: A002
        multiplier: Multiplier | None = None,
        final: bool | None = None,
    ) -> None:
        """Correct an event. What you leave out stays as it is."""
        chosen = await competitions.pick_league(call.core, call.actor, league)
        await call.defer(private=True)
        was = await results.to_correct(call.core, call.actor, chosen, number)
        amend = _amender(
            call,
            name,
            played,
            (buy_in, rebuy_price, addon_price, prize_pool, paid_places, field_size, entries, format, multiplier, final),
        )
        entering = Entering(chosen, amend(events.draft_of(was)), was, reason)
        await (event_flow.from_text(entering, call, players) if players else event_flow.preview(entering, call))

    @command(Access.MODERATOR)
    @app_commands.describe(number="Which event", reason="Why. It goes into the log", league=WHICH_LEAGUE)
    @app_commands.autocomplete(number=event_numbers, league=league_names)
    async def void(self, call: Call, number: Number, reason: Reason, league: Name | None = None) -> None:
        """Take an event out of the standings. It can be restored."""
        chosen = await competitions.pick_league(call.core, call.actor, league)
        await event_flow.Voiding(chosen, number, True, reason).offer(call)

    @command(Access.MODERATOR)
    @app_commands.describe(number="Which event", reason="Why. It goes into the log", league=WHICH_LEAGUE)
    @app_commands.autocomplete(number=event_numbers, league=league_names)
    async def restore(
        self, call: Call, number: Number, reason: Reason | None = None, league: Name | None = None
    ) -> None:
        """Make a voided event count again."""
        chosen = await competitions.pick_league(call.core, call.actor, league)
        await event_flow.Voiding(chosen, number, False, reason).offer(call)
