"""`/queue-admin`."""

import re
from collections.abc import Awaitable, Callable
from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.chat import Access, Button, Call, Card, Reply, command, reach, role_mention
from bot.chat.access import person_of
from bot.chat.asking import asking
from bot.chat.options import LadderName, PlayerName, ladder_names, player_names
from bot.chat.panel import Panel
from bot.chat.panel_card import Configuration
from bot.chat.players import named_person
from bot.core.audit import MAX_REASON_LENGTH
from bot.core.context import Person
from bot.errors import UserError
from bot.features.queue import Queue, configuring, moderating, settings, views, waiting
from bot.features.queue.names import queue_name
from bot.features.queue.waiting import QueueOptions
from bot.i18n import _, join
from bot.questions import Answers
from bot.scoring.settings import Values
from bot.text.moments import moment_at, read_moment
from cogs.games.card import bold_names
from cogs.matches.wording import card_link
from cogs.queue.buttons import step_out_of_thread
from cogs.queue.cards import game_name
from cogs.queue.commands import BY_NAME, LobbySize, TeamSize, which_queue

NO_MAPS = _("⚠️ This ladder has no maps yet, so its games will have none. Add them in `/ladder settings`.")


class QueueAdmin(commands.GroupCog, group_name="queue-admin"):
    """Set up and run pick-up queues."""

    @command(Access.MODERATOR)
    @which_queue
    @app_commands.autocomplete(ladder=ladder_names)
    async def settings(
        self,
        call: Call,
        ladder: LadderName | None = None,
        team_size: TeamSize | None = None,
        lobby_size: LobbySize | None = None,
    ) -> None:
        """See and change how a queue works: who may join, teams, timers, results and more."""
        await _with_queue(call, QueueOptions(ladder, team_size, lobby_size), _show_settings)

    @command(Access.MODERATOR)
    @which_queue
    @app_commands.autocomplete(ladder=ladder_names)
    @app_commands.describe(player="Whom to put in the queue")
    async def add(
        self,
        call: Call,
        player: discord.User,
        ladder: LadderName | None = None,
        team_size: TeamSize | None = None,
        lobby_size: LobbySize | None = None,
    ) -> None:
        """Put someone in a queue, whatever their role or rating."""
        reach.require_view(call.interaction)
        await _with_queue(call, QueueOptions(ladder, team_size, lobby_size), partial(_add, person_of(player)))

    @command(Access.MODERATOR)
    @app_commands.describe(player="Whom to take out")
    async def remove(self, call: Call, player: discord.User) -> None:
        """Take someone out of every queue, or out of a ready check."""
        person = person_of(player)
        await call.defer(private=True)
        left = join(", ", map(queue_name, await moderating.remove(call.core, call.actor, person)))
        await call.whisper(_("**{name}** is out of the queue: {queues}.", name=person.name, queues=left))

    @command(Access.MODERATOR)
    @which_queue
    @app_commands.autocomplete(ladder=ladder_names)
    async def clear(
        self,
        call: Call,
        ladder: LadderName | None = None,
        team_size: TeamSize | None = None,
        lobby_size: LobbySize | None = None,
    ) -> None:
        """Empty a queue. Its games go on."""
        await _with_queue(call, QueueOptions(ladder, team_size, lobby_size), _clear)

    @command(Access.MODERATOR)
    @which_queue
    @app_commands.autocomplete(ladder=ladder_names)
    async def start(
        self,
        call: Call,
        ladder: LadderName | None = None,
        team_size: TeamSize | None = None,
        lobby_size: LobbySize | None = None,
    ) -> None:
        """Start now: cut a ready check or a draft short, or call up those who are waiting."""
        await _with_queue(call, QueueOptions(ladder, team_size, lobby_size), _start)

    @command(Access.MODERATOR)
    @app_commands.describe(substitute="Who comes in, and takes the result", player="Who leaves the game", name=BY_NAME)
    @app_commands.autocomplete(name=player_names)
    async def sub(
        self, call: Call, substitute: discord.User, player: discord.User | None = None, name: PlayerName | None = None
    ) -> None:
        """Replace a player in a queue's game."""
        leaving, coming = await named_person(call, player, name), person_of(substitute)
        await call.defer(private=True)
        await moderating.substitute(call.core, call.actor, leaving, coming)
        await call.whisper(_("**{new}** is in for **{old}**, and takes the result.", new=coming.name, old=leaving.name))

    @command(Access.MODERATOR)
    @which_queue
    @app_commands.autocomplete(ladder=ladder_names)
    @app_commands.describe(paused="False opens it again")
    async def pause(
        self,
        call: Call,
        paused: bool = True,
        ladder: LadderName | None = None,
        team_size: TeamSize | None = None,
        lobby_size: LobbySize | None = None,
    ) -> None:
        """Close a queue for now, or open it again. Its games go on."""
        await _with_queue(call, QueueOptions(ladder, team_size, lobby_size), partial(_pause, paused))

    @command(Access.MODERATOR)
    @app_commands.describe(
        player="Whom to keep out",
        duration="Such as 30m, 2h or 3d. 0 lifts a timeout and forgets their no-shows",
        reason="For the audit log",
    )
    async def timeout(
        self,
        call: Call,
        player: discord.User,
        duration: Range[str, 1, 60],
        reason: Range[str, 1, MAX_REASON_LENGTH] | None = None,
    ) -> None:
        """Keep someone out of the queues for a time. They stay on the tables."""
        person = person_of(player)
        await call.defer(private=True)
        if duration.strip() == "0":
            await moderating.pardon(call.core, call.actor, person, reason)
            await call.whisper(_("**{name}** can join the queues again.", name=person.name))
            return
        # Elsewhere `m` may be months, and a bare number a date.
        minutes, now = re.fullmatch(r"\s*(\d+)\s*[mм]?\s*", duration.lower()), call.core.now()
        until = now + 60 * int(minutes[1]) if minutes else read_moment(duration, now, call.guild.zone, ahead=True)
        await moderating.time_out(call.core, call.actor, person, until, reason)
        await call.whisper(_("**{name}** cannot join a queue until {when}.", name=person.name, when=moment_at(until)))


