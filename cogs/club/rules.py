"""`/rules`, and the panel's **Rules**: how a ladder or a league counts, and its seasons."""

from dataclasses import replace

from discord import app_commands
from discord.ext import commands

from bot.chat import Access, Button, Call, Card, Reply, command, route
from bot.chat.controls import Control
from bot.chat.options import WHICH_LADDER, LadderName, ladder_names, league_names
from bot.core import competitions
from bot.core.competitions import Competition
from bot.core.records import Ladder
from bot.features.club import offer
from bot.features.ladders import rules
from bot.features.leagues import seasons
from bot.features.seasons import calendars
from bot.i18n import _
from bot.scoring.ratings.kinds import default_for
from bot.scoring.ratings.system import Format
from cogs.club import switching
from cogs.ladders.rules_card import players_card
from cogs.leagues.rules import rules_card as league_card
from cogs.seasons import history


class RulesCommand(commands.Cog):
    @command(Access.PLAYER)
    @app_commands.describe(ladder=WHICH_LADDER, league="Or a league")
    @app_commands.autocomplete(ladder=ladder_names, league=league_names)
    async def rules(self, call: Call, ladder: LadderName | None = None, league: LadderName | None = None) -> None:
        """See how points are counted, and the seasons."""
        await _show(call, await competitions.pick(call.core, call.actor, ladder, league) if ladder or league else None)


@route("club.rules", Access.PLAYER)
async def open_rules(call: Call) -> None:
    call.leave_message()
    await _show(call, None)


@route("club.rules-of", Access.PLAYER)
async def switch_rules(call: Call) -> None:
    await _show(call, await switching.chosen(call))


async def _show(call: Call, wanted: Competition | None) -> None:
    await call.defer(private=True)
    among = (await offer.for_player(call.core, call.actor)).likeliest_first
    if (shown := wanted or next(iter(among), None)) is None:
        usual = default_for(Format.SIDES)
        note = _("There is no ladder yet. The first report starts one, with these rules.")
        await call.whisper(Reply(note, players_card(usual.system.ladder_name, usual)))
        return
    card = await _card(call, shown)
    past = await calendars.history(call.core, calendars.of(shown), 1)
    latest = [history.season_field(each, isinstance(shown, Ladder)) for each in past.rows[:1]]
    all_seasons = Button(_("All seasons"), history.turn_page.to(*switching.numbers_of(shown), 1))
    controls: list[Control] = [all_seasons] if len(past.rows) > 1 else []
    controls += switching.switch(switch_rules.to(), among, shown)
    await call.whisper(Reply(card=replace(card, fields=[*latest, *card.fields]), controls=controls))


async def _card(call: Call, shown: Competition) -> Card:
    if isinstance(shown, Ladder):
        return players_card(shown.name, await rules.current(call.core, shown))
    title = _("Rules of the league {league}", league=shown.name)
    return await league_card(call, title, shown, await seasons.pick(call.core, shown, None))
