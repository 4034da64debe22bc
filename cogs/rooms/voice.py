"""Moves a game's players to its voice channels and back, and deletes the channels."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cache

import discord

from bot.chat import faults
from bot.features.rooms import Room, Visit, plans, records, visits
from bot.features.rooms.plans import Plan
from cogs.rooms import making, troubles
from cogs.rooms.site import Site
from cogs.rooms.troubles import MOVE_NEEDS, VOICE_NEEDS, ObstacleError

UNKNOWN_MEMBER = 10007
NOT_IN_VOICE = 40032

Vocal = discord.VoiceChannel | discord.StageChannel


async def arrange(site: Site, game_id: int) -> int | None:
    plan = await plans.read(site.core, site.guild.id, game_id)
    if not plan.keeps_voice(site.core.now()):
        await _close(site, plan)
        return None
    if lost := [room for room in plan.voice if site.guild.get_channel(room.channel_id or 0) is None]:
        await site.warn("voice.lost", lost[0].home_id, troubles.voice_lost(lost[0].home_id))
        for room in lost:
            await records.note_voice_lost(site.core, plan, room)
        plan = await plans.read(site.core, site.guild.id, game_id)
    if plan.is_playing and plan.voice:
        await _seat(site, plan)
    return plan.voice_ends_at


async def _seat(site: Site, plan: Plan) -> None:
    everyone = cache(lambda: _whereabouts(site.guild))
    seating = await visits.seat(site.core, plan, lambda member_id: everyone().get(member_id))
    rooms = {room.id: room for room in plan.voice}
    mover, arrived, left = _Mover(site, plan.voice[0]), list[Visit](), list[Visit]()
    try:
        for visit in seating.arriving:
            channel_id = rooms[visit.room_id].channel_id
            if visit.member_id and everyone().get(visit.member_id, channel_id) != channel_id:
                await mover.move(visit.member_id, channel_id)
            arrived.append(visit)
        for visit in seating.leaving:
            if visit.member_id and everyone().get(visit.member_id) in {room.channel_id for room in plan.voice}:
                await mover.send_back(visit.member_id, visit.origin_id)
            left.append(visit)
    finally:
        await visits.note_moves(site.core, arrived, left)


async def _close(site: Site, plan: Plan) -> None:
    """Everyone is moved before anything is deleted, since a room's record holds where its players came from."""
    if not plan.voice:
        return
    origins, mover = await visits.origins(site.core, plan), _Mover(site, plan.voice[0])
    deletable = {}
    for room in plan.voice:
        try:
            deletable[room] = _made_for(site.guild, room)
        except ObstacleError as obstacle:
            await _tell_not_deleted(site, room, obstacle)
    for room, channels in deletable.items():
        inside = {member for channel in channels for member in channel.voice_states}
        for member_id in sorted(inside - await visits.moved_on(site.core, plan, room)):
            await mover.send_back(member_id, origins.get(member_id))
    if plan.game and plan.booking and plan.booking.is_voiced:
        # If its report is withdrawn, it gets new ones.
        await records.note_voiced(site.core, plan.game, is_voiced=False)
    for room, channels in deletable.items():
        await _delete(site, room, channels)


def _made_for(guild: discord.Guild, room: Room) -> list[discord.VoiceChannel]:
    found = map(guild.get_channel, sorted({room.channel_id or 0, *making.likenesses(guild, room)}))
    channels = [each for each in found if isinstance(each, discord.VoiceChannel)]
    for channel in channels:
        troubles.require(channel.permissions_for(guild.me), VOICE_NEEDS, channel.id)
    return channels


async def _delete(site: Site, room: Room, channels: list[discord.VoiceChannel]) -> None:
    try:
        for channel in channels:
            site.spend()
            with suppress(discord.NotFound):
                await channel.delete()
    except discord.HTTPException as error:
        if faults.will_pass(error):
            raise
        await _tell_not_deleted(site, room, troubles.of_refusal(error, VOICE_NEEDS, room.channel_id))
    else:
        await records.forget(site.core, room)


async def _tell_not_deleted(site: Site, room: Room, obstacle: ObstacleError) -> None:
    await site.warn("delete", room.home_id, troubles.not_deleted(room.channel_id or 0, obstacle.cause))


def _whereabouts(guild: discord.Guild) -> Mapping[int, int]:
    vocal: list[Vocal] = [*guild.voice_channels, *guild.stage_channels]
    return {member_id: channel.id for channel in vocal for member_id in channel.voice_states}


class _Mover:
    """After one refusal it leaves everyone else for that channel where they are."""

    def __init__(self, site: Site, room: Room) -> None:
        self._site, self._room = site, room
        self._refused: set[int] = set()

    async def send_back(self, member_id: int, origin_id: int | None) -> None:
        """With nowhere to go they stay, and leave voice when the channel is deleted."""
        waiting_room_id, home_id = self._room.waiting_room_id, self._room.home_id
        if waiting_room_id and not isinstance(self._site.guild.get_channel(waiting_room_id), Vocal):
            await self._site.warn("waiting_room", home_id, troubles.waiting_room_lost(home_id))
        elif await self.move(member_id, waiting_room_id):
            return
        await self.move(member_id, origin_id)

    async def move(self, member_id: int, channel_id: int | None) -> bool:
        site, channel = self._site, self._site.guild.get_channel(channel_id or 0)
        if not isinstance(channel, Vocal) or channel.id in self._refused:
            return False
        try:
            troubles.require(channel.permissions_for(site.guild.me), MOVE_NEEDS, channel.id)
            await self._request(member_id, channel.id)
        except ObstacleError as obstacle:
            self._refused.add(channel.id)
            await site.warn("move", self._room.home_id, troubles.not_moved(self._room.home_id, obstacle.cause))
            return False
        return True

    async def _request(self, member_id: int, channel_id: int) -> None:
        self._site.spend()
        try:
            await self._site.bot.http.edit_member(self._site.guild.id, member_id, channel_id=channel_id)
        except discord.HTTPException as error:
            if faults.will_pass(error):
                raise
            if error.code not in (UNKNOWN_MEMBER, NOT_IN_VOICE):
                raise troubles.of_refusal(error, MOVE_NEEDS, channel_id) from None
