"""`/wheel`: what a wheel is worth, and spinning it."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat import Access, Call, command
from bot.chat.options import player_names
from bot.chat.players import known_player
from bot.core import people
from bot.core.context import Person
from bot.core.people import check_viewable
from bot.errors import UserError
from bot.features.wheels import directory, odds, spins
from bot.features.wheels.files import build_wheel
from bot.i18n import Translator, _
from bot.scoring.wheel import Analysis
from cogs.leagues.options import Name
from cogs.wheels import cards, playing
from cogs.wheels.options import WHICH_WHEEL, Bet, Tokens, Typed, read_upload, wheel_names

_LISTED_SPINS = 10


class Wheels(commands.GroupCog, group_name="wheel"):
    """Prize wheels: their odds, and bonus spins for leagues."""

    @command(Access.PLAYER)
    @app_commands.describe(
        wheel=WHICH_WHEEL,
        file="A wheel in TOML, to analyse without saving it",
        tokens="For weights that grow with tokens. By default, the events you attended this season",
        bet="Every prize is multiplied by this",
    )
    @app_commands.autocomplete(wheel=wheel_names)
    async def odds(
        self,
        call: Call,
        wheel: Name | None = None,
        file: discord.Attachment | None = None,
        tokens: Tokens | None = None,
        bet: Bet | None = None,
    ) -> None:
        """See a wheel's odds, and what a spin of it is worth."""
        await call.defer()
        with call.core.workers.turn(call.actor.discord_id):
            analysis, own_bet = await _analysed(call, wheel, file, tokens)
            await call.reply(cards.odds(analysis, bet or own_bet, call.server_language, in_league=file is None))

    @command(Access.PLAYER)
    @app_commands.describe(
        cash="An amount such as 5, or a range such as 2-8",
        spins="Number of free spins",
        spin_value="What each free spin pays: an average such as 1.8, or a table such as 0: 70%, 6: 30%",
        retrigger="Write the chance, then the spins that it adds: 2% +5",
        spin_multiplier="The free spins' starting multiplier",
        multiplier="A multiplier on the bet, or on the base",
        base="The win or bonus that it multiplies: an average, or a table",
        wheel="Compare the sectors of this wheel instead",
        file="Compare the sectors of this TOML file instead",
        bet="Every prize is multiplied by this",
    )
    @app_commands.autocomplete(wheel=wheel_names)
    async def compare(
        self,
        call: Call,
        cash: Typed | None = None,
        spins: Typed | None = None,
        spin_value: Typed | None = None,
        retrigger: Typed | None = None,
        spin_multiplier: Typed | None = None,
        multiplier: Typed | None = None,
        base: Typed | None = None,
        wheel: Name | None = None,
        file: discord.Attachment | None = None,
        bet: Bet | None = None,
    ) -> None:
        """Set prizes side by side: which is worth more, and which swings more."""
        pack = {"spins": spins, "spin_value": spin_value, "retrigger": retrigger, "spin_multiplier": spin_multiplier}
        await call.defer()
        with call.core.workers.turn(call.actor.discord_id):
            analysis, own_bet = await _compared(
                call, {"cash": cash, **pack, "multiplier": multiplier, "base": base}, wheel, file
            )
            await call.reply(cards.comparison(analysis, bet or own_bet, call.server_language))

    @command(Access.PLAYER)
    @app_commands.describe(wheel=WHICH_WHEEL, player="Moderators only: spin for a guest or an absent player")
    @app_commands.autocomplete(wheel=wheel_names, player=player_names)
    async def spin(self, call: Call, wheel: Name | None = None, player: Name | None = None) -> None:
        """Use one of your spins for bonus points in a league."""
        person, _label = await _whose(call, player)
        await playing.play(call, await spins.next_ticket(call.core, call.guild.id, person, wheel))

    @command(Access.PLAYER, name="spins")
    @app_commands.describe(player="Whose spins, if not yours")
    @app_commands.autocomplete(player=player_names)
    async def list_spins(self, call: Call, player: Name | None = None) -> None:
        """See the spins you have left, and what your last ones paid."""
        person, label = await _whose(call, player)
        await call.defer(private=True)
        await call.whisper(cards.account(label, await spins.account(call.core, call.guild.id, person, _LISTED_SPINS)))


async def _whose(call: Call, typed: str | None) -> tuple[Person, str]:
    """With the name to show."""
    if not typed:
        return call.person, call.person.name
    player = check_viewable(await known_player(call, typed), call.actor)
    return people.person_of(player), player.label


async def _analysed(
    call: Call, name: str | None, file: discord.Attachment | None, tokens: int | None
) -> tuple[Analysis, float]:
    """An uploaded or a saved wheel, and its bet."""
    if file and name:
        raise UserError(_("Give a wheel's name or a file, not both."))
    if file:
        wheel = build_wheel(await read_upload(call, file))
        return await odds.analysis_of(call.core, call.actor, wheel, tokens or 0), 1
    saved = await directory.pick(call.core, call.guild.id, name)
    if tokens is None:
        tokens = await odds.tokens_of(call.core, saved.league, call.person)
    return await odds.analysis_of(call.core, call.actor, saved.wheel, tokens), saved.record.bet


async def _compared(
    call: Call, typed: dict[str, str | None], name: str | None, file: discord.Attachment | None
) -> tuple[Analysis, float]:
    if not (name or file):
        return await odds.analysis_of(
            call.core, call.actor, odds.typed_prizes(typed, Translator(call.server_language))
        ), 1
    if any(typed.values()):
        raise UserError(_("Compare typed prizes or a wheel's sectors, not both at once."))
    return await _analysed(call, name, file, None)
