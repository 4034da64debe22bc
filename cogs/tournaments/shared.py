"""What the tournament commands share: their options, and the question before a change."""

from collections.abc import Callable
from dataclasses import dataclass

from discord import app_commands
from discord.app_commands import Range

from bot.chat import Call, Reply, completer
from bot.chat.previews import Proposal
from bot.core.previews import Planner, Preview
from bot.errors import UserError
from bot.features.tournaments import Status, choosing, views
from bot.features.tournaments import state as states
from bot.features.tournaments.state import State
from bot.i18n import Text, _
from bot.text.names import name_key

Name = Range[str, 1, 100]
which_tournament = app_commands.describe(tournament="The tournament, if there are several")


@completer
async def tournament_names(call: Call, typed: str) -> list[str]:
    return await choosing.suggest(call.core, call.guild.id, typed)


@completer
async def entrant_names(call: Call, typed: str) -> list[str]:
    """Those with a game to play come first."""
    state = await choosing.pick(call.core, call.actor, call.interaction.namespace.tournament)
    playing = {seed for game in state.ready for seed in game.sides}
    ordered = sorted(state.entrants, key=lambda each: each.seed not in playing)
    return [each.name[:100] for each in ordered if name_key(typed) in name_key(each.name)]


def has_all(*names: str | None) -> Callable[[State], int]:
    """For `choosing.pick`: a tournament suits if it has these entrants, and the better if they have a game to play."""

    def suits(state: State) -> int:
        found = [choosing.entrants_called(state, name) for name in names if name]
        seeds = {each.seed for entrants in found for each in entrants}
        return all(found) + (all(found) and any(seeds.issubset(game.sides) for game in state.ready))

    return suits


async def state_of(call: Call, tournament_id: int, *wanted: Status) -> State:
    """For a button, which may be old."""
    state = await views.state_of(call.core, call.guild.id, tournament_id)
    if state is None:
        raise UserError(_("That tournament no longer exists."))
    states.check_status(state.tournament, *wanted)
    return state


@dataclass(frozen=True)
class Asking(Proposal[Text, Text]):
    """A change whose outcome is its question, and whose result is its answer."""

    plan: Planner[Text, Text]

    async def planner(self, call: Call) -> Planner[Text, Text]:
        return self.plan

    async def show(self, call: Call, preview: Preview[Text]) -> None:
        await self.ask(call, preview, Reply(preview.outcome))

    async def done(self, call: Call, result: Text) -> None:
        await call.update(result)
