"""`/versus` and `/opponents`."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat import Access, Call, Card, Field, Menu, Option, Reply, command, route
from bot.chat.access import person_of
from bot.chat.audience import Audience
from bot.chat.options import WHICH_LADDER, LadderName, PlayerName, ladder_names, player_names
from bot.chat.players import viewable_player
from bot.chat.wording import short
from bot.core import people
from bot.core.context import Person
from bot.core.people import check_viewable
from bot.core.records import Ladder, Player
from bot.errors import UserError
from bot.features.ladders import ladders
from bot.features.ladders.model import signed
from bot.features.stats import rivals
from bot.features.stats.model import Odds
from bot.features.stats.pictures.versus import VersusPicture
from bot.features.stats.rivals import Suggestion
from bot.i18n import Ago, Text, _, join, lines, raw
from bot.text.moments import moment_at
from cogs.games.card import rated_name
from cogs.ladders.menu import another_ladder


class Rivals(commands.Cog):
    @command(Access.PLAYER)
    @app_commands.describe(
        player="A member",
        other="Whom to compare them with; you, if left out",
        ladder=WHICH_LADDER,
        name="Or a guest, by name",
        other_name="A second guest, by name",
    )
    @app_commands.autocomplete(ladder=ladder_names, name=player_names, other_name=player_names)
    async def versus(
        self,
        call: Call,
        player: discord.User | None = None,
        other: discord.User | None = None,
        ladder: LadderName | None = None,
        name: PlayerName | None = None,
        other_name: PlayerName | None = None,
    ) -> None:
        """See two players head to head: their record, the chance to win and the stakes."""
        first, second = await _pair(call, [player, other], [name, other_name])
        audience = Audience.for_figures_of(call, first, second)
        await audience.defer()
        chosen = await rivals.ladder_of_pair(call.core, call.actor, ladder, first, second)
        await audience.answer(await _versus_reply(audience, chosen, first, second))

    @command(Access.PLAYER)
    @app_commands.describe(ladder=WHICH_LADDER)
    @app_commands.autocomplete(ladder=ladder_names)
    async def opponents(self, call: Call, ladder: LadderName | None = None) -> None:
        """See whom to play next: active players a little stronger than you."""
        asker = await _member(call, call.person)
        chosen = await ladders.pick_to_view(call.core, call.actor, ladder, asker.id)
        await call.defer(private=True)
        rating, suggestions = await rivals.opponents(call.core, chosen, asker)
        if not suggestions:
            raise UserError(_("There is nobody to suggest on {ladder} yet. Try `/queue join`.", ladder=chosen.name))
        card = Card(
            _("Whom to play next · {ladder}", ladder=chosen.name),
            _(
                "Your rating is **{rating}**. Those a little stronger, whom you have not met lately, come first.",
                rating=rating,
            ),
            [*await foursome_fields(call, chosen, asker), *map(suggestion_field, suggestions)],
        )
        options = [Option(raw("{name}", name=each.player.label), str(each.player.id)) for each in suggestions]
        await call.whisper(Reply(card=card, controls=[Menu(_("Head to head"), compare.to(chosen.id), options)]))


@route("versus.ladder", Access.PLAYER)
async def switch_ladder(call: Call, *player_ids: int) -> None:
    first, second = [await _stored(call, player_id) for player_id in player_ids]
    ladder = await ladders.get(call.core, call.guild.id, int(call.chosen[0]))
    await call.defer_update()
    audience = Audience.for_figures_of(call, first, second)
    await audience.update(await _versus_reply(audience, ladder, first, second))


@route("opponents.compare", Access.PLAYER)
async def compare(call: Call, ladder_id: int) -> None:
    ladder, rival = await ladders.get(call.core, call.guild.id, ladder_id), await _stored(call, int(call.chosen[0]))
    await call.defer_update()
    await call.aside(await _versus_reply(Audience(call, private=True), ladder, await _member(call, call.person), rival))


async def _pair(call: Call, members: list[discord.User | None], names: list[str | None]) -> tuple[Player, Player]:
    """The two who were named, or the asker and the one who was."""
    named = [await _member(call, person_of(member)) for member in members if member]
    named += [await viewable_player(call, None, name) for name in names if name]
    if not named:
        raise UserError(_("Against whom? Choose a member in `player`, or a guest in `name`."))
    if len(named) == 1:
        named.insert(0, await _member(call, call.person))
    if len(named) > 2 or named[0].id == named[1].id:
        raise UserError(_("Choose two different players."))
    return named[0], named[1]


async def _member(call: Call, person: Person) -> Player:
    return check_viewable(await rivals.player_or_newcomer(call.core, call.guild.id, person), call.actor)


async def _stored(call: Call, player_id: int) -> Player:
    return check_viewable(await people.get(call.core, call.guild.id, player_id), call.actor)


async def _versus_reply(audience: Audience, ladder: Ladder, first: Player, second: Player) -> Reply:
    call = audience.call
    ours, theirs = [await ladders.played_by(call.core, call.guild.id, player.id) for player in (first, second)]
    controls = another_ladder(switch_ladder.to(first.id, second.id), [each for each in ours if each in theirs], ladder)
    picture = VersusPicture(call.language, await rivals.versus(call.core, ladder, first, second, audience.viewer))
    return Reply(picture=picture, controls=controls)


async def foursome_fields(call: Call, ladder: Ladder, asker: Player) -> list[Field]:
    """One on a doubles ladder, and otherwise none."""
    if (four := await rivals.foursome(call.core, ladder, asker)) is None:
        return []
    pairs = lines(
        _("You and {partner}", partner=rated_name(four.partner)),
        _("against {opponents}", opponents=[*map(rated_name, four.opponents)]),
        _stakes(four.odds),
    )
    return [Field(_("An even foursome"), pairs)]


def _stakes(odds: Odds) -> Text:
    return _(
        "Your chance: **{chance:.0%}** · win {win}, loss {loss}",
        chance=odds.chance,
        win=signed(odds.win),
        loss=signed(odds.loss),
    )


def suggestion_field(each: Suggestion) -> Field:
    stakes = _stakes(each.odds) if each.odds else None
    history = _("You have not met yet")
    if each.last_met:
        history = _(
            "Your record: {record}, last met {when}", record=each.record.text, when=Ago(moment_at(each.last_met))
        )
    away = _("💤 Their last match was {when}", when=Ago(moment_at(each.away_since))) if each.away_since else None
    name = join(" · ", [short(each.player.label), each.rating, each.rank.label if each.rank else None])
    return Field(name, lines(stakes, history, away))
