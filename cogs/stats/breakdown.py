"""`/stats`: a player's record by map, character, match-up and partner."""

from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat import Access, Button, Call, Reply, command, route
from bot.chat.audience import Audience
from bot.chat.controls import Control
from bot.chat.options import WHICH_LADDER, LadderName, PlayerName, ladder_names, player_names
from bot.chat.paging import turners
from bot.chat.players import viewable_player
from bot.core import people
from bot.core.records import Ladder, Player
from bot.features.ladders import ladders
from bot.features.stats import breakdowns
from bot.features.stats.breakdowns import By
from bot.features.stats.pictures.breakdown import BreakdownPicture, title_of
from bot.i18n import _
from cogs.ladders.menu import another_ladder

# A button holds the part that it shows as a position here. The first is the summary.
PARTS = (None, *By)


class Breakdowns(commands.Cog):
    @command(Access.PLAYER)
    @app_commands.describe(player="A member; you, if left out", ladder=WHICH_LADDER, name="Or a guest, by name")
    @app_commands.autocomplete(ladder=ladder_names, name=player_names)
    async def stats(
        self,
        call: Call,
        player: discord.User | None = None,
        ladder: LadderName | None = None,
        name: PlayerName | None = None,
    ) -> None:
        """See a player's record by map, character, match-up and partner."""
        found = await viewable_player(call, player, name)
        chosen = await ladders.pick_to_view(call.core, call.actor, ladder, found.id)
        audience = Audience.for_figures_of(call, found)
        await audience.defer()
        await audience.answer(await _reply(audience, chosen, found))


@route("stats.page", Access.PLAYER)
async def turn_page(call: Call, player_id: int, ladder_id: int, part: int, page: int) -> None:
    player = await people.get(call.core, call.guild.id, player_id)
    ladder = await ladders.get(call.core, call.guild.id, ladder_id)
    audience = Audience.for_figures_of(call, player)
    await call.defer_update()
    await audience.update(await _reply(audience, ladder, player, PARTS[part], page))


@route("stats.ladder", Access.PLAYER)
async def switch_ladder(call: Call, player_id: int) -> None:
    await turn_page.handler(call, player_id, int(call.chosen[0]), 0, 1)


async def _reply(audience: Audience, ladder: Ladder, player: Player, only: By | None = None, page: int = 1) -> Reply:
    call, to = audience.call, partial(turn_page.to, player.id, ladder.id)
    shown = await breakdowns.breakdown(call.core, ladder, player, audience.viewer, only, page)
    controls: list[Control] = [Button(title_of(by), to(PARTS.index(by), 1)) for by in shown.longer]
    if only:
        controls = [*turners(shown.page, shown.pages, partial(to, PARTS.index(only))), Button(_("Summary"), to(0, 1))]
    played = await ladders.played_by(call.core, call.guild.id, player.id)
    controls += another_ladder(switch_ladder.to(player.id), played, ladder)
    return Reply(picture=BreakdownPicture(call.language, shown), controls=controls)
