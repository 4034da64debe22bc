"""`/challenge`, and the form that does the same with no command."""

from datetime import time

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.chat import Access, Button, Call, Option, Style, command, reach, route
from bot.chat.access import person_of
from bot.chat.asking import asking
from bot.chat.forms import AnyInput, ChoiceInput, Input, MemberInput, show_form
from bot.chat.options import WHICH_LADDER, LadderName, Moment, ladder_names
from bot.core.context import Person
from bot.core.records import Ladder
from bot.errors import UserError
from bot.features.challenges import issuing
from bot.features.challenges.issuing import MAX_BEST_OF, Terms
from bot.features.ladders import ladders
from bot.i18n import _
from bot.questions import Answers
from bot.scoring.ratings.system import MAX_TEAM
from bot.text.moments import MAX_MOMENT_LENGTH, read_moment
from cogs.challenges.buttons import GAME_CARDS, offering_a_way_on
from cogs.matches import viewers


class Challenges(commands.Cog):
    @command(Access.PLAYER)
    @app_commands.describe(
        opponent="Whom you challenge. Leave out to ask anyone",
        ladder=WHICH_LADDER,
        best_of="The most games or sets that the match can take",
        when="Such as Saturday 10:00. Leave out to settle it between you",
        team_size="Players on each side: 2 for doubles",
    )
    @app_commands.autocomplete(ladder=ladder_names)
    async def challenge(
        self,
        call: Call,
        opponent: discord.User | None = None,
        ladder: LadderName | None = None,
        best_of: Range[int, 1, MAX_BEST_OF] | None = None,
        when: Moment | None = None,
        team_size: Range[int, 1, MAX_TEAM] | None = None,
    ) -> None:
        """Challenge a player or anyone, or gather players for a time."""
        named = person_of(opponent) if opponent else None
        await _post(call, Terms(named, ladder, best_of, _starts_at(call, when), team_size))


def arrange_button(ladder: Ladder | None) -> Button:
    return Button(_("Arrange a game"), arrange.to(ladder.id if ladder else 0), Style.primary)


@route("challenge.new", Access.PLAYER)
async def arrange(call: Call, ladder_id: int) -> None:
    """With 0, on the ladder that a new server's first game starts."""
    ladder = await ladders.get(call.core, call.guild.id, ladder_id) if ladder_id else None
    sizes, lengths = await issuing.choices(call.core, ladder)
    inputs: list[AnyInput] = [
        MemberInput("opponent", _("Opponent"), _("Leave empty to ask anyone"), required=False),
        Input(
            "when",
            _("Day and time"),
            _("Leave empty to settle it between you"),
            placeholder=_("Saturday 10:00"),
            required=False,
            max_length=MAX_MOMENT_LENGTH,
        ),
    ]
    if len(sizes) > 1:
        options = [Option(_("{size}v{size}", size=each), str(each), selected=each == sizes[0]) for each in sizes]
        inputs.append(ChoiceInput("size", _("Sides"), options))
    if len(lengths) > 1:
        options = [Option(each.words, str(best_of)) for best_of, each in lengths.items()]
        inputs.append(ChoiceInput("length", _("Match length"), options, required=False))

    async def submit(call: Call, opponent: list[Person], when: str, **chosen: list[str]) -> None:
        size, best_of = (next(map(int, chosen.get(name, ())), None) for name in ("size", "length"))
        name = (await ladders.get(call.core, call.guild.id, ladder_id)).name if ladder_id else None
        await _post(call, Terms(next(iter(opponent), None), name, best_of, _starts_at(call, when), size))

    await show_form(
        call, _("A game on {ladder}", ladder=ladder.name) if ladder else _("Arrange a game"), inputs, submit
    )


def _starts_at(call: Call, typed: str | None) -> int | None:
    if not (typed and typed.strip()):
        return None
    now, zone = call.core.now(), call.guild.zone
    early, late = (read_moment(typed, now, zone, time_of_day=time(hour), ahead=True) for hour in (0, 12))
    if early != late:
        raise UserError(_("“{text}” has no time of day. Add one, such as 10:00.", text=typed))
    return early


async def _post(call: Call, terms: Terms) -> None:
    reach.require_posting(call.interaction)

    async def attempt(call: Call, answers: Answers) -> None:
        await issuing.check(call.core, call.actor, call.person, terms, answers)
        await call.defer()
        if terms.opponent and await viewers.can_view(call, terms.opponent.discord_id or 0) is False:
            raise UserError(_("{name} cannot view this channel, and so could not answer.", name=terms.opponent.name))
        game = await issuing.issue(call.core, call.actor, call.person, terms, answers)
        await GAME_CARDS.answer_with(call, game.id)

    async with offering_a_way_on(call, lambda call: _post(call, terms)):
        await asking(call, attempt)
