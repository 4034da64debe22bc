"""`/league`: what every member can look at and try."""

from dataclasses import replace
from functools import partial

from discord import app_commands
from discord.ext import commands

from bot.chat import Access, Call, Reply, command
from bot.chat.options import WHICH_LEAGUE, league_names, player_names
from bot.chat.players import known_player
from bot.core import competitions, people
from bot.features.leagues import directory, results, seasons, tables, trials
from bot.features.leagues.stats import Measure
from bot.features.leagues.trials import Sample
from bot.i18n import _, join
from bot.scoring.formula import parse
from cogs.leagues import formula_flow, pages
from cogs.leagues.formula_option import formula_previews, with_formula
from cogs.leagues.options import Amount, Count, FieldSize, FormulaText, Name, Number, event_numbers, given, season_names
from cogs.leagues.player_page import player_reply
from cogs.leagues.rules import rules_card
from cogs.leagues.stats import stats_reply

_ORDERS = {
    Measure.EVENTS: "Attendance",
    Measure.WINS: "Most wins",
    Measure.KNOCKOUTS: "Most knockouts",
    Measure.SPENT: "Most spent",
    Measure.WINNINGS: "Most won",
    Measure.PROFIT: "Best profit",
}


class Leagues(commands.GroupCog, group_name="league"):
    """League standings, events and points."""

    @command(Access.PLAYER)
    @app_commands.describe(league=WHICH_LEAGUE, season="A past season", page="The page to start on")
    @app_commands.autocomplete(league=league_names, season=season_names)
    async def standings(
        self, call: Call, league: Name | None = None, season: Name | None = None, page: Number = 1
    ) -> None:
        """Show a league's table."""
        chosen = await competitions.pick_league(call.core, call.actor, league)
        when = await seasons.pick(call.core, chosen, season)
        await call.defer()
        await call.reply(await pages.standings_reply(call, await tables.get(call.core, chosen, when), page))

    @command(Access.PLAYER)
    @app_commands.describe(league=WHICH_LEAGUE, season="A past season")
    @app_commands.autocomplete(league=league_names, season=season_names)
    async def events(self, call: Call, league: Name | None = None, season: Name | None = None) -> None:
        """List a season's events and their winners."""
        chosen = await competitions.pick_league(call.core, call.actor, league)
        when = await seasons.pick(call.core, chosen, season)
        await call.defer()
        await call.reply(await pages.events_reply(call, chosen, when))

    @command(Access.PLAYER)
    @app_commands.describe(number="Which event; the latest if left out", league=WHICH_LEAGUE)
    @app_commands.autocomplete(number=event_numbers, league=league_names)
    async def event(self, call: Call, number: Number | None = None, league: Name | None = None) -> None:
        """Show one event's places and points."""
        chosen = await competitions.pick_league(call.core, call.actor, league)
        await call.defer()
        with call.core.workers.turn(call.actor.discord_id):
            await call.reply(pages.event_reply(await results.report(call.core, chosen, number), call.guild.zone))

    @command(Access.PLAYER)
    @app_commands.describe(player="A mention or a name; you if left out", league=WHICH_LEAGUE, season="A past season")
    @app_commands.autocomplete(player=player_names, league=league_names, season=season_names)
    async def player(
        self, call: Call, player: Name | None = None, league: Name | None = None, season: Name | None = None
    ) -> None:
        """Show a player's results, and the season's race against their rivals."""
        chosen = await competitions.pick_league(call.core, call.actor, league)
        when = await seasons.pick(call.core, chosen, season)
        own_id = call.interaction.user.id
        who = await (known_player(call, player) if player else people.by_discord_id(call.core, call.guild.id, own_id))
        await call.defer()
        table = await tables.get(call.core, chosen, when)
        await call.reply(await player_reply(call, table, who, own=player is None))

    @command(Access.PLAYER)
    @app_commands.describe(
        sort="What to rank the players by", player="Whom to point out", league=WHICH_LEAGUE, season="A past season"
    )
    @app_commands.choices(sort=[app_commands.Choice(name=name, value=each.value) for each, name in _ORDERS.items()])
    @app_commands.autocomplete(player=player_names, league=league_names, season=season_names)
    async def stats(
        self,
        call: Call,
        sort: str = Measure.EVENTS.value,
        player: Name | None = None,
        league: Name | None = None,
        season: Name | None = None,
    ) -> None:
        """Show a season's attendance, wins, knockouts, buy-ins, winnings and profit."""
        chosen = await competitions.pick_league(call.core, call.actor, league)
        when = await seasons.pick(call.core, chosen, season)
        who = (await known_player(call, player)).id if player else None
        await call.defer()
        await call.reply(await stats_reply(call, chosen, when, Measure(sort), player_id=who))

    @command(Access.PLAYER)
    @app_commands.describe(league=WHICH_LEAGUE, season="A past season")
    @app_commands.autocomplete(league=league_names, season=season_names)
    async def rules(self, call: Call, league: Name | None = None, season: Name | None = None) -> None:
        """Show a league's formula, and which results count."""
        chosen = await competitions.pick_league(call.core, call.actor, league)
        when = await seasons.pick(call.core, chosen, season)
        title = join(" · ", [chosen.name, seasons.label(when)])
        await call.reply(Reply(card=await rules_card(call, title, chosen, when)))

    @command(Access.PLAYER)
    @app_commands.describe(
        formula="Linear, Logarithmic, Square root, Fixed, Dr Neau or a formula; the league's own if left out",
        players="How many players",
        place="What would this place earn?",
        knockouts="That player's knockouts",
        rebuys="That player's rebuys",
        addons="That player's add-ons",
        winnings="That player's winnings",
        buy_in="The buy-in",
        league=WHICH_LEAGUE,
    )
    @app_commands.autocomplete(formula=formula_previews, league=league_names)
    async def preview(
        self,
        call: Call,
        formula: FormulaText | None = None,
        players: FieldSize | None = None,
        place: FieldSize | None = None,
        knockouts: Count | None = None,
        rebuys: Count | None = None,
        addons: Count | None = None,
        winnings: Amount | None = None,
        buy_in: Amount | None = None,
        league: Name | None = None,
    ) -> None:
        """Try a formula, or ask what a place would earn."""
        extras = given(knockouts=knockouts, rebuys=rebuys, addons=addons, winnings=winnings)
        asked = given(players=players, buy_in=buy_in, place=place or (1 if extras else None), extras=extras)
        if formula or not await directory.of_guild(call.core, call.guild.id):
            await with_formula(call, formula, partial(formula_flow.try_formula, _("Your formula"), Sample(**asked)))
            return
        chosen = await competitions.pick_league(call.core, call.actor, league)
        await call.defer(private=True)
        sample = replace(await trials.usual_sample(call.core, chosen), **asked)
        own = parse((await seasons.pick(call.core, chosen, None)).formula)
        await formula_flow.try_formula(chosen.name, sample, call, own)
