"""`/queue`."""

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.chat import Access, Call, command, reach
from bot.chat.asking import asking
from bot.chat.options import WHICH_LADDER, LadderName, PlayerName, ladder_names, player_names
from bot.chat.players import named_person
from bot.features.queue import flow, waiting
from bot.features.queue.waiting import QueueOptions
from bot.questions import Answers
from bot.scoring.ratings.system import MAX_LOBBY, MAX_TEAM
from cogs.queue import subs
from cogs.queue.buttons import join_queue, leave_queues, placing_panel, step_out_of_thread

TeamSize = Range[int, 1, MAX_TEAM]
LobbySize = Range[int, 2, MAX_LOBBY]

BY_NAME = "Or their name, if they have left the server"

which_queue = app_commands.describe(
    ladder=WHICH_LADDER,
    team_size="Players a side: 1 for 1v1, 5 for 5v5. If left out, the ladder's usual",
    lobby_size="Players in an Auto Chess lobby. If left out, the ladder's usual",
)


class Queues(commands.GroupCog, group_name="queue"):
    """Find a pick-up game."""

    @command(Access.PLAYER)
    @which_queue
    @app_commands.autocomplete(ladder=ladder_names)
    async def join(
        self,
        call: Call,
        ladder: LadderName | None = None,
        team_size: TeamSize | None = None,
        lobby_size: LobbySize | None = None,
    ) -> None:
        """Wait for a game. When the queue fills, you get a ping and even teams."""
        reach.require_view(call.interaction)
        options = QueueOptions(ladder, team_size, lobby_size)

        async def attempt(call: Call, answers: Answers) -> None:
            await call.defer(private=step_out_of_thread(call))
            await join_queue(call, (await waiting.choose(call.core, call.actor, options, answers)).id)

        await asking(call, attempt)

    @command(Access.PLAYER)
    @app_commands.describe(ladder="Only this ladder")
    @app_commands.autocomplete(ladder=ladder_names)
    async def leave(self, call: Call, ladder: LadderName | None = None) -> None:
        """Stop waiting for a game."""
        await leave_queues(call, ladder)

    @command(Access.PLAYER)
    @which_queue
    @app_commands.autocomplete(ladder=ladder_names)
    async def show(
        self,
        call: Call,
        ladder: LadderName | None = None,
        team_size: TeamSize | None = None,
        lobby_size: LobbySize | None = None,
    ) -> None:
        """Post a queue's panel: who is waiting, with buttons to join and leave."""
        reach.require_view(call.interaction)
        options = QueueOptions(ladder, team_size, lobby_size)

        async def attempt(call: Call, answers: Answers) -> None:
            await call.defer(private=step_out_of_thread(call))
            queue = await waiting.choose(call.core, call.actor, options, answers)
            await waiting.check_channel(call.core, call.actor, queue)
            async with placing_panel(call, queue.id):
                await flow.settle_now(call.core, call.guild.id)

        await asking(call, attempt)

    @command(Access.PLAYER)
    @app_commands.describe(player="A teammate who has gone. If left out, yourself", name=BY_NAME)
    @app_commands.autocomplete(name=player_names)
    async def sub(self, call: Call, player: discord.User | None = None, name: PlayerName | None = None) -> None:
        """Ask for a substitute in your game. Anyone who is free can step in."""
        await subs.ask(call, await named_person(call, player, name) if player or name else call.person)
