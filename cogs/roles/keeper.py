"""Gives and takes rank roles, one request for each difference and none for anything else."""

import logging
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field

import discord

from bot.chat.client import ChatClient
from bot.chat.faults import TWO_FACTOR_REQUIRED
from bot.chat.upkeep import RECHECK_SECONDS, RETRY_SECONDS, Rounds, warn_moderators
from bot.core import guilds
from bot.core.records import Player
from bot.features.roles import roles
from bot.features.roles.roles import ABSENT_RETRY_SECONDS, Grant, RankRole, Standing
from bot.i18n import _
from cogs.roles.safety import Obstacle, danger_of, doubt_of, reach_of

AUDIT_REASON = "Ladderkeep"
UNKNOWN_MEMBER = 10007
# A server with more to change waits for the next round, so that the others get their turn.
CHANGES_PER_TURN = 50

log = logging.getLogger(__name__)


@dataclass
class Turn:
    """What one pass over a server's roles did."""

    given: int = 0
    taken: int = 0
    absent: int = 0
    waiting: int = 0
    failed: bool = False
    obstacles: dict[int, Obstacle] = field(default_factory=dict)
    requests_left: int = CHANGES_PER_TURN


class RoleKeeper:
    def __init__(self, bot: ChatClient) -> None:
        self._bot = bot
        self.rounds = Rounds(bot, roles.watched, self._visit)

    async def catch_up(self, guild: discord.Guild, *, verify: bool = False) -> Turn:
        """A turn for a command, which shows the obstacles itself. The caller holds the server's lock."""
        self.rounds.visit_soon(guild.id)
        if verify:
            await self._verify(guild)
        return await self._take_turn(guild, warn=False)

    async def _visit(self, guild: discord.Guild) -> float:
        turn = await self._take_turn(guild, warn=True)
        if turn.failed:
            return RETRY_SECONDS
        return 1 if turn.waiting else RECHECK_SECONDS

    async def _take_turn(self, guild: discord.Guild, *, warn: bool) -> Turn:
        core, turn = self._bot.core, Turn()
        moderator_role_id = (await guilds.settings(core, guild.id)).moderator_role_id
        for standing in await roles.survey(core, guild.id):
            stored, role = standing.role, guild.get_role(standing.role.role_id)
            if role is None or (stored.is_retired and not standing.grants):
                await self._drop(guild, standing)
                continue
            danger = (
                None if stored.is_retired else danger_of(role, moderator_role_id) or doubt_of(role, stored.obstacle)
            )
            obstacle = danger or reach_of(role) or await self._apply(standing, turn)
            if obstacle:
                turn.obstacles[role.id] = obstacle
            is_settled = not (obstacle or turn.failed or turn.waiting)
            if is_settled and stored.is_retired:
                await roles.forget(core, stored)
            elif obstacle != stored.obstacle and (obstacle or is_settled):
                await roles.set_obstacle(core, stored, obstacle)
                if obstacle and warn:
                    await warn_moderators(self._bot, guild, stored.channel_id, obstacle.explain(role.id))
        return turn

    async def _drop(self, guild: discord.Guild, standing: Standing) -> None:
        await roles.forget(self._bot.core, standing.role)
        if standing.source:
            warning = _("A rank role was deleted, so I have dropped its rule ({terms}).", terms=standing.terms)
            await warn_moderators(self._bot, guild, standing.role.channel_id, warning)

    async def _apply(self, standing: Standing, turn: Turn) -> Obstacle | None:
        core = self._bot.core
        differences = [*standing.to_take.items(), *standing.to_give(core.now()).items()]
        batch = dict(differences[: 0 if turn.failed else turn.requests_left])
        # Marked as unsure first: whenever the bot dies, the next turn repeats what may not have happened.
        unsure = Grant(held=False)
        await roles.record(core, standing.role, {p: unsure for p in batch if standing.grants.get(p) != unsure})
        done: dict[int, Grant | None] = {}
        try:
            for player, member_id in batch.items():
                turn.requests_left -= 1
                done[player] = await self._change(standing.role, member_id, turn, give=player in standing.earners)
        except discord.HTTPException as error:
            if error.code == TWO_FACTOR_REQUIRED:
                return Obstacle.TWO_FACTOR
            if isinstance(error, discord.Forbidden):
                return Obstacle.REFUSED
            log.warning("Rank roles of server %d will be tried again: %s", standing.role.guild_id, error)
            turn.failed = True
        finally:
            await roles.record(core, standing.role, done)
        turn.waiting += len(differences) - len(done)
        return None

    async def _change(self, role: RankRole, member_id: int | None, turn: Turn, *, give: bool) -> Grant | None:
        if member_id is None:
            return None
        # These name one role, unlike an edit of the member, which would rewrite all of theirs.
        request = self._bot.http.add_role if give else self._bot.http.remove_role
        try:
            await request(role.guild_id, member_id, role.role_id, reason=AUDIT_REASON)
        except discord.NotFound as error:
            if error.code != UNKNOWN_MEMBER:
                raise
            turn.absent += give
            return Grant(held=False, retry_at=self._bot.core.now() + ABSENT_RETRY_SECONDS) if give else None
        turn.given += give
        turn.taken += not give
        return Grant(held=True) if give else None

    async def _verify(self, guild: discord.Guild) -> None:
        """Correct the record from what each earner really has, which hands and departures change unseen."""
        core = self._bot.core
        standings = await roles.survey(core, guild.id)
        members = {member for standing in standings for member in standing.earners.values()}
        held = {member: await _roles_of(guild, member) for member in members}
        for standing in standings:
            await roles.record(core, standing.role, _corrections(standing, held))


async def take_back_all(bot: ChatClient, guild_id: int, player: Player) -> None:
    """For a player whose Discord id is about to be erased, after which no round could reach them."""
    if player.discord_id:
        for role_id in await roles.granted_to(bot.core, guild_id, player.id):
            with suppress(discord.HTTPException):
                await bot.http.remove_role(guild_id, player.discord_id, role_id, reason=AUDIT_REASON)


async def _roles_of(guild: discord.Guild, member_id: int) -> set[int]:
    try:
        return {role.id for role in (await guild.fetch_member(member_id)).roles}
    except discord.NotFound:
        return set()


def _corrections(standing: Standing, held: Mapping[int, set[int]]) -> dict[int, Grant]:
    real = {player: Grant(standing.role.role_id in held[member]) for player, member in standing.earners.items()}
    return {player: grant for player, grant in real.items() if standing.grants.get(player, Grant(held=False)) != grant}