async def _with_queue(call: Call, options: QueueOptions, then: Callable[[Call, Queue], Awaitable[None]]) -> None:
    async def attempt(call: Call, answers: Answers) -> None:
        await call.defer(private=True)
        step_out_of_thread(call)
        await then(call, await waiting.choose(call.core, call.actor, options, answers))

    await asking(call, attempt)


async def _show_settings(call: Call, queue: Queue) -> None:
    async def read(call: Call) -> Configuration:
        present, values = await configuring.current(call.core, call.guild.id, queue.id)
        notes = {settings.TEAMS: NO_MAPS} if await configuring.lacks_maps(call.core, present) else {}
        return Configuration(call.say(queue_name(present)), settings.offered(present), values, notes)

    async def save(call: Call, values: Values) -> Values:
        _check_reach(call, values)
        return await configuring.change(call.core, call.actor, queue.id, values)

    await Panel(read, save).show(call)


def _check_reach(call: Call, values: Values) -> None:
    """What would otherwise fail in silence, long after it was set."""
    if (guild := call.interaction.guild) is None:
        return
    if channel := guild.get_channel(values.get("results_channel") or 0):
        reach.require_posting(call.interaction, channel)
    role = guild.get_role(values.get("ping_role") or 0)
    if role and role.is_default():
        raise UserError(_("I never ping everyone. Choose a role for those who want to be called."))
    if role and not (role.mentionable or call.interaction.app_permissions.mention_everyone):
        raise UserError(
            _("I cannot ping {role}. In its settings, allow anyone to mention it.", role=role_mention(role.id))
        )


async def _add(person: Person, call: Call, queue: Queue) -> None:
    await moderating.add(call.core, call.actor, person, queue.id)
    await call.whisper(_("**{name}** is in the queue: {queue}.", name=person.name, queue=queue_name(queue)))


async def _clear(call: Call, queue: Queue) -> None:
    players = [each.player for each in (await views.show(call.core, call.guild.id, queue.id)).players]
    if not players:
        raise UserError(_("Nobody is waiting in {queue}.", queue=queue_name(queue)))

    async def confirmed(call: Call) -> None:
        await call.defer_update()
        count = await moderating.clear(call.core, call.actor, queue.id, [player.id for player in players])
        await call.update(_("Taken out of {queue}: {n}.", queue=queue_name(queue), n=count))

    question = _("Take these out of {queue}? {names}", queue=queue_name(queue), names=bold_names(players))
    await call.ask(Reply(card=Card(None, question)), confirmed, _("Clear the queue"))


async def _start(call: Call, queue: Queue) -> None:
    game, is_new = await moderating.start(call.core, call.actor, queue.id)
    name = game_name(game, queue)
    await call.whisper(
        _("Those waiting are called up for {game}.", game=name)
        if is_new
        else join(" ", [_("{game} waits no longer.", game=name), card_link(game)])
    )


async def _pause(paused: bool, call: Call, queue: Queue) -> None:
    await call.defer(private=True)
    await moderating.pause(call.core, call.actor, queue.id, paused)
    if not paused:
        await call.whisper(_("{queue} is open.", queue=queue_name(queue)))
        return
    news = _(
        "{queue} is paused: nobody can join, and no game starts. `/queue-admin pause paused:False` opens it again.",
        queue=queue_name(queue),
    )
    await call.whisper(Reply(news, controls=[Button(_("Open it again"), lambda call: _pause(False, call, queue))]))
