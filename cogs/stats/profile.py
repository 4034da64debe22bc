"""`/profile`: one player's rating, record and graph."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat import Access, Call, Reply, command, route
from bot.chat.audience import Audience
from bot.chat.controls import Control
from bot.chat.options import WHICH_LADDER, LadderName, PlayerName, ladder_names, player_names
from bot.chat.players import viewable_player
from bot.core import people
from bot.core.records import Ladder, Player
from bot.errors import UserError
from bot.features.ladders import ladders
from bot.features.leagues import directory, tables
from bot.features.nicknames import wearers
from bot.features.stats import profiles, titles
from bot.features.stats.pictures.profile import ProfilePicture
from bot.i18n import _, lines, raw
from cogs.ladders.menu import another_ladder
from cogs.leagues.player_page import player_reply
from cogs.nicknames.choice import ask_button
from cogs.web import links

CUPS_NAMED = 10


class Profiles(commands.Cog):
    @command(Access.PLAYER)
    @app_commands.describe(player="A member; you, if left out", ladder=WHICH_LADDER, name="Or a guest, by name")
    @app_commands.autocomplete(ladder=ladder_names, name=player_names)
    async def profile(
        self,
        call: Call,
        player: discord.User | None = None,
        ladder: LadderName | None = None,
        name: PlayerName | None = None,
    ) -> None:
        """See a player's rating, record and graph."""
        await show_profile(call, await viewable_player(call, player, name), ladder)


async def show_profile(call: Call, player: Player, ladder_name: str | None = None) -> None:
    """Someone hidden from the boards sees their own profile in private. One with no ladder is shown a league's."""
    if not (ladder_name or await ladders.played_by(call.core, call.guild.id, player.id)) and (
        found := await directory.last_played(call.core, call.actor, player.id)
    ):
        if player.hidden:
            raise UserError(_("You are hidden from the league's table. `/privacy show` brings you back."))
        await call.defer()
        await call.reply(await player_reply(call, await tables.get(call.core, *found), player, own=False))
        return
    if (cups := await titles.cups_of(call.core, player.id)) and not (
        ladder_name or await ladders.played_by(call.core, call.guild.id, player.id)
    ):
        won = [raw("🏆 {name}", name=name) for name in cups[:CUPS_NAMED]]
        words = lines(_("**{name}** has no rated matches yet.", name=player.label), *won)
        await Audience.for_figures_of(call, player).answer(Reply(words))
        return
    ladder = await ladders.pick_to_view(call.core, call.actor, ladder_name, player.id)
    audience = Audience.for_figures_of(call, player)
    await audience.defer()
    await audience.answer(await _profile_reply(audience, ladder, player))


@route("profile.ladder", Access.PLAYER)
async def switch_ladder(call: Call, player_id: int) -> None:
    player = await people.get(call.core, call.guild.id, player_id)
    ladder = await ladders.get(call.core, call.guild.id, int(call.chosen[0]))
    audience = Audience.for_figures_of(call, player)
    await call.defer_update()
    await audience.update(await _profile_reply(audience, ladder, player))


async def _profile_reply(audience: Audience, ladder: Ladder, player: Player) -> Reply:
    call = audience.call
    played = await ladders.played_by(call.core, call.guild.id, player.id)
    controls: list[Control] = [*another_ladder(switch_ladder.to(player.id), played, ladder)]
    if not player.is_guest and await wearers.is_offered(call.core, call.guild.id):
        controls.append(ask_button())
    profile = await profiles.profile(call.core, ladder, player, audience.viewer)
    link = await links.to_profile(call.core, ladder, player)
    return Reply(link, picture=ProfilePicture(call.language, profile), controls=controls)
