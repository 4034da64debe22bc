"""`/league-admin`: running a league."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields, replace
from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from bot.chat import Access, Call, Reply, command
from bot.errors import UserError
from bot.files.sheets import DateOrder, SheetOptions
from bot.i18n import _, join, lines, raw
from bot.moments import read_moment
from bot.roster import Typed, read_player
from bot.scoring.league.event import MAX_MULTIPLIER, Format, Terms
from bot.scoring.league.points import Ties, shown
from bot.scoring.league.standings import MAX_EVENTS, Counting
from bot.services.core import Person
from bot.services.leagues import bonuses, directory, events, results, seasons
from bot.services.leagues.changes import Change
from bot.services.leagues.events import Draft
from bot.services.leagues.trials import Sample
from cogs.common.options import player_names
from cogs.common.players import identify
from cogs.leagues import event_flow, formula_flow, sheet_flow, wording
from cogs.leagues.event_flow import Entering
from cogs.leagues.formula_option import formula_previews, with_formula
from cogs.leagues.options import Amount, Count, FormulaText, Name, Number, Reason, event_numbers, given, league_names

Players = Range[str, 1, 6000]
Multiplier = Range[float, 0, MAX_MULTIPLIER]

_EVENT_OPTIONS = {
    "players": "In finishing order, with extras: @Otter k3 w120, @Marten r2, Guest Name",
    "league": "Which league",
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
}
_FORMATS = [Choice(name=each.label.template, value=each.value) for each in Format]


def _amender(
    call: Call, name: str | None, played: str | None, terms: Sequence[float | None]
) -> Callable[[Draft], Draft]:
    """Lays the options that were given over a draft. `terms` are in the order of the fields of `Terms`."""
    details = given(name=name, played_at=played and read_moment(played, call.core.now(), call.guild.zone))
    figures = given(**{field.name: value for field, value in zip(fields(Terms), terms, strict=True)})
    return lambda draft: replace(draft, terms=replace(draft.terms, **figures), **details)


class LeagueAdmin(commands.GroupCog, group_name="league-admin"):
    """Create and run leagues (moderators)."""

    @command(Access.MODERATOR)
    @app_commands.describe(
        name="The league's name", formula="A preset, a list of points or a formula. Leave it out for a larger box"
    )
    @app_commands.autocomplete(formula=formula_previews)
    async def create(self, call: Call, name: Name, formula: FormulaText | None = None) -> None:
        """Start a league, after a preview of its points."""
        name = await directory.free_name(call.core.db.quick, call.guild.id, name)
        await with_formula(call, formula, partial(formula_flow.preview_new, name, Sample()))

    @command(Access.MODERATOR)
    @app_commands.describe(
        formula="A preset, a list of points or a formula. Leave it out for a larger box",
        league="Which league",
        applies="The whole season unless you say otherwise",
    )
    @app_commands.choices(
        applies=[Choice(name="The whole season", value="season"), Choice(name="From now on", value="now")]
    )
    @app_commands.autocomplete(formula=formula_previews, league=league_names)
    async def formula(
        self, call: Call, formula: FormulaText | None = None, league: Name | None = None, applies: str = "season"
    ) -> None:
        """Change a league's formula, after a preview of how the table would move."""
        chosen = await directory.pick(call.core, call.actor, league)
        current = (await seasons.pick(call.core, chosen, None)).formula
        await with_formula(
            call, formula, partial(formula_flow.preview_change, chosen, applies == "season", None), current
        )

    @command(Access.MODERATOR)
    @app_commands.describe(
        counting="Which results count",
        count="The N of that rule",
        min_events="Events that a player needs to be ranked",
        ties="What tied finishers get",
        league="Which league",
    )
    @app_commands.choices(
        counting=[
            Choice(name="Every event", value=Counting.ALL.value),
            Choice(name="The best N, summed", value=Counting.BEST.value),
            Choice(name="The best N, averaged", value=Counting.AVERAGE.value),
            Choice(name="Drop the worst N", value=Counting.DROP.value),
        ],
        ties=[
            Choice(name="The mean of their places' points", value=Ties.MEAN.value),
            Choice(name="The better place's points", value=Ties.BETTER.value),
        ],
    )
    @app_commands.autocomplete(league=league_names)
    async def rules(
        self,
        call: Call,
        counting: str | None = None,
        count: Range[int, 1, MAX_EVENTS] | None = None,
        min_events: Range[int, 0, MAX_EVENTS] | None = None,
        ties: str | None = None,
        league: Name | None = None,
    ) -> None:
        """Choose which results count this season, and how ties are scored."""
        chosen = await directory.pick(call.core, call.actor, league)
        season = await seasons.pick(call.core, chosen, None)
        rules = given(
            counting=counting and Counting(counting), count=count, min_events=min_events, ties=ties and Ties(ties)
        )
        if count and (counting or season.counting) == Counting.ALL:
            raise UserError(_("`count` needs a `counting` rule that keeps the best results or drops the worst."))
        if rules:
            await formula_flow.preview_rules(call, chosen, Change(rules=rules))
        else:
            await call.whisper(Reply(card=wording.rules_card(raw("{name}", name=chosen.name), season)))

    @command(Access.MODERATOR)
    @app_commands.describe(
        sheet="Or a sheet with a row for each player: event, date, player, place",
        columns="The sheet's columns in order, if its headings are unusual: date,player,-,place",
        dates="How to read a date such as 01/02/2025",
        encoding="If names come out garbled: utf-8, cp1251, cp1252",
        **_EVENT_OPTIONS,
    )
    @app_commands.choices(format=_FORMATS)
    @app_commands.choices(
        dates=[Choice(name="Day first (dmy)", value="dmy"), Choice(name="Month first (mdy)", value="mdy")]
    )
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
    ) -> None:
        """Record an event from a list or a sheet. You see its points before they are posted."""
        chosen = await directory.pick(call.core, call.actor, league)
        amend = _amender(
            call,
            name,
            played,
            (buy_in, rebuy_price, addon_price, prize_pool, paid_places, field_size, entries, format, multiplier),
        )
        if players and sheet:
            raise UserError(_("Give either `players` or `sheet`, not both."))
        if sheet:
            reading = SheetOptions(columns, DateOrder(dates) if dates else None, encoding)
            await sheet_flow.from_sheet(call, chosen, sheet, reading, amend)
        elif players:
            await event_flow.from_text(Entering(chosen, amend(Draft([]))), call, players)
        else:
            await event_flow.from_nothing(Entering(chosen, amend(Draft([]))), call)

    @command(Access.MODERATOR)
    @app_commands.describe(number="Which event", reason="Why, for the audit log", **_EVENT_OPTIONS)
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
    ) -> None:
        """Correct an event. What you leave out stays as it is."""
        chosen = await directory.pick(call.core, call.actor, league)
        await call.defer(private=True)
        was = await results.report(call.core, chosen, number)
        amend = _amender(
            call,
            name,
            played,
            (buy_in, rebuy_price, addon_price, prize_pool, paid_places, field_size, entries, format, multiplier),
        )
        entering = Entering(chosen, amend(events.draft_of(was)), was, reason)
        await (event_flow.from_text(entering, call, players) if players else event_flow.preview(entering, call))

    @command(Access.MODERATOR)
    @app_commands.describe(number="Which event", reason="Why, for the audit log", league="Which league")
    @app_commands.autocomplete(number=event_numbers, league=league_names)
    async def void(self, call: Call, number: Number, reason: Reason, league: Name | None = None) -> None:
        """Take an event out of the standings. It can be restored."""
        await event_flow.preview_voiding(
            call, await directory.pick(call.core, call.actor, league), number, True, reason
        )

    @command(Access.MODERATOR)
    @app_commands.describe(number="Which event", reason="Why, for the audit log", league="Which league")
    @app_commands.autocomplete(number=event_numbers, league=league_names)
    async def restore(
        self, call: Call, number: Number, reason: Reason | None = None, league: Name | None = None
    ) -> None:
        """Make a voided event count again."""
        await event_flow.preview_voiding(
            call, await directory.pick(call.core, call.actor, league), number, False, reason
        )

    @command(Access.MODERATOR)
    @app_commands.describe(
        player="A mention or a name", points="Negative for a penalty", reason="Shown to everyone", league="Which league"
    )
    @app_commands.autocomplete(player=player_names, league=league_names)
    async def bonus(self, call: Call, player: Name, points: float, reason: Reason, league: Name | None = None) -> None:
        """Give a player bonus or penalty points."""
        chosen = await directory.pick(call.core, call.actor, league)
        typed = read_player(player)

        async def give(call: Call, found: Mapping[Typed, Person]) -> None:
            await call.defer()
            move = await bonuses.give(call.core, call.actor, chosen, found[typed], points, reason)
            given_to = _(
                "**{points}** for **{name}**: {reason}", points=shown(points, "+"), name=move.player.name, reason=reason
            )
            now = join(" → ", [wording.standing_text(row) for row in (move.before, move.after)])
            await call.reply(lines(given_to, raw("{league}: {change}", league=chosen.name, change=now)))

        await identify(call, [typed], give)

    @command(Access.MODERATOR)
    @app_commands.describe(
        league="Which league",
        name="A new name",
        archived="An archived league takes no results, and stays readable",
        default_here="Use this league in this channel when none is named",
    )
    @app_commands.autocomplete(league=league_names)
    async def manage(
        self,
        call: Call,
        league: Name | None = None,
        name: Name | None = None,
        archived: bool | None = None,
        default_here: bool | None = None,
    ) -> None:
        """Rename, archive or reopen a league, or make it this channel's default."""
        chosen = await directory.pick(call.core, call.actor, league)
        if not (changes := given(name=name, archived=archived, default_here=default_here)):
            raise UserError(_("Say what to change: `name`, `archived` or `default_here`."))
        await call.defer(private=True)
        saved = await directory.manage(call.core, call.actor, chosen, **changes)
        state = (
            _("Saved. **{name}** is archived.", name=saved.name)
            if saved.archived
            else _("Saved. **{name}** is open.", name=saved.name)
        )
        await call.whisper(lines(state, _("It is this channel's default.") if default_here else None))
