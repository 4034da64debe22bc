"""Which voice channel each player is given, and where they go afterwards.

A player is moved to a channel once. Someone who then leaves it, or was not in voice, is left alone.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.core.context import Core
from bot.features.rooms import plans
from bot.features.rooms.plans import Plan
from storage import rooms
from storage.rooms import Room, Visit

Whereabouts = Callable[[int], int | None]
"""The voice channel that a member is in."""


class Seating(NamedTuple):
    arriving: list[Visit]
    """Those who have yet to be moved."""
    leaving: list[Visit]
    """Those who are in the game no more."""


async def seat(core: Core, plan: Plan, where: Whereabouts) -> Seating:
    """Notes where each player came from before anyone is moved."""
    assert plan.game
    everyone = await rooms.visits(core.db.quick, plan.guild_id)
    made = {room.channel_id: room.id for room in await rooms.of_guild(core.db.quick, plan.guild_id) if room.channel_id}
    by_side = {room.side: room.id for room in plan.voice}
    ours = {visit.player_id: visit for visit in everyone if visit.room_id in by_side.values()}

    def origin(player_id: int, member_id: int) -> int | None:
        """Another game's channel will not be there to go back to, so it passes on its own player's origin."""
        if (channel_id := where(member_id)) not in made:
            return channel_id
        return next((each.origin_id for each in everyone if each.player_id == player_id and each.origin_id), None)

    arriving, new, replaced = [], [], []
    for each in plan.game.seats:
        room_id, member_id = by_side.get(plans.voice_side(plan.game, each)), each.player.discord_id
        if room_id is None or member_id is None:
            continue
        visit = ours.pop(each.player.id, None)
        if visit is None or visit.room_id != room_id:
            replaced += [visit] if visit else []
            new.append(visit := Visit(room_id, each.player.id, member_id, origin(each.player.id, member_id), False))
        if not visit.is_moved:
            arriving.append(visit)
    if new:
        async with core.db.write() as db:
            await rooms.drop_visits(db, replaced)
            await rooms.put_visits(db, new)
    return Seating(arriving, list(ours.values()))


async def note_moves(core: Core, arrived: Sequence[Visit], left: Sequence[Visit]) -> None:
    if arrived or left:
        async with core.db.write() as db:
            await rooms.put_visits(db, [visit._replace(is_moved=True) for visit in arrived])
            await rooms.drop_visits(db, left)


async def origins(core: Core, plan: Plan) -> dict[int, int | None]:
    """Of its players, by member."""
    ours = {room.id for room in plan.voice}
    everyone = await rooms.visits(core.db.quick, plan.guild_id)
    return {visit.member_id: visit.origin_id for visit in everyone if visit.room_id in ours and visit.member_id}


async def moved_on(core: Core, plan: Plan, room: Room) -> set[int | None]:
    """The members whom a later game has moved. Discord may not have told of that yet."""
    ours = {each.id for each in plan.voice}
    later = (visit for visit in await rooms.visits(core.db.quick, plan.guild_id) if visit.room_id > room.id)
    return {visit.member_id for visit in later if visit.is_moved and visit.origin_id and visit.room_id not in ours}
