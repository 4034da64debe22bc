"""The commands of `/league-admin` that open a night, and set what a night usually costs."""

from discord import app_commands
from discord.ext import commands

from bot.chat import Access, Call, command
from bot.chat.options import WHICH_LEAGUE, league_names
from bot.chat.panel import Panel
from bot.chat.panel_card import Configuration
from bot.core import competitions
from bot.features.leagues import directory, usual
from bot.features.nights import running
from bot.i18n import _
from bot.scoring.settings import Values
from bot.text.moments import moment_at
from cogs.leagues import night_posts
from cogs.leagues.event_commands import Multiplier
from cogs.leagues.options import Amount, Count, Name, given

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
        """See and change a league's usual prices and paid places."""
        chosen = await competitions.pick_league(call.core, call.actor, league)

        async def read(call: Call) -> Configuration:
            present = await directory.get(call.core, call.guild.id, chosen.id)
            return Configuration(present.name, usual.SETTINGS, await usual.current(call.core, present))

        async def save(call: Call, values: Values) -> Values:
            return await usual.change(call.core, call.actor, chosen, values)

        await Panel(read, save).show(call)
