"""What a right click or a long press on a member offers, under Apps."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import partial

import discord
from discord import app_commands

from bot.chat import Access, Button, Call, Menu, Option, Reply, Style, answer
from bot.chat.access import person_of
from bot.chat.call import CANCEL
from bot.chat.controls import Control
from bot.chat.players import viewable_player
from bot.core.context import Person
from bot.core.records import Ladder
from bot.errors import UserError
from bot.features.ladders import ladders
from bot.features.matches import result as results
from bot.features.matches.reports import Report
from bot.features.stats import rivals
from bot.i18n import _, _p, raw
from cogs.matches.reporting import post_report
from cogs.matches.score_form import ask_score
from cogs.stats.profile import show_profile


def member_menus() -> list[app_commands.ContextMenu]:
    return [_menu("Profile", _profile), _menu("Report a match", _report)]


def _menu(name: str, handler: Callable[[Call, discord.Member], Awaitable[None]]) -> app_commands.ContextMenu:
    async def callback(interaction: discord.Interaction, member: discord.Member) -> None:
        await answer(interaction, Access.PLAYER, lambda call: handler(call, member))

    return app_commands.ContextMenu(name=name, callback=callback, extras={"access": Access.PLAYER})


async def _profile(call: Call, member: discord.Member) -> None:
    await show_profile(call, await viewable_player(call, member))


async def _report(call: Call, member: discord.Member) -> None:
    if member.id == call.actor.discord_id:
        raise UserError(_("You cannot play against yourself. Choose your opponent."))
    choices, usual = await rivals.ladders_for_duel(call.core, call.actor)
    await _Question(person_of(member), choices, usual.name if usual else None).show(call)


@dataclass(frozen=True)
class _Question:
    opponent: Person
    choices: list[Ladder]
    ladder: str | None

    async def show(self, call: Call) -> None:
        undecided = len(self.choices) > 1 and self.ladder is None
        # A menu holds only so many, so the chosen ladder goes first.
        choices = sorted(self.choices, key=lambda each: each.name != self.ladder)
        options = [Option(raw("{name}", name=c.name), str(c.id), selected=c.name == self.ladder) for c in choices]
        controls: list[Control] = [
            *([Menu(_("Which ladder?"), self._choose, options)] if len(options) > 1 else []),
            Button(_("I won"), partial(self._post, lead=1), Style.success, undecided),
            Button(_("I lost"), partial(self._post, lead=-1), Style.danger, undecided),
            Button(_p("result button", "Draw"), partial(self._post, lead=0), disabled=undecided),
            Button(_("Enter a score"), self._ask_score, disabled=undecided),
            CANCEL,
        ]
        question = _("How did your match against **{name}** go?", name=self.opponent.name)
        await call.whisper(Reply(question, controls=controls))

    async def _choose(self, call: Call) -> None:
        await replace(self, ladder=(await ladders.get(call.core, call.guild.id, int(call.chosen[0]))).name).show(call)

    async def _ask_score(self, call: Call) -> None:
        await ask_score(call, _("Your points first: 3-1, or sets like 6-4 3-6 7-6(5)"), self._post)

    async def _post(self, call: Call, lead: int, score: str | None = None) -> None:
        await post_report(call, Report(results.two_sides([call.person], [self.opponent], lead, score), self.ladder))
