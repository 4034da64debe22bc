"""Gives and takes rank roles, one request for each difference and none for anything else."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import discord

from bot.chat import faults, role_mention
from bot.chat.client import ChatClient
from bot.chat.warnings import warn_moderators
from bot.core import changes, guilds
from bot.features.roles import roles
from bot.features.roles.roles import Grant, RankRole, RoleState
from bot.features.servers import retention
from bot.i18n import _
from cogs.roles.safety import Obstacle, danger_of, doubt_of, reach_of

AUDIT_REASON = "Ladderkeep"
UNKNOWN_MEMBER = 10007
# A server with more to change waits for the next turn, so that its other work is not held up.
CHANGES_PER_TURN = 50
# No event tells of the end of a refusal that the bot's permissions do not explain.
REFUSED_RETRY_SECONDS = 10 * 60


@dataclass
class Turn:
    """What one pass over a server's roles did."""

    given: int = 0
    taken: int = 0
    absent: int = 0
    waiting: int = 0
    obstacles: dict[int, Obstacle] = field(default_factory=dict)
    requests_left: int = CHANGES_PER_TURN


async def keep(bot: ChatClient, guild_id: int, _subject: int) -> int | None:
    if not (guild := bot.joined(guild_id)):
        return None
    # Asked first, so that a change which falls during the turn is not passed over.
    again_at, turn = await roles.next_change(bot.core, guild_id), Turn()
    await _take_turn(bot, guild, turn, warn=True)
    if turn.waiting:
        return bot.core.now()
    if {Obstacle.REFUSED, Obstacle.TWO_FACTOR} & set(turn.obstacles.values()):
        retry_at = bot.core.now() + REFUSED_RETRY_SECONDS
        return min(retry_at, again_at or retry_at)
    return again_at


async def catch_up(bot: ChatClient, guild: discord.Guild) -> Turn:
    """A turn for a command, which shows the obstacles itself. It holds `changes.ROLES`, whose handler does the rest."""
    turn = Turn()
    try:
        await _take_turn(bot, guild, turn, warn=False)
    except Exception as error:
        if not faults.will_pass(error):
            raise
    return turn


async def verify(bot: ChatClient, guild: discord.Guild) -> None:
    """Correct the record from what each earner really has, which hands and departures change unseen."""
    await roles.review(bot.core, guild.id)
    states = await roles.survey(bot.core, guild.id)
    members = {member for state in states for member in state.earners.values()}
    held = {member: await _roles_of(guild, member) for member in members}
    for state in states:
        await roles.record(bot.core, state.role, _corrections(state, held))


async def take_from_deleted(bot: ChatClient, guild_id: int, subject: tuple[int, int]) -> None:
    member_id, role_id = subject
    try:
        # A command's turn may be about to give it.
        async with bot.outbox.holding(changes.ROLES, guild_id, 0):
            await bot.http.remove_role(guild_id, member_id, role_id, reason=AUDIT_REASON)
    except discord.Forbidden:
        # Their id cannot be kept until someone mends this.
        warning = _(
            "Discord refused to let me take {role} from someone who is no longer a player. "
            "Check who has it, and take it by hand.",
            role=role_mention(role_id),
        )
        if guild := bot.joined(guild_id):
            await warn_moderators(bot, guild, None, warning)
    finally:
        await retention.after_erasing(bot.core)


async def _take_turn(bot: ChatClient, guild: discord.Guild, turn: Turn, *, warn: bool) -> None:
    core = bot.core
    moderator_role_id = (await guilds.settings(core, guild.id)).moderator_role_id
    for state in await roles.survey(core, guild.id):
        stored, role = state.role, guild.get_role(state.role.role_id)
        if role is None or (stored.is_retired and not state.grants):
            await _drop(bot, guild, state)
            continue
        danger = None if stored.is_retired else danger_of(role, moderator_role_id) or doubt_of(role, stored.obstacle)
        obstacle = danger or reach_of(role) or await _apply(bot, state, turn)
        if obstacle:
            turn.obstacles[role.id] = obstacle
        is_settled = not (obstacle or turn.waiting)
        if is_settled and stored.is_retired:
            await roles.forget(core, stored)
        elif obstacle != stored.obstacle and (obstacle or is_settled):
            await roles.set_obstacle(core, stored, obstacle)
            if obstacle and warn:
                await warn_moderators(bot, guild, stored.channel_id, obstacle.explain(role.id))


async def _drop(bot: ChatClient, guild: discord.Guild, state: RoleState) -> None:
    await roles.forget(bot.core, state.role)
    if state.competition:
        warning = _("A rank role was deleted, so I have dropped its rule ({terms}).", terms=state.terms)
        await warn_moderators(bot, guild, state.role.channel_id, warning)


async def _apply(bot: ChatClient, state: RoleState, turn: Turn) -> Obstacle | None:
    differences = [*state.to_take.items(), *state.to_give.items()]
    batch = dict(differences[: turn.requests_left])
    # Marked as unsure first: whenever the bot dies, the next turn repeats what may not have happened.
    unsure = Grant(held=False)
    await roles.record(bot.core, state.role, {p: unsure for p in batch if state.grants.get(p) != unsure})
    done: dict[int, Grant | None] = {}
    obstacle = None
    try:
        for player, member_id in batch.items():
            turn.requests_left -= 1
            done[player] = await _change(bot, state.role, member_id, turn, give=player in state.earners)
    except discord.HTTPException as error:
        if faults.will_pass(error):
            raise
        obstacle = Obstacle.TWO_FACTOR if error.code == faults.TWO_FACTOR_REQUIRED else Obstacle.REFUSED
    finally:
        turn.waiting += 0 if obstacle else len(differences) - len(done)
        await roles.record(bot.core, state.role, done)
    return obstacle


async def _change(bot: ChatClient, role: RankRole, member_id: int | None, turn: Turn, *, give: bool) -> Grant | None:
    if member_id is None:
        return None
    # These name one role, unlike an edit of the member, which would rewrite all of theirs.
    request = bot.http.add_role if give else bot.http.remove_role
    try:
        await request(role.guild_id, member_id, role.role_id, reason=AUDIT_REASON)
    except discord.NotFound as error:
        if error.code != UNKNOWN_MEMBER:
            raise
        turn.absent += give
        return Grant(held=False, absent=True) if give else None
    turn.given += give
    turn.taken += not give
    return Grant(held=True) if give else None


async def _roles_of(guild: discord.Guild, member_id: int) -> set[int]:
    try:
        return {role.id for role in (await guild.fetch_member(member_id)).roles}
    except discord.NotFound:
        return set()


def _corrections(state: RoleState, held: Mapping[int, set[int]]) -> dict[int, Grant]:
    real = {player: Grant(state.role.role_id in held[member]) for player, member in state.earners.items()}
    return {player: grant for player, grant in real.items() if state.grants.get(player, Grant(held=False)) != grant}
