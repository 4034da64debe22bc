"""The commands of `/league-admin` that open a night, and set what a night usually costs."""

from discord import app_commands
from discord.ext import commands

from bot.chat import Access, Call, command
from bot.chat.options import WHICH_LEAGUE, league_names
from bot.chat.panel import Panel
from bot.chat.panel_card import Configuration
from bot.core import competitions
from bot.features.leagues import directory, finals, usual
from bot.features.leagues.changes import Change
from bot.features.nights import running
from bot.i18n import _
from bot.scoring.league.standings import FINAL_SETTINGS
from bot.scoring.settings import Values
from bot.text.moments import moment_at
from cogs.leagues import night_posts
from cogs.leagues.event_commands import IS_IT_THE_FINAL, Multiplier
from cogs.leagues.formula_flow import NewRules
from cogs.leagues.options import Amount, Count, Name, given
from cogs.seasons import repeating

_UNUSUAL = "If not the usual"


class NightCommands(commands.GroupCog):
    @command(Access.MODERATOR, "open")
    @app_commands.describe(
        league=WHICH_LEAGUE,
        name="The event's name",
        buy_in=_UNUSUAL,
        rebuy_price=_UNUSUAL,
        addon_price=_UNUSUAL,
        paid_places=_UNUSUAL,
        prize_pool="If not all that was paid in",
        multiplier="2 for a double-points final",
        final=IS_IT_THE_FINAL,
    )
    @app_commands.autocomplete(league=league_names)
    async def open_night(
        self,
        call: Call,
        league: Name | None = None,
        name: Name | None = None,
        buy_in: Amount | None = None,
        rebuy_price: Amount | None = None,
        addon_price: Amount | None = None,
        paid_places: Count | None = None,
        prize_pool: Amount | None = None,
        multiplier: Multiplier | None = None,
        final: bool | None = None,
    ) -> None:
        """Run tonight's event from a card: sign-up, bust-outs, rebuys and add-ons."""
        chosen = await competitions.pick_league(call.core, call.actor, league)
        terms = given(
            buy_in=buy_in,
            rebuy_price=rebuy_price,
            addon_price=addon_price,
            paid_places=paid_places,
            prize_pool=prize_pool,
            multiplier=multiplier,
            is_final=final,
        )
        await call.defer()
        night, is_new = await running.open_night(call.core, call.actor, chosen, name, terms)
        await night_posts.answer_with_card(call, night.id)
        if not is_new:
            moved = _(
                "{league} already has a night, opened {when}, so I brought its card here, with any options you gave. "
                "To start another, close this one or call it off.",
                league=chosen.name,
                when=moment_at(night.opened_at),
            )
            await call.aside(moved)

    @command(Access.MODERATOR)
    @app_commands.describe(league=WHICH_LEAGUE)
    @app_commands.autocomplete(league=league_names)
    async def settings(self, call: Call, league: Name | None = None) -> None:
        """See and change a league's usual prices, paid places, final and repeating seasons."""
        chosen = await competitions.pick_league(call.core, call.actor, league)

        async def read(call: Call) -> Configuration:
            present = await directory.get(call.core, call.guild.id, chosen.id)
            values = {**await usual.current(call.core, present), **await finals.current(call.core, present)}
            return Configuration(present.name, usual.SETTINGS | FINAL_SETTINGS, values)

        async def save(call: Call, values: Values) -> Values:
            change = finals.change if values.keys() <= FINAL_SETTINGS.keys() else usual.change
            return await change(call.core, call.actor, chosen, values)

        async def asks_first(call: Call, values: Values) -> bool:
            if asks := await finals.can_move_table(call.core, chosen, values):
                await NewRules(chosen, Change(rules=values)).offer(call)
            return asks

        await Panel(read, save, asks_first=asks_first, parts=[repeating.panel_part(chosen)]).show(call)
